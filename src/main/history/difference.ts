import type { Was } from '../../shared/model/changes.ts';
import type { Listed } from '../../shared/model/columns.ts';
import { amendmentsOf } from './amendments.ts';
import { methodOf, type RunFacts, type Tracked } from './model.ts';
import { matchSightings } from './moves.ts';
import { sightingOf } from './sightings.ts';

export type RunRecords = RunFacts & { records: Listed[] };

/** How two runs' records differ, by the rules of a history. `alike` counts those that both have, and that are left out. */
export function differenceOf(from: RunRecords, to: RunRecords, alike: number) {
  const tracking = { method: methodOf(from) };
  const known = from.records.map(
    (record): Tracked => ({ ...sightingOf('file', record), state: 'listed', firstSeen: from.startedAt, tracking }),
  );
  const seen = to.records.map((record) => sightingOf('file', record));
  const { matches, fresh, missing } = matchSightings(known, seen, () => !to.truncated, {});
  const context = { method: methodOf(to), isCrawl: !!to.crawl, answers: {}, alikePages: alike };
  const amendments = amendmentsOf(matches, { ...context, counters: new Set() });
  return {
    added: fresh.map(({ reading }) => reading),
    changed: matches.flatMap((match): (Listed & { was: Was }) | [] => {
      const was = amendments.get(match);
      return was ? { ...match.seen.reading, was } : [];
    }),
    missing: missing.map(({ reading }) => reading),
  };
}
