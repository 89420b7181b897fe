import type { EndedRun } from '../../../shared/model/runs.ts';
import type { Source } from '../../../shared/model/source.ts';
import { openStore, type Store } from '../../store/store.ts';
import type { Task } from '../../threads/task.ts';
import type { JobContext } from '../context.ts';
import { type RunWishes, runSource } from './run-source.ts';

/** A run's progress is shown a few times a second, and made after every response. */
const PROGRESS_EVERY_MS = 200;

interface Order extends Pick<JobContext, 'settings' | 'limits'>, Pick<RunWishes, 'restart'> {
  storePath: string;
  source: Source;
}

interface Methods {
  run(order: Order): Promise<EndedRun>;
  pause(): void;
}

export type RunTask = Task<Methods, Required<Pick<RunWishes, 'onSeed' | 'onProgress'>>>;

/** This thread's own connection. It is closed with its last run, so that the store's file is free between batches. */
let open: { store: Store; runs: number } | undefined;

export default {
  name: 'run',
  begin({ onSeed, onProgress }) {
    const paused = new AbortController();
    let toldAt = 0;
    const tell: typeof onProgress = (progress) => {
      if (performance.now() - toldAt < PROGRESS_EVERY_MS) return;
      toldAt = performance.now();
      onProgress(progress);
    };
    return {
      async run({ storePath, source, restart, ...terms }) {
        open ??= { store: openStore(storePath), runs: 0 };
        const held = open;
        held.runs++;
        try {
          const context = { ...terms, store: held.store, signal: paused.signal };
          return await runSource(context, source, { restart, onSeed, onProgress: tell });
        } finally {
          if (!--held.runs) {
            held.store.close();
            open = undefined;
          }
        }
      },
      pause: () => paused.abort(),
    };
  },
} satisfies RunTask;
