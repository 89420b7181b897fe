import { hasColumns, headingsOf, nameIn } from '../../shared/model/fields.ts';
import { hostOf, placeOf, withoutWww } from '../../shared/model/host.ts';
import type { ListEntry } from '../../shared/model/host-list.ts';
import type { StoredEntry } from '../store/entries.ts';

/** Each row of a file that is already stored, with its stored row. */
export type Pairs = Map<ListEntry, StoredEntry>;

/** Empty where a row has nothing to be known by. */
type Key = (entry: ListEntry) => string;

const ID_HEADING = /(?:^|[\s_-])(?:id|key|fips|geoid)$/i;
/** A file is another edition of a list when it holds this share of the list's rows, */
const EDITION_SHARE = 1 / 2;
/** or this share, under the same name and with a site in common. */
const NAMESAKE_SHARE = 1 / 3;

export const site: Key = ({ addresses }) => addresses.map(placeOf).sort().join(' ');
const host: Key = ({ addresses }) => addresses.map((address) => withoutWww(hostOf(address))).join(' ');
const name: Key = ({ fields }) => nameIn(fields)?.toLowerCase().replace(/\s+/g, ' ') ?? '';
const columns: Key = ({ fields }) => {
  const filled = Object.entries(fields).filter(([, text]) => text);
  return filled.length ? JSON.stringify(filled.sort(([a], [b]) => a.localeCompare(b))) : '';
};
const both =
  (first: Key, second: Key): Key =>
  (entry) =>
    first(entry) && second(entry) && `${first(entry)}\n${second(entry)}`;

/** Pairs the rows that are still single. Where two on one side share a key, none is guessed at, unless `inOrder`. */
function pairBy(
  key: Key,
  entries: ListEntry[],
  stored: StoredEntry[],
  pairs: Pairs,
  { inOrder = false, fits = (_entry: ListEntry, _row: StoredEntry): boolean => true } = {},
): void {
  const single = entries.filter((entry) => !pairs.has(entry));
  if (!single.length) return;
  const taken = new Set(pairs.values());
  const free = Map.groupBy(
    stored.filter((row) => !taken.has(row)),
    key,
  );
  for (const [value, group] of Map.groupBy(single, key)) {
    const all = (value && free.get(value)) || [];
    const listed = all.filter(({ removed }) => !removed);
    const rows = listed.length ? listed : all;
    if (!inOrder && (group.length > 1 || rows.length > 1)) continue;
    for (const [at, entry] of group.entries()) {
      const row = rows[at];
      if (row && fits(entry, row)) pairs.set(entry, row);
    }
  }
}

/** The stored lists that a file is another edition of. Names and ids alone recur from county to county. */
export function editionsOf(
  entries: ListEntry[],
  stored: StoredEntry[],
  isNamesake: (list: string) => boolean,
): string[] {
  const heldBy = (key: Key) => {
    const values = new Set(entries.map(key).filter(Boolean));
    return (row: StoredEntry): boolean => values.has(key(row));
  };
  const [bySite, byHost, byColumns] = [heldBy(site), heldBy(both(host, name)), heldBy(columns)];
  const byName = heldBy(name);
  return [...Map.groupBy(stored, ({ list }) => list)].flatMap(([list, all]) => {
    const rows = all.some(({ removed }) => !removed) ? all.filter(({ removed }) => !removed) : all;
    const isSited = (row: StoredEntry): boolean => bySite(row) || byHost(row);
    const shareOf = (isHeld: (row: StoredEntry) => boolean): number => rows.filter(isHeld).length / rows.length;
    const anchored = rows.some(isSited);
    const isEdition = isNamesake(list)
      ? shareOf(byColumns) > EDITION_SHARE ||
        (anchored && shareOf((row) => isSited(row) || byName(row)) >= NAMESAKE_SHARE)
      : anchored && shareOf((row) => isSited(row) || byColumns(row)) >= EDITION_SHARE;
    return isEdition ? [list] : [];
  });
}

/** A column is an id only if it also behaves as one: no value repeats in either edition, and no known row's has changed. */
function idColumn(entries: ListEntry[], rows: StoredEntry[], pairs: Pairs): Key {
  const isUnique = (all: ListEntry[], heading: string): boolean => {
    const values = all.map(({ fields }) => fields[heading]).filter(Boolean);
    return values.length > 0 && new Set(values).size === values.length;
  };
  const listed = rows.filter(({ removed }) => !removed);
  const id = headingsOf(entries.map(({ fields }) => fields)).find(
    (heading) =>
      ID_HEADING.test(heading) &&
      isUnique(entries, heading) &&
      isUnique(listed, heading) &&
      [...pairs].every(([entry, { fields }]) => !fields[heading] || fields[heading] === entry.fields[heading]),
  );
  return ({ fields }) => (id && fields[id]) || '';
}

const wordsOf = (entry: ListEntry): Set<string> => new Set(name(entry).match(/[\p{L}\p{N}]+/gu));

/** Whether two names share a word that no other in the file has, as "Elm" and "Town of Elm" do. */
function resemblance(entries: ListEntry[]): (entry: ListEntry, row: StoredEntry) => boolean {
  const uses = Map.groupBy(
    entries.flatMap((entry) => [...wordsOf(entry)]),
    (word) => word,
  );
  return (entry, row) =>
    !name(row) || [...wordsOf(entry).intersection(wordsOf(row))].some((word) => uses.get(word)?.length === 1);
}

/** Finds each row's body among the stored ones, surest rule first. `replaced` is the list whose own file this is. */
export function pairRows(entries: ListEntry[], stored: StoredEntry[], editions: string[], replaced?: string): Pairs {
  const pairs: Pairs = new Map();
  const related = stored.filter(({ list }) => editions.includes(list));
  const own = related.filter(({ list }) => list === replaced);
  for (const key of [both(site, columns), both(site, name)])
    for (const rows of [own, stored]) pairBy(key, entries, rows, pairs, { inOrder: true });

  pairBy(columns, entries, related, pairs, {
    inOrder: true,
    fits: (entry, row) => !!name(row) || host(entry) === host(row) || !site(row),
  });
  pairBy(both(host, name), entries, related, pairs);
  const id = idColumn(entries, related, pairs);
  pairBy(both(id, name), entries, related, pairs);
  pairBy(both(id, site), entries, related, pairs);
  const idsAgree = (entry: ListEntry, row: StoredEntry): boolean => !id(entry) || !id(row) || id(entry) === id(row);
  pairBy(name, entries, related, pairs, { fits: idsAgree });
  // An id may be a row's number, which a new body takes over from one that has left.
  pairBy(id, entries, own, pairs, { fits: resemblance(entries) });
  // Only its own file may rename a body. In another, a new name at that site is a neighbour who shares it.
  pairBy(site, entries, own, pairs, { fits: (entry, row) => idsAgree(entry, row) && !(row.removed && name(row)) });
  pairBy(site, entries, related, pairs, { fits: (entry, row) => !name(entry) || !name(row) });
  // A host that was pasted earlier gets its columns.
  pairBy(
    site,
    entries,
    stored.filter((row) => !hasColumns(row)),
    pairs,
    { inOrder: true },
  );
  return pairs;
}
