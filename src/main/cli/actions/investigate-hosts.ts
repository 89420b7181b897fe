import type { Command } from 'commander';
import { once } from '../../../shared/model/once.ts';
import type { Report } from '../../../shared/model/report.ts';
import { seedKey } from '../../../shared/model/seed-address.ts';
import { formatDay, formatNumber, plural } from '../../../shared/wording/format.ts';
import { leadFrom } from '../../jobs/hosts.ts';
import { type TriageOrder, triage } from '../../jobs/triage.ts';
import { grantByFlags, grantsFrom, type NetworkOptions, withContext } from '../options.ts';
import type { ReportFiles } from '../output/report-files.ts';
import { EXIT, fault, print, say, showProgress } from '../terminal.ts';

export interface InvestigateFlags extends NetworkOptions, ReportFiles {
  probe: boolean;
  from?: string;
  crumbOf?: string;
  column?: string;
  encoding?: string;
  dryRun?: boolean;
  restart?: boolean;
  samples?: boolean;
  full?: boolean;
}

interface Extras {
  list?: TriageOrder['list'];
  /** In place of the operator's store. */
  storeFile?: string;
  onReport?: (report: Report) => void;
}

const A_FEW = 16;
const MOST_TRANSCRIPTS = 10;

/** The first spelling of each seed. */
export const withoutRepeats = (typed: string[]): string[] =>
  [...Map.groupBy(typed, seedKey).values()].map(([first = '']) => first);

/** Investigates `hosts` side by side, and stores and prints each as it finishes. */
export async function investigateHosts(
  hosts: string[],
  options: InvestigateFlags,
  command: Command,
  { list, storeFile, onReport }: Extras = {},
): Promise<void> {
  const [first] = hosts;
  if (first === undefined) command.error('error: name at least one host, or a list of them with --from');
  if (hosts.length > 1 && (options.ignoreRobots || options.fetchIntermediate)) {
    command.error(
      `error: ${options.ignoreRobots ? '--ignore-robots' : '--fetch-intermediate'} takes one host at a time`,
    );
  }
  if (hosts.length > A_FEW) (await import('../heap.ts')).holdHeap();
  const files = options.html || options.har ? await import('../output/report-files.ts') : undefined;
  await files?.checkReportFiles(hosts.length, options, command);

  const asTable = hosts.length > MOST_TRANSCRIPTS && !options.full && !options.json;

  await withContext({ ...options, store: storeFile ?? options.store }, async (context) => {
    const { store, signal } = context;
    // It loads once a host has answered, so that the first requests do not wait for it.
    const loadPrinter = once(
      async () => new (await import('../output/report-printer.ts')).ReportPrinter(context, options, asTable),
    );
    if (options.fetchIntermediate) await grantByFlags(context, first, options);
    const order: TriageOrder = {
      hosts,
      probe: options.probe,
      grants: grantsFrom(options),
      from: options.crumbOf === undefined ? undefined : leadFrom(store, options.crumbOf),
      list: list && { ...list, restart: options.restart },
    };
    await triage(context, order, {
      onResume(count, since) {
        const share = `${formatNumber(count)} of ${plural(hosts.length, 'host')}`;
        say(`Going on from ${formatDay(since)}: ${share} come from the store. --restart starts afresh.`);
      },
      async onLook(seedId, report) {
        onReport?.(report);
        const printer = await loadPrinter();
        await printer.print(seedId, report);
        if (asTable || (list && !process.stdout.isTTY))
          showProgress(`${formatNumber(printer.count)} of ${formatNumber(hosts.length)} hosts`);
      },
      onFault: fault,
    });
    if (list || asTable) showProgress('');
    const printer = await loadPrinter();
    if (printer.outcomes.has('unreachable') || signal.aborted) process.exitCode = EXIT.failure;
    if (asTable) await print(printer.tableOf(hosts));
    if (printer.count > 1 && !options.json) await print(['', printer.tally()]);
    if (asTable) say('`leadline report HOST` prints the whole transcript of a host, and --full that of each.');
    if (!signal.aborted) await files?.writeReportFiles(store, hosts, options);
    else if (list) say('Stopped. Run the same command again to go on from here.');
  });
}
