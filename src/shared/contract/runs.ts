import * as z from 'zod';
import { count } from '../model/count.ts';
import { SourceId } from '../model/source.ts';
import { call, job } from './define.ts';

const pruning = z.object({ source: SourceId, keep: count });

export const runs = {
  /** How many runs `prune` would delete. */
  prunable: call(pruning).gives<number>(),
  prune: job(pruning).gives<number[]>(),
};
