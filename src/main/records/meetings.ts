import { localDay } from '../../shared/model/days.ts';
import { groupMeetings } from '../../shared/model/meetings.ts';
import { filterRows, type RecordFilter } from '../../shared/model/record-filter.ts';
import type { FoundLapse, FoundMeeting, RecordQuery } from '../../shared/model/record-query.ts';
import { type Lapse, mergeStandings, type Standing } from '../../shared/model/rhythm.ts';
import { sourceNameOf } from '../../shared/wording/found.ts';
import { describeLapse } from '../../shared/wording/rhythm.ts';
import type { Store } from '../store/store.ts';
import { eachRecord, namesSources } from './search.ts';

/** The rows that pass, where a search also reads each one's `shown` text. */
const passing = <Row extends FoundMeeting | FoundLapse>(
  rows: Row[],
  filter: RecordFilter,
  shown: (row: Row) => unknown[],
): Row[] =>
  filterRows(
    rows.map((row) => ({ ...row, title: [sourceNameOf(row), ...shown(row)].join(' '), row })),
    filter,
  ).map(({ row }) => row);

/** The meetings within the query's dates, oldest first. Its words and conditions choose meetings, each with all its files. */
export function findMeetings(store: Store, query: RecordQuery): FoundMeeting[] {
  const within = { search: '', where: query.where.filter(namesSources), from: query.from, to: query.to };
  const today = localDay();
  const [files, rows] = store.read(() => [
    // A withdrawn agenda is no sign that its meeting is still to come.
    eachRecord(store, within)
      .filter(({ removedAt, date = '' }) => !removedAt || date < today)
      .toArray(),
    eachRecord(store, { ...within, state: 'listed' }, { of: 'meeting' }).toArray(),
  ]);
  const meetings = [...Map.groupBy([...files, ...rows], ({ source }) => source)].flatMap(([source, records]) =>
    groupMeetings(
      records.filter(({ category }) => category !== 'meeting'),
      records.filter(({ category }) => category === 'meeting'),
    ).map((meeting) => ({ ...meeting, source, fields: records[0]?.fields ?? {} })),
  );
  const orderOf = ({ date, source, body }: FoundMeeting): string => `${date} ${source} ${body}`;
  return passing(meetings, query, ({ title, status, files }) => [
    title,
    status,
    ...files.map((file) => file.title),
  ]).sort((a, b) => (orderOf(a) < orderOf(b) ? -1 : 1));
}

type SourceStanding = Standing & Omit<FoundLapse, keyof Lapse>;

/** The lapses of one body's Sources. A Source that has stopped says nothing while another goes on. */
function lapsesAmong(sources: SourceStanding[]): FoundLapse[] {
  const { quietSince } = mergeStandings(sources);
  const lastHeardFrom = sources.find(({ lastHeard }) => quietSince && lastHeard === quietSince);
  return sources.flatMap((each) => {
    const { source, fields, asOf, truncated } = each;
    const own: Lapse[] = each.quietSince ? [] : [...each.overdue, ...each.quiet];
    if (quietSince && each === lastHeardFrom) own.push({ lapse: 'quiet', date: quietSince });
    return own.map((lapse) => ({ ...lapse, source, fields, asOf, truncated }));
  });
}

/** What each body has failed to publish: overdue minutes first, and of each kind the most recent. */
export function findLapses(store: Store, filter: RecordFilter): FoundLapse[] {
  const columns = store.searchIndex.columns();
  const standings = [...store.standings.all()].map(([source, standing]) => ({
    ...standing,
    source,
    fields: columns.get(source) ?? {},
  }));
  const byBody = Map.groupBy(standings, ({ source, fields }) =>
    Object.keys(fields).length ? JSON.stringify(fields) : source,
  );
  return passing([...byBody.values()].flatMap(lapsesAmong), filter, (row) => [row.lapse, describeLapse(row)]).sort(
    (a, b) => a.lapse.localeCompare(b.lapse) || b.date.localeCompare(a.date),
  );
}
