import { hasColumns } from '../../shared/model/fields.ts';
import type { EntryAt, Origin } from '../store/entries.ts';
import type { Store } from '../store/store.ts';

export const isCurrent = ({ removed, former }: EntryAt): boolean => !removed && !former;

/** Which rows a seed or a Source belongs to. The first rule that any row meets decides. */
const CLAIMS: { reach: 'address' | 'folder'; by: (entry: EntryAt) => boolean }[] = [
  { reach: 'address', by: (entry) => hasColumns(entry) && isCurrent(entry) },
  { reach: 'address', by: (entry) => hasColumns(entry) && !entry.removed },
  // Or a library's Source would pass to the town whose site it lies in, once the library left the list.
  { reach: 'address', by: hasColumns },
  { reach: 'folder', by: (entry) => hasColumns(entry) && isCurrent(entry) },
  // A pasted host is a row with no columns. It takes only what no named body has.
  { reach: 'address', by: isCurrent },
  { reach: 'folder', by: (entry) => !entry.removed },
  { reach: 'folder', by: () => true },
];

/** The addresses that led to a seed or a Source, nearest first. */
export const lineageOf = (store: Store, { site, seedId, ledBy, formerSites = [] }: Origin): string[] => [
  ...new Set([
    ...(seedId === null ? [] : store.entries.lineage(seedId)),
    site,
    ...formerSites,
    ...(ledBy ? [ledBy] : []),
  ]),
];

/** The address itself, then each folder that holds it, up to its host. */
function foldersOf(address: string): string[] {
  const ends = [...address.matchAll(/(?<![:/])[/?]/g)].map(({ index }) => address.slice(0, index));
  return [address, ...ends.reverse()];
}

function closestEntries(store: Store, lineage: string[]): EntryAt[] {
  const looked = new Map<string, EntryAt[]>();
  for (const { reach, by } of CLAIMS) {
    for (const address of reach === 'address' ? lineage : lineage.flatMap(foldersOf)) {
      const entries = looked.get(address) ?? store.entries.at(address);
      looked.set(address, entries);
      if (entries.some(by)) return entries.filter(by);
    }
  }
  return [];
}

function entriesLeadingTo(store: Store, lineage: string[]): EntryAt[] {
  const redirecting = lineage.flatMap((address) => store.entries.redirectingTo(address));
  return [lineage, ...redirecting.map((site) => [site])].flatMap((line) => closestEntries(store, line));
}

/** Within one read, a seed and its Sources mostly share a lineage, which need be looked up only once. */
export type LineageCache = Map<string, EntryAt[]>;

/** The bodies that a seed or a Source belongs to: those that led to it, and those whose sites redirect there. */
export function bodiesOf(store: Store, origin: Origin, cache: LineageCache = new Map()): EntryAt[] {
  const found = [origin, ...(origin.sharers ?? [])].flatMap((each) => {
    const lineage = lineageOf(store, each);
    const key = lineage.join(' ');
    const entries = cache.get(key) ?? entriesLeadingTo(store, lineage);
    cache.set(key, entries);
    return entries;
  });
  const listed = found.filter(({ removed }) => !removed);
  return [...Map.groupBy(listed.length ? listed : found, ({ id }) => id).values()].flatMap(
    (claims) => claims.find(isCurrent) ?? claims.slice(0, 1),
  );
}
