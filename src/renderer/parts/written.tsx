import { StickyNote } from 'lucide-react';
import { Fragment, useState } from 'react';
import { create } from 'zustand';
import { type Fields, MAX_NOTE_LENGTH } from '../../shared/model/fields.ts';
import { api } from '../api.ts';
import { attempt, Callout, Dialog, DialogButtons, Field, SiteText } from '../ui/index.ts';
import { done } from './undo.tsx';

/** The analyst's own columns, where they hold anything. */
export function FieldFacts({ fields }: { fields: Fields }) {
  return Object.entries(fields).map(
    ([heading, text]) =>
      text && (
        <Fragment key={heading}>
          <dt>
            <SiteText className="clip">{heading}</SiteText>
          </dt>
          <dd>
            <SiteText className="break">{text}</SiteText>
          </dd>
        </Fragment>
      ),
  );
}

export const Note = ({ note }: { note?: string }) =>
  note && (
    <Callout icon={StickyNote}>
      <SiteText>{note}</SiteText>
    </Callout>
  );

interface Editing {
  subject: string | number;
  title: string;
  note: string;
}

const useEditing = create<{ editing?: Editing }>(() => ({}));

/** `subject` is a body's id, a Source's id, or an address in the list of hosts. */
export async function editNote(subject: Editing['subject'], title: string): Promise<void> {
  useEditing.setState({ editing: { subject, title, note: await api.coverage.note(subject) } });
}

function NoteForm({ subject, title, note: before }: Editing) {
  const [note, setNote] = useState(before);
  const close = (): void => useEditing.setState({ editing: undefined });
  const save = (): void => void attempt(() => api.coverage.setNote({ subject, note }).then(done).then(close));
  const actions = <DialogButtons verb="Save" onCancel={close} />;
  return (
    <Dialog title={`Note on ${title}`} onClose={close} onSubmit={save} actions={actions}>
      <Field
        label="Note"
        hint="It shows in Coverage. A Source with no note of its own carries its body's into exports."
      >
        <input
          data-autofocus
          maxLength={MAX_NOTE_LENGTH}
          value={note}
          onChange={({ target }) => setNote(target.value)}
        />
      </Field>
    </Dialog>
  );
}

export function NoteDialog() {
  const { editing } = useEditing();
  return editing && <NoteForm key={editing.subject} {...editing} />;
}
