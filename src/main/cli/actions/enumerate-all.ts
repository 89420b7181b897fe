import { type BatchSummary, hasLasted, isNews, type RunOutcome } from '../../../shared/model/run-batch.ts';
import { formatNumber, listFirst, plural } from '../../../shared/wording/format.ts';
import {
  describeBatch,
  describeBatchProgress,
  detailOf,
  labelOf,
  noteworthy,
} from '../../../shared/wording/run-batch.ts';
import type { JobContext } from '../../jobs/context.ts';
import { runAll } from '../../jobs/runs/run-all.ts';
import { AddressPrinter } from '../output/address-lines.ts';
import { EXIT, say, showProgress, table } from '../terminal.ts';

function exitCodeOf({ total, outcomes, paused }: BatchSummary): number {
  if (paused || outcomes.some(isNews)) return EXIT.failure;
  if (outcomes.some(hasLasted)) return EXIT.stillFailing;
  return outcomes.filter(({ standing }) => standing === 'whole').length < total ? EXIT.incomplete : 0;
}

const USUAL_FLOORS_SHOWN = 5;

/** A line for each Source that needs a look. Many usual floors would bury those, so they share one. */
function outcomeLines(outcomes: RunOutcome[]): string[] {
  const lineOf = (each: RunOutcome): string[] => [labelOf(each), each.source, detailOf(each)];
  const { usual = [], others = [] } = Object.groupBy(noteworthy(outcomes), ({ standing, drift }) =>
    standing === 'floor' && !drift ? 'usual' : 'others',
  );
  if (usual.length <= USUAL_FLOORS_SHOWN) return table([...others, ...usual].map(lineOf));
  const ids = usual.map(({ source }) => source);
  return [...table(others.map(lineOf)), `Floors as usual: ${listFirst(ids, USUAL_FLOORS_SHOWN)}.`];
}

function closingLines({ total, outcomes, resumed, paused }: BatchSummary): string[] {
  const left = total - outcomes.length;
  return [
    ...(resumed ? [`${formatNumber(resumed)} had finished in an earlier attempt. --restart starts afresh.`] : []),
    ...(paused ? ['It is paused. The same command goes on from here.'] : []),
    ...(left && !paused ? [`${plural(left, 'Source')} left out: removed, or being run by another job.`] : []),
  ];
}

/** Runs the named Sources, or all. Addresses go to standard output, and one summary to standard error. */
export async function enumerateAll(
  context: JobContext,
  ids: string[],
  { json, ...options }: { json?: boolean; restart?: boolean; unread: AbortSignal },
): Promise<void> {
  const printer = new AddressPrinter(context.store, json);
  const summary = await runAll(context, ids, {
    ...options,
    // On a terminal the addresses are their own progress.
    onProgress: (progress) =>
      process.stdout.isTTY || showProgress(`${describeBatchProgress(progress)} (Ctrl-C pauses)`),
    onAddresses: (source, batch) => printer.print(batch, source),
  }).finally(() => showProgress(''));
  printer.sayLeftOut();

  if (!summary.total) return say('No Sources yet. Add one with `leadline source add ID --site URL`.');
  say([...outcomeLines(summary.outcomes), describeBatch(summary), ...closingLines(summary)].join('\n'));
  process.exitCode = exitCodeOf(summary);
}
