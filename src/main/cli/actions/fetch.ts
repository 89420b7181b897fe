import { join } from 'node:path';
import type { Command } from 'commander';
import { type FetchProgress, type FetchSummary, isShortfall } from '../../../shared/model/kept-files.ts';
import { formatNumber, inert } from '../../../shared/wording/format.ts';
import { describeFetch, describeFetchProgress, groupSkipped } from '../../../shared/wording/kept-files.ts';
import { type FetchOptions, fetchFiles } from '../../jobs/fetch-files.ts';
import { chooseSources } from '../../sources/pin.ts';
import { holdHeap } from '../heap.ts';
import { grantByFlags, type NetworkOptions, withContext } from '../options.ts';
import { queryFrom, type RecordOptions } from '../record-options.ts';
import { EXIT, print, printJson, say, showProgress } from '../terminal.ts';

const PROGRESS_EVERY_MS = 200;
const SKIPPED_SHOWN = 20;

type Options = NetworkOptions & RecordOptions & Pick<FetchOptions, 'recheck' | 'maxFileBytes'>;

function sayEnding(summary: FetchSummary): void {
  const { skipped, warnings, paused } = summary;
  for (const { label, files } of groupSkipped(skipped)) {
    say(`${label} (${formatNumber(files.length)}):`);
    for (const { url, message } of files.slice(0, SKIPPED_SHOWN)) say(`  ${url}  ${inert(message)}`);
    if (files.length > SKIPPED_SHOWN)
      say(`  and ${formatNumber(files.length - SKIPPED_SHOWN)} more; --json lists all.`);
  }
  for (const { message } of warnings) say(`WARNING: ${message}`);
  say(describeFetch(summary));
  if (skipped.some(({ reason }) => reason === 'too-large')) say('--max-file-bytes raises the size limit.');
  if (paused) say('It is paused. The same command goes on from here.');
  if (paused || skipped.some(isShortfall)) process.exitCode = EXIT.incomplete;
}

export async function fetchInto(folder: string, ids: string[], command: Command): Promise<void> {
  holdHeap();
  const options = command.optsWithGlobals<Options>();
  const { json, recheck, maxFileBytes } = options;
  if (!folder) command.error('error: name the folder to keep the files in');
  if (ids.length !== 1 && (options.ignoreRobots || options.allowPrivate)) {
    command.error('error: --ignore-robots and --allow-private take one Source at a time');
  }
  await withContext(options, async (context) => {
    const [first] = ids.length ? chooseSources(context.store, ids) : [];
    if (first) await grantByFlags(context, first.site, options);
    let latest: FetchProgress | undefined;
    const draw = () => latest && showProgress(`${describeFetchProgress(latest)} (Ctrl-C pauses)`);
    const timer = setInterval(draw, PROGRESS_EVERY_MS);
    const summary = await fetchFiles(context, folder, {
      query: queryFrom(options, { ids }),
      recheck,
      maxFileBytes,
      onProgress(progress) {
        if (progress.waiting && !latest) say(`${describeFetchProgress(progress)}.`);
        latest = progress;
      },
      onKept(file) {
        showProgress('');
        void (json ? printJson(file) : print([inert(join(folder, file.path))]));
      },
    }).finally(() => {
      clearInterval(timer);
      showProgress('');
    });
    if (json) for (const file of summary.skipped) await printJson(file);
    sayEnding(summary);
  });
}
