import type { Command } from 'commander';
import { addDays, localDay } from '../../../shared/model/days.ts';
import { hasKind, PAPERS, UPCOMING_DAYS } from '../../../shared/model/meetings.ts';
import type { FoundRecord, ListName, RecordFormat, RecordQuery } from '../../../shared/model/record-query.ts';
import { formatDay, formatNumber, inert, plural } from '../../../shared/wording/format.ts';
import { describeIndexing, sourceNameOf, titleOf } from '../../../shared/wording/found.ts';
import { describeLapse, describeLapses, LAPSE_TITLES } from '../../../shared/wording/rhythm.ts';
import { prepareQuery } from '../../jobs/find-records.ts';
import { findLapses, findMeetings } from '../../records/meetings.ts';
import { countRecords, firstRecords } from '../../records/search.ts';
import { writeAtomically } from '../../sources/atomic-file.ts';
import type { Store } from '../../store/store.ts';
import { withStore } from '../options.ts';
import { queryFrom, type RecordOptions } from '../record-options.ts';
import { paint, print, say, showProgress, table, write } from '../terminal.ts';

const RECORDS_TO_READ = 50;
const DATE_WIDTH = 12;

type Options = RecordOptions<RecordFormat> & { limit?: number };

/** `prepareQuery`, with its progress on show. */
export function readyQuery(store: Store, typed: RecordQuery): RecordQuery {
  const query = prepareQuery(store, typed, (left) => showProgress(describeIndexing(left)));
  showProgress('');
  return query;
}

/** Writes the list in the format asked for, or else has `show` print it for reading. */
function deliver(
  list: ListName,
  typed: RecordQuery,
  options: Options,
  show: (store: Store, query: RecordQuery) => Promise<void>,
) {
  const { output, limit } = options;
  const format = options.format ?? (options.json ? 'jsonl' : output && 'csv');
  return withStore(options, async (store) => {
    const query = readyQuery(store, typed);
    if (!format) return show(store, query);
    const { exportFound } = await import('../../sources/export-found.ts');
    const exported = await exportFound(store, { list, query, format, limit });
    if (output) await writeAtomically(output, exported.text, store.path);
    else for (const text of exported.text) if (process.stdout.writable) await write(text);
    for (const note of exported.notes) say(note);
  });
}

function recordLines(record: FoundRecord): string[] {
  const { url, date, period, kind, body, meetingStatus, removedAt } = record;
  const facts = [
    kind,
    body,
    sourceNameOf(record),
    meetingStatus,
    removedAt && `removed ${formatDay(removedAt)}`,
  ].filter(Boolean);
  return [
    `${(date ?? period ?? '-').padEnd(DATE_WIDTH)}${paint('bold', inert(titleOf(record)))} · ${inert(facts.join(' · '))}`,
    ' '.repeat(DATE_WIDTH) + inert(url),
  ];
}

export function records(words: string[], command: Command): Promise<void> {
  const options = command.optsWithGlobals<Options>();
  return deliver('records', queryFrom(options, { words }), options, async (store, query) => {
    const shown = firstRecords(store, query, options.limit ?? RECORDS_TO_READ);
    await print(shown.flatMap(recordLines));
    const total = countRecords(store, query);
    const part = `The newest ${formatNumber(shown.length)} of ${plural(total, 'record')}. For more, add --limit or --format csv.`;
    say(total > shown.length ? part : `${plural(total, 'record')}.`);
  });
}

export function meetings(ids: string[], command: Command): Promise<void> {
  const options = command.optsWithGlobals<Options>();
  const typed = queryFrom(options, { ids });
  const hasDates = typed.from || typed.to || typed.where.some(({ field }) => field === 'year' || field === 'date');
  const upcoming = { from: localDay(), to: addDays(localDay(), UPCOMING_DAYS) };
  return deliver('meetings', hasDates ? typed : { ...typed, ...upcoming }, options, async (store, query) => {
    const found = findMeetings(store, query);
    const rows = found.map((meeting) => [
      meeting.date,
      sourceNameOf(meeting),
      meeting.body ?? meeting.title ?? '',
      PAPERS.filter((kind) => hasKind(meeting, kind)).join(', ') || 'no papers',
      meeting.status ?? '',
    ]);
    await print(table(rows));
    say(`${plural(found.length, 'meeting')}${hasDates ? '' : ` in the next ${UPCOMING_DAYS} days`}.`);
  });
}

export function missing(ids: string[], command: Command): Promise<void> {
  const options = command.optsWithGlobals<Options>();
  return deliver('missing', queryFrom(options, { ids }), options, async (store, query) => {
    const found = findLapses(store, query);
    const rows = found.map((row) => [
      LAPSE_TITLES[row.lapse],
      sourceNameOf(row),
      row.body ?? '',
      describeLapse(row),
      row.truncated ? 'in what was read' : '',
    ]);
    await print(table(rows));
    say(`${describeLapses(found)}.`);
  });
}
