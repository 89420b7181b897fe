import { MAX_NOTE_LENGTH } from '../../shared/model/fields.ts';
import { hostOf, withoutWww } from '../../shared/model/host.ts';
import type { Source } from '../../shared/model/source.ts';
import { bodySubject, type SourceOrigin, type StoredEntry } from '../store/entries.ts';
import type { Store } from '../store/store.ts';
import { bodiesOf, isCurrent, lineageOf } from './bodies.ts';

// A body, a host and a Source each have a list of subjects. A new note goes on the first, and the first note shows.

type SourceAt = Pick<Source, 'id' | 'site'>;

/** It names the host too, since a removed Source's id may go to another body's. */
export const sourceSubject = ({ id, site }: SourceAt): string => `source:${id}@${withoutWww(hostOf(site))}`;

export const subjectsOfBody = ({ id, addresses, formerAddresses }: StoredEntry): string[] => [
  bodySubject(id),
  ...addresses,
  ...formerAddresses,
];

/** A host that is the site of one body shares that body's note. */
export function subjectsOfHost(store: Store, address: string): string[] {
  const [first, another] = store.entries.at(address).filter(isCurrent);
  const body = first && !another && store.entries.get(first.id);
  return body ? [...new Set([...subjectsOfBody(body), address])] : [address];
}

/** A Source with no note of its own shows that of the crumb that it came from, or else its body's. */
export function subjectsOfSource(store: Store, origin: SourceOrigin, bodies = bodiesOf(store, origin)): string[] {
  const [address = origin.site] = lineageOf(store, origin);
  const ofBodies = bodies.flatMap(({ id }) => store.entries.get(id) ?? []).flatMap(subjectsOfBody);
  return [sourceSubject(origin), ...(ofBodies.includes(address) ? [] : [address]), ...ofBodies];
}

export function firstNote(store: Store, subjects: string[]): string | undefined {
  for (const subject of subjects) {
    const note = store.entries.noteOn(subject);
    if (note) return note;
  }
  return undefined;
}

export const noteOfHost = (store: Store, address: string): string | undefined =>
  firstNote(store, subjectsOfHost(store, address));

/** Gives a Source the notes of those that it replaces. */
export function handOnNotes(store: Store, replaced: SourceAt[], heir: SourceAt): void {
  const notes = new Set([heir, ...replaced].flatMap((each) => store.entries.noteOn(sourceSubject(each)) ?? []));
  store.entries.setNote(sourceSubject(heir), [...notes].join(' ').slice(0, MAX_NOTE_LENGTH));
}
