import type { ChangeKind, ChangeRow, ChangesOverview, Trouble, Was } from '../../../shared/model/changes.ts';
import { daysBetween } from '../../../shared/model/days.ts';
import { headingsOf } from '../../../shared/model/fields.ts';
import { isFiltering, type RecordFilter } from '../../../shared/model/record-filter.ts';
import type { Happening } from '../../store/records/events.ts';
import type { Progress } from '../../store/records/histories.ts';
import type { Store } from '../../store/store.ts';
import { writtenOfSources } from '../fields.ts';
import { sourceNamed } from '../pin.ts';
import type { Listing } from './listing.ts';
import { inHand, labelled, type Selection } from './selection.ts';
import { findTroubles } from './troubles.ts';

// A new column goes last, for the programs that read them by position.
const CSV_COLUMNS =
  'source change url title date modified size body kind foundOn offsite was newlySeen seenAt period category meetingStatus';

/** Of the Sources that are in no trouble. */
const CAVEATS: [message: string, applies: (source: Progress, since: string, latest: string) => unknown][] = [
  ['Not run yet', ({ ranAt }) => !ranAt],
  ['Not run since then', ({ ranAt }, since) => ranAt && ranAt < since],
  [
    'Last run over a week before the others',
    ({ ranAt }, since, latest) => !since && ranAt && daysBetween(ranAt, latest) > 7,
  ],
  ['A first run, with nothing to compare it with', ({ ranAt, compared }) => ranAt && !compared],
  ['The latest run is a floor, so it may have missed some', ({ floor, compared }) => floor && compared],
  ['Some records are no longer listed, and are not yet taken for removed', ({ missing }) => missing],
];

const ORDER: ChangeKind[] = ['added', 'changed', 'removed'];

/** One record's events, oldest first, as one piece of news. Only a record that came and went is two. */
function netOf(events: Happening[]): Happening[] {
  const [first, last] = [events[0], events.at(-1)];
  if (!first || !last || first === last) return events;
  const ids = events.flatMap((each) => each.events);
  if (last.change === 'removed') {
    return first.change === 'added' ? [{ ...first, events: ids.slice(0, -1) }, last] : [{ ...last, events: ids }];
  }
  if (first.change === 'added') return [{ ...first, events: ids }];
  const changes = events.filter(({ change }) => change === 'changed');
  const earliest: Was = Object.assign({}, ...changes.map(({ was }) => was).reverse());
  const now: Record<string, unknown> = { meetingStatus: 'scheduled', ...last.record };
  const differing = Object.entries(earliest).filter(([name, value]) => now[name] !== value);
  return differing.length ? [{ ...last, ...changes.at(-1), events: ids, was: Object.fromEntries(differing) }] : [];
}

/** The news in some events. A record that two Sources tell of is given once, by the first. */
function newsIn(events: Happening[]): Happening[] {
  const byRecord = [...Map.groupBy(events, ({ recordId }) => recordId).values()];
  const tellings = Map.groupBy(byRecord.flatMap(netOf), ({ change, identity }) => `${change} ${identity}`);
  return [...tellings.values()].map((same) => ({
    ...(same[0] as Happening),
    events: same.flatMap((each) => each.events),
  }));
}

function selectionOf(news: Happening[]): Selection {
  const lots = Map.groupBy(
    news.toSorted((a, b) => ORDER.indexOf(a.change) - ORDER.indexOf(b.change)),
    ({ change, seenAt, newlySeen, category, record }) => [change, seenAt, newlySeen, category, record.offsite].join(),
  );
  return [...lots.values()].flatMap((lot) => {
    const { change, seenAt, newlySeen, category } = lot[0] as Happening;
    const records = lot.map(({ record, was, recordId: id }) => (was ? { ...record, was, id } : { ...record, id }));
    return labelled(inHand(records), { change, newlySeen, seenAt, category });
  });
}

/** The window has no mark that moves when it is asked: the analyst marks each change as read. */
export const WINDOW = 'window';

