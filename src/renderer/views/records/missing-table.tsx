import { CalendarDays, CircleCheck, ClockAlert, Files, Moon, ExternalLink as OpenIcon } from 'lucide-react';
import type { FoundLapse } from '../../../shared/model/record-query.ts';
import { sourceNameOf } from '../../../shared/wording/found.ts';
import { describeLapse, describeLapseGrounds, LAPSE_TITLES } from '../../../shared/wording/rhythm.ts';
import { api } from '../../api.ts';
import { buttonFor, useCommands } from '../../app/commands.ts';
import { Badge, Button, Callout, EmptyState, SiteText } from '../../ui/index.ts';
import { showList } from './state.ts';
import { Table } from './table.tsx';

const LOOKS = { overdue: { tone: 'warn', icon: ClockAlert }, quiet: { tone: 'warn', icon: Moon } } as const;

const NO_BODY = { overdue: 'No body named', quiet: 'All of them' };

function LapsePanel({ row }: { row: FoundLapse }) {
  const { source, body, foundOn } = row;
  const commands = [
    {
      id: 'open-lapse',
      title: 'Open its page',
      icon: OpenIcon,
      keys: 'o',
      enabled: !!foundOn,
      run: () => foundOn && api.desktop.openLink(foundOn),
    },
    {
      id: 'lapse-records',
      title: 'Its records',
      icon: Files,
      keys: 'r',
      enabled: true,
      run: () => showList('records', source, body),
    },
    {
      id: 'lapse-meetings',
      title: 'Its meetings',
      icon: CalendarDays,
      keys: 'm',
      enabled: true,
      run: () => showList('meetings', source, body),
    },
  ];
  useCommands('Records', commands);
  return (
    <section className="details records-panel" aria-label="What is missing">
      <div className="stack padded">
        <div className="stack tight">
          <SiteText className="muted small clip">{body ? sourceNameOf(row) : source}</SiteText>
          <h2>
            <SiteText className="break">{body ?? sourceNameOf(row)}</SiteText>
          </h2>
        </div>
        <Callout {...LOOKS[row.lapse]}>
          <strong>{describeLapse(row)}</strong>
          <span>{describeLapseGrounds(row)}</span>
        </Callout>
        <div className="row wrap">
          {commands.map((command) => command.enabled && <Button key={command.id} small {...buttonFor(command)} />)}
        </div>
      </div>
    </section>
  );
}

export function MissingTable({
  answer,
  resetOn,
}: {
  answer: { data?: FoundLapse[]; error?: string };
  resetOn: string;
}) {
  return (
    <Table
      label="Missing"
      noun="lapse"
      headings={['Finding', 'Source', 'Body', 'What is missing']}
      answer={answer}
      resetOn={resetOn}
      keyOf={({ source, lapse, date, body }) => JSON.stringify([source, lapse, date, body])}
      cells={(row) => (
        <>
          <span className="row">
            <Badge {...LOOKS[row.lapse]}>{LAPSE_TITLES[row.lapse]}</Badge>
          </span>
          <SiteText className="clip">{sourceNameOf(row)}</SiteText>
          <SiteText className={row.body ? 'clip' : 'clip muted'}>{row.body ?? NO_BODY[row.lapse]}</SiteText>
          <SiteText className="clip muted">{describeLapse(row)}</SiteText>
        </>
      )}
      panel={(row) => <LapsePanel row={row} />}
      empty={
        <EmptyState icon={CircleCheck} title="Nothing is known to be missing">
          A body shows here when its minutes are later than is usual for it, or when it has stopped publishing.
        </EmptyState>
      }
    />
  );
}
