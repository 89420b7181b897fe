import type { Address, ListedMeeting } from '../../shared/model/address.ts';
import type { Listed } from '../../shared/model/columns.ts';
import type { FinishedRun } from '../../shared/model/runs.ts';
import type { PageVisit } from '../walk/page-visit.ts';

// All of this is plain data, so that it can pass between threads.

/** What a file's own answer says of its bytes. */
export interface Validator {
  etag?: string;
  lastModified?: string;
  length?: number;
}

/** `gone` is a 404 or a 410. Any other trouble is no answer at all. */
export type FileAnswer = Validator | 'gone';

/** What a run saw. */
export interface Observations {
  /** Every address but the bare pages. */
  files: Listed[];
  /** Only a crawl has them. */
  visits?: PageVisit[];
  meetings?: ListedMeeting[];
  /** Links to vendors' portals. */
  portals?: Address[];
  /** By the address that was asked. A file that was asked in vain has null. */
  answers?: Record<string, FileAnswer | null>;
  /** The run is a stored one, whose removals were reported when it was made. */
  isReplay?: true;
}

/** How a run's bare pages differ from those that it is compared with. Pages that are alike in both are in neither list. */
export interface PageDifference {
  now: Address[];
  before: Address[];
  /** How many there were before, in all. */
  total: number;
}

export type RunFacts = Omit<FinishedRun, 'limits' | 'usage' | 'warnings'>;

/** The way in which a run read its records. Readings that were made in different ways are not compared. */
export const methodOf = ({ strategy, strategyVersion, readerVersion = 0, documents, earlyFields }: RunFacts): string =>
  `${strategy} ${strategyVersion}${documents ? ' documents' : ''}; ${earlyFields ? 'early' : readerVersion}`;

/** Whether two methods would list the same addresses. The reader has a say in that only on a crawl's pages. */
export const listsAlike = (before: string, now: string, isCrawl: boolean): boolean =>
  isCrawl ? before === now : before.split(';', 1)[0] === now.split(';', 1)[0];

/** One thing that a run saw, however many pages list it. */
export interface Sighting {
  identity: string;
  type: 'file' | 'page' | 'meeting' | 'portal';
  reading: Listed;
  pages: string[];
  /** Its titles on other pages. */
  otherTitles?: string[];
}

/** What only the next run needs to know of a record. */
export interface Tracking {
  /** The way in which it was last read. */
  method: string;
  answer?: FileAnswer;
  askedAt?: string;
  /** When a run first missed it, while its removal waits for a second witness. */
  missedAt?: string;
  /** The last run found its address's query changed. */
  restless?: true;
}

/** A record as one Source's history has it. One without an id is not stored yet. */
export interface Tracked extends Omit<Sighting, 'otherTitles'> {
  id?: number;
  state: 'listed' | 'removed' | 'retired';
  firstSeen: string;
  /** Given once a run has missed it. */
  lastSeen?: string;
  changedAt?: string;
  removedAt?: string;
  tracking: Tracking;
}

export const isDeadLink = ({ state, tracking }: Tracked): boolean => state === 'retired' && tracking.answer === 'gone';

export interface HistoryState {
  /** The latest run that it holds, and when that began. */
  run: number;
  ranAt: string;
  /** That run had something to be compared with. */
  compared?: boolean;
  floor?: boolean;
  /** How many records that run's pages no longer listed, and were not yet taken for removed. */
  missing?: number;
  /** Of the latest run that was not paused. Before that there is nothing to compare with. */
  baseline?: {
    at: string;
    /** None where the records were carried over from other Sources. */
    strategy?: string;
    method: string;
    /** Some run by this method was whole. */
    wasWhole: boolean;
  };
  /** The words beside which a number in a title has been seen to count something. */
  counters?: string[];
}

export interface History {
  state: HistoryState | undefined;
  records: Tracked[];
}
