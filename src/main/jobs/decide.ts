import { MAX_NOTE_LENGTH } from '../../shared/model/fields.ts';
import { placesIn } from '../../shared/model/places.ts';
import { keyOf } from '../../shared/model/recognitions.ts';
import { Refusal } from '../../shared/model/refusal.ts';
import type { Recognition, Report } from '../../shared/model/report.ts';
import type { Decision, SeedRow } from '../../shared/model/triage.ts';
import type { UndoStep } from '../../shared/model/undo.ts';
import { chosenIn, isUnprobed, recognitionIn, recognitionInHand } from '../../shared/model/verdicts.ts';
import { warningsFor } from '../../shared/model/warnings.ts';
import { DECIDED } from '../../shared/wording/decisions.ts';
import { hostNameOf } from '../../shared/wording/format.ts';
import { sourceNamed, sourcePinning } from '../sources/pin.ts';
import { resultOf, seedNumbered } from '../sources/results.ts';
import type { Store } from '../store/store.ts';
import type { Reversal } from '../store/undo-steps.ts';
import type { JobContext } from './context.ts';
import { lookAgain } from './hosts.ts';

/** A verdict on one of a host's places says nothing of the Source of another. */
export function bearsOn(scope: string, report: Report | null, { strategy: key }: Pick<Decision, 'strategy'>): boolean {
  const decided = report?.recognitions.find((each) => keyOf(each) === key);
  if (!report || !decided) return !key.includes('@');
  return decided.scope === scope || !(decided.place || placesIn(report).includes(decided));
}

/** Adds to a seed's history, and to that of each of its Sources that it bears on. */
export function recordDecision(store: Store, seedId: number, decision: Omit<Decision, 'at'>): void {
  const made = { ...decision, note: decision.note || undefined, at: new Date().toISOString() };
  store.decisions.add(seedId, made);
  for (const id of store.sources.idsForSeed(seedId)) {
    const source = sourceNamed(store, id);
    if (bearsOn(source.scope, resultOf(store, seedNumbered(store, seedId)), made))
      store.sources.update({ ...source, decisions: [...source.decisions, made] });
  }
}

/** A rejection keeps what was wrong, since the probe of the runner-up takes this one's place. */
function reasonAgainst(report: Report | null, recognition: Recognition): string {
  const warnings = report && !isUnprobed(report, recognition) ? warningsFor(report, recognition) : [];
  return warnings
    .flatMap(({ serious, message }) => (serious ? message : []))
    .join(' ')
    .slice(0, MAX_NOTE_LENGTH);
}

/** Records a verdict, and gives the way back. */
export function setVerdict(store: Store, { id, investigationId }: SeedRow, decision: Omit<Decision, 'at'>): Reversal {
  const { strategy } = decision;
  const verdict = store.decisions.verdicts(id)[strategy] ?? 'undone';
  recordDecision(store, id, decision);
  return { of: 'verdict', seedId: id, investigationId, strategy, verdict };
}

/** Whether the recognition in hand has yet to be probed. */
export function awaitsProbe(store: Store, row: SeedRow): boolean {
  const report = resultOf(store, row);
  return !!report && isUnprobed(report, chosenIn(report, store.decisions.verdicts(row.id)));
}

/** The recognition that is meant when none is named: the one in hand, or for reopening the one last decided. */
function meantBy(store: Store, row: SeedRow, verdict: Decision['verdict']): string {
  const verdicts = store.decisions.verdicts(row.id);
  if (verdict !== 'undone') return keyOf(recognitionInHand(resultOf(store, row), verdicts));
  const latest = Object.keys(verdicts).at(-1);
  if (!latest) throw new Refusal('There is no decision to undo there.');
  return latest;
}

export interface Verdict extends Pick<Decision, 'verdict' | 'note'> {
  strategy?: string;
}

/**
 * Records the operator's word on a recognition. If that puts an unprobed one in hand, its probe is queued.
 * It gives no step when the verdict stood already.
 */
export function decide(context: JobContext, seedId: number, { verdict, note, ...named }: Verdict): UndoStep | null {
  const { store } = context;
  return store.write(() => {
    const row = seedNumbered(store, seedId);
    const report = resultOf(store, row);
    const recognition = recognitionIn(report, named.strategy ?? meantBy(store, row, verdict));
    const strategy = keyOf(recognition);
    const source = sourcePinning(store, recognition);
    if (source && verdict !== 'accepted') throw new Refusal(`The Source "${source.id}" pins it. Remove that first.`);
    const stood = (store.decisions.verdicts(seedId)[strategy] ?? 'undone') === verdict;
    const isIdle = stood && !note && (verdict !== 'accepted' || meantBy(store, row, verdict) === strategy);
    const reason = note || (verdict === 'rejected' ? reasonAgainst(report, recognition) : undefined);
    const reversal = isIdle ? undefined : setVerdict(store, row, { strategy, verdict, note: reason });
    if (awaitsProbe(store, row) || (reversal && row.queued)) lookAgain(context, [seedId]);
    const what = `${DECIDED[verdict]} ${strategy} for ${hostNameOf(row.address)}.`;
    return reversal ? store.undoSteps.add(what, [reversal]) : null;
  });
}
