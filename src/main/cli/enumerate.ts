import type { Command } from 'commander';
import { describeCount, formatDuration, formatNumber, inert, plural } from '../../shared/format.ts';
import type { Address } from '../../shared/report.ts';
import { fullRun, targetOf } from '../sources/full-run.ts';
import { lookOptions, type NetworkOptions, withStore } from './options.ts';
import { EXIT, interrupted, say, write } from './terminal.ts';

const PROGRESS_EVERY_MS = 200;
const CLEAR_LINE = '\r\x1b[K';

/** A count that updates in place, when the addresses themselves go elsewhere. */
function progressLine() {
  const shown = process.stderr.isTTY && !process.stdout.isTTY;
  const progress = { count: 0, end: () => {} };
  if (!shown) return progress;
  const draw = () => process.stderr.write(`${CLEAR_LINE}${formatNumber(progress.count)} so far (Ctrl-C stops)`);
  const timer = setInterval(draw, PROGRESS_EVERY_MS);
  progress.end = () => {
    clearInterval(timer);
    process.stderr.write(CLEAR_LINE);
  };
  return progress;
}

export async function enumerate(typed: string, command: Command): Promise<void> {
  const options = command.optsWithGlobals<NetworkOptions>();
  const line = options.json ? (address: Address) => inert(JSON.stringify(address)) : ({ url }: Address) => url;
  const progress = progressLine();
  const run = await withStore(options, (store) =>
    fullRun(store, targetOf(store, typed), {
      ...lookOptions(options, interrupted()),
      onAddresses(addresses) {
        progress.count += addresses.length;
        return write(`${addresses.map(line).join('\n')}\n`);
      },
    }),
  ).finally(progress.end);

  for (const { message, serious } of run.warnings) say(`${serious ? 'WARNING' : 'warning'}: ${inert(message)}`);
  if (run.state === 'failed') {
    process.exitCode = EXIT.failure;
    return say(`Run ${run.id} failed, and has no count. ${inert(run.reason)}`);
  }
  const spent = `${plural(run.usage.requests, 'request')}, ${formatDuration(run.usage.ms)}`;
  say(`Run ${run.id}: ${describeCount(run, run.addressesAre)} by ${run.strategy} (${spent}).`);
  if (!run.truncated) return;
  process.exitCode = EXIT.incomplete;
  const raise = run.stoppedBy?.startsWith('max-') ? ` Raise --${run.stoppedBy} to go further.` : '';
  say(`It is truncated. ${inert(run.stoppedBecause ?? '')}${raise}`);
}
