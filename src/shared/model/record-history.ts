import type { Address, RecordKind } from './address.ts';
import type { Category, ChangeKind, Was } from './changes.ts';
import type { Listed } from './columns.ts';
import type { Counts } from './record-counts.ts';

export type { Category };

/** What is laid over a record's reading. Null clears a field. */
export type Correction = {
  [Field in 'title' | 'date' | 'period' | 'body' | 'kind']?: Address[Field] | null;
} & { excluded?: true };

/** A record with its corrections applied. */
export interface StoredRecord extends Listed {
  id: number;
  source: string;
  category: Category;
  excluded?: true;
  firstSeen: string;
  lastSeen: string;
  changedAt?: string;
  removedAt?: string;
}

/** Something that happened to a record. */
export interface RecordEvent {
  change: ChangeKind;
  /** When the run that showed it began. */
  at: string;
  /** No earlier run had looked where it was found. */
  mayBeOld?: true;
  was?: Was;
}

/** What some Sources list now, each record once. */
export interface RecordTally extends Record<'body' | 'kind' | 'year', Counts> {
  records: number;
  files: number;
  pages: number;
  /** How many of the records and files are on other hosts. */
  offsite: number;
  /** The record with the latest date. */
  newest?: Listed;
  /** The latest day or period of each kind. */
  newestByKind: Partial<Record<RecordKind, string>>;
}
