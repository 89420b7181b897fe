import { MAX_NOTE_LENGTH, nameIn } from '../../shared/model/fields.ts';
import { Refusal } from '../../shared/model/refusal.ts';
import { seedKey } from '../../shared/model/seed-address.ts';
import type { UndoStep } from '../../shared/model/undo.ts';
import { titleOfBody } from '../../shared/wording/coverage.ts';
import { formatNumber, hostNameOf } from '../../shared/wording/format.ts';
import { isCurrent } from '../sources/bodies.ts';
import { firstNote, subjectsOfBody, subjectsOfHost, subjectsOfSource } from '../sources/notes.ts';
import { bodySubject, type StoredEntry } from '../store/entries.ts';
import type { Store } from '../store/store.ts';
import type { Reversal } from '../store/undo-steps.ts';
import type { JobContext } from './context.ts';

/** A body's id in Coverage; or else a Source's id, an address in the list of hosts, or a body's name. */
export type NoteTarget = number | string;

function bodyNamed(store: Store, name: string): StoredEntry {
  const wanted = name.trim().toLowerCase();
  const [body, another] = store.entries.all().filter(({ fields }) => nameIn(fields)?.toLowerCase() === wanted);
  if (another)
    throw new Refusal(`More than one body is named "${name}". Give its site, or use Coverage in the window.`);
  if (!body) throw new Refusal(`"${name}" is no Source, no host that was investigated, and no body in your lists.`);
  return body;
}

function find(store: Store, target: NoteTarget): { title: string; subjects: string[] } {
  if (typeof target === 'string') {
    const [origin] = store.entries.origins(target);
    if (origin) return { title: target, subjects: subjectsOfSource(store, origin) };
    const address = seedKey(target);
    if (store.seeds.idOf(address) !== undefined)
      return { title: hostNameOf(address), subjects: subjectsOfHost(store, address) };
  }
  const body = typeof target === 'string' ? bodyNamed(store, target) : store.entries.get(target);
  if (!body) throw new Refusal('That body is no longer in your lists.');
  const title = titleOfBody({ name: nameIn(body.fields), sites: body.addresses, row: body.row });
  return { title, subjects: subjectsOfBody(body) };
}

export const noteOn = ({ store }: JobContext, target: NoteTarget): string =>
  firstNote(store, find(store, target).subjects) ?? '';

/** An empty note takes away the one that shows. It gives no step where nothing changes. */
export function setNote({ store }: JobContext, target: NoteTarget, text: string): UndoStep | null {
  if (text.length > MAX_NOTE_LENGTH)
    throw new Refusal(`A note holds at most ${formatNumber(MAX_NOTE_LENGTH)} characters.`);
  const note = text.trim();
  return store.write(() => {
    const { title, subjects } = find(store, target);
    if (note === (firstNote(store, subjects) ?? '')) return null;
    const put = (subject: string, now: string): Reversal => {
      const was = store.entries.noteOn(subject) ?? '';
      store.entries.setNote(subject, now);
      return { of: 'note', address: subject, was, now };
    };
    const [own = ''] = subjects;
    const noted = subjects.filter((subject) => store.entries.noteOn(subject));
    // An older note on a body's own site would show again once the new one was taken away.
    const isOwnSite = (subject: string): boolean => {
      const bodies = store.entries.at(subject).filter((each) => isCurrent(each) || bodySubject(each.id) === own);
      return bodies.length > 0 && bodies.every(({ id }) => bodySubject(id) === own);
    };
    const reversals = [
      put(note ? own : (noted[0] ?? own), note),
      ...noted.filter(isOwnSite).map((site) => put(site, '')),
    ];
    return store.undoSteps.add(`${note ? 'Saved' : 'Removed'} the note on ${title}.`, reversals);
  });
}
