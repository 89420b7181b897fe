import { setMaxListeners } from 'node:events';
import type { RecheckTally } from '../../shared/model/recheck.ts';
import { type Rechecked, recheck } from '../sources/drift.ts';
import { chooseSources } from '../sources/pin.ts';
import { Breadth } from './breadth.ts';
import type { JobContext } from './context.ts';
import { HostPool } from './host-pool.ts';
import { termsFor } from './terms.ts';

export type RecheckStatus = Exclude<keyof RecheckTally, 'total'>;

type OnLook = (look: Rechecked, status: RecheckStatus, tally: RecheckTally) => void | Promise<void>;

function statusOf({ found, outcome, doubt }: Rechecked): RecheckStatus {
  if (found.length) return 'drifted';
  if (outcome === 'unreachable') return 'unreachable';
  return doubt ? 'inconclusive' : 'agrees';
}

/** Rechecks the named Sources, or all, side by side. */
export async function recheckSources(
  context: JobContext,
  ids: string[] | undefined,
  onLook: OnLook,
): Promise<RecheckTally> {
  const { store, signal } = context;
  const sources = chooseSources(store, ids);
  const tally = { total: sources.length, agrees: 0, drifted: 0, unreachable: 0, inconclusive: 0 };
  const pool = new HostPool(new Breadth('probe', () => context));
  setMaxListeners(0, signal);
  await Promise.all(
    sources.map((source) =>
      pool.run(source.site, async (onSeed) => {
        if (signal.aborted) return;
        const look = await recheck(store, source, { ...termsFor(context, source, 'probe'), onSeed });
        if (signal.aborted) return;
        const status = statusOf(look);
        tally[status]++;
        await onLook(look, status, tally);
      }),
    ),
  );
  return tally;
}
