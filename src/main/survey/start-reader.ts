import type { Worker } from 'node:worker_threads';
// oxlint-disable-next-line import/default -- the build supplies it
import createWorker from './reader-thread.ts?nodeWorker';

/** Only a build can resolve the import above, so callers pass this to `survey`. */
export const startReader = (): Worker => createWorker({ resourceLimits: { maxYoungGenerationSizeMb: 24 } });
