import { MAX_NOTE_LENGTH } from '../../shared/model/fields.ts';
import { Refusal } from '../../shared/model/refusal.ts';
import type { UndoStep } from '../../shared/model/undo.ts';
import { formatNumber } from '../../shared/wording/format.ts';
import { noteAddress } from '../sources/fields.ts';
import type { Store } from '../store/store.ts';
import type { JobContext } from './context.ts';

/** `subject` is a Source's id, or an address in the list of hosts. */
function addressOf(store: Store, subject: string): string {
  const [origin] = store.entries.origins(subject);
  if (origin) return noteAddress(store, origin);
  const address = store.seeds.get(store.seeds.idOf(subject) ?? 0)?.address;
  if (!address) throw new Refusal(`"${subject}" is no Source, and no host that was investigated.`);
  return address;
}

export const noteOn = ({ store }: JobContext, subject: string): string =>
  store.entries.noteOn(addressOf(store, subject)) ?? '';

/** An empty note takes the old one away. */
export function setNote({ store }: JobContext, subject: string, note: string): UndoStep | null {
  if (note.length > MAX_NOTE_LENGTH)
    throw new Refusal(`A note holds at most ${formatNumber(MAX_NOTE_LENGTH)} characters.`);
  return store.write(() => {
    const address = addressOf(store, subject);
    const [was, now] = [store.entries.noteOn(address) ?? '', note.trim()];
    if (was === now) return null;
    store.entries.setNote(address, now);
    return store.undoSteps.add(`${now ? 'Wrote' : 'Removed'} the note on ${subject}.`, [
      { of: 'note', address, was, now },
    ]);
  });
}
