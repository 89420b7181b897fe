import { type Fields, nameIn } from '../../shared/model/fields.ts';
import { hostOf, withoutWww } from '../../shared/model/host.ts';
import type { ListEntry } from '../../shared/model/host-list.ts';
import type { Origin, StoredEntry } from '../store/entries.ts';
import type { Store } from '../store/store.ts';
import { entriesOver, fieldsOver } from './fields.ts';
import { IMPORTED } from './import-written.ts';

const PASTED = 'pasted text';
const ID_HEADING = /(?:^|[\s_-])(?:id|code|key|fips|geoid)$/i;

const isBare = ({ fields }: ListEntry): boolean => !Object.keys(fields).length;
const whereOf = ({ addresses }: ListEntry): string => addresses.toSorted().join(' ');
const idIn = (fields: Fields): string | undefined =>
  Object.entries(fields).find(([heading]) => ID_HEADING.test(heading))?.[1];
const both = (a?: string, b?: string): string | undefined => (a && b ? `${a}\n${b}` : undefined);

type Key = (entry: ListEntry) => string | undefined;

/** What makes two rows of any lists one body, surest first. Ids and names alone recur from county to county. */
const SAME_BODY: Key[] = [
  (entry) => both(whereOf(entry), JSON.stringify(entry.fields)),
  (entry) => both(whereOf(entry), nameIn(entry.fields)),
  (entry) => both(whereOf(entry), idIn(entry.fields)),
];
/** The same, between two editions of one list. */
const SAME_ROW: Key[] = [
  ({ fields }) => JSON.stringify(fields),
  ({ fields }) => idIn(fields),
  ({ fields }) => nameIn(fields),
  whereOf,
];

/** Adds to `pairs` each entry's stored twin, by one key after another. No stored entry is paired twice. */
function pair(entries: ListEntry[], stored: StoredEntry[], keys: Key[], pairs: Map<ListEntry, StoredEntry>): void {
  for (const keyOf of keys) {
    const taken = new Set(pairs.values());
    const free = Map.groupBy(stored.filter((each) => !taken.has(each)).reverse(), keyOf);
    for (const entry of entries) {
      const key = pairs.has(entry) ? undefined : keyOf(entry);
      const twin = key && free.get(key)?.pop();
      if (twin) pairs.set(entry, twin);
    }
  }
}

/** A row stays itself when its address is corrected on one host, or is filled in. */
function marksOf(entry: ListEntry): string[] {
  const hosts = entry.addresses.map((address) => withoutWww(hostOf(address))).join(' ');
  return [whereOf(entry), both(hosts, nameIn(entry.fields))].flatMap((mark) => mark || []);
}

/** The stored lists that `entries` are another edition of: they hold at least half of such a list's rows. */
function editionsOf(entries: ListEntry[], stored: StoredEntry[]): string[] {
  const marks = new Set(entries.flatMap((entry) => [...marksOf(entry), JSON.stringify(entry.fields)]));
  const isHeld = (row: StoredEntry): boolean =>
    (row.addresses.length ? marksOf(row) : [JSON.stringify(row.fields)]).some((mark) => marks.has(mark));
  return [...Map.groupBy(stored, ({ list }) => list)]
    .filter(([, rows]) => rows.filter(isHeld).length * 2 >= rows.length)
    .map(([list]) => list);
}

/** Two counties' files may have one name. The second becomes "bodies.csv #2". */
function freeName(file: string, stored: StoredEntry[]): string {
  const taken = new Set(stored.map(({ list }) => list));
  let name = file;
  for (let number = 2; taken.has(name); number++) name = `${file} #${number}`;
  return name;
}

function keepColumns(store: Store, entries: ListEntry[], stored: StoredEntry[], file: string | undefined): void {
  const editions = editionsOf(entries, stored);
  const pairs = new Map<ListEntry, StoredEntry>();
  pair(entries, stored, SAME_BODY, pairs);
  pair(
    entries,
    stored.filter(({ list }) => editions.includes(list)),
    SAME_ROW,
    pairs,
  );
  // Only the same file again speaks for what it lacks. A paste or a copy may be a part.
  const replaced = editions.find((list) => list.replace(/ #\d+$/, '') === file);
  const list = replaced ?? (file === undefined ? PASTED : freeName(file, stored));
  for (const each of stored) if (each.list === replaced) store.entries.remove(each.id);
  for (const entry of entries) {
    const twin = pairs.get(entry);
    if (!twin || twin.list === replaced) store.entries.put({ ...entry, list });
    else store.entries.put({ ...twin, addresses: entry.addresses, fields: { ...twin.fields, ...entry.fields } });
  }
}

const areOneBody = (a: Fields, b: Fields): boolean =>
  [JSON.stringify, nameIn, idIn].some((keyOf) => keyOf(a) && keyOf(a) === keyOf(b));

/** Removes each row that an import made, once the lists have its body over all its Sources. */
function dropStandIns(store: Store, standIns: StoredEntry[]): void {
  if (!standIns.length) return;
  const bySite = Map.groupBy(store.entries.origins(), ({ site }) => site);
  for (const standIn of standIns) {
    // While it is stored, it hides the rows above it.
    store.entries.remove(standIn.id);
    const origins = standIn.addresses.flatMap((site): Origin[] => bySite.get(site) ?? [{ site, seedId: null }]);
    const [row, another] = origins[0] ? entriesOver(store, origins[0]) : [];
    if (!row || !origins.every((origin) => areOneBody(fieldsOver(store, origin), standIn.fields)))
      store.entries.put(standIn);
    else if (!another) store.entries.setFields(row.id, { ...standIn.fields, ...row.fields });
  }
}

/** Keeps a list's rows. One that is known is updated, and none is repeated. `file` is the name of the file, if it is one. */
export function keepList(store: Store, entries: ListEntry[], file?: string): void {
  store.write(() => {
    const stored = store.entries.all();
    if (entries.every(isBare)) {
      const known = new Set(stored.flatMap(({ addresses }) => addresses));
      for (const entry of entries)
        if (!known.has(whereOf(entry))) store.entries.put({ ...entry, list: file ?? PASTED });
      return;
    }
    const named = new Set(entries.flatMap(({ addresses }) => addresses));
    const { bare = [], full = [] } = Object.groupBy(stored, (entry) => (isBare(entry) ? 'bare' : 'full'));
    for (const entry of bare) if (named.has(whereOf(entry))) store.entries.remove(entry.id);
    const { standIns = [], own = [] } = Object.groupBy(full, ({ list }) => (list === IMPORTED ? 'standIns' : 'own'));
    keepColumns(store, entries, own, file);
    dropStandIns(store, standIns);
    store.entries.reviseSeeds();
  });
}
