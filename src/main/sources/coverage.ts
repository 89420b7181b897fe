import type { CoverageRow, Holdings } from '../../shared/model/coverage.ts';
import { nameIn } from '../../shared/model/fields.ts';
import type { RunSummary } from '../../shared/model/record-counts.ts';
import type { SourceRow } from '../../shared/model/source.ts';
import { bodySubject, type Origin } from '../store/entries.ts';
import type { Store } from '../store/store.ts';
import { bodiesOf } from './bodies.ts';
import { rankOf, seedJudge, standingOfBody } from './coverage-status.ts';
import { sourceSubject } from './notes.ts';

function holdingsOf(sources: SourceRow[], summaries: Map<string, RunSummary>): Holdings | undefined {
  const held = sources.flatMap(({ id }) => summaries.get(id) ?? []);
  const lastRun = sources
    .flatMap(({ ranAt }) => ranAt ?? [])
    .sort()
    .at(-1);
  if (!lastRun) return undefined;
  const years = held
    .flatMap(({ firstYear, lastYear }) => [firstYear ?? [], lastYear ?? []].flat())
    .sort((a, b) => a - b);
  const [newest] = held.flatMap((each) => each.newest ?? []).sort((a, b) => (b.date ?? '').localeCompare(a.date ?? ''));
  return {
    records: held.reduce((sum, { records }) => sum + records, 0),
    truncated: held.length < sources.length || sources.some(({ truncated }) => truncated),
    offsite: held.reduce((sum, { offsite }) => sum + offsite, 0),
    firstYear: years[0],
    lastYear: years.at(-1),
    newest,
    lastRun,
  };
}

function byEntry<Item>(store: Store, items: Item[], originOf: (item: Item) => Origin): Map<number, Item[]> {
  const claims = items.flatMap((item) => bodiesOf(store, originOf(item)).map(({ id }) => ({ id, item })));
  return new Map([...Map.groupBy(claims, ({ id }) => id)].map(([id, group]) => [id, group.map(({ item }) => item)]));
}

/** A row for each row of the analyst's lists, but for those whose hosts they have removed. */
export function coverageOf(store: Store): CoverageRow[] {
  const entries = store.entries.all();
  const origins = new Map(store.entries.origins().map((origin) => [origin.id, origin]));
  const seedsOf = byEntry(store, store.seeds.listed(), ({ id, address }) => ({ site: address, seedId: id }));
  const sourcesOf = byEntry(store, store.sources.rows(), ({ id, site }) => origins.get(id) ?? { site, seedId: null });
  const summaries = store.summaries.latest();
  const standingOf = seedJudge(store);

  return entries.flatMap(({ id, list, row, fields, addresses }): CoverageRow[] => {
    const sources = sourcesOf.get(id) ?? [];
    const seeds = (seedsOf.get(id) ?? []).map((seed) => ({ seed, standing: standingOf(seed) }));
    if (addresses.length && !seeds.length && !sources.length) return [];
    seeds.sort((a, b) => rankOf(a.standing) - rankOf(b.standing));
    const notes = new Set(
      [bodySubject(id), ...addresses, ...seeds.map(({ seed }) => seed.address), ...sources.map(sourceSubject)].flatMap(
        (address) => store.entries.noteOn(address) ?? [],
      ),
    );
    return [
      {
        id,
        list,
        row,
        fields,
        name: nameIn(fields),
        sites: addresses,
        ...standingOfBody(
          sources,
          seeds.map(({ standing }) => standing),
        ),
        sources: sources.map((source) => source.id),
        ...holdingsOf(sources, summaries),
        seedIds: seeds.map(({ seed }) => seed.id),
        note: [...notes].join(' ') || undefined,
      },
    ];
  });
}
