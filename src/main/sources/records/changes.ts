import type { ChangeKind, ChangesOverview, Was } from '../../../shared/model/changes.ts';
import { headingsOf } from '../../../shared/model/fields.ts';
import { isFiltering, type RecordFilter } from '../../../shared/model/record-filter.ts';
import type { Happening } from '../../store/records/events.ts';
import type { Progress } from '../../store/records/histories.ts';
import { type Unread, WINDOW } from '../../store/records/marks.ts';
import type { Store } from '../../store/store.ts';
import { writtenOfSources } from '../fields.ts';
import { sourceNamed } from '../pin.ts';
import type { Listing } from './listing.ts';
import { inHand, labelled, type Selection } from './selection.ts';

// A new column goes last, for the programs that read them by position.
const CSV_COLUMNS =
  'source change url title date modified size body kind foundOn offsite was newlySeen seenAt period category meetingStatus';

const CAVEATS: [message: string, applies: (source: Progress, since: string) => unknown][] = [
  ['Not run yet', ({ ranAt, failed }) => !ranAt && !failed],
  ['Not run since then', ({ ranAt, failed }, since) => ranAt && ranAt < since && !failed],
  ['The latest run failed', ({ failed }) => failed],
  ['A first run, with nothing to compare it with', ({ ranAt, compared }) => ranAt && !compared],
  ['The latest run is a floor, so it may have missed some', ({ floor, compared }) => floor && compared],
  ['Some records are no longer listed, and are not yet taken for removed', ({ missing }) => missing],
];

const ORDER: ChangeKind[] = ['added', 'changed', 'removed'];

/** One record's events, oldest first, as one piece of news. Only a record that came and went is two. */
function netOf(events: Happening[]): Happening[] {
  const [first, last] = [events[0], events.at(-1)];
  if (!first || !last || first === last) return events;
  if (last.change === 'removed') return first.change === 'added' ? [first, last] : [last];
  if (first.change === 'added') return [first];
  const changes = events.filter(({ change }) => change === 'changed');
  const earliest: Was = Object.assign({}, ...changes.map(({ was }) => was).reverse());
  const now: Record<string, unknown> = { meetingStatus: 'scheduled', ...last.record };
  const differing = Object.entries(earliest).filter(([name, value]) => now[name] !== value);
  return differing.length ? [{ ...last, ...changes.at(-1), was: Object.fromEntries(differing) }] : [];
}

/** The news in some stretches of events. A record that two Sources tell of is given once, by the first. */
function newsIn(store: Store, stretches: Unread[], options: { since?: string; echoes?: boolean }): Happening[] {
  const told = new Set<string>();
  return stretches
    .flatMap((stretch) => [...Map.groupBy(store.events.within(stretch, options), ({ recordId }) => recordId).values()])
    .flatMap(netOf)
    .filter(({ identity, change }) => !told.has(`${change} ${identity}`) && told.add(`${change} ${identity}`));
}

function selectionOf(news: Happening[]): Selection {
  const lots = Map.groupBy(
    news.toSorted((a, b) => ORDER.indexOf(a.change) - ORDER.indexOf(b.change)),
    ({ change, seenAt, newlySeen, category, record }) => [change, seenAt, newlySeen, category, record.offsite].join(),
  );
  return [...lots.values()].flatMap((lot) => {
    const { change, seenAt, newlySeen, category } = lot[0] as Happening;
    const records = lot.map(({ record, was }) => (was ? { ...record, was } : record));
    return labelled(inHand(records), { change, newlySeen, seenAt, category });
  });
}

/** Whose news it is: the window's, or that of a person or a script. A filter has a mark of its own, so that it hides nothing from a later look. */
export type Reader = typeof WINDOW | { name?: string; filter?: RecordFilter };

/** The reader's own mark comes last. */
function marksOf(reader: Reader): string[] {
  if (reader === WINDOW) return [reader];
  const { name = '', filter } = reader;
  return [[name], ...(filter && isFiltering(filter) ? [[name, filter]] : [])].map((mark) => JSON.stringify(mark));
}

export interface ChangesQuery {
  /** Without any, every Source. */
  ids?: string[];
  /** A moment in UTC. With it, all that has happened since is given, and no mark is read or moved. */
  since?: string;
  reader?: Reader;
}

/** What was added, changed and removed, Source by Source. Call `markGiven` once the reader has it all. */
export function changesOf(store: Store, { ids = [], since, reader = {} }: ChangesQuery) {
  return store.read(() => {
    const named = new Set(ids.map((id) => sourceNamed(store, id).id));
    const isChosen = ({ source }: { source: string }): boolean => !named.size || named.has(source);
    const marks = marksOf(reader);
    const unread = store.marks.unread(marks).filter(isChosen);
    const stretches = since ? unread.map((stretch) => ({ ...stretch, start: 0 })) : unread;
    const news = Map.groupBy(newsIn(store, stretches, { since, echoes: named.size > 0 }), ({ source }) => source);

    const sources = store.histories.progress().filter(isChosen);
    const overview: ChangesOverview = {
      sources: sources.length,
      compared: sources.filter(({ compared, ranAt }) => compared && (ranAt ?? '') >= (since ?? '')).length,
      caveats: CAVEATS.flatMap(([message, applies]) => {
        const concerned = sources.filter((source) => applies(source, since ?? ''));
        return concerned.length ? { message, sources: concerned.map(({ source }) => source) } : [];
      }),
      upTo: unread.reduce((latest, { end }) => Math.max(latest, end), 0),
    };
    const written = writtenOfSources(store);
    const fieldsOf = (source: string) => written.get(source)?.fields ?? {};
    const listing: Listing = {
      selection: [...news].flatMap(([source, its]) => labelled(selectionOf(its), { source, fields: fieldsOf(source) })),
      columns: CSV_COLUMNS.split(' '),
      headings: headingsOf(sources.map(({ source }) => fieldsOf(source))),
      floors: [],
    };
    return { listing, overview, markGiven: (): void => store.marks.give(marks.at(-1) ?? '', since ? [] : unread) };
  });
}

/** How many changes the window has not marked as read. */
export const countUnread = (store: Store): number =>
  store.read(() => newsIn(store, store.marks.unread([WINDOW]), {}).length);
