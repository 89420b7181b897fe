import type { Command } from 'commander';
import type { ChangeFormat, RecordRow } from '../../../shared/model/changes.ts';
import { nameIn } from '../../../shared/model/fields.ts';
import { countCells } from '../../../shared/model/record-counts.ts';
import { inert } from '../../../shared/wording/format.ts';
import {
  describeCaveat,
  describeChange,
  describeChanges,
  describeCompared,
  describeRecord,
  describeWas,
} from '../../../shared/wording/records.ts';
import { changesOf } from '../../sources/records/changes.ts';
import { exportRecords, saveRecords } from '../../sources/records/export-records.ts';
import { filterListing, type Listing } from '../../sources/records/listing.ts';
import { cellsIn, rowsIn } from '../../sources/records/selection.ts';
import type { Store } from '../../store/store.ts';
import { type ExportOptions, filterFrom } from '../filter-options.ts';
import { withStore } from '../options.ts';
import { paint, print, reachedReader, say, write } from '../terminal.ts';

/** To the file, or else to standard output. */
export async function deliver(store: Store, listing: Listing, format: ChangeFormat, file?: string): Promise<void> {
  const exported = await exportRecords(store, listing, format);
  if (file) await saveRecords(store, exported, file);
  else for (const text of exported.text) await write(text);
  const { OFFSITE = [], 'LEFT-OUT': leftOut = [] } = exported.outcome().notes;
  for (const note of [...OFFSITE, ...leftOut]) say(note);
}

const TONES = { added: 'green', changed: 'yellow', removed: 'red' } as const;
const MARGIN = 12;

function changeLines(row: RecordRow): string[] {
  const label = paint(TONES[row.change ?? 'added'], describeChange(row).toLowerCase().padEnd(MARGIN));
  return [describeRecord(row), row.url, describeWas(row)]
    .filter(Boolean)
    .map((line, at) => `  ${at ? ' '.repeat(MARGIN) : label}${inert(line)}`);
}

async function printChanges(store: Store, { selection }: Listing): Promise<void> {
  for (const [source = '', parts] of Map.groupBy(selection, ({ about }) => about?.source)) {
    await print([`${paint('bold', source)}  ${inert(nameIn(parts[0]?.about?.fields ?? {}) ?? '')}`.trimEnd()]);
    for (const rows of rowsIn(store, parts)) await print(rows.flatMap(changeLines));
  }
}

export async function changes(ids: string[], command: Command): Promise<void> {
  const options = command.optsWithGlobals<ExportOptions<ChangeFormat> & { since?: string; reader?: string }>();
  const { since, output } = options;
  const format = options.format ?? (options.json ? 'jsonl' : output && 'csv');
  await withStore(options, async (store) => {
    const filter = filterFrom(options);
    const {
      listing: all,
      overview,
      markGiven,
    } = changesOf(store, { ids, since, reader: { name: options.reader, filter } });
    const listing = filterListing(store, all, filter);
    await (format ? deliver(store, listing, format, output) : printChanges(store, listing));
    if (await reachedReader()) markGiven();
    const counts = countCells('change', cellsIn(store, listing.selection, 'change'));
    say(
      [`${describeChanges(counts)}; ${describeCompared(overview)}.`, ...overview.caveats.map(describeCaveat)].join(
        '\n',
      ),
    );
  });
}
