import type { Probe, Recognition, Report } from './report.ts';

// Apart from the schemas, which the window must not load.

/** Names one of a report's recognitions, since one strategy may answer in several places: `listing@/budgets/`. */
export const keyOf = ({ strategy, place }: Pick<Recognition, 'strategy' | 'place'>): string =>
  place ? `${strategy}@${place.replace(/^\w+:\/\/[^/]+/, '')}` : strategy;

/** What a walk found, on its host or another. */
export const recordsIn = ({ count, offsiteCount = 0 }: Pick<Probe, 'count' | 'offsiteCount'>): number =>
  count + offsiteCount;

/** Whether robots.txt left the probe empty, or forbids all that it found. */
export const isClosed = ({ warnings }: Pick<Report, 'warnings'>): boolean =>
  warnings.some(({ code }) => code === 'closed');
