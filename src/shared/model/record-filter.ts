import type { RecordRow } from './changes.ts';
import { COLUMNS, type ColumnName, isColumn } from './columns.ts';
import { folded, termsOf } from './search-terms.ts';

/** The fields that are no column of the store's. Each of the analyst's is `fields.` and its heading. */
export const OTHER_FIELDS = ['year', 'offsite', 'source', 'change'];
export const ANALYSTS = 'fields.';

/** What a search reads: the fields that a list shows, and all the analyst's columns. */
const SEARCHED = ['title', 'url', 'year', 'body', 'kind', 'fields'];

export interface Condition {
  field: string;
  /** Empty for a record that lacks the field. A day may be cut short, to its month or year. */
  text: string;
  /** The field need only hold the text. */
  partly?: boolean;
}

/** A record passes if it shows each term of `search`, and meets one of the conditions on each field named. */
export interface RecordFilter {
  search: string;
  where: Condition[];
}

export const NO_FILTER: RecordFilter = { search: '', where: [] };

/** One field of some records, a line each. A single line stands for all of them. */
export type FieldReader = (field: string) => string;

/** The column that a field is read from, if any. */
export function columnBehind(field: string): ColumnName | undefined {
  if (field === 'year') return 'date';
  return isColumn(field) ? field : undefined;
}

function valueIn(row: Partial<RecordRow>, field: string): string | number | undefined {
  if (field === 'year') return row.date ?? row.period;
  if (field === 'fields') return Object.values(row.fields ?? {}).join('\t');
  if (field.startsWith(ANALYSTS)) return new Map(Object.entries(row.fields ?? {})).get(field.slice(ANALYSTS.length));
  return row[field as ColumnName | 'source' | 'change'];
}

export function cellOf(row: Partial<RecordRow>, field: string): string {
  if (field === 'offsite') return row.offsite ? 'yes' : 'no';
  return String(valueIn(row, field) ?? '').replaceAll('\n', ' ');
}

const fieldReaderOf =
  (rows: Partial<RecordRow>[]): FieldReader =>
  (field) =>
    rows.map((row) => cellOf(row, field)).join('\n');

function meets(field: string, cell: string, text: string): boolean {
  const column = columnBehind(field);
  // Bodies that share a host have their columns joined.
  if (!column) return cell === text || cell.split('; ').includes(text);
  return text && COLUMNS[column].holds === 'day' ? cell.startsWith(text) : cell === text;
}

type Test = (at: number) => boolean;

/** Passes the records that meet any of the conditions. Nothing, where it is plain that none does. */
function anyOf(conditions: Condition[], read: FieldReader): Test | undefined {
  const tests = conditions.flatMap(({ field, text, partly }): Test | [] => {
    const [lines, wanted] = [folded(read(field)), folded(text.trim())];
    if (!lines.includes(wanted)) return [];
    const passing = lines.split('\n').map((cell) => (partly ? cell.includes(wanted) : meets(field, cell, wanted)));
    return (at) => passing[at] ?? !!passing[0];
  });
  return tests.length ? (at) => tests.some((test) => test(at)) : undefined;
}

export const isFiltering = ({ search, where }: RecordFilter): boolean => !!search.trim() || where.length > 0;

/** The filter as a test of the records that `read` gives, by position. Nothing, where it is plain that none passes. */
export function testFor({ search, where }: RecordFilter, read: FieldReader): Test | undefined {
  const groups = [...Map.groupBy(where, ({ field }) => field).values()];
  for (const text of termsOf(search)) groups.push(SEARCHED.map((field) => ({ field, text, partly: true })));
  const tests: Test[] = [];
  for (const conditions of groups) {
    const test = anyOf(conditions, read);
    if (!test) return undefined;
    tests.push(test);
  }
  return (at) => tests.every((test) => test(at));
}

export function filterRows<Row extends Partial<RecordRow>>(rows: Row[], filter: RecordFilter): Row[] {
  const test = testFor(filter, fieldReaderOf(rows));
  return rows.filter((_, at) => test?.(at));
}
