import type { CoverageRow } from '../../../shared/model/coverage.ts';
import { titleOfBody } from '../../../shared/wording/coverage.ts';
import { MARKS, markOf } from './statuses.ts';

const URGENCY = Object.keys(MARKS);

interface Column {
  title: string;
  valueOf: (row: CoverageRow) => string | number | undefined;
  /** The first click puts the largest or the newest first. */
  descends?: boolean;
}

export const COLUMNS = {
  body: { title: 'Body', valueOf: titleOfBody },
  status: { title: 'Status', valueOf: (row) => URGENCY.indexOf(markOf(row)) },
  records: { title: 'Records', valueOf: ({ records }) => records, descends: true },
  years: { title: 'Years', valueOf: ({ newest, lastYear }) => newest?.date ?? lastYear?.toString(), descends: true },
  agenda: { title: 'Agenda', valueOf: ({ newestByKind }) => newestByKind?.agenda, descends: true },
  minutes: { title: 'Minutes', valueOf: ({ newestByKind }) => newestByKind?.minutes, descends: true },
  budget: { title: 'Budget', valueOf: ({ newestByKind }) => newestByKind?.budget, descends: true },
} satisfies Record<string, Column>;
export type ColumnName = keyof typeof COLUMNS;

export interface Sort {
  by: ColumnName;
  descending: boolean;
}

export const MOST_URGENT_FIRST: Sort = { by: 'status', descending: false };

export function sortAfterClick(sort: Sort, by: ColumnName): Sort {
  const column: Column = COLUMNS[by];
  return { by, descending: sort.by === by ? !sort.descending : !!column.descends };
}

const { compare } = new Intl.Collator(undefined, { numeric: true });

/** Equal rows keep the order of their lists, and those with no value come last either way. */
export function sorted(rows: CoverageRow[], { by, descending }: Sort): CoverageRow[] {
  const cells = rows.map((row) => ({ row, value: COLUMNS[by].valueOf(row) }));
  cells.sort(({ value: a }, { value: b }) => {
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    const order = typeof a === 'number' && typeof b === 'number' ? a - b : compare(String(a), String(b));
    return descending ? -order : order;
  });
  return cells.map(({ row }) => row);
}
