import { rm } from 'node:fs/promises';
import type { RecordRow } from '../../../shared/model/changes.ts';
import type { RunFormat } from '../../../shared/model/runs.ts';
import { jsonLine } from '../../../shared/wording/format.ts';
import { describeWas } from '../../../shared/wording/records.ts';
import type { ScreenOptions } from '../../records/files/url-screen.ts';
import type { Store } from '../../store/store.ts';
import { writeAtomically } from '../atomic-file.ts';
import { csvHeader, csvLines, withHeadings } from '../csv.ts';
import type { Listing } from './listing.ts';
import { rowsIn, sizeOf } from './selection.ts';
import { urlList } from './url-list.ts';

type Cell = string | number | undefined;

function csvCell(row: RecordRow, column: string): Cell {
  if (column === 'was') return describeWas(row);
  const value = row[column as keyof RecordRow] as Cell | true;
  return value === true ? 'yes' : value;
}

function* csv(store: Store, { selection, columns, headings }: Listing): Generator<string> {
  yield csvHeader(withHeadings(columns, headings));
  for (const rows of rowsIn(store, selection)) {
    const fields = new Map(Object.entries(rows[0]?.fields ?? {}));
    const theirs = headings.map((heading) => fields.get(heading));
    yield csvLines(rows.map((row) => [...columns.map((column) => csvCell(row, column)), ...theirs]));
  }
}

function* jsonLines(store: Store, { selection }: Listing): Generator<string> {
  for (const rows of rowsIn(store, selection)) yield rows.map(jsonLine).join('');
}

const WRITERS = { csv, jsonl: jsonLines };

/** A list of addresses has no room for notes, so these go in files beside it. */
const NOTES = ['TRUNCATED', 'OFFSITE', 'LEFT-OUT'] as const;

export interface RecordsExport {
  /** A chunk at a time. */
  text: Iterable<string>;
  /** Ask once all of the text has been read. */
  outcome(): { count: number; notes: Partial<Record<(typeof NOTES)[number], string[]>> };
}

export async function exportRecords(
  store: Store,
  listing: Listing,
  format: RunFormat,
  options?: ScreenOptions,
): Promise<RecordsExport> {
  if (format === 'urls') return urlList(store, listing, options);
  return { text: WRITERS[format](store, listing), outcome: () => ({ count: sizeOf(listing.selection), notes: {} }) };
}

/** Writes an export, and beside a list of addresses the notes on it. */
export async function saveRecords(store: Store, exported: RecordsExport, path: string): Promise<void> {
  await writeAtomically(path, exported.text, store.path);
  const { notes } = exported.outcome();
  for (const name of NOTES) {
    const [file, lines] = [`${path}.${name}.txt`, notes[name]];
    if (lines?.length) await writeAtomically(file, `${lines.join('\n')}\n`);
    else await rm(file, { force: true });
  }
}
