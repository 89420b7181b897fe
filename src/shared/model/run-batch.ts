import type { RunProgress } from './runs.ts';

/**
 * How a Source's run stands against its run before. A `floor` is truncated as it always is, and a `short` run newly
 * so. `failed` is new. `failing` and `still short` are faults that have lasted.
 */
export type RunStanding = 'whole' | 'floor' | 'short' | 'still short' | 'failed' | 'failing';

export interface RunOutcome {
  source: string;
  standing: RunStanding;
  count: number;
  /** The run's result, in words. */
  result: string;
  /** Drift that the run before did not have. */
  drift?: string;
}

/** Runs of many Sources, made side by side. */
export interface BatchSummary {
  total: number;
  /** By Source. One that is paused, or that another job is running, has none. */
  outcomes: RunOutcome[];
  /** How many of them an interrupted attempt had finished. */
  resumed: number;
  paused: boolean;
}

export interface BatchProgress {
  total: number;
  running: ({ source: string } & RunProgress)[];
  /** With the time that each took before. */
  waiting: { source: string; seconds?: number }[];
  secondsLeft?: number;
}

/** A batch that has stood still for longer runs all its Sources again, so that a daily timer never takes yesterday's runs for today's. */
export const BATCH_LASTS_HOURS = 20;

/** A batch that was paused or killed, and can go on. Without `ids`, it is of all Sources. */
export interface UnfinishedBatch {
  ids?: string[];
  /** It has stood still for too long. */
  lapsed?: true;
}

/** A fault that was there the time before. */
export const hasLasted = ({ standing }: RunOutcome): boolean => standing === 'failing' || standing === 'still short';

export const isNews = ({ standing, drift }: RunOutcome): boolean =>
  standing === 'failed' || standing === 'short' || !!drift;
