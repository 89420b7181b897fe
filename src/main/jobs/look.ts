import { keyOf } from '../../shared/model/recognitions.ts';
import type { Recognition, Report } from '../../shared/model/report.ts';
import type { SeedRow } from '../../shared/model/triage.ts';
import { chosenIn } from '../../shared/model/verdicts.ts';
import { wentUnanswered } from '../authority/statuses.ts';
import { investigateOnAnyThread } from '../investigation/any-thread.ts';
import type { InvestigateOptions, Investigation } from '../investigation/investigate.ts';
import { resultOf, seedNumbered } from '../sources/results.ts';
import type { Store } from '../store/store.ts';
import type { JobContext } from './context.ts';
import { termsFor } from './terms.ts';

/** The recognitions that a seed's next probe skips: those that were rejected, and those that outrank the one in hand. */
function passedOver(store: Store, seedId: number): string[] {
  const verdicts = store.decisions.verdicts(seedId);
  const decided = Object.keys(verdicts);
  const report = decided.length ? resultOf(store, seedNumbered(store, seedId)) : null;
  const chosen = report && chosenIn(report, verdicts);
  const above = chosen ? report.recognitions.slice(0, report.recognitions.indexOf(chosen)) : [];
  return [...decided.filter((key) => verdicts[key] === 'rejected'), ...above.map(keyOf)];
}

/** Investigates a seed on its own terms, and probes the recognition that its decisions put in hand. */
export const lookAt = (
  context: JobContext,
  { id, typed }: Pick<SeedRow, 'id' | 'typed'>,
  options: Pick<InvestigateOptions, 'probe' | 'strategy' | 'onUpdate' | 'onSeed'> = {},
): Promise<Investigation> =>
  investigateOnAnyThread(typed, {
    ...termsFor(context, typed, 'probe'),
    rejected: passedOver(context.store, id),
    ...options,
  });

export type Place = Pick<Recognition, 'strategy' | 'place'>;

/** Probes one of a seed's places, and stores nothing. A product is probed from its own page, as its runs will be. */
export async function probePlace(
  context: JobContext,
  row: SeedRow,
  wanted: Place,
  onSeed?: InvestigateOptions['onSeed'],
) {
  const { strategy, place } = wanted;
  const terms = termsFor(context, row.typed, 'probe');
  const { report } = await investigateOnAnyThread(place ?? row.typed, { ...terms, strategy, onSeed });
  if (!place) return report;
  const recognitions = report.recognitions.filter((each) => !each.place).map((each) => ({ ...each, place }));
  return { ...report, recognitions, probe: report.probe && { ...report.probe, place } };
}

function foundLess({ recognitions, probe }: Report, before: Report): boolean {
  const keys = recognitions.map(keyOf);
  if (before.recognitions.some((each) => !keys.includes(keyOf(each)))) return true;
  return (
    !!probe?.truncated && !!before.probe && keyOf(probe) === keyOf(before.probe) && probe.count < before.probe.count
  );
}

/** Only samples that answered can clear a suspicion. */
const leftSuspicion = ({ probe }: Report, { probe: before }: Report): boolean =>
  before?.check.state === 'suspect' && !!probe && keyOf(probe) === keyOf(before) && probe.check.state === 'not-checked';

/** What failed is unknown, and never proof that what we saw before has gone. */
export function isSetback(store: Store, seedId: number, report: Report): boolean {
  const unreachable = report.outcome === 'unreachable';
  if (!unreachable && !report.ledger.some(wentUnanswered)) return false;
  const before = resultOf(store, seedNumbered(store, seedId));
  if (!before || before.outcome === 'unreachable') return false;
  return unreachable || foundLess(report, before) || leftSuspicion(report, before);
}

/** Stores a look, and gives its id. One that the host's failures spoiled stands beside the last good result. */
export const keepLook = (store: Store, seedId: number, { report, responses }: Investigation): number =>
  store.investigations.add(seedId, report, responses, isSetback(store, seedId, report) ? 'setback' : 'result');
