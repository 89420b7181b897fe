import { pathToFileURL } from 'node:url';

const SUFFIX = '?nodeWorker';

/** What the build makes of `?nodeWorker`, for vitest: a real thread, in which Node runs the TypeScript itself. */
export const nodeWorkers = {
  name: 'node-workers',
  enforce: 'pre',
  load(id) {
    if (!id.endsWith(SUFFIX)) return undefined;
    const entry = JSON.stringify(pathToFileURL(id.slice(0, -SUFFIX.length)));
    return `import { Worker } from 'node:worker_threads';
      export default (options) => new Worker(new URL(${entry}), options);`;
  },
};
