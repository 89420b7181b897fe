import type { BatchProgress, BatchSummary, RunOutcome, RunStanding } from '../model/run-batch.ts';
import type { RunProgress } from '../model/runs.ts';
import { describeShare, formatCount, formatNumber, plural } from './format.ts';
import { describeWait } from './runs.ts';

/** Worst first. */
const STANDING_WORDS: Record<RunStanding, string> = {
  failed: 'newly failed',
  short: 'newly cut short',
  failing: 'still failing',
  'still short': 'still cut short',
  floor: 'a floor as usual',
  whole: 'whole',
};
const STANDINGS = Object.keys(STANDING_WORDS) as RunStanding[];

const timeLeft = (seconds: number | undefined): string =>
  seconds === undefined ? '' : `, ${describeWait(seconds)} left`;

export function describeRunProgress({ count = 0, pages, secondsLeft }: Partial<RunProgress>): string {
  const read = pages ? `, ${formatNumber(pages.read)} of ${plural(pages.of, 'page')} read` : '';
  return `${formatNumber(count)} so far${read}${timeLeft(secondsLeft)}`;
}

export const describeBatchProgress = ({ total, running, waiting, secondsLeft }: BatchProgress): string =>
  `${formatNumber(total - running.length - waiting.length)} of ${plural(total, 'Source')} run${timeLeft(secondsLeft)}`;

export function describeBatch({ total, outcomes }: BatchSummary): string {
  const counted = (words: string, { length }: RunOutcome[] = []) => (length ? `${formatNumber(length)} ${words}` : []);
  const byStanding = Object.groupBy(outcomes, ({ standing }) => standing);
  const parts = [
    ...STANDINGS.toReversed().flatMap((standing) => counted(STANDING_WORDS[standing], byStanding[standing])),
    counted(
      'newly drifted',
      outcomes.filter(({ drift }) => drift),
    ),
  ].flat();
  const share = describeShare(outcomes.length, total, 'Source');
  if (!parts.length) return `Ran ${share}.`;
  const count = outcomes.reduce((sum, outcome) => sum + outcome.count, 0);
  const found = formatCount(count, { truncated: (byStanding.whole?.length ?? 0) < total });
  return `Ran ${share}: ${parts.join(', ')}. Addresses: ${found}.`;
}

/** The outcomes that are worth a line, worst first. */
export const noteworthy = (outcomes: RunOutcome[]): RunOutcome[] =>
  outcomes
    .filter(({ standing, drift }) => standing !== 'whole' || drift)
    .sort((a, b) => STANDINGS.indexOf(a.standing) - STANDINGS.indexOf(b.standing));

export const labelOf = ({ standing, drift }: RunOutcome): string =>
  drift && (standing === 'whole' || standing === 'floor') ? 'newly drifted' : STANDING_WORDS[standing];

export const detailOf = ({ result, drift }: RunOutcome): string =>
  drift && !result.includes(drift) ? `${drift} This run: ${result}` : result;
