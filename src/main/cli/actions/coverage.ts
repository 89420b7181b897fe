import type { Command } from 'commander';
import {
  type CoverageFormat,
  type CoverageStatus,
  type LapseKind,
  matchesCoverage,
} from '../../../shared/model/coverage.ts';
import { describeCoverageRows } from '../../../shared/wording/coverage.ts';
import { inert } from '../../../shared/wording/format.ts';
import { dismissCrumb } from '../../jobs/bodies.ts';
import { noteOn, setNote } from '../../jobs/notes.ts';
import { writeAtomically } from '../../sources/atomic-file.ts';
import { coverageOf } from '../../sources/coverage.ts';
import { exportCoverage } from '../../sources/export-coverage.ts';
import { type GlobalOptions, withContext, withStore } from '../options.ts';
import { print, printJson, say, write } from '../terminal.ts';

interface CoverageOptions extends GlobalOptions {
  format?: CoverageFormat;
  status?: CoverageStatus[];
  lapse?: LapseKind[];
  search?: string;
  output?: string;
}

export async function coverage(command: Command): Promise<void> {
  const options = command.optsWithGlobals<CoverageOptions>();
  const { format = options.json ? 'jsonl' : 'csv', status: statuses, lapse: lapses, search, output } = options;
  await withStore(options, async (store) => {
    const all = coverageOf(store);
    const text = exportCoverage(all.filter(matchesCoverage({ statuses, lapses, search })), format);
    await (output ? writeAtomically(output, text, store.path) : write(text));
    say(all.length ? describeCoverageRows(all) : 'No list yet. Open one with `leadline investigate --from FILE`.');
  });
}

export async function dismiss(url: string, command: Command): Promise<void> {
  const options = command.optsWithGlobals<CoverageOptions>();
  const step = await withContext(options, (context) => {
    const rows = coverageOf(context.store).filter(matchesCoverage({ search: options.search }));
    return dismissCrumb(
      context,
      rows.flatMap(({ id, crumb }) => (crumb?.url === url ? id : [])),
      url,
    );
  });
  if (options.json) return printJson(step);
  say(inert(step.what));
}

export async function note(subject: string, text: string | undefined, command: Command): Promise<void> {
  const options = command.optsWithGlobals<GlobalOptions>();
  const kept = await withContext(options, (context) => {
    if (text !== undefined) setNote(context, subject, text);
    return noteOn(context, subject);
  });
  if (options.json) return printJson({ note: kept });
  if (kept) return print(kept.split('\n').map(inert));
  say('It has no note.');
}
