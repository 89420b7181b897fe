import { defineConfig } from 'vitest/config';
import { nodeWorkers } from './test/support/node-workers.ts';

export default defineConfig({
  plugins: [nodeWorkers],
  test: { include: ['{src,strategies,test}/**/*.test.{ts,tsx}'], testTimeout: 30_000 },
});
