import { Refusal } from '../../shared/model/refusal.ts';
import type { Drift, Source } from '../../shared/model/source.ts';
import type { UndoStep } from '../../shared/model/undo.ts';
import { isDrift } from '../../shared/model/warnings.ts';
import { investigate } from '../investigation/investigate.ts';
import { advance, baselineOf, measurementOf } from '../sources/baseline.ts';
import { decisionsWith, lookOf, wasCancelled } from '../sources/drift.ts';
import { asPinned, pinOf, sourceNamed } from '../sources/pin.ts';
import type { Store } from '../store/store.ts';
import type { JobContext } from './context.ts';
import { termsFor } from './terms.ts';

function drifted(store: Store, id: string): Source & { drift: Drift } {
  const { drift, ...source } = sourceNamed(store, id);
  if (!drift) throw new Refusal(`The Source "${id}" has no drift.`);
  return { ...source, drift };
}

/** Keeps the pin, and takes its drift warnings off. A collapsed count is the new normal, so a later collapse warns. */
export function dismissDrift({ store }: JobContext, id: string, note?: string): UndoStep {
  return store.write(() => {
    const { drift, ...source } = drifted(store, id);
    const messages = source.warnings.filter(isDrift).map(({ message }) => message);
    const kept: Source = {
      ...source,
      warnings: source.warnings.filter((warning) => !isDrift(warning)),
      baseline: drift.measure ?? source.baseline,
      dismissed: [...new Set([...source.dismissed, ...drift.lasting])],
      decisions: decisionsWith(source, source.strategy, 'dismissed', note || messages.join(' ')),
    };
    const before = store.sources.snapshot(id);
    store.sources.update(kept);
    return store.undoSteps.add(`Dismissed the drift of ${id}.`, [{ of: 'source', kept: before }]);
  });
}

interface Acceptance {
  note?: string;
  despiteWarnings?: boolean;
  /** The strategy that the operator was shown. */
  offer?: string;
}

/** Pins the recognition that the drift offers. It is probed first, so that its pin carries its own warnings and count. */
export async function acceptDrift(
  context: JobContext,
  id: string,
  { note, despiteWarnings, offer }: Acceptance = {},
): Promise<UndoStep> {
  const { store } = context;
  if (offer && offer !== sourceNamed(store, id).drift?.offer)
    throw new Refusal(`A later look at "${id}" no longer offers ${offer}.`);
  const before = drifted(store, id);
  const { offer: strategy, target } = before.drift;
  if (!strategy) {
    const instead = target
      ? `A Source never spans hosts: investigate ${target}`
      : 'Recheck it, dismiss the warning, or remove it.';
    throw new Refusal(`"${id}" has no new recognition to accept. ${instead}`);
  }
  const { report } = await investigate(before.site, {
    ...asPinned(before, termsFor(context, before, 'probe')),
    strategy,
  });
  if (wasCancelled(report) || !report.probe) {
    throw new Refusal(`${strategy} could not be probed now, so the pin is unchanged. ${report.summary}`);
  }
  return store.write(() => {
    const { drift, ...source } = drifted(store, id);
    const pin = pinOf(store, id, report, strategy, despiteWarnings);
    // The probe may have stopped far short of what a run counted.
    const known = strategy === source.strategy && pin.scope === source.scope;
    const reading = measurementOf(report, strategy);
    const baseline = known && reading ? advance(drift.measure ?? baselineOf(source), reading) : undefined;
    const accepted = { ...source, ...pin, baseline, decisions: decisionsWith(source, strategy, 'accepted', note) };
    const kept = store.sources.snapshot(id);
    store.sources.update(accepted);
    store.sources.setLook(id, lookOf(report));
    return store.undoSteps.add(`Accepted ${strategy} for ${id}.`, [{ of: 'source', kept }]);
  });
}
