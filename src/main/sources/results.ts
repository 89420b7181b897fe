import type { Setback } from '../../shared/model/host-detail.ts';
import { keyOf } from '../../shared/model/recognitions.ts';
import { Refusal } from '../../shared/model/refusal.ts';
import type { Recognition, Report } from '../../shared/model/report.ts';
import type { SeedRow } from '../../shared/model/triage.ts';
import { chosenIn, type DecidedReport, type Verdicts } from '../../shared/model/verdicts.ts';
import { describeMeasure } from '../../shared/wording/runs.ts';
import { describeOpenPlaces } from '../../shared/wording/sources.ts';
import type { Store } from '../store/store.ts';
import { sourcePinning } from './pin.ts';

export function seedNumbered(store: Store, seedId: number): SeedRow {
  const row = store.seeds.get(seedId);
  if (!row) throw new Refusal('That seed is not in the store.');
  return row;
}

/** The seed of an address that was investigated. */
export function seedNamed(store: Store, typed: string): SeedRow {
  const row = store.seeds.get(store.seeds.idOf(typed) ?? 0);
  if (row?.outcome) return row;
  throw new Refusal(`The store holds no investigation of ${typed}. Run \`leadline investigate\` on it first.`);
}

const reportNumbered = (store: Store, id: number | null | undefined): Report | null =>
  (id && store.investigations.report(id)) || null;

/** A seed's last good look, as it was stored. */
export const resultOf = (store: Store, { investigationId }: SeedRow): Report | null =>
  reportNumbered(store, investigationId);

/** The later look that failed, if one did. */
export const setbackOf = (store: Store, { id }: SeedRow): Report | null =>
  reportNumbered(store, store.seeds.setbackOf(id));

export const describeSetback = ({ startedAt, failure, ledger }: Report): Setback => ({
  at: startedAt,
  why:
    (failure ?? ledger.findLast((entry) => entry.failure)?.failure)?.message ??
    'The host failed to answer some requests.',
});

function summaryOf(report: Report, chosen: Recognition | undefined): string {
  if (chosen === report.recognitions[0]) return report.summary;
  if (!chosen) return 'Every recognition here was rejected.';
  return `Recognised as ${chosen.keyed.name}${report.probe ? `: ${describeMeasure(report.probe, chosen.addressesAre)}` : ''}.`;
}

function nextFor(store: Store, report: Report, chosen: Recognition | undefined, verdicts: Verdicts): string {
  for (const { scope } of chosen ? [chosen] : report.recognitions) {
    const source = store.sources.idForScope(scope);
    if (!source) continue;
    const pinsIt = chosen && sourcePinning(store, chosen);
    return `The Source "${source}" covers it${pinsIt ? '' : `, by ${store.sources.get(source)?.strategy}`}.`;
  }
  if (!chosen) return 'Follow a crumb, paste an inner page, or reopen a decision.';
  if (chosen.verdict !== 'collectable') return report.next;
  if (!report.probe && Object.keys(verdicts).length) return `Probe ${chosen.strategy} before you promote it.`;
  return verdicts[keyOf(chosen)] === 'accepted' ? 'It is accepted. Promote it to a Source.' : report.next;
}

/** A report as the decisions on its seed leave it. Triage, the terminal and a saved report all show this. */
export function asDecided(store: Store, seedId: number, stored: Report): DecidedReport {
  if (!stored.recognitions.length) return stored;
  const verdicts = store.decisions.verdicts(seedId);
  const chosen = chosenIn(stored, verdicts);
  // The probe of another recognition, and the warnings that it raised, say nothing of this one.
  const ofAnother = stored.probe && chosen && keyOf(stored.probe) !== keyOf(chosen);
  const report = ofAnother ? { ...stored, probe: null, warnings: [] } : stored;
  const { standing, openPlaces } = seedNumbered(store, seedId);
  const open = standing === 'promoted' ? openPlaces.filter((key) => key !== (chosen && keyOf(chosen))) : [];
  const next = `${nextFor(store, report, chosen, verdicts)}${open.length ? ` ${describeOpenPlaces(open)}` : ''}`;
  return { ...report, verdicts, summary: summaryOf(report, chosen), next };
}
