import type { Contract } from '../../../../shared/contract/index.ts';
import { prunable, pruneRuns } from '../../../sources/records/history.ts';
import type { Handlers } from '../handler.ts';

export default {
  prunable: ({ source, keep }, { store }) => prunable(store.runs.ofSource(source), keep).length,
  prune: ({ source, keep }, { store }) => pruneRuns(store, store.runs.ofSource(source), keep),
} satisfies Handlers<Contract['runs']>;
