import { Refusal } from '../../shared/model/refusal.ts';
import type { UndoStep } from '../../shared/model/undo.ts';
import { titleOfBody } from '../../shared/wording/coverage.ts';
import { hostNameOf, plural } from '../../shared/wording/format.ts';
import { coverageOf } from '../sources/coverage.ts';
import type { JobContext } from './context.ts';
import { unlistSeeds } from './hosts.ts';

/** Takes rows out of Coverage, and the hosts that only they have out of Triage, as one step. Their Sources stay. */
export function removeBodies(context: JobContext, ids: number[]): UndoStep {
  const { store } = context;
  const chosen = new Set(ids);
  return store.write(() => {
    const { leaving = [], staying = [] } = Object.groupBy(coverageOf(store), ({ id }) =>
      chosen.has(id) ? 'leaving' : 'staying',
    );
    const [first, second] = leaving;
    if (!first) throw new Refusal('There is no body to remove.');
    for (const { id } of leaving) store.entries.setRemoved(id, true);
    const seedsOf = (rows: typeof leaving) => new Set(rows.flatMap(({ seedIds }) => seedIds));
    const listing = unlistSeeds(context, [...seedsOf(leaving).difference(seedsOf(staying))]);
    store.entries.reviseSeeds();
    const sources = new Set(leaving.flatMap((row) => row.sources)).size;
    const what = second ? plural(leaving.length, 'body', 'bodies') : titleOfBody(first);
    const kept = sources ? ` ${plural(sources, 'Source')} will still run, until removed in Sources.` : '';
    return store.undoSteps.add(`Removed ${what} from Coverage.${kept}`, [
      { of: 'bodies', ids: leaving.map(({ id }) => id) },
      listing,
    ]);
  });
}

/** Says that a crumb holds none of these bodies' records. Its host stays open to every other body. */
export function dismissCrumb({ store }: JobContext, ids: number[], url: string): UndoStep {
  return store.write(() => {
    const bodies = ids.flatMap((id) => store.entries.get(id) ?? []);
    if (!bodies.length) throw new Refusal(`No body in Coverage points to ${url}`);
    for (const { id } of bodies) store.entries.setDismissed(id, url, true);
    return store.undoSteps.add(
      `Dismissed the crumb to ${hostNameOf(url)} for ${plural(bodies.length, 'body', 'bodies')}.`,
      [{ of: 'dismissed crumb', ids, url }],
    );
  });
}
