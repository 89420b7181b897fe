import { CirclePause, Database, Maximize2, Unplug } from 'lucide-react';
import { isUnclaimedPage } from '../../../../shared/model/places.ts';
import { keyOf } from '../../../../shared/model/recognitions.ts';
import type { Report } from '../../../../shared/model/report.ts';
import { formatDuration, inert, plural } from '../../../../shared/wording/format.ts';
import { describeOffer } from '../../../../shared/wording/sources.ts';
import { api } from '../../../api.ts';
import { buttonFor } from '../../../app/commands.ts';
import { History } from '../../../parts/history.tsx';
import { followPromotion } from '../../../parts/many-hosts.tsx';
import { OUTCOMES } from '../../../parts/outcomes.ts';
import { RejectedBefore } from '../../../parts/rejected-before.tsx';
import {
  attempt,
  Button,
  Callout,
  EmptyState,
  formatMoment,
  IconButton,
  Pane,
  Section,
  Skeleton,
} from '../../../ui/index.ts';
import { decisions, hostCommands } from '../commands.ts';
import { type Host, openDialog } from '../state.ts';
import { EvidenceLines } from './evidence-lines.tsx';
import { RecognitionCard } from './recognition-card.tsx';
import { Remedies } from './remedies.tsx';
import { spanOf, WaterfallRow } from './waterfall.tsx';
import { YourList } from './your-list.tsx';
import './evidence.css';

interface Shown {
  host: Host;
  report: Report;
}

const REQUESTS_SHOWN = 30;

/** The outcome and what to do next. A recognition says it in its card, so that its buttons never move. */
function Conclusion({ host, report }: Shown) {
  if (host.isLive || report.outcome === 'recognised') return null;
  const { tone, icon } = OUTCOMES[report.outcome];
  return (
    <Callout tone={tone} icon={icon}>
      <strong>{inert(report.summary)}</strong>
      <p>{report.next}</p>
      {!report.probe && <Remedies host={host} />}
      {isUnclaimedPage(report) && !host.row.queued && !host.sources.length && (
        <div className="row remedies">
          <Button small {...buttonFor(decisions['pin-page'])} />
        </div>
      )}
    </Callout>
  );
}

function Setback({ host }: { host: Host }) {
  const { setback, row } = host;
  if (!setback || row.queued) return null;
  return (
    <Callout tone="warn" icon={Unplug}>
      <strong>The look of {formatMoment(setback.at)} failed.</strong>
      <p>{inert(setback.why)} This is the result before it.</p>
      <Remedies host={host} remedies={setback.remedies} />
    </Callout>
  );
}

function Offer({ host: { row, replaces } }: { host: Host }) {
  if (!replaces.length || row.queued) return null;
  const accept = () => followPromotion(api.triage.promoteMany({ seedIds: [row.id], replace: true }));
  return (
    <Callout tone="accent" icon={Database}>
      <p>{describeOffer(replaces)}</p>
      <div className="row remedies">
        <Button small variant="primary" onClick={() => void attempt(accept)}>
          Replace {plural(replaces.length, 'Source')}
        </Button>
      </div>
    </Callout>
  );
}

function Requests({ host, report: { ledger, usage } }: Shown) {
  const span = spanOf(ledger);
  const denied = ledger.length - usage.requests;
  const note = [`${usage.requests} in ${formatDuration(usage.ms)}`, denied > 0 && `${denied} denied`].filter(Boolean);
  return (
    <Section
      title="Requests"
      note={note.join(', ')}
      tools={<IconButton small {...buttonFor(hostCommands.requests)} icon={Maximize2} />}
    >
      {/* The button above is the keyboard's way in, so that thirty rows are not thirty tab stops. */}
      <ol className="waterfall" aria-label="Requests">
        {ledger.slice(0, REQUESTS_SHOWN).map((entry) => (
          <li key={entry.id} onClick={() => openDialog({ kind: 'requests', host, request: entry.id })}>
            <WaterfallRow entry={entry} span={span} />
          </li>
        ))}
      </ol>
      {ledger.length > REQUESTS_SHOWN && (
        <p className="muted small">and {plural(ledger.length - REQUESTS_SHOWN, 'more', 'more')}</p>
      )}
    </Section>
  );
}

function Findings({ host, report }: Shown) {
  return (
    <>
      <div className="stack padded">
        <Setback host={host} />
        <Offer host={host} />
        <Conclusion host={host} report={report} />
        {report.recognitions.map((recognition) => (
          <RecognitionCard key={keyOf(recognition)} host={host} recognition={recognition} />
        ))}
        {report.seed.evidence.length > 0 && (
          <div className="card">
            <h3 className="card-head">The seed’s answer</h3>
            <EvidenceLines host={host} evidence={report.seed.evidence} />
          </div>
        )}
      </div>
      <YourList host={host} />
      {host.decisions.length > 0 && <History decisions={host.decisions} />}
      {report.ledger.length > 0 && <Requests host={host} report={report} />}
    </>
  );
}

export function EvidencePane({ host }: { host: Host }) {
  const { report, row } = host;
  return (
    <Pane title="Evidence" note={report && !row.queued && formatMoment(report.startedAt)} resetOn={row.id}>
      <RejectedBefore {...host} />
      {report && <Findings host={host} report={report} />}
      {!report && row.queued && <Skeleton />}
      {!report && !row.queued && (
        <EmptyState
          icon={CirclePause}
          title="Not investigated"
          actions={<Button {...buttonFor(hostCommands.again)}>Investigate</Button>}
        >
          It was stopped before it had a result.
        </EmptyState>
      )}
    </Pane>
  );
}
