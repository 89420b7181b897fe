import type { Command } from 'commander';
import { isResumable } from '../../../shared/model/extent.ts';
import type { EndedRun, RunProgress } from '../../../shared/model/runs.ts';
import { formatDuration, inert, plural } from '../../../shared/wording/format.ts';
import { OFFSITE_MEANING } from '../../../shared/wording/records.ts';
import { describeRunProgress } from '../../../shared/wording/run-batch.ts';
import { describeReach, describeRunBriefly } from '../../../shared/wording/runs.ts';
import type { JobContext } from '../../jobs/context.ts';
import { fullRun, type RunOptions, targetOf } from '../../jobs/runs/run.ts';
import { termsFor } from '../../jobs/terms.ts';
import { holdHeap } from '../heap.ts';
import { grantByFlags, type NetworkOptions, withContext } from '../options.ts';
import { AddressPrinter } from '../output/address-lines.ts';
import { EXIT, say, showProgress } from '../terminal.ts';

const PROGRESS_EVERY_MS = 200;

type EnumerateOptions = NetworkOptions & Pick<RunOptions, 'restart' | 'documents'> & { all?: boolean };

function sayEnding(run: EndedRun): void {
  for (const { message, serious } of run.warnings) say(`${serious ? 'WARNING' : 'warning'}: ${inert(message)}`);
  if (run.state === 'failed') {
    process.exitCode = EXIT.failure;
    return say(`Run ${run.id} failed, and has no count. ${inert(run.reason)}`);
  }
  const spent = `${plural(run.usage.requests, 'request')}, ${formatDuration(run.usage.ms)}`;
  say(`Run ${run.id}: ${describeRunBriefly(run)} by ${run.strategy} (${spent}).`);
  if (run.resumed) say('It went on from a run that was stopped. --restart starts afresh.');
  if (run.offsiteCount) say(`${OFFSITE_MEANING} --json and "runs export" show them.`);
  const reach = describeReach(run);
  if (reach) say(`${reach} --documents lists those too.`);
  if (!run.truncated) return;
  process.exitCode = EXIT.incomplete;
  const raise = run.stoppedBy?.startsWith('max-') ? ` Raise --${run.stoppedBy} to go further.` : '';
  const resume = isResumable(run) ? ' The next run goes on from here.' : '';
  say(`It is truncated. ${inert(run.stoppedBecause ?? '')}${raise}${resume}`);
}

async function enumerateOne(context: JobContext, typed: string, options: EnumerateOptions, unread: AbortSignal) {
  const { restart, documents, json } = options;
  let progress: RunProgress | undefined;
  // On a terminal the addresses are their own progress.
  const draw = () => process.stdout.isTTY || showProgress(`${describeRunProgress(progress ?? {})} (Ctrl-C pauses)`);
  const target = targetOf(context.store, typed);
  await grantByFlags(context, typeof target === 'string' ? target : target.site, options);
  const printer = new AddressPrinter(context.store, json);
  const timer = setInterval(draw, PROGRESS_EVERY_MS);
  const run = await fullRun(context.store, target, {
    ...termsFor(context, target, 'run'),
    restart,
    documents,
    unread,
    onProgress: (latest) => (progress = latest),
    onAddresses: (batch) => printer.print(batch),
  }).finally(() => {
    clearInterval(timer);
    showProgress('');
  });
  printer.sayLeftOut();
  if (run.state !== 'failed' || !unread.aborted) return sayEnding(run);
  process.exitCode = EXIT.incomplete;
  say(`The run was stopped, and is not kept. ${inert(run.reason)}`);
}

export async function enumerate(targets: string[], command: Command): Promise<void> {
  holdHeap();
  const options = command.optsWithGlobals<EnumerateOptions>();
  const { all, json, restart } = options;
  if (!targets.length === !all) command.error('error: name Sources or one address, or else give --all');
  const only = targets.length === 1 ? targets[0] : undefined;
  if (!only && (options.ignoreRobots || options.allowPrivate || options.documents)) {
    command.error('error: --ignore-robots, --allow-private and --documents take one Source at a time');
  }
  const unread = new AbortController();
  process.stdout.once('error', () => unread.abort());
  await withContext(options, async (context) => {
    if (only) return enumerateOne(context, only, options, unread.signal);
    const { enumerateAll } = await import('./enumerate-all.ts');
    return enumerateAll(context, targets, { json, restart, unread: unread.signal });
  });
}
