import type { AddressUnit } from './address.ts';
import type { Extent } from './extent.ts';
import type { Usage } from './ledger.ts';
import type { Limits } from './limits.ts';
import type { Warning } from './report.ts';

export const RUN_FORMATS = ['csv', 'jsonl', 'urls'] as const;
export type RunFormat = (typeof RUN_FORMATS)[number];

/** What a run that walked its strategy found. Its addresses are stored beside it. */
export interface RunResult extends Extent {
  state: 'finished';
  scope: string;
  strategy: string;
  strategyVersion: number;
  /** Of the reader that inferred its records' fields. */
  readerVersion?: number;
  addressesAre: AddressUnit;
  count: number;
  /** Records' files on other hosts, which `count` leaves out. */
  offsiteCount?: number;
  /** It also listed the documents on its pages. */
  documents?: true;
  /** How many of `count` are pages, once it has begun to read them for documents. */
  pageCount?: number;
  /** It went on from a run that was stopped, and took that one's place. */
  resumed?: true;
  /** robots.txt named where to walk, in this run or one before it. */
  ledByRobots?: true;
  /** An early Leadline stored it: it lacks offsite files, and read its titles and dates otherwise. */
  earlyFields?: true;
  warnings: Warning[];
  usage: Usage;
}

/** A host that is blocked, unreachable or unrecognised has no count, least of all zero. */
export interface RunFailure {
  state: 'failed';
  reason: string;
  warnings: Warning[];
}

export interface RunStart {
  id: number;
  /** The Source that it ran, unless it ran a bare address. */
  source: string | null;
  site: string;
  startedAt: string;
  limits: Limits;
}

export type FinishedRun = RunStart & RunResult;
export type EndedRun = FinishedRun | (RunStart & RunFailure);
/** An `interrupted` run lost its process or its disk before it had stored anything. */
export type Run = EndedRun | (RunStart & { state: 'running' | 'interrupted' });

/** How far a run has come. */
export interface RunProgress {
  count: number;
  /** Where the count seems to be heading, by the site's total, the run before and the steps known so far. */
  expected: number;
  /** Given while it reads its pages for documents. */
  pages?: { read: number; of: number };
  secondsLeft?: number;
}

export const isFinished = (run: Run): run is FinishedRun => run.state === 'finished';

/** Whether a run went as far as it could: it was neither paused nor killed. */
export const ranItsCourse = (run: Run): run is EndedRun =>
  run.state === 'failed' || (isFinished(run) && run.stoppedBy !== 'cancelled');

/** Only such a run shows that an address was not there. An empty one is more often a fault than a fact. */
export const isWhole = (run: FinishedRun): boolean => !run.truncated && !!(run.count || run.offsiteCount);

/** How two runs differ. A truncated run proves nothing about what it lacks. */
export interface RunDiff {
  from: FinishedRun;
  to: FinishedRun;
  /** In `to` alone. */
  added: number;
  /** In both, with another value in some field. */
  changed: number;
  /** In `from` alone. */
  missing: number;
  /** Otherwise the added addresses are only newly seen. */
  provesAdded: boolean;
  /** Otherwise the missing addresses are only unseen. */
  provesRemoved: boolean;
  /** Why either is unproved. */
  caveats: string[];
}
