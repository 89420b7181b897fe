import { type Fields, mergeFields } from '../../shared/model/fields.ts';
import type { Origin } from '../store/entries.ts';
import type { Store } from '../store/store.ts';

/** What the analyst has written of a seed or a Source. */
export interface Written {
  fields: Fields;
  note?: string;
}

export const lineageOf = (store: Store, { site, seedId, ledBy }: Origin): string[] => [
  ...(seedId === null ? [] : store.entries.lineage(seedId)),
  site,
  ...(ledBy ? [ledBy] : []),
];

/** Its own rows, or those of the seed whose crumb led to it, or else those of the site that it lies in. */
function closestEntries(store: Store, origin: Origin): { id: number; fields: Fields }[] {
  const lineage = lineageOf(store, origin);
  for (const match of ['at', 'nearest'] as const) {
    for (const address of lineage) {
      const found = store.entries[match](address);
      if (found.length) return found;
    }
  }
  return [];
}

export const withSharers = (origin: Origin): Origin[] => [origin, ...(origin.sharers ?? [])];

/** The rows of the analyst's lists that a seed or a Source belongs to. */
export function entriesOver(store: Store, origin: Origin): { id: number; fields: Fields }[] {
  const all = withSharers(origin).flatMap((each) => closestEntries(store, each));
  return [...new Map(all.map((entry) => [entry.id, entry])).values()];
}

export const fieldsOver = (store: Store, origin: Origin): Fields =>
  mergeFields(entriesOver(store, origin).map(({ fields }) => fields));

/** A Source's note is that of the seed that it came from. */
export const noteAddress = (store: Store, origin: Origin): string => lineageOf(store, origin)[0] ?? origin.site;

const writtenOver = (store: Store, origin: Origin): Written => ({
  fields: fieldsOver(store, origin),
  note: store.entries.noteOn(noteAddress(store, origin)),
});

export function writtenOfSource(store: Store, id: string): Written {
  const [origin] = store.entries.origins(id);
  return origin ? writtenOver(store, origin) : { fields: {} };
}

/** For every Source, by id. */
export const writtenOfSources = (store: Store): Map<string, Written> =>
  new Map(store.entries.origins().map((origin) => [origin.id, writtenOver(store, origin)]));
