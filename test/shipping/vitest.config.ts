import { defineConfig } from 'vitest/config';

// These install and package Leadline for real, so they are slow and need the npm registry.
export default defineConfig({
  test: { include: ['test/shipping/*.spec.ts'], fileParallelism: false, testTimeout: 60_000, hookTimeout: 600_000 },
});
