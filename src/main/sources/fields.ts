import { type Fields, mergeFields } from '../../shared/model/fields.ts';
import type { EntryAt, Origin, SourceOrigin } from '../store/entries.ts';
import type { Store } from '../store/store.ts';
import { bodiesOf } from './bodies.ts';
import { firstNote, subjectsOfSource } from './notes.ts';

/** What the analyst has written of a seed or a Source. */
export interface Written {
  fields: Fields;
  note?: string;
}

const fieldsOfAll = (bodies: EntryAt[]): Fields => mergeFields(bodies.map(({ fields }) => fields));

export const fieldsOver = (store: Store, origin: Origin): Fields => fieldsOfAll(bodiesOf(store, origin));

function writtenOver(store: Store, origin: SourceOrigin): Written {
  const bodies = bodiesOf(store, origin);
  return { fields: fieldsOfAll(bodies), note: firstNote(store, subjectsOfSource(store, origin, bodies)) };
}

export function writtenOfSource(store: Store, id: string): Written {
  const [origin] = store.entries.origins(id);
  return origin ? writtenOver(store, origin) : { fields: {} };
}

/** For every Source, by id. */
export const writtenOfSources = (store: Store): Map<string, Written> =>
  store.read(() => new Map(store.entries.origins().map((origin) => [origin.id, writtenOver(store, origin)])));
