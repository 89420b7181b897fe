import { CalendarDays, Check, Files, ExternalLink as OpenIcon } from 'lucide-react';
import { hasKind, type Meeting, PAPERS, PAST_DAYS, UPCOMING_DAYS } from '../../../shared/model/meetings.ts';
import type { FoundMeeting } from '../../../shared/model/record-query.ts';
import { sourceNameOf } from '../../../shared/wording/found.ts';
import { api } from '../../api.ts';
import { buttonFor, useCommands } from '../../app/commands.ts';
import { MeetingFiles } from '../../parts/record/meeting-files.tsx';
import { Badge, Button, EmptyState, Section, SiteText, Url } from '../../ui/index.ts';
import { showList, usePeriod } from './state.ts';
import { Table } from './table.tsx';

const WEEKDAY = new Intl.DateTimeFormat('en', { weekday: 'short', timeZone: 'UTC' });
const LONG_DAY = new Intl.DateTimeFormat(undefined, { dateStyle: 'full', timeZone: 'UTC' });

const Status = ({ status }: Pick<Meeting, 'status'>) =>
  status && <Badge tone={status === 'cancelled' ? 'warn' : 'violet'}>{status}</Badge>;

function MeetingPanel({ meeting }: { meeting: FoundMeeting }) {
  const { source, body, title, date, foundOn, files } = meeting;
  const address = files[0]?.url ?? foundOn;
  const commands = [
    {
      id: 'open-meeting',
      title: files[0] ? `Open the ${files[0].kind ?? 'file'}` : 'Open its page',
      icon: OpenIcon,
      keys: 'o',
      enabled: !!address,
      run: () => address && api.desktop.openLink(address),
    },
    {
      id: 'meeting-records',
      title: 'Its records',
      icon: Files,
      keys: 'r',
      enabled: files.length > 0,
      run: () => showList('records', source, undefined, { from: date, to: date }),
    },
  ];
  useCommands('Records', commands);
  return (
    <section className="details records-panel" aria-label="Meeting" tabIndex={0}>
      <div className="stack padded">
        <div className="stack tight">
          <SiteText className="muted small clip">{sourceNameOf(meeting)}</SiteText>
          <h2>
            <SiteText className="break">{body ?? title ?? 'Meeting'}</SiteText>
          </h2>
          <div className="row">
            {LONG_DAY.format(new Date(date))} <Status status={meeting.status} />
          </div>
          {body && title && <SiteText className="muted small break">{title}</SiteText>}
        </div>
        <div className="row wrap">
          {commands.map((command) => command.enabled && <Button key={command.id} small {...buttonFor(command)} />)}
        </div>
      </div>
      <Section title="Its papers">
        <MeetingFiles meeting={meeting} />
      </Section>
      {foundOn && (
        <Section title="Listed on">
          <Url url={foundOn} />
        </Section>
      )}
    </section>
  );
}

function Cells({ meeting, above }: { meeting: FoundMeeting; above?: FoundMeeting }) {
  const { date, body, title } = meeting;
  return (
    <>
      <span className={date === above?.date ? 'figure muted' : 'figure'}>
        <span className="weekday muted">{WEEKDAY.format(new Date(date))}</span>
        {date}
      </span>
      <span className="row">
        <SiteText className={body ? 'clip' : 'clip muted'}>{body ?? title ?? 'No body named'}</SiteText>
        <Status status={meeting.status} />
      </span>
      <SiteText className="clip muted">{sourceNameOf(meeting)}</SiteText>
      {PAPERS.map((kind) => (
        <span key={kind} className="row muted">
          {hasKind(meeting, kind) ? (
            <Check data-tone="good" role="img" aria-label={kind} />
          ) : (
            <span aria-hidden>–</span>
          )}
        </span>
      ))}
    </>
  );
}

export function MeetingTable({
  answer,
  resetOn,
}: {
  answer: { data?: FoundMeeting[]; error?: string };
  resetOn: string;
}) {
  const [period, setPeriod] = usePeriod();
  const isUpcoming = period === 'upcoming';
  return (
    <Table
      label="Meetings"
      noun="meeting"
      headings={['Date', 'Body', 'Source', ...PAPERS]}
      answer={answer}
      resetOn={resetOn}
      keyOf={({ source, date, body }) => JSON.stringify([source, date, body])}
      cells={(meeting, above) => <Cells meeting={meeting} above={above} />}
      panel={(meeting) => <MeetingPanel meeting={meeting} />}
      empty={
        <EmptyState
          icon={CalendarDays}
          title={`No meeting in the ${isUpcoming ? `next ${UPCOMING_DAYS}` : `last ${PAST_DAYS}`} days`}
          actions={isUpcoming && <Button onClick={() => setPeriod('past')}>Show past meetings</Button>}
        >
          {isUpcoming
            ? 'A meeting shows here once a run finds its agenda, or its day in a list of meetings.'
            : 'Choose a Source to see all of its meetings.'}
        </EmptyState>
      }
    />
  );
}
