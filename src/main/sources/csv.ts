import { stringify } from 'csv-stringify/sync';
import { inert } from '../../shared/format.ts';

type Cell = string | number | undefined;

/** Rows that a spreadsheet shows as text. With `header` they start a file, whose byte order mark tells Excel its encoding. */
export const csvLines = (rows: Cell[][], header?: string[]): string =>
  stringify(header ? [header, ...rows] : rows, {
    bom: !!header,
    escape_formulas: true,
    // Some locales split on semicolons, where an unquoted one would start a cell of its own.
    quoted_match: ';',
    cast: { string: inert },
  });
