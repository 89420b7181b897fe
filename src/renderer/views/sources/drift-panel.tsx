import { Check, TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import { MAX_NOTE_LENGTH } from '../../../shared/model/fields.ts';
import type { Warning } from '../../../shared/model/report.ts';
import type { Source } from '../../../shared/model/source.ts';
import type { UndoStep } from '../../../shared/model/undo.ts';
import { isDrift } from '../../../shared/model/warnings.ts';
import { describeMeasure } from '../../../shared/wording/runs.ts';
import { api } from '../../api.ts';
import { Quotes } from '../../parts/quotes.tsx';
import { done } from '../../parts/undo.tsx';
import { WarningList } from '../../parts/warning-list.tsx';
import { attempt, Button, Dialog, DialogButtons, formatMoment, SiteText, Spinner } from '../../ui/index.ts';

interface Objected {
  offer: string;
  warnings: Warning[];
}

/** The focus starts on Cancel and a box must be ticked, so that no reflex gets through. */
function ObjectionDialog({
  id,
  objected,
  onAccept,
  onClose,
}: {
  id: string;
  objected: Objected;
  onAccept: () => void;
  onClose: () => void;
}) {
  const [read, setRead] = useState(false);
  const actions = (
    <>
      <label className="choice grow">
        <input type="checkbox" checked={read} onChange={({ target }) => setRead(target.checked)} />I have read the
        warning.
      </label>
      <DialogButtons danger verb="Accept anyway" disabled={!read} onCancel={onClose} focus="cancel" />
    </>
  );
  return (
    <Dialog
      title={`Pin ${objected.offer} on ${id} past a serious warning?`}
      onClose={onClose}
      onSubmit={onAccept}
      actions={actions}
    >
      <WarningList warnings={objected.warnings} />
    </Dialog>
  );
}

/** The old evidence beside the new, and the two ways to settle it. */
export function DriftPanel({ source }: { source: Source }) {
  const { id, drift, warnings, strategy, strategyVersion, measure, addressesAre } = source;
  const [note, setNote] = useState('');
  const [busy, setBusy] = useState(false);
  const [objected, setObjected] = useState<Objected>();
  if (!drift) return null;

  const settle = async (work: () => Promise<void>): Promise<void> => {
    setBusy(true);
    setObjected(undefined);
    await attempt(work);
    setBusy(false);
  };
  const settled = (step: UndoStep): void => {
    done(step);
    setNote('');
  };
  const accept = (offer: string, despiteWarnings = false) =>
    settle(async () => {
      const answer = await api.sources.accept({ id, note, offer, despiteWarnings });
      if (Array.isArray(answer)) setObjected({ offer, warnings: answer });
      else settled(answer);
    });
  const dismiss = () => settle(() => api.sources.dismiss({ id, note }).then(settled));
  const { offer } = drift;
  return (
    <section className="drift" aria-label="Drift" data-tone="warn">
      <ul className="stack tight">
        {warnings.filter(isDrift).map(({ code, message }) => (
          <li key={code} className="row">
            <TriangleAlert data-tone="warn" />
            <strong className="break">
              <SiteText>{message}</SiteText>
            </strong>
          </li>
        ))}
      </ul>
      <details className="fold">
        <summary>The old evidence and the new</summary>
        <div className="drift-sides" role="group" aria-label="Old and new evidence" tabIndex={0}>
          <div className="stack tight">
            <h3 className="label">Pinned</h3>
            <p>
              {strategy} v{strategyVersion}
              {measure && `: ${describeMeasure(measure, addressesAre)}`}
            </p>
            <Quotes evidence={source.evidence} />
          </div>
          <div className="stack tight">
            <h3 className="label">Now</h3>
            <SiteText className="break">{drift.summary}</SiteText>
            <Quotes evidence={drift.evidence} />
          </div>
        </div>
      </details>
      <div className="row wrap">
        <span className="muted small grow">Since {formatMoment(drift.since)}. The pin is unchanged.</span>
        {busy && <Spinner />}
        <input
          aria-label="Note"
          placeholder="Note (optional)"
          maxLength={MAX_NOTE_LENGTH}
          value={note}
          onChange={({ target }) => setNote(target.value)}
        />
        <Button disabled={busy} onClick={() => void dismiss()}>
          Dismiss
        </Button>
        {offer && (
          <Button variant="primary" icon={Check} disabled={busy} onClick={() => void accept(offer)}>
            Accept {offer}
          </Button>
        )}
      </div>
      {objected && (
        <ObjectionDialog
          id={id}
          objected={objected}
          onAccept={() => void accept(objected.offer, true)}
          onClose={() => setObjected(undefined)}
        />
      )}
    </section>
  );
}
