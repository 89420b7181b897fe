import type { EndedRun } from '../../../shared/model/runs.ts';
import type { Source } from '../../../shared/model/source.ts';
import type { JobContext } from '../context.ts';
import { termsFor } from '../terms.ts';
import { fullRun, type RunOptions } from './run.ts';

export type RunWishes = Pick<RunOptions, 'restart' | 'unread' | 'onSeed' | 'onProgress' | 'onAddresses'>;

/** A Source's run on its usual terms. */
export const runSource = (context: JobContext, source: Source, wishes: RunWishes): Promise<EndedRun> =>
  fullRun(context.store, source, { ...termsFor(context, source, 'run'), ...wishes });
