import type { CoverageRow, Holdings, Verdict } from '../../shared/model/coverage.ts';
import { nameIn } from '../../shared/model/fields.ts';
import { hostOf, withoutWww } from '../../shared/model/host.ts';
import type { RecordTally } from '../../shared/model/record-history.ts';
import { mergeStandings, type Standing } from '../../shared/model/rhythm.ts';
import { standingsOf } from '../records/refile.ts';
import type { Origin, StoredEntry } from '../store/entries.ts';
import type { SourceState } from '../store/source-states.ts';
import type { Store } from '../store/store.ts';
import { bodiesOf, type LineageCache } from './bodies.ts';
import { verdictOnBody } from './coverage/body-verdict.ts';
import { Leads } from './coverage/leads.ts';
import { sourceSubject, subjectsOfBody } from './notes.ts';

const NO_HOST: Verdict = {
  status: 'no-host',
  cause: 'Its row gives no site.',
  next: 'Add its site to your list, and open that again.',
};
const NOT_LISTED: Verdict = {
  status: 'waiting',
  cause: 'Its site is not in Triage.',
  next: 'Open your list again.',
};

function holdingsOf(sources: SourceState[], tally: RecordTally, standings: Standing[]): Holdings | undefined {
  const lastRun = sources
    .flatMap(({ run }) => run?.startedAt ?? [])
    .sort()
    .at(-1);
  if (!lastRun) return undefined;
  const { records, files, pages, offsite, year: years, newest, newestByKind } = tally;
  const { quietSince, overdue } = mergeStandings(standings);
  const [firstYear, lastYear] = [years[0], years.at(-1)].map((entry) => entry && Number(entry[0]));
  return {
    records,
    otherFiles: files,
    pages,
    truncated: sources.some(({ run }) => run?.truncated ?? true),
    offsite,
    firstYear,
    lastYear,
    years,
    newest,
    newestByKind,
    quietSince,
    // Two Sources may list one meeting.
    overdue: [...new Map(overdue.map(({ body, date }) => [`${date} ${body}`, { body, date }])).values()],
    lastRun,
  };
}

/** Gives a row's seeds or Sources. One is `former` when it is on a site that the row no longer has. */
function sortByBody<Item>(store: Store, cache: LineageCache, items: Item[], originOf: (item: Item) => Origin) {
  const claims = Map.groupBy(
    items.flatMap((item) => bodiesOf(store, originOf(item), cache).map(({ id, former }) => ({ id, former, item }))),
    ({ id }) => id,
  );
  return ({ id, formerAddresses }: StoredEntry): { current?: Item[]; former?: Item[] } => {
    // A portal that the old site linked is still the body's.
    const isOnFormerHost = (item: Item): boolean =>
      formerAddresses.some((address) => withoutWww(hostOf(address)) === withoutWww(hostOf(originOf(item).site)));
    const sorted = Object.groupBy(claims.get(id) ?? [], ({ former, item }) =>
      former && isOnFormerHost(item) ? 'former' : 'current',
    );
    return { current: sorted.current?.map(({ item }) => item), former: sorted.former?.map(({ item }) => item) };
  };
}

function rowsOf(store: Store, standings: Map<string, Standing>): CoverageRow[] {
  const listed = store.seeds.listed();
  const origins = new Map(store.entries.origins().map((origin) => [origin.id, origin]));
  const cache: LineageCache = new Map();
  const seedsOf = sortByBody(store, cache, listed, ({ id, address }) => ({ site: address, seedId: id }));
  const sourcesOf = sortByBody(
    store,
    cache,
    store.sourceStates(),
    ({ id, site }) => origins.get(id) ?? { site, seedId: null },
  );
  const tallyOf = store.tallies.reader();
  const leads = new Leads(store, listed);
  const notes = store.entries.notes();
  const idsOf = (sources: SourceState[]): string[] => sources.map(({ id }) => id);

  return store.entries.all().flatMap((entry): CoverageRow[] => {
    const { id, list, row, fields, addresses } = entry;
    const { current: seeds = [] } = seedsOf(entry);
    const { current = [], former = [] } = sourcesOf(entry);
    const sources = [...current, ...former];
    // Its hosts were removed in Triage.
    if (addresses.length && !seeds.length && !sources.length) return [];
    const tally = tallyOf(idsOf(sources));
    const body = { id, seeds, sources: current, tally: former.length ? tallyOf(idsOf(current)) : tally };
    const own = subjectsOfBody(entry).find((subject) => notes.has(subject));
    const others = [
      ...seeds.map(({ address }) => address).filter((address) => !addresses.includes(address)),
      ...sources.map(sourceSubject),
    ];
    const note = new Set([own ?? [], others].flat().flatMap((subject) => notes.get(subject) ?? []));
    return [
      {
        id,
        list,
        row,
        fields,
        name: nameIn(fields),
        sites: addresses,
        ...(verdictOnBody(store, leads, body) ?? (addresses.length ? NOT_LISTED : NO_HOST)),
        sources: idsOf(sources),
        formerSources: former.length ? idsOf(former) : undefined,
        ...holdingsOf(
          sources,
          tally,
          sources.flatMap((source) => standings.get(source.id) ?? []),
        ),
        seedIds: seeds.map((seed) => seed.id),
        note: [...note].join(' ') || undefined,
      },
    ];
  });
}

/** A row for each row of the analyst's lists, but for those that they have removed. */
export function coverageOf(store: Store): CoverageRow[] {
  // Judging a Source for the first time is a write, so it comes before the read.
  const standings = standingsOf(store);
  return store.read(() => rowsOf(store, standings));
}
