import type { Command } from 'commander';
import { Refusal } from '../../../shared/model/refusal.ts';
import type { SourceFormat } from '../../../shared/model/source.ts';
import { describeShare, inert } from '../../../shared/wording/format.ts';
import { describeOmission } from '../../../shared/wording/sources.ts';
import { sourcesToExport } from '../../sources/export-sources.ts';
import type { ExportFile } from '../../sources/exports/format.ts';
import { carriageOf, prepareExport, saveExport } from '../../sources/exports/prepare.ts';
import { type GlobalOptions, withStore } from '../options.ts';
import { say, write } from '../terminal.ts';

const WITH_ROOM_FOR_WARNINGS: SourceFormat[] = ['json', 'csv', 'toml', 'browsertrix'];

async function printExport([first, second]: Iterable<ExportFile>): Promise<void> {
  if (second) throw new Refusal('That is several sitemaps. Name one Source, or give a folder with -o.');
  for (const text of first?.text ?? []) await write(text);
}

export async function exportAll(ids: string[], command: Command): Promise<void> {
  const options = command.optsWithGlobals<GlobalOptions & { format: SourceFormat; output?: string }>();
  const { format, output } = options;
  await withStore(options, async (store) => {
    const sources = sourcesToExport(store, ids);
    const { files, screen } = await prepareExport(store, sources, format);
    await (output ? saveExport(store, files, output) : printExport(files));
    const { carried, total, omissions } = carriageOf(store, sources, format);
    if (carried < total) say(`It carries ${describeShare(carried, total, 'Source')}.`);
    for (const note of [...omissions.map((omission) => describeOmission(omission)), ...screen.notes]) say(note);
    if (format === 'urls') say('These are start pages. To download the records, use `leadline fetch FOLDER`.');
    if (WITH_ROOM_FOR_WARNINGS.includes(format)) return;
    for (const { id, warnings } of sources)
      for (const { message } of warnings) say(`warning: ${id}: ${inert(message)}`);
  });
}
