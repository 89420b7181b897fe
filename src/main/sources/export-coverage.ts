import type { CoverageFormat, CoverageRow } from '../../shared/model/coverage.ts';
import { headingsOf } from '../../shared/model/fields.ts';
import { yearSpans } from '../../shared/model/record-counts.ts';
import { jsonLine } from '../../shared/wording/format.ts';
import { describeYears } from '../../shared/wording/records.ts';
import { csvHeader, csvLines, withHeadings } from './csv.ts';

const yesOrNo = (flag: boolean): string => (flag ? 'yes' : 'no');

const COLUMNS: Record<string, (row: CoverageRow) => string | number | undefined> = {
  list: ({ list }) => list,
  row: ({ row }) => row,
  site: ({ sites }) => sites.join(' '),
  status: ({ status }) => status,
  sources: ({ sources }) => sources.join(' '),
  records: ({ records }) => records,
  truncated: ({ truncated }) => (truncated === undefined ? undefined : yesOrNo(truncated)),
  offsite: ({ offsite }) => offsite,
  first_year: ({ firstYear }) => firstYear,
  last_year: ({ lastYear }) => lastYear,
  newest_date: ({ newest }) => newest?.date,
  newest_title: ({ newest }) => newest?.title,
  newest_url: ({ newest }) => newest?.url,
  last_run: ({ lastRun }) => lastRun,
  next: ({ next }) => next,
  ask: ({ ask }) => ask,
  note: ({ note }) => note,
  cause: ({ cause }) => cause,
  newest_agenda: ({ newestByKind }) => newestByKind?.agenda,
  newest_minutes: ({ newestByKind }) => newestByKind?.minutes,
  newest_budget: ({ newestByKind }) => newestByKind?.budget,
  missing_years: ({ years = [] }) =>
    yearSpans(years)
      .filter(({ count }) => !count)
      .map(describeYears)
      .join(' '),
  quiet_since: ({ quietSince }) => quietSince,
  overdue_minutes: ({ overdue = [] }) => overdue.map(({ date }) => date).join(' '),
  other_files: ({ otherFiles }) => otherFiles,
  former_sources: ({ formerSources }) => formerSources?.join(' '),
};

function csv(rows: CoverageRow[]): string {
  const headings = headingsOf(rows.map(({ fields }) => fields));
  const cellsOf = (row: CoverageRow) => {
    const theirs = new Map(Object.entries(row.fields));
    return [...Object.values(COLUMNS).map((cell) => cell(row)), ...headings.map((heading) => theirs.get(heading))];
  };
  return csvHeader(withHeadings(Object.keys(COLUMNS), headings)) + csvLines(rows.map(cellsOf));
}

/** The ids mean something only to the store that they came from. */
const lineOf = ({ id: _id, seedId: _seedId, seedIds: _seedIds, ...row }: CoverageRow): string => jsonLine(row);

export const exportCoverage = (rows: CoverageRow[], format: CoverageFormat): string =>
  format === 'csv' ? csv(rows) : rows.map(lineOf).join('');
