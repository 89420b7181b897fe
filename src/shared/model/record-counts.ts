import type { RecordRow } from './changes.ts';
import { type Condition, cellOf } from './record-filter.ts';

/** The fields that every list of records is counted by. */
export const RECORD_FACETS = ['year', 'body', 'kind', 'offsite'];

/** Years oldest first, and anything else largest first. A record that lacks the field is in no count. */
export type Counts = [name: string, count: number][];

/** Counts by field. */
export type Breakdown = Record<string, Counts>;

/** Counts the cells of a field, which may come in several lots. */
export function countCells(field: string, lots: Iterable<string[]>): Counts {
  const counts = new Map<string, number>();
  for (const cells of lots) {
    for (const cell of cells) {
      const name = field === 'year' ? cell.slice(0, 4) : cell;
      if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
    }
  }
  return [...counts].sort(field === 'year' ? ([a], [b]) => Number(a) - Number(b) : ([, a], [, b]) => b - a);
}

export const countRows = (rows: RecordRow[], field: string): Counts =>
  countCells(field, [rows.map((row) => cellOf(row, field))]);

/** Each field is counted under the conditions on the others, so that its other values stay in view. */
export const breakDown = (
  fields: string[],
  where: Condition[],
  count: (field: string, others: Condition[]) => Counts,
): Breakdown =>
  Object.fromEntries(
    fields.map((field) => [
      field,
      count(
        field,
        where.filter((each) => each.field !== field),
      ),
    ]),
  );

/** A year with its count, or a gap of years with none. */
export interface YearSpan {
  from: number;
  to: number;
  count: number;
}

/** Every year from the first to the last, so that a missing one shows. */
export function yearSpans(years: Counts): YearSpan[] {
  return years.flatMap(([name, count], at) => {
    const year = Number(name);
    const due = at ? Number(years[at - 1]?.[0]) + 1 : year;
    return [...(due < year ? [{ from: due, to: year - 1, count: 0 }] : []), { from: year, to: year, count }];
  });
}
