import type { StopReason } from '../../../shared/model/extent.ts';
import type { RunOutcome, RunStanding } from '../../../shared/model/run-batch.ts';
import { type EndedRun, isFinished } from '../../../shared/model/runs.ts';
import type { Source } from '../../../shared/model/source.ts';
import { isDrift } from '../../../shared/model/warnings.ts';
import { describeRun } from '../../../shared/wording/runs.ts';
import { wasCutShort } from '../../sources/records/troubles.ts';

/** The product or the operator's own limit makes it a floor, and nothing went wrong. */
const isInherent = (reason: StopReason | undefined): boolean =>
  /^(?:max-|server-cap|window|unverified)/.test(reason ?? '');

function standingOf(source: Source, run: EndedRun, earlier: EndedRun[]): RunStanding {
  if (run.state === 'failed') return earlier.at(-1)?.state === 'failed' ? 'failing' : 'failed';
  if (!run.truncated) return 'whole';
  const before = earlier.findLast(isFinished);
  const isUsual = before
    ? before.stoppedBy === run.stoppedBy
    : isInherent(run.stoppedBy) || source.measure?.stoppedBy === run.stoppedBy;
  if (!wasCutShort(run)) return isUsual ? 'floor' : 'short';
  return before && wasCutShort(before) ? 'still short' : 'short';
}

/** `earlier` holds the Source's runs from before the batch, oldest first. */
export function outcomeOf(source: Source, run: EndedRun, earlier: EndedRun[]): RunOutcome {
  const known = earlier.at(-1)?.warnings.map(({ code }) => code);
  return {
    source: source.id,
    standing: standingOf(source, run, earlier),
    count: isFinished(run) ? run.count : 0,
    result: describeRun(run).replace(/^failed\. /, ''),
    drift: run.warnings.find((warning) => isDrift(warning) && !known?.includes(warning.code))?.message,
  };
}
