import { defineConfig } from 'vitest/config';
import { nodeWorkers } from '../test/support/node-workers.ts';

export default defineConfig({
  plugins: [nodeWorkers],
  test: { include: ['bench/*.bench.ts'], testTimeout: 600_000, disableConsoleIntercept: true, reporters: 'dot' },
});
