import {
  Ban,
  CalendarPlus,
  Check,
  Eye,
  type LucideIcon,
  Minus,
  MoveRight,
  Pencil,
  Plus,
  Radar,
  RefreshCw,
  Signpost,
} from 'lucide-react';
import { Fragment } from 'react';
import type { ShownChange } from '../../../shared/contract/changes.ts';
import type { ChangeRow } from '../../../shared/model/changes.ts';
import { describeChange, explainChange, headlineOf } from '../../../shared/wording/changes.ts';
import { formatDay } from '../../../shared/wording/format.ts';
import { sourceNameOf } from '../../../shared/wording/found.ts';
import { buttonFor, useCommands } from '../../app/commands.ts';
import { RecordPanel } from '../../parts/record/record-panel.tsx';
import { investigateCrumb } from '../../parts/seeds.ts';
import { Badge, Button, IconButton, SiteText, type Tone, Url } from '../../ui/index.ts';

const LOOKS: Record<ReturnType<typeof describeChange>, { tone: Tone; icon: LucideIcon }> = {
  Added: { tone: 'good', icon: Plus },
  'Newly seen': { tone: 'plain', icon: Eye },
  'New meeting': { tone: 'accent', icon: CalendarPlus },
  'New portal': { tone: 'violet', icon: Signpost },
  Changed: { tone: 'warn', icon: Pencil },
  Replaced: { tone: 'warn', icon: RefreshCw },
  Moved: { tone: 'warn', icon: MoveRight },
  Cancelled: { tone: 'bad', icon: Ban },
  Removed: { tone: 'bad', icon: Minus },
};

export function ChangeBadge({ row }: { row: ChangeRow }) {
  const label = describeChange(row);
  return <Badge {...LOOKS[label]}>{label}</Badge>;
}

interface ChangePanelProps {
  row: ShownChange;
  revision: number;
  onRead?: (row: ChangeRow) => unknown;
}

function WhatChanged({ row, onRead }: Omit<ChangePanelProps, 'revision'>) {
  const { url, foundOn = '', category, change, seenAt, was } = row;
  const read = {
    id: 'mark-one-read',
    title: 'Mark this one as read',
    icon: Check,
    keys: 'r',
    enabled: !!onRead,
    run: () => onRead?.(row),
  };
  const investigate = {
    id: 'investigate-portal',
    title: 'Investigate the portal',
    icon: Radar,
    enabled: category === 'portal' && change !== 'removed',
    run: () => investigateCrumb({ url, ledBy: foundOn }),
  };
  useCommands('Changes', [read, investigate]);
  const note = explainChange(row);
  return (
    <div className="stack tight change-summary" role="group" aria-label="What changed">
      <div className="row">
        <ChangeBadge row={row} />
        <span className="muted small grow">Seen on {formatDay(seenAt)}</span>
        {read.enabled && <IconButton small {...buttonFor(read)} />}
      </div>
      {note && (
        <p className="small break change-note">
          <SiteText>{note}</SiteText>
        </p>
      )}
      {was?.url && (
        <dl className="facts small">
          <dt>Was at</dt>
          <dd>
            <Url url={was.url} within={URL.parse(url)?.origin} />
          </dd>
        </dl>
      )}
      {investigate.enabled && (
        <div className="row">
          <Button small variant="primary" {...buttonFor(investigate)} />
        </div>
      )}
    </div>
  );
}

/** A file's change above its record's panel. A meeting, a page or a portal has no more to show than where it is. */
export function ChangePanel({ row, revision, onRead }: ChangePanelProps) {
  const summary = <WhatChanged row={row} onRead={onRead} />;
  if (row.record) {
    return (
      <RecordPanel record={row.record} revision={revision}>
        {summary}
      </RecordPanel>
    );
  }
  const { url, foundOn, date, body } = row;
  const facts = {
    Date: date,
    Body: body && <SiteText>{body}</SiteText>,
    Address: url !== foundOn && <Url url={url} />,
    'Listed on': foundOn && <Url url={foundOn} />,
  };
  return (
    <section className="details records-panel" aria-label="Record" tabIndex={0}>
      {summary}
      <div className="stack padded">
        <div className="stack tight">
          <SiteText className="muted small clip">{sourceNameOf(row)}</SiteText>
          <h2>
            <SiteText className="break">{headlineOf(row)}</SiteText>
          </h2>
        </div>
        <dl className="facts small">
          {Object.entries(facts).map(
            ([name, value]) =>
              value && (
                <Fragment key={name}>
                  <dt>{name}</dt>
                  <dd>{value}</dd>
                </Fragment>
              ),
          )}
        </dl>
      </div>
    </section>
  );
}
