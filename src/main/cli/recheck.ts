import { setMaxListeners } from 'node:events';
import type { Command } from 'commander';
import { inert, plural } from '../../shared/format.ts';
import { type Rechecked, recheck } from '../sources/drift.ts';
import { chooseSources } from '../sources/pin.ts';
import { HostPool } from '../workbench/host-pool.ts';
import { lookOptions, type NetworkOptions, withStore } from './options.ts';
import { driftLines } from './source-transcript.ts';
import { EXIT, interrupted, paint, print, printJson, say } from './terminal.ts';

const TONE = { agrees: 'green', drifted: 'yellow', unreachable: 'red' } as const;

const statusOf = ({ found, outcome }: Rechecked): keyof typeof TONE =>
  found.length ? 'drifted' : outcome === 'unreachable' ? 'unreachable' : 'agrees';

function show(look: Rechecked, json?: boolean): Promise<void> {
  const { source, outcome, summary } = look;
  const { id, site, strategy, evidence, warnings, drift } = source;
  const status = statusOf(look);
  if (json) return printJson({ id, site, strategy, status, outcome, summary, evidence, warnings, drift });
  const heading = `${paint(TONE[status], status.padEnd(12))} ${id}  ${inert(summary)}`;
  return print([heading, ...driftLines(source), ...(drift ? [''] : [])]);
}

export async function recheckAll(ids: string[], command: Command): Promise<void> {
  const options = command.optsWithGlobals<NetworkOptions>();
  if (options.ignoreRobots && ids.length !== 1) command.error('error: --ignore-robots takes one Source at a time');
  const signal = interrupted();
  setMaxListeners(0, signal);
  const pool = new HostPool();
  const tally = { agrees: 0, drifted: 0, unreachable: 0 };
  await withStore(options, (store) =>
    Promise.all(
      chooseSources(store, ids).map((source) =>
        pool.run(source.site, async () => {
          const look = signal.aborted ? undefined : await recheck(store, source, lookOptions(options, signal));
          if (!look || signal.aborted) return;
          tally[statusOf(look)]++;
          await show(look, options.json);
        }),
      ),
    ),
  );
  const { agrees, drifted, unreachable } = tally;
  const all = plural(agrees + drifted + unreachable, 'Source');
  if (!options.json) say(`Rechecked ${all}: ${drifted} drifted, ${unreachable} unreachable.`);
  if (drifted) process.exitCode = EXIT.incomplete;
  else if (unreachable || signal.aborted) process.exitCode = EXIT.failure;
}
