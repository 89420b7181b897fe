import { defineConfig } from '@playwright/test';

export default defineConfig({
  // Windows on one display take the focus from each other.
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  projects: [{ name: 'window', testDir: 'e2e', timeout: 60_000, expect: { timeout: 15_000 } }],
});
