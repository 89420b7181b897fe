import type { Command } from 'commander';
import type { RecordRow } from '../../../shared/model/changes.ts';
import { isFinished, type RunFormat } from '../../../shared/model/runs.ts';
import { formatUtc, inert, plural } from '../../../shared/wording/format.ts';
import { describeWas } from '../../../shared/wording/records.ts';
import { describeDiff, describeRun, describeRunBriefly } from '../../../shared/wording/runs.ts';
import { runBefore, runNamed, runsOf } from '../../jobs/runs/stored-runs.ts';
import { provedChanges } from '../../sources/records/diff.ts';
import { exportRecords } from '../../sources/records/export-records.ts';
import { pruneRuns } from '../../sources/records/history.ts';
import { filterListing, latestRuns, listRuns } from '../../sources/records/listing.ts';
import { rowsIn, type Selection, urlsIn } from '../../sources/records/selection.ts';
import { type ExportOptions, filterFrom } from '../filter-options.ts';
import { type GlobalOptions, withStore } from '../options.ts';
import { print, printJson, say, table } from '../terminal.ts';
import { deliver } from './changes.ts';

export async function list(target: string | undefined, command: Command): Promise<void> {
  const options = command.optsWithGlobals<GlobalOptions>();
  const runs = await withStore(options, (store) => runsOf(store, target));
  if (options.json) return printJson(runs);
  if (!runs.length) return say('No runs yet. Make one with `leadline enumerate`.');
  const rows = runs.map((run) => [
    String(run.id),
    run.source ?? run.site,
    formatUtc(run.startedAt),
    isFinished(run) ? `${run.strategy} ${run.strategyVersion}` : '',
    describeRun(run),
  ]);
  await print(table([['RUN', 'OF', 'STARTED', 'STRATEGY', 'RESULT'], ...rows]));
}

/** Without a name, the latest run of every Source. */
export async function exportRuns(name: string | undefined, command: Command): Promise<void> {
  const options = command.optsWithGlobals<ExportOptions<RunFormat>>();
  const { format = options.json ? 'jsonl' : 'urls', output } = options;
  await withStore(options, async (store) => {
    const runs = name === undefined ? latestRuns(store) : [runNamed(store, name)];
    const listing = filterListing(store, listRuns(store, runs), filterFrom(options));
    await deliver(store, await exportRecords(store, listing, format), output);
    for (const run of runs) {
      const whose = name === undefined ? `${run.source}: ` : '';
      for (const { message } of run.warnings) say(`${whose}warning: ${inert(message)}`);
      if (run.truncated) {
        say(`${whose}Run ${run.id} is truncated, so this may not be all. ${inert(run.stoppedBecause ?? '')}`);
      }
    }
    for (const { id, ranAt, failed } of name === undefined ? store.sources.rows() : []) {
      if (!ranAt) say(`${id}: It has no finished run, and is left out.`);
      else if (failed) say(`${id}: Its latest run failed, so these are the records of ${ranAt.slice(0, 10)}.`);
    }
  });
}

const SIGNS = { added: '+', changed: '~', removed: '-' };

const diffLine = (row: RecordRow): string =>
  inert(
    [`${row.change && SIGNS[row.change]} ${row.url}`, row.offsite && '[offsite]', describeWas(row)]
      .filter(Boolean)
      .join('  '),
  );

export async function diff(first: string, second: string | undefined, command: Command): Promise<void> {
  const options = command.optsWithGlobals<GlobalOptions>();
  await withStore(options, async (store) => {
    const to = runNamed(store, second ?? first);
    const from = second ? runNamed(store, first) : runBefore(store, to);
    const { diff, added, changed, removed, changes } = provedChanges(store, from, to);
    if (options.json) {
      const urls = (selection: Selection): string[] => [...urlsIn(store, selection)].flat();
      const { missing: unseen, ...rest } = diff;
      return printJson({
        ...rest,
        added: urls(added),
        changed: urls(changed),
        removed: urls(removed),
        unseen: diff.provesRemoved ? 0 : unseen,
        changes: [...rowsIn(store, changes)].flat(),
      });
    }
    for (const rows of rowsIn(store, changes)) await print(rows.map(diffLine));
    const sides = [from, to].map((run) => `run ${run.id} (${describeRunBriefly(run)})`);
    say([`From ${sides.join(' to ')}: ${describeDiff(diff)}.`, ...diff.caveats].join('\n'));
  });
}

export async function prune(target: string | undefined, command: Command): Promise<void> {
  const options = command.optsWithGlobals<GlobalOptions & { keep: number }>();
  const pruned = await withStore(options, (store) => pruneRuns(store, runsOf(store, target), options.keep));
  await (options.json ? printJson({ pruned }) : print([`Pruned ${plural(pruned.length, 'run')}.`]));
}
