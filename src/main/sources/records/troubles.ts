import type { Trouble } from '../../../shared/model/changes.ts';
import type { StopReason } from '../../../shared/model/extent.ts';
import { type EndedRun, isFinished, ranItsCourse } from '../../../shared/model/runs.ts';
import { isDrift } from '../../../shared/model/warnings.ts';
import type { Store } from '../../store/store.ts';

const SITE_FAULTS: (StopReason | undefined)[] = ['blocked', 'rate-limited', 'failed-branch', 'outage'];

/** A floor because something went wrong, and not by its product's nature or the operator's own limit. */
export const wasCutShort = (run: EndedRun): boolean =>
  isFinished(run) && run.truncated && (SITE_FAULTS.includes(run.stoppedBy) || !(run.count || run.offsiteCount));

type Finding = Pick<Trouble, 'state' | 'since' | 'reason'>;

function findingOf(run: EndedRun): Finding | undefined {
  const since = run.startedAt;
  if (run.state === 'failed') return { state: 'failing', since, reason: run.reason };
  return wasCutShort(run) ? { state: 'cut short', since, reason: run.stoppedBecause ?? '' } : undefined;
}

/** What went wrong in the latest run, dated by the first of the runs in a row that went the same way. */
function troubleInRuns(store: Store, source: string): Finding | undefined {
  let latest: Finding | undefined;
  for (const run of store.runs.newestFirst(source).filter(ranItsCourse)) {
    const finding = findingOf(run);
    if (!finding || (latest && finding.state !== latest.state)) break;
    latest = { ...(latest ?? finding), since: finding.since };
  }
  return latest;
}

function driftOf(store: Store, id: string): Finding | undefined {
  const { drift, warnings = [] } = store.sources.get(id) ?? {};
  return drift && { state: 'drifted', since: drift.since, reason: warnings.find(isDrift)?.message ?? '' };
}

const WORST_FIRST: Trouble['state'][] = ['failing', 'cut short', 'drifted'];

/** The Sources whose news may be missing, for as long as that lasts. */
export function findTroubles(store: Store): Omit<Trouble, 'fields'>[] {
  return store.sources
    .rows()
    .flatMap(({ id, site, failed, truncated, drifted }) => {
      const finding = ((failed || truncated) && troubleInRuns(store, id)) || (drifted && driftOf(store, id));
      return finding ? { source: id, site, ...finding } : [];
    })
    .sort((a, b) => WORST_FIRST.indexOf(a.state) - WORST_FIRST.indexOf(b.state));
}
