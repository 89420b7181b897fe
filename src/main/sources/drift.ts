import { isClosed, recordsIn } from '../../shared/model/recognitions.ts';
import type { Report, Warning } from '../../shared/model/report.ts';
import type { Drift, Look, Source } from '../../shared/model/source.ts';
import { isDrift } from '../../shared/model/warnings.ts';
import { investigate } from '../investigation/investigate.ts';
import type { Store } from '../store/store.ts';
import { advance, baselineOf, measurementOf } from './baseline.ts';
import { findDrift, type Judgement } from './findings.ts';
import { asPinned, type LookOptions } from './pin.ts';

export interface Rechecked extends Look {
  source: Source;
  /** What this look found. The Source may carry older drift besides. */
  found: Warning[];
}

export const lookOf = ({ startedAt, outcome, summary }: Report): Look => ({ at: startedAt, outcome, summary });

export const wasCancelled = ({ failure, probe }: Report): boolean =>
  failure?.cause === 'cancelled' || probe?.stoppedBy === 'cancelled';

const hasCollapsed = ({ warnings }: Source): boolean => warnings.some(({ code }) => code === 'drift-collapsed');

export const decisionsWith = (source: Source, strategy: string, verdict: 'accepted' | 'dismissed', note?: string) => [
  ...source.decisions,
  { strategy, verdict, note: note || undefined, at: new Date().toISOString() },
];

function upgraded(source: Source, version: number): Source {
  const note = `Version ${version} finds the site that version ${source.strategyVersion} did, so the pin follows it.`;
  return { ...source, strategyVersion: version, decisions: decisionsWith(source, source.strategy, 'accepted', note) };
}

/** A collapsed count waits in the drift, and becomes the baseline only when the operator settles it. */
function measured(source: Source, report: Report): Source {
  const reading = measurementOf(report, source.strategy);
  if (!reading) return source;
  const { drift } = source;
  if (!drift || !hasCollapsed(source)) return { ...source, baseline: advance(baselineOf(source), reading) };
  return { ...source, drift: { ...drift, measure: advance(drift.measure ?? baselineOf(source), reading) } };
}

/** A wall or a rule in robots.txt is gone once a look gets through it, and needs no operator to say so. */
function unblocked(source: Source, report: Report, { findings }: Judgement): Source {
  const { probe } = report;
  const gotThrough = probe && recordsIn(probe) > 0 && probe.stoppedBy !== 'robots' && !isClosed(report);
  if (!gotThrough || probe.stoppedBy === 'blocked' || findings.some(({ kind }) => kind === 'blocked')) return source;
  const warnings = source.warnings.filter(({ code }) => code !== 'drift-blocked' && code !== 'closed');
  if (warnings.length === source.warnings.length) return source;
  return { ...source, warnings, drift: warnings.some(isDrift) ? source.drift : undefined };
}

function warned(source: Source, report: Report, { findings, offer }: Judgement, found: Warning[]): Source {
  // A probe that a limit stopped cannot show that a collapse is over.
  const partial = hasCollapsed(source) && !measurementOf(report, source.strategy)?.exhaustive;
  if (!found.length && (!source.drift || partial)) return source;
  const drift: Drift = {
    since: source.drift?.since ?? report.startedAt,
    summary: found.length ? report.summary : `The latest look agrees with the pin again. ${report.summary}`,
    evidence: [...report.seed.evidence, ...((offer ?? report.recognitions[0])?.evidence ?? [])],
    measure: hasCollapsed(source) ? source.drift?.measure : undefined,
    offer: offer?.strategy,
    target: report.outcome === 'wrong-address' ? report.crumbs[0]?.url : undefined,
    lasting: findings.flatMap(({ key }) => key ?? []),
  };
  const older = source.warnings.filter(({ code }) => !found.some((warning) => warning.code === code));
  return { ...source, warnings: [...found, ...older], drift };
}

/** Holds a look against the pin that it was made for, and leaves any disagreement on the Source. The strategy never changes. */
export function recordLook(store: Store, looked: Source, report: Report): Rechecked {
  return store.write(() => {
    const before = store.sources.get(looked.id);
    const samePin = before?.strategy === looked.strategy && before.site === looked.site;
    if (!samePin || wasCancelled(report)) return { ...lookOf(report), source: looked, found: [] };

    const judgement = findDrift(
      before,
      report,
      (scope) => (store.sources.idForScope(scope) ?? before.id) !== before.id,
    );
    const { findings, doubt, upgrade } = judgement;
    const found = findings.map(({ kind, message }) => ({ code: `drift-${kind}` as const, message, serious: true }));
    const look = { ...lookOf(report), doubt };
    store.sources.setLook(before.id, look);
    store.crumbs.record(report);
    if (doubt && !found.length) return { ...look, source: before, found };

    const current = unblocked(upgrade ? upgraded(before, upgrade) : before, report, judgement);
    const source = measured(warned(current, report, judgement, found), report);
    store.sources.update(source);
    return { ...look, source, found };
  });
}

/** Looks again at one Source, within a probe's limits. */
export async function recheck(store: Store, source: Source, options: LookOptions = {}): Promise<Rechecked> {
  const { report } = await investigate(source.site, asPinned(source, options));
  return recordLook(store, source, report);
}
