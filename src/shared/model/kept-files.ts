import type { Address } from './address.ts';
import type { Fields } from './fields.ts';
import { GiB } from './limits.ts';
import type { Warning } from './report.ts';

export const MAX_FILE_BYTES = 4 * GiB;

/** A record whose file may be fetched. `id` and `firstSeen` together name it across changes of address. */
export interface FileRecord extends Pick<Address, 'url' | 'title' | 'date' | 'period' | 'body' | 'kind' | 'foundOn'> {
  id: number;
  source: string;
  firstSeen: string;
  changedAt?: string;
  removedAt?: string;
  fields?: Fields;
}

/** One version of a record's file: a line of `manifest.jsonl`. */
export interface KeptFile {
  url: string;
  /** From the folder, with `/` between its parts. */
  path: string;
  sha256: string;
  size: number;
  fetchedAt: string;
  /** Where the bytes came from, after redirects. */
  finalUrl?: string;
  etag?: string;
  lastModified?: string;
  record: Omit<FileRecord, 'url' | 'removedAt'>;
}

/** A kept file, as a record's panel shows it. */
export interface KeptVersion extends Pick<KeptFile, 'path' | 'sha256' | 'size' | 'fetchedAt'> {
  folder: string;
  /** The manifest names it, and it is no longer there. */
  missing: boolean;
}

/** Why a record gave no file. */
export type SkipReason = 'failed' | 'stand-in' | 'too-large' | 'gone' | 'viewer' | 'robots' | 'private';

export interface SkippedFile {
  source: string;
  url: string;
  reason: SkipReason;
  message: string;
}

/** Whether a file that should be there is lacking, as against one that Leadline may not or cannot have. */
export const isShortfall = ({ reason }: Pick<SkippedFile, 'reason'>): boolean =>
  reason === 'failed' || reason === 'stand-in' || reason === 'too-large';

export interface FetchProgress {
  folder: string;
  /** Another fetch is using the folder, and this one starts when it ends. */
  waiting: boolean;
  /** The files to ask for, and how many of them have been dealt with. */
  total: number;
  done: number;
  /** Received so far, in files that are under way too. */
  bytes: number;
  added: number;
  /** Kept beside an earlier version. */
  amended: number;
  /** The folder has them already. */
  held: number;
}

export interface FetchSummary extends FetchProgress {
  skipped: SkippedFile[];
  warnings: Warning[];
  paused: boolean;
}
