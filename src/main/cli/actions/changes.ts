import type { Command } from 'commander';
import type { ChangeFormat, ChangeRow, ChangesOverview } from '../../../shared/model/changes.ts';
import { nameIn } from '../../../shared/model/fields.ts';
import { countCells } from '../../../shared/model/record-counts.ts';
import {
  describeCaveat,
  describeChange,
  describeTrouble,
  describeWeek,
  explainChange,
  headlineOf,
} from '../../../shared/wording/changes.ts';
import { inert } from '../../../shared/wording/format.ts';
import { describeRecord } from '../../../shared/wording/records.ts';
import { changesOf } from '../../sources/records/changes.ts';
import { type RecordsExport, saveRecords } from '../../sources/records/export-records.ts';
import { exportChanges, filterChanges, newsOf } from '../../sources/records/news.ts';
import { cellsIn } from '../../sources/records/selection.ts';
import type { Store } from '../../store/store.ts';
import { type ExportOptions, filterFrom } from '../filter-options.ts';
import { withStore } from '../options.ts';
import { paint, print, reachedReader, say, table, write } from '../terminal.ts';

/** To the file, or else to standard output. */
export async function deliver(store: Store, exported: RecordsExport, file?: string): Promise<void> {
  if (file) await saveRecords(store, exported, file);
  else for (const text of exported.text) await write(text);
  const { OFFSITE = [], 'LEFT-OUT': leftOut = [] } = exported.outcome().notes;
  for (const note of [...OFFSITE, ...leftOut]) say(note);
}

const TONES = { added: 'green', changed: 'yellow', removed: 'red' } as const;
const MARGIN = 12;

function changeLines(row: ChangeRow): string[] {
  const label = paint(TONES[row.change], describeChange(row).toLowerCase().padEnd(MARGIN));
  return [describeRecord({ ...row, title: headlineOf(row) }), row.url, explainChange(row)]
    .filter(Boolean)
    .map((line, at) => `  ${at ? ' '.repeat(MARGIN) : label}${inert(line)}`);
}

async function printChanges(rows: ChangeRow[]): Promise<void> {
  for (const [source, its] of Map.groupBy(rows, (row) => row.source)) {
    const heading = `${paint('bold', source)}  ${inert(nameIn(its[0]?.fields ?? {}) ?? '')}`;
    await print([heading.trimEnd(), ...its.flatMap(changeLines)]);
  }
}

const closingLines = ({ troubles, caveats }: ChangesOverview): string[] => [
  ...table(troubles.map((trouble) => [describeTrouble(trouble), trouble.source, trouble.reason])),
  ...caveats.map((caveat) => describeCaveat(caveat)),
];

export async function changes(ids: string[], command: Command): Promise<void> {
  const options = command.optsWithGlobals<ExportOptions<ChangeFormat> & { since?: string; reader?: string }>();
  const { since, output } = options;
  const format = options.format ?? (options.json ? 'jsonl' : output && 'csv');
  await withStore(options, async (store) => {
    const filter = filterFrom(options);
    const all = changesOf(store, { ids, since, reader: { name: options.reader, filter } });
    const found = filterChanges(store, all, filter);
    if (format) await deliver(store, await exportChanges(store, found, format), output);
    else await printChanges(newsOf(store, found).rows);
    if (await reachedReader()) found.markGiven();
    const counts = countCells('change', cellsIn(store, found.listing.selection, 'change'));
    say([`${describeWeek(counts, found.overview)}.`, ...closingLines(found.overview)].join('\n'));
  });
}
