import type { AddressUnit } from '../../shared/model/address.ts';
import { isSitesOwn } from '../../shared/model/extent.ts';
import { recordsIn } from '../../shared/model/recognitions.ts';
import type { Report } from '../../shared/model/report.ts';
import { isFinished } from '../../shared/model/runs.ts';
import type { Measure, Source } from '../../shared/model/source.ts';
import { formatNumber } from '../../shared/wording/format.ts';
import { describeMeasure } from '../../shared/wording/runs.ts';
import { wentUnanswered } from '../authority/statuses.ts';
import type { Store } from '../store/store.ts';

/** A count has collapsed when it is below this share of the baseline. */
const COLLAPSE = 0.5;

/** What one look counted. */
export interface Measurement {
  measure: Measure;
  /** The count is all that the site gives today, and so may show a fall. */
  exhaustive: boolean;
}

/** The latest that is known of a Source's size, and that the operator has not been warned of. */
export const baselineOf = ({ baseline, measure }: Source): Measure | undefined => baseline ?? measure;

export function measureOf({ probe }: Report, strategy: string): Measure | undefined {
  if (probe?.strategy !== strategy) return undefined;
  const { count, offsiteCount, truncated, stoppedBy, declaredTotal, declaredParts } = probe;
  return { truncated, stoppedBy, declaredTotal, declaredParts, count, offsiteCount };
}

/** Whether a branch failed because it is gone, and none because the host had a bad moment. */
function branchesAreGone({ ledger, probe }: Report): boolean {
  const lastTries = [...new Map(ledger.map((entry) => [entry.url, entry])).values()];
  const named = (url: string): boolean => !!probe?.stoppedBecause?.includes(new URL(url).pathname);
  return (
    !lastTries.some(wentUnanswered) &&
    lastTries.some(({ status, url }) => (status === 404 || status === 410) && named(url))
  );
}

export function measurementOf(report: Report, strategy: string): Measurement | undefined {
  const measure = measureOf(report, strategy);
  if (!measure) return undefined;
  const { stoppedBy } = measure;
  const exhaustive = stoppedBy === 'failed-branch' ? branchesAreGone(report) : !stoppedBy || isSitesOwn(stoppedBy);
  return { measure, exhaustive };
}

const sum = (totals: number[]): number => totals.reduce((all, total) => all + total, 0);

/** What is known after a reading. A walk that was cut short only adds to it, and an empty one changes nothing. */
export function advance(known: Measure | undefined, { measure, exhaustive }: Measurement): Measure | undefined {
  if (!recordsIn(measure)) return known;
  if (!known || exhaustive) return measure;
  const { count, offsiteCount, truncated, stoppedBy } = recordsIn(measure) > recordsIn(known) ? measure : known;
  const declaredParts = (measure.declaredParts ?? known.declaredParts) && {
    ...known.declaredParts,
    ...measure.declaredParts,
  };
  const declaredTotal = declaredParts
    ? sum(Object.values(declaredParts))
    : (measure.declaredTotal ?? known.declaredTotal);
  return { truncated, stoppedBy, declaredTotal, declaredParts, count, offsiteCount };
}

/** A new Source takes over the runs of its scope, which may have counted far more than the probe that pinned it. */
export function inheritBaseline(store: Store, source: Source, report: Report): void {
  const runs = store.runs.newestFirst(source.id).filter(isFinished);
  const run = runs.find(({ strategy, truncated }) => strategy === source.strategy && !truncated);
  const reading = measurementOf(report, source.strategy);
  if (!run || !reading) return;
  // The documents on a Source's pages are no part of its baseline.
  const counts = run.documents
    ? { count: run.pageCount ?? run.count }
    : { count: run.count, offsiteCount: run.offsiteCount };
  store.sources.update({ ...source, baseline: advance({ truncated: false, ...counts }, reading) });
}

/** The two declared totals, over the parts that both walks reached. */
function declaredBy(before: Measure, now: Measure): [from: number, to: number] {
  const partsOf = ({ declaredParts, declaredTotal }: Measure) =>
    new Map(Object.entries(declaredParts ?? (declaredTotal === undefined ? {} : { '': declaredTotal })));
  const [earlier, later] = [partsOf(before), partsOf(now)];
  const over = (parts: Map<string, number>, other: Map<string, number>): number =>
    sum([...parts].flatMap(([part, total]) => (other.has(part) ? total : [])));
  return [over(earlier, later), over(later, earlier)];
}

/** Says how a reading has collapsed, if it has. */
export function collapseFrom(
  before: Measure,
  { measure, exhaustive }: Measurement,
  unit: AddressUnit,
): string | undefined {
  if (exhaustive && recordsIn(measure) < recordsIn(before) * COLLAPSE) {
    const was = describeMeasure(before, unit);
    if (!recordsIn(measure)) return `The site gave no ${unit}, where it had ${was}.`;
    return `The count has collapsed from ${was} to ${describeMeasure(measure, unit)}.`;
  }
  const [from, to] = declaredBy(before, measure);
  if (to >= from * COLLAPSE) return undefined;
  return `The total that the site declares has collapsed from ${formatNumber(from)} to ${formatNumber(to)}.`;
}
