import { CsvError, parse } from 'csv-parse/sync';
import { formatNumber } from '../../shared/format.ts';
import { HOST_LIST_LIMITS } from '../../shared/host-list.ts';
import { Refusal } from '../../shared/refusal.ts';
import { mentionsIn } from './mentions.ts';
import { filled, headerIn, leadsWithHost, namesHosts, type Rows } from './table.ts';

const SEPARATORS = ['\t', ',', ';', '|'];
/** The separator is judged on the start of the text. */
const JUDGED_LENGTH = 64 * 1024;

function split(text: string, delimiter: string, quote: '"' | false = '"'): Rows {
  try {
    const rows: Rows = parse(text, {
      delimiter,
      quote,
      record_delimiter: ['\r\n', '\n', '\r'],
      ltrim: true,
      relax_column_count: true,
      relax_quotes: true,
    });
    return rows.map((row) => row.map((cell) => cell.trim()));
  } catch (error) {
    // A quotation mark that is never closed was never meant as one.
    if (error instanceof CsvError && quote) return split(text, delimiter, false);
    throw error;
  }
}

/** How well a separator makes a table of the text; 0 when the text is better read as a list, or as prose. */
function fitOf(text: string, separator: string): number {
  const rows = split(text, separator);
  const headerAt = headerIn(rows);
  const header = rows[headerAt] ?? [];
  const body = rows.slice(headerAt + 1).filter((row) => row.some((cell) => mentionsIn(cell).mentions.length));
  const tabular = body.filter((row) => row.length > 1 && row.some(leadsWithHost));
  const labelled = filled(header) > 1 && header.some(namesHosts);
  const asWideAsHeader = body.filter((row) => row.length === header.length).length;
  // Sentences have commas too, but a space follows each.
  const spaced =
    separator !== '\t' &&
    !text
      .split(separator)
      .slice(1)
      .some((piece) => /^\S/.test(piece));
  if (labelled && !spaced) return 1 + body.filter((row) => row.length > 1).length;
  if (tabular.length * 2 <= body.length) return 0;
  if (spaced) return labelled && asWideAsHeader * 2 > body.length ? tabular.length : 0;
  if (filled(header) > 1) return tabular.length;
  // Without a header, one row is a list, and a comma in a query belongs to its address.
  const inQueries = separator !== '\t' && tabular.every(([first]) => first?.includes('?'));
  return tabular.length > 1 && !inQueries ? tabular.length : 0;
}

/** The text as a table, when it is CSV or TSV. With `insist`, a list without separators is a table of one column. */
export function asTable(text: string, insist: boolean): Rows | undefined {
  const end = text.length > JUDGED_LENGTH ? text.lastIndexOf('\n', JUDGED_LENGTH) : text.length;
  const start = text.slice(0, end > 0 ? end : JUDGED_LENGTH);
  const [best] = SEPARATORS.filter((separator) => start.includes(separator))
    .map((separator) => ({ separator, fit: fitOf(start, separator) }))
    .sort((a, b) => b.fit - a.fit);
  if (!best?.fit && !insist) return undefined;
  const separator = best?.separator ?? '\t';
  if (occursOver(text, separator, HOST_LIST_LIMITS.cells)) {
    throw new Refusal(`The table has more than ${formatNumber(HOST_LIST_LIMITS.cells)} cells.`);
  }
  return split(text, separator);
}

export function occursOver(text: string, character: string, limit: number): boolean {
  let count = 0;
  for (let at = text.indexOf(character); at !== -1; at = text.indexOf(character, at + 1))
    if (++count > limit) return true;
  return false;
}
