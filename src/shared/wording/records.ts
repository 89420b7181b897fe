import type { RecordRow } from '../model/changes.ts';
import { COLUMN_NAMES, type ColumnName, type Listed } from '../model/columns.ts';
import { type Counts, type YearSpan, yearSpans } from '../model/record-counts.ts';
import { formatBytes, formatNumber, plural } from './format.ts';

export const OFFSITE_MEANING = 'Files on other hosts are listed, and never requested.';

export const describeOffsite = (count: number): string => plural(count, 'offsite file');

export const describeOffsiteListed = (count: number): string =>
  `This list includes ${describeOffsite(count)}, which the sites keep on other hosts. Leadline has requested none.`;

/** What is known of a record besides its title and address. */
export const factsOf = ({ date, period, body, kind, size, offsite }: Listed): string[] =>
  [date ?? period, body, kind, size !== undefined && formatBytes(size), offsite && 'offsite'].flatMap(
    (fact) => fact || [],
  );

export const describeRecord = (record: Listed): string =>
  [record.title, ...factsOf(record)].filter(Boolean).join(' · ');

const shown = (value: string | number = 'none'): string => (typeof value === 'number' ? formatNumber(value) : value);

/** What changed in a record: "size 82 → 5,120". */
export function describeWas(row: RecordRow, oldAddress = row.was?.url): string {
  const { was } = row;
  if (!was) return '';
  // Where a record has no day of its own, `date` only repeats `modified`.
  const repeats = (name: ColumnName): boolean =>
    name === 'date' && row.date === row.modified && was.date === was.modified;
  const fields = COLUMN_NAMES.filter((name) => name in was && !repeats(name)).map((name) =>
    name === 'url' ? `moved from ${oldAddress}` : `${name} ${shown(was[name])} → ${shown(row[name])}`,
  );
  const file = was.file === 'missing' ? 'its file has arrived' : 'its file was replaced';
  const meeting = row.meetingStatus === 'cancelled' ? 'cancelled' : 'no longer cancelled';
  return [...fields, was.file && file, was.meetingStatus && meeting].filter(Boolean).join('; ');
}

export const describeYears = ({ from, to }: Omit<YearSpan, 'count'>): string =>
  from === to ? `${from}` : `${from}–${to}`;

/** "2019–2024; none seen in 2021". */
export function describeYearsHeld(years: Counts): string {
  const spans = yearSpans(years);
  const [first, last] = [spans[0], spans.at(-1)];
  if (!first || !last) return '';
  const gaps = spans.filter(({ count }) => !count).map(describeYears);
  return describeYears({ from: first.from, to: last.to }) + (gaps.length ? `; none seen in ${gaps.join(', ')}` : '');
}
