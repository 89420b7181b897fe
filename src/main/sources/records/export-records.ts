import { rm } from 'node:fs/promises';
import type { ChangeFormat, RecordRow } from '../../../shared/model/changes.ts';
import { inert, jsonLine } from '../../../shared/wording/format.ts';
import { describeOffsiteListed, describeWas } from '../../../shared/wording/records.ts';
import { describeRun } from '../../../shared/wording/runs.ts';
import type { Store } from '../../store/store.ts';
import { SeenSet } from '../../walk/seen-set.ts';
import { writeAtomically } from '../atomic-file.ts';
import { csvHeader, csvLines, withHeadings } from '../csv.ts';
import { atomFeed } from './atom.ts';
import type { Listing } from './listing.ts';
import { offsiteIn, rowsIn, type Selection, sizeOf, urlsIn } from './selection.ts';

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

/** What a collector should fetch. */
const fetchable = (selection: Selection): Selection =>
  selection.filter(
    ({ about }) => about?.change !== 'removed' && about?.category !== 'meeting' && about?.category !== 'portal',
  );

function* urlList(store: Store, { selection }: Listing): Generator<string> {
  // Two Sources may list one file. One alone never repeats itself.
  const seen = new Set(selection.map(({ about }) => about?.source)).size > 1 ? new SeenSet() : undefined;
  for (const all of urlsIn(store, fetchable(selection))) {
    const urls = seen ? all.filter((url) => seen.add(url)) : all;
    if (urls.length) yield `${urls.join('\n')}\n`;
  }
}

const WRITERS = { csv, jsonl: jsonLines, urls: urlList, atom: atomFeed };

/** The text of an export, a chunk at a time. */
export const exportRecords = (store: Store, listing: Listing, format: ChangeFormat): Generator<string> =>
  WRITERS[format](store, listing);

/** What a list of addresses has no room to say. */
export function notesOnUrls({ selection, floors }: Listing): Record<'TRUNCATED' | 'OFFSITE', string[]> {
  const offsite = offsiteIn(fetchable(selection));
  return {
    TRUNCATED: floors.map((run) => inert(`Run ${run.id} of ${run.site} found ${describeRun(run)}`)),
    OFFSITE: offsite ? [describeOffsiteListed(offsite)] : [],
  };
}

/** Writes an export, and beside a list of addresses the notes on it. Gives how many records it holds. */
export async function saveRecords(store: Store, listing: Listing, format: ChangeFormat, path: string): Promise<number> {
  await writeAtomically(path, exportRecords(store, listing, format), store.path);
  for (const [name, lines] of Object.entries(notesOnUrls(listing))) {
    const note = `${path}.${name}.txt`;
    if (format === 'urls' && lines.length) await writeAtomically(note, `${lines.join('\n')}\n`);
    else await rm(note, { force: true });
  }
  return sizeOf(format === 'urls' ? fetchable(listing.selection) : listing.selection);
}
