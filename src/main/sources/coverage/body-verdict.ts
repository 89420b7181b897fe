import { COVERAGE_STATUSES, type CoverageStatus, type Verdict } from '../../../shared/model/coverage.ts';
import { placeOf } from '../../../shared/model/host.ts';
import type { RecordTally } from '../../../shared/model/record-history.ts';
import type { SeedRow } from '../../../shared/model/triage.ts';
import type { SourceState } from '../../store/source-states.ts';
import type { Store } from '../../store/store.ts';
import type { Leads } from './leads.ts';
import { verdictOnRecords } from './records-verdict.ts';
import { verdictOnSeed } from './seed-verdict.ts';
import { verdictOnSource } from './source-verdict.ts';

/** What a body has at the sites that its row gives now. */
interface Body {
  id: number;
  seeds: SeedRow[];
  sources: SourceState[];
  tally: RecordTally;
}

const WORST_FIRST: CoverageStatus[] = ['failing', 'not-run', 'partly'];
/** Beside a Source, a seed that stands so may hold records that the body lacks. */
const OUTSTANDING: CoverageStatus[] = ['undecided', 'waiting', 'crumb', 'closed', 'blocked', 'unreachable'];

const firstOf = (order: readonly CoverageStatus[], verdicts: Verdict[]): Verdict | undefined =>
  order
    .values()
    .flatMap((wanted) => verdicts.filter(({ status }) => status === wanted))
    .next().value;

/** A portal's links lead to its vendor's other tenants. Those of the body's own site lead to its records. */
const ownPlaces = (leads: Leads, { seeds, sources }: Body): string[] => [
  ...new Set([
    ...seeds.flatMap((seed) => (seed.parentId === null ? leads.placesOf(seed) : [])),
    ...sources.flatMap(({ site, keyed }) => (keyed.kind === 'product' ? [] : placeOf(site))),
  ]),
];

/** A body is covered when its Sources' runs were whole, they list records, and no promising place is unread. */
export function verdictOnBody(store: Store, leads: Leads, body: Body): Verdict | undefined {
  const { id, seeds, sources, tally } = body;
  const ofSeeds = seeds.map((seed) => ({ ...verdictOnSeed(store, leads, id, seed), seedId: seed.id }));
  if (!sources.length) {
    const open = ofSeeds.filter(({ status }) => status !== 'covered');
    // Once a lead is followed, the page that led there has nothing more to say.
    return firstOf(OUTSTANDING, open) ?? firstOf(COVERAGE_STATUSES, open);
  }
  const trouble = firstOf(WORST_FIRST, sources.map(verdictOnSource));
  if (trouble) return trouble;
  const unread = firstOf(OUTSTANDING, ofSeeds) ?? leads.unreadBeside(id, sources, ownPlaces(leads, body));
  const ofRecords = verdictOnRecords(sources, tally);
  if (!unread) return ofRecords;
  return ofRecords.status === 'no-records' ? unread : { ...unread, status: 'partly' };
}
