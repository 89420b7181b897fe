import { useState } from 'react';
import { MAX_NOTE_LENGTH } from '../../../../shared/model/fields.ts';
import { keyOf } from '../../../../shared/model/recognitions.ts';
import { distinctWarnings, warningsFor } from '../../../../shared/model/warnings.ts';
import { hostNameOf, inert, messageOf, plural } from '../../../../shared/wording/format.ts';
import { describeMeasure } from '../../../../shared/wording/runs.ts';
import { describeOffer } from '../../../../shared/wording/sources.ts';
import { api } from '../../../api.ts';
import { done } from '../../../parts/undo.tsx';
import { WarningList } from '../../../parts/warning-list.tsx';
import { attempt, Button, Choice, Dialog, DialogButtons, Field, toast } from '../../../ui/index.ts';
import { decide, promoteOthers, step } from '../actions.ts';
import { act } from '../on-host.ts';
import { closeDialog, type TriageDialog } from '../state.ts';
import { refresh } from '../sync.ts';

type Props<Kind> = Extract<TriageDialog, { kind: Kind }>;

function closeAnd(work: () => unknown): void {
  closeDialog();
  void act(work);
}

/** Past a serious warning, the focus starts on Cancel and a box must be ticked, so that no reflex gets through. */
export function PromoteDialog({ host, recognition, proposal, thenNext }: Props<'promote'>) {
  const [id, setId] = useState(proposal.id);
  const [documents, setDocuments] = useState(proposal.documents?.suggested ?? false);
  const [replace, setReplace] = useState(true);
  const [takesOthers, setTakesOthers] = useState(true);
  const others = host.row.openPlaces.filter((key) => key !== keyOf(recognition));
  const [acknowledged, setAcknowledged] = useState(false);
  const [problem, setProblem] = useState<string>();
  const { report } = host;
  const warnings = distinctWarnings([...proposal.objections, ...(report ? warningsFor(report, recognition) : [])]);
  const guarded = proposal.objections.length > 0;
  const submit = async (): Promise<void> => {
    const choices = { id: id.trim(), documents, replace, despiteWarnings: acknowledged };
    const made = await api.triage.promote({ seedId: host.row.id, strategy: keyOf(recognition), ...choices });
    done(made);
    if (takesOthers && others.length) promoteOthers(host, made);
    await refresh();
    closeAnd(() => thenNext && step(1));
  };
  const actions = (
    <>
      {guarded && (
        <>
          <label className="choice guard">
            <input type="checkbox" checked={acknowledged} onChange={({ target }) => setAcknowledged(target.checked)} />I
            have read the warning. It will travel with every run and export.
          </label>
          <Button onClick={() => closeAnd(() => decide(host, recognition, 'rejected'))}>Reject it</Button>
          <span className="grow" />
        </>
      )}
      <DialogButtons
        verb={guarded ? 'Promote anyway' : 'Promote'}
        onCancel={closeDialog}
        danger={guarded}
        disabled={guarded && !acknowledged}
        focus={guarded ? 'cancel' : undefined}
      />
    </>
  );
  return (
    <Dialog
      title={guarded ? 'Promote past a serious warning?' : 'Promote to a Source'}
      onClose={closeDialog}
      onSubmit={() => void submit().catch((error: unknown) => setProblem(inert(messageOf(error))))}
      actions={actions}
    >
      <dl className="facts">
        <dt>Covers</dt>
        <dd>{inert(recognition.scope)}</dd>
        <dt>Strategy</dt>
        <dd>{`${recognition.strategy}, version ${recognition.version}`}</dd>
        <dt>Probe</dt>
        <dd>{report?.probe ? describeMeasure(report.probe, recognition.addressesAre) : 'none'}</dd>
      </dl>
      {warnings.length > 0 && <WarningList warnings={warnings} />}
      <Field label="Source id" hint="Lower-case letters, digits, “-” and “_”." problem={problem}>
        <input
          className="mono"
          data-autofocus={!guarded || undefined}
          value={id}
          onChange={({ target }) => setId(target.value)}
        />
      </Field>
      {proposal.documents && (
        <Choice
          label="List the documents on its pages too"
          hint={proposal.documents.cost}
          checked={documents}
          onChange={setDocuments}
        />
      )}
      {others.length > 0 && (
        <Choice
          label="Promote what else was found on the site"
          hint={`${others.join(', ')}. Each is probed first.`}
          checked={takesOthers}
          onChange={setTakesOthers}
        />
      )}
      {proposal.replaces.length > 0 && (documents || !proposal.documents) && (
        <Choice
          label={`Replace ${plural(proposal.replaces.length, 'Source')} of its pages`}
          hint={describeOffer(proposal.replaces)}
          checked={replace}
          onChange={setReplace}
        />
      )}
    </Dialog>
  );
}

export function PinPageDialog({ host: { row } }: Props<'pin-page'>) {
  const submit = (): void => {
    closeDialog();
    toast(`Reading ${hostNameOf(row.address)} to pin it.`);
    void attempt(() => api.triage.pinPage(row.id).then(done));
  };
  return (
    <Dialog
      title="Pin this page anyway?"
      onClose={closeDialog}
      onSubmit={submit}
      actions={<DialogButtons verb="Pin it" onCancel={closeDialog} focus="submit" />}
    >
      <p className="break">
        No record was found at {inert(row.address)}. As a Source it is crawled with every run, and you hear when a file
        appears there.
      </p>
    </Dialog>
  );
}

export function DecisionNoteDialog({ host, recognition, verdict }: Props<'note'>) {
  const [note, setNote] = useState('');
  const verb = verdict === 'accepted' ? 'Accept' : 'Reject';
  return (
    <Dialog
      title={`${verb} ${recognition.strategy}`}
      onClose={closeDialog}
      onSubmit={() => closeAnd(() => decide(host, recognition, verdict, note.trim()))}
      actions={<DialogButtons verb={verb} onCancel={closeDialog} />}
    >
      <Field label="Note" hint="Kept with the decision, for whoever reads it later.">
        <input
          data-autofocus
          dir="auto"
          maxLength={MAX_NOTE_LENGTH}
          value={note}
          onChange={({ target }) => setNote(target.value)}
        />
      </Field>
    </Dialog>
  );
}
