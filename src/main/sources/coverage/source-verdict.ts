import type { Verdict } from '../../../shared/model/coverage.ts';
import type { StopReason } from '../../../shared/model/extent.ts';
import { hostOf } from '../../../shared/model/host.ts';
import { ASK_KEEPER, ASKS } from '../../../shared/wording/coverage.ts';
import type { SourceState } from '../../store/source-states.ts';

/** The product shows no more than this to anyone, so such a floor is as whole as a run can be. */
const BY_NATURE: (StopReason | undefined)[] = ['server-cap', 'window', 'unverified'];

const ASK_AFTER: Partial<Record<StopReason, (host: string) => string>> = { robots: ASKS.closed, blocked: ASKS.blocked };

function stepAfter(reason: StopReason | undefined, id: string): string {
  if (reason === 'cancelled' || reason === 'max-time') return `Resume the run of ${id}.`;
  if (reason?.startsWith('max-')) return `Run ${id} again, with a higher --${reason}.`;
  if (reason && ASK_AFTER[reason]) return ASK_KEEPER;
  if (reason === 'rate-limited' || reason === 'crawl-delay') return `Run ${id} again later.`;
  return `Run ${id} again. If it stays short, look at that run in Sources.`;
}

/** Whether a Source has read all that it can. What it found there is judged apart. */
export function verdictOnSource({ id, site, drift, failure, run }: SourceState): Verdict {
  const verdict = (status: Verdict['status'], cause: string, next: string): Verdict => ({
    status,
    cause,
    next,
    source: id,
  });
  if (drift) return verdict('failing', drift, `Accept or dismiss the drift of ${id}, in Sources.`);
  if (failure)
    return verdict(
      'failing',
      `Its latest run failed. ${failure}`,
      `Run ${id} again, or correct the site in your list.`,
    );
  if (!run) return verdict('not-run', 'Its Source has not run yet.', `Run ${id}.`);
  const { truncated, stoppedBy, stoppedBecause = '', crawled, unread } = run;
  if (truncated && (crawled || !BY_NATURE.includes(stoppedBy))) {
    const cause =
      stoppedBy === 'cancelled' ? 'Its run is paused.' : `Its latest run was not whole. ${stoppedBecause}`.trim();
    return {
      ...verdict('partly', cause, stepAfter(stoppedBy, id)),
      ask: stoppedBy && ASK_AFTER[stoppedBy]?.(hostOf(site)),
    };
  }
  if (unread) return verdict('partly', `Its latest run left ${unread} unread.`, `Run ${id} again.`);
  return { status: 'covered' };
}