/** Whose news it is: the window's, or that of a person or a script. A filter has a mark of its own, so that it hides nothing from a later look. */
export type Reader = typeof WINDOW | { name?: string; filter?: RecordFilter };

/** The reader's own mark comes last. */
function marksOf(reader: Reader): string[] {
  if (reader === WINDOW) return [];
  const { name = '', filter } = reader;
  return [[name], ...(filter && isFiltering(filter) ? [[name, filter]] : [])].map((mark) => JSON.stringify(mark));
}

export interface ChangesQuery {
  /** Without any, every Source. */
  ids?: string[];
  /** A moment in UTC. With it, all that has happened since is given, and no mark is read or moved. */
  since?: string;
  reader?: Reader;
  /** The window's unread changes as they stood at this event. */
  upTo?: number;
}

export interface Changes {
  listing: Listing;
  overview: ChangesOverview;
  /** The events that a row tells of. */
  eventsOf: (row: ChangeRow) => number[];
  /** Call it once the reader has it all. */
  markGiven: () => void;
}

function overviewOf(sources: Progress[], troubles: Trouble[], since = ''): Omit<ChangesOverview, 'upTo'> {
  const troubled = new Set(troubles.flatMap(({ source, state }) => (state === 'drifted' ? [] : source)));
  const others = sources.filter(({ source }) => !troubled.has(source));
  const latest = sources
    .flatMap(({ ranAt }) => ranAt ?? [])
    .sort()
    .at(-1);
  return {
    sources: sources.length,
    compared: sources.filter(({ compared, failed, ranAt = '' }) => compared && !failed && ranAt >= since).length,
    ranAt: latest,
    troubles,
    caveats: CAVEATS.flatMap(([message, applies]) => {
      const concerned = others.filter((source) => applies(source, since, latest ?? ''));
      return concerned.length ? { message, sources: concerned.map(({ source }) => source) } : [];
    }),
  };
}

/** What was added, changed and removed, Source by Source. */
export function changesOf(store: Store, { ids = [], since, reader = {}, upTo }: ChangesQuery): Changes {
  return store.read(() => {
    const named = new Set(ids.map((id) => sourceNamed(store, id).id));
    const isChosen = ({ source }: { source: string }): boolean => !named.size || named.has(source);
    const marks = marksOf(reader);
    const stretches = store.marks.unread(marks).filter(isChosen);
    const news = newsIn(
      reader === WINDOW && !since
        ? store.events.unread(upTo).filter(isChosen)
        : stretches.flatMap((stretch) =>
            store.events.within(since ? { ...stretch, start: 0 } : stretch, { since, echoes: named.size > 0 }),
          ),
    );
    const events = new Map(news.map(({ recordId, change, events }) => [`${change} ${recordId}`, events]));

    const sources = store.histories.progress().filter(isChosen);
    const written = writtenOfSources(store);
    const fieldsOf = (source: string) => written.get(source)?.fields ?? {};
    const troubles = findTroubles(store)
      .filter(isChosen)
      .map((trouble) => ({ ...trouble, fields: fieldsOf(trouble.source) }));
    const bySource = [...Map.groupBy(news, ({ source }) => source)];
    const ownMark = since ? undefined : marks.at(-1);
    return {
      listing: {
        selection: bySource.flatMap(([source, its]) =>
          labelled(selectionOf(its), { source, fields: fieldsOf(source) }),
        ),
        columns: CSV_COLUMNS.split(' '),
        headings: headingsOf(sources.map(({ source }) => fieldsOf(source))),
        floors: [],
      },
      overview: {
        ...overviewOf(sources, troubles, since),
        upTo: stretches.reduce((latest, { end }) => Math.max(latest, end), 0),
      },
      eventsOf: ({ change, id }) => events.get(`${change} ${id}`) ?? [],
      markGiven: () => ownMark && store.marks.give(ownMark, stretches),
    };
  });
}

/** How many changes the window has not marked as read. */
export const countUnread = (store: Store): number => newsIn(store.events.unread()).length;
