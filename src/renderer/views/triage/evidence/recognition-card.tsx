import { Ellipsis, Undo2 } from 'lucide-react';
import { keyOf } from '../../../../shared/model/recognitions.ts';
import type { Recognition } from '../../../../shared/model/report.ts';
import { titleOfRecognition } from '../../../../shared/wording/crawl.ts';
import { inWords } from '../../../../shared/wording/format.ts';
import { buttonFor } from '../../../app/commands.ts';
import { Badge, Button, IconButton, Menu, Url } from '../../../ui/index.ts';
import { decide } from '../actions.ts';
import { decisions } from '../commands.ts';
import { focusList } from '../intake.ts';
import { onHost } from '../on-host.ts';
import { STANDINGS } from '../seeds/seed-item.tsx';
import { type Host, openDialog } from '../state.ts';
import { EvidenceLines } from './evidence-lines.tsx';
import { SiteHoldings } from './site-holdings.tsx';

interface CardProps {
  host: Host;
  recognition: Recognition;
}

function Verdict({ host, recognition }: CardProps) {
  const verdict = host.verdicts[keyOf(recognition)];
  const disabled = host.row.queued;
  const set = (to: 'accepted' | 'rejected' | 'undone') =>
    onHost((now) => {
      // The button that was pressed is about to go, and the keys must go on working from the list.
      focusList();
      return decide(now, recognition, to);
    });
  const reopen = { title: 'Reopen', icon: Undo2, enabled: !!verdict, run: set('undone') };
  if (host.pins[keyOf(recognition)]) return null;
  if (host.chosen !== recognition) {
    return (
      <div className="card-actions">
        {recognition.verdict === 'collectable' && (
          <Button small disabled={disabled} onClick={() => openDialog({ kind: 'place', host, recognition })}>
            View
          </Button>
        )}
        {(verdict
          ? [...(verdict === 'accepted' ? [{ title: 'Take it in hand', run: set('accepted') }] : []), reopen]
          : [
              { ...decisions.accept, run: set('accepted') },
              { ...decisions.reject, run: set('rejected') },
            ]
        ).map(({ title, run }) => (
          <Button key={title} small disabled={disabled} onClick={() => void run()}>
            {title}
          </Button>
        ))}
      </div>
    );
  }
  const collectable = recognition.verdict === 'collectable';
  const lead = (leads: boolean) => (leads && !host.row.serious ? 'primary' : 'default');
  const plain = { icon: undefined, disabled };
  return (
    <div className="card-actions">
      {verdict !== 'accepted' && (
        <Button {...buttonFor(decisions.accept)} {...plain} variant={lead(true)}>
          Accept
        </Button>
      )}
      {collectable && (
        <Button
          {...buttonFor(decisions.promote)}
          {...plain}
          variant={lead(verdict === 'accepted' && !!host.report?.probe)}
        >
          Promote
        </Button>
      )}
      <Button {...buttonFor(decisions.reject)} {...plain}>
        Reject
      </Button>
      <span className="grow" />
      <Menu items={[decisions['promote-next'], decisions['accept-note'], decisions['reject-note'], 'line', reopen]}>
        <IconButton small icon={Ellipsis} label="More decisions" disabled={disabled} />
      </Menu>
    </div>
  );
}

/** What a recognition is to the one in hand. */
function Role({ host: { row }, recognition }: CardProps) {
  if (!row.openPlaces.includes(keyOf(recognition))) return <Badge>Runner-up</Badge>;
  return row.standing === 'promoted' ? <Badge tone="warn">Waiting</Badge> : <Badge tone="accent">Goes with it</Badge>;
}

export function RecognitionCard({ host, recognition }: CardProps) {
  const { strategy, keyed, evidence, scope, target, verdict: kind, addressesAre } = recognition;
  const verdict = host.verdicts[keyOf(recognition)];
  const isChosen = host.chosen === recognition;
  const standing = host.pins[keyOf(recognition)] ? STANDINGS.promoted : verdict && STANDINGS[verdict];
  const probe = host.report?.probe;
  const crawled = probe?.crawl && keyOf(probe) === keyOf(recognition) ? probe : undefined;
  const lines = <EvidenceLines host={host} evidence={evidence} />;
  const showsEvidence = !crawled?.crawl?.recordPages.length && (isChosen || !host.chosen);
  const { origin } = new URL(scope);
  const where = target ?? (scope === `${origin}/` ? undefined : scope);
  return (
    <article className="card" aria-label={keyOf(recognition)} data-chosen={isChosen}>
      <div className="card-head">
        <div className="row">
          <h3 className="break grow">{titleOfRecognition(recognition)}</h3>
          {standing && (
            <Badge tone={standing.tone} icon={standing.icon}>
              {standing.title}
            </Badge>
          )}
          {!isChosen && !standing && <Role host={host} recognition={recognition} />}
        </div>
        <p className="muted small">
          {[strategy, inWords(keyed.kind), kind === 'collectable' ? `lists ${addressesAre}` : inWords(kind)].join(
            ' · ',
          )}
        </p>
        {where && (
          <div className="row small">
            <span className="muted">{target ? 'Served at' : 'Covers'}</span>
            <Url url={where} within={origin} />
          </div>
        )}
      </div>
      <Verdict host={host} recognition={recognition} />
      {isChosen &&
        !verdict &&
        host.report?.outcome === 'recognised' &&
        !host.row.queued &&
        (showsEvidence || host.row.serious) && (
          <p className="card-next small" data-tone={host.row.serious ? 'bad' : 'plain'}>
            {host.report.next}
          </p>
        )}
      {crawled && <SiteHoldings host={host} probe={crawled} origin={origin} />}
      {showsEvidence ? (
        lines
      ) : (
        <details className="fold card-fold">
          <summary>Evidence</summary>
          {lines}
        </details>
      )}
    </article>
  );
}
