import { Files } from 'lucide-react';
import { useCallback } from 'react';
import type { FoundRecord, RecordQuery } from '../../../shared/model/record-query.ts';
import { sourceNameOf, titleOf } from '../../../shared/wording/found.ts';
import { api, useLatest } from '../../api.ts';
import { show } from '../../app/navigation.ts';
import { RecordPanel } from '../../parts/record/record-panel.tsx';
import { Badge, Button, EmptyState, SiteText, useKept } from '../../ui/index.ts';
import { Table } from './table.tsx';

const FIRST_ROWS = 200;

function Cells({ record }: { record: FoundRecord }) {
  const { date, period, kind, body, removedAt, meetingStatus } = record;
  return (
    <>
      <span className="figure muted">{date ?? period ?? '–'}</span>
      <span className="row">
        <SiteText className={removedAt ? 'clip muted' : 'clip'}>{titleOf(record)}</SiteText>
        {removedAt && <Badge tone="bad">removed</Badge>}
        {meetingStatus && <Badge tone={meetingStatus === 'cancelled' ? 'warn' : 'violet'}>{meetingStatus}</Badge>}
      </span>
      <span className="muted clip">{kind}</span>
      <SiteText className="clip">{body ?? ''}</SiteText>
      <SiteText className="clip muted">{sourceNameOf(record)}</SiteText>
    </>
  );
}

export function RecordTable({ query, revision }: { query: RecordQuery; revision: number }) {
  const name = JSON.stringify(query);
  const [longer, setLonger] = useKept('records.length', { name, limit: FIRST_ROWS });
  const limit = longer.name === name ? longer.limit : FIRST_ROWS;
  const load = async () => ({ name, rows: await api.search.records({ query, limit }) });
  const { data, error } = useLatest(load, [name, limit, revision]);
  const isFull = data?.name === name && data.rows.length === limit;
  const more = useCallback(() => isFull && setLonger({ name, limit: limit * 2 }), [isFull, name, limit, setLonger]);
  return (
    <Table
      label="Records"
      noun="record"
      headings={['Date', 'Title', 'Kind', 'Body', 'Source']}
      answer={{ data: data?.rows, error }}
      resetOn={data?.name ?? ''}
      keyOf={({ id }) => id}
      cells={(record) => <Cells record={record} />}
      panel={(record) => <RecordPanel record={record} revision={revision} />}
      onEnd={more}
      empty={
        <EmptyState
          icon={Files}
          title="No records yet"
          actions={<Button onClick={() => show('sources')}>Go to Sources</Button>}
        >
          Run a Source, and its records are listed here for good, even after its site removes them.
        </EmptyState>
      }
    />
  );
}
