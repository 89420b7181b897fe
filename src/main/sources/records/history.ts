import { Refusal } from '../../../shared/model/refusal.ts';
import { type FinishedRun, isFinished, isWhole, type Run } from '../../../shared/model/runs.ts';
import { describeRun } from '../../../shared/wording/runs.ts';
import type { Store } from '../../store/store.ts';

export function finishedRun(store: Store, id: number): FinishedRun {
  const run = store.runs.get(id);
  if (!run) throw new Refusal(`There is no run ${id}.`);
  if (!isFinished(run)) throw new Refusal(`Run ${id} has no addresses: ${describeRun(run)}`);
  return run;
}

/** Those of one Source's runs that pruning would delete. */
export function prunable(history: Run[], keep: number): Run[] {
  const ended = history.filter(({ state }) => state !== 'running');
  if (!keep) return ended;
  const finished = ended.filter(isFinished);
  // Newer truncated or empty runs are no reason to lose the last full set of addresses.
  const whole = finished.findLast(isWhole);
  const oldestKept = finished.slice(-keep)[0]?.id ?? 0;
  return ended.filter((run) => run.id < oldestKept && run !== whole);
}

/** Deletes what is older than the latest `keep` finished runs of each Source or address, and gives the ids. */
export function pruneRuns(store: Store, runs: Run[], keep: number): number[] {
  const histories = Map.groupBy(runs, ({ source, site }) => source ?? site);
  const ids = [...histories.values()].flatMap((history) => prunable(history, keep).map(({ id }) => id));
  store.runs.sweep();
  for (const id of ids) store.runs.remove(id);
  return ids;
}
