import { Refusal } from '../../../shared/model/refusal.ts';
import { type FinishedRun, isFinished, isWhole, type Run } from '../../../shared/model/runs.ts';
import { seedKey } from '../../../shared/model/seed-address.ts';
import { finishedRun } from '../../sources/records/history.ts';
import type { Store } from '../../store/store.ts';
import { targetOf } from './run.ts';

/** The runs of a Source, removed or not, or of an address. Without `typed`, all runs. */
export function runsOf(store: Store, typed: string | undefined): Run[] {
  if (typed === undefined) return store.runs.all();
  const leftBehind = store.sources.get(typed) || URL.canParse(typed) ? [] : store.runs.leftBy(typed);
  const sites = [...new Set(leftBehind.map(({ site }) => site))];
  if (sites.length > 1)
    throw new Refusal(`Several removed Sources had that id. Name one by its site: ${sites.join(', ')}`);
  if (leftBehind.length) return leftBehind;
  const target = targetOf(store, typed);
  return typeof target === 'string'
    ? store.runs.siblingsOf({ source: null, site: seedKey(target) })
    : store.runs.ofSource(target.id);
}

/** A run by its number, or the latest finished run of a Source or address. */
export function runNamed(store: Store, name: string): FinishedRun {
  if (/^\d+$/.test(name) && !store.sources.get(name)) return finishedRun(store, Number(name));
  const latest = runsOf(store, name).findLast(isFinished);
  if (!latest) throw new Refusal(`${name} has no finished run. Make one with \`leadline enumerate\`.`);
  return latest;
}

/** The last whole run before this one, since a floor would hide what has been removed. Failing that, the last floor. */
export function runBefore(store: Store, run: FinishedRun): FinishedRun {
  const earlier = store.runs
    .siblingsOf(run)
    .filter(isFinished)
    .filter(({ id }) => id < run.id);
  const before = earlier.findLast(isWhole) ?? earlier.at(-1);
  if (!before) throw new Refusal(`There is no finished run before run ${run.id} to compare it with.`);
  return before;
}
