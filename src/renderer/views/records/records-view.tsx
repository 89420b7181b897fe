import { Pencil } from 'lucide-react';
import { useState } from 'react';
import { addDays, localDay } from '../../../shared/model/days.ts';
import { PAST_DAYS, UPCOMING_DAYS } from '../../../shared/model/meetings.ts';
import { type ListName, RECORD_FORMATS, type RecordQuery } from '../../../shared/model/record-query.ts';
import { plural } from '../../../shared/wording/format.ts';
import { describeIndexing } from '../../../shared/wording/found.ts';
import { describeLapses } from '../../../shared/wording/rhythm.ts';
import { api, useLatest } from '../../api.ts';
import { buttonFor, useCommands } from '../../app/commands.ts';
import { onArrival } from '../../app/navigation.ts';
import { ExportMenu } from '../../parts/export-menu.tsx';
import { FetchBar } from '../../parts/files/fetch-bar.tsx';
import { KeepFiles } from '../../parts/files/keep-files.tsx';
import { CorrectDialog } from '../../parts/record/correct-dialog.tsx';
import { Button, ErrorState, Segmented, Skeleton, Spinner, View } from '../../ui/index.ts';
import { CorrectionsDialog } from './corrections-dialog.tsx';
import { FilterBar } from './filter-bar.tsx';
import { MeetingTable } from './meeting-table.tsx';
import { MissingTable } from './missing-table.tsx';
import { RecordTable } from './record-table.tsx';
import { type Period, showList, useList, usePeriod, useRecordQuery, useRevision } from './state.ts';
import '../../parts/record/record.css';

const LISTS: { value: ListName; title: string; unit: [string, string] }[] = [
  { value: 'records', title: 'All records', unit: ['record', 'records'] },
  { value: 'meetings', title: 'Meetings', unit: ['meeting', 'meetings'] },
  { value: 'missing', title: 'Missing', unit: ['row', 'rows'] },
];

// The subject is one Source's id, or several with spaces between.
onArrival('records', (ids) => ids && showList('records', String(ids).split(' ')));

const namesSource = ({ where }: RecordQuery): boolean => where.some(({ field }) => field === 'source');

/** A list applies only the filters that it shows. */
function queryFor(list: ListName, query: RecordQuery, period: Period): RecordQuery {
  if (list === 'records') return query;
  const filter = { search: query.search, where: query.where.filter(({ field }) => field !== 'kind') };
  if (list === 'missing') return filter;
  const today = localDay();
  if (period === 'upcoming') return { ...filter, from: today, to: addDays(today, UPCOMING_DAYS) };
  return { ...filter, from: namesSource(query) ? undefined : addDays(today, -PAST_DAYS), to: addDays(today, -1) };
}

export default function RecordsView() {
  const [list, setList] = useList();
  const [period, setPeriod] = usePeriod();
  const [chosen] = useRecordQuery();
  const [showsCorrections, setShowsCorrections] = useState(false);
  const { data: revision, error, left } = useRevision();
  const query = queryFor(list, chosen, period);
  const keyOf = (name: ListName) => (list === name && revision !== undefined ? [query, revision] : undefined);
  const count = useLatest(() => api.search.count(query), keyOf('records'));
  const missing = useLatest(() => api.search.missing(query), keyOf('missing'));
  const meetings = useLatest(
    () => api.search.meetings(query).then((rows) => (period === 'past' ? rows.reverse() : rows)),
    keyOf('meetings'),
  );

  const corrections = { id: 'corrections', title: 'Corrections', icon: Pencil, run: () => setShowsCorrections(true) };
  useCommands('Records', [
    ...LISTS.map(({ value, title }, at) => ({
      id: `list-${value}`,
      title,
      keys: `${at + 1}`,
      run: () => setList(value),
    })),
    corrections,
  ]);

  const { stale, text } = {
    records: { ...count, text: count.data !== undefined && plural(count.data, 'record') },
    meetings: { ...meetings, text: meetings.data && plural(meetings.data.length, 'meeting') },
    missing: { ...missing, text: missing.data && describeLapses(missing.data) },
  }[list];
  const status = stale ? !error && <Spinner /> : text;
  const note = (
    <span className="row records-note">
      <Segmented label="List" value={list} options={LISTS} onChange={setList} />
      <span role="status" className="clip">
        {left ? describeIndexing(left) : status}
      </span>
    </span>
  );
  const tools = (
    <>
      <Button variant="quiet" {...buttonFor(corrections)} />
      {list === 'records' && <KeepFiles query={query} />}
      <ExportMenu
        label="Export"
        unit={LISTS.find(({ value }) => value === list)?.unit}
        formats={RECORD_FORMATS.filter((format) => list === 'records' || format !== 'urls')}
        save={(format) => api.search.export({ list, query, format })}
      />
    </>
  );
  const periods: { value: Period; title: string }[] = [
    { value: 'upcoming', title: `Next ${UPCOMING_DAYS} days` },
    { value: 'past', title: namesSource(query) ? 'All past' : `Last ${PAST_DAYS} days` },
  ];
  const resetOn = JSON.stringify(query);
  return (
    <View title="Records" note={note} tools={tools}>
      <FetchBar />
      <FilterBar list={list} applied={query}>
        {list === 'meetings' && <Segmented label="Period" value={period} options={periods} onChange={setPeriod} />}
      </FilterBar>
      {error && <ErrorState title="The records could not be read">{error}</ErrorState>}
      {list === 'records' &&
        !error &&
        (revision === undefined ? <Skeleton /> : <RecordTable query={query} revision={revision} />)}
      {list === 'meetings' && !error && <MeetingTable answer={meetings} resetOn={resetOn} />}
      {list === 'missing' && !error && <MissingTable answer={missing} resetOn={resetOn} />}
      <CorrectDialog />
      {showsCorrections && <CorrectionsDialog onClose={() => setShowsCorrections(false)} />}
    </View>
  );
}
