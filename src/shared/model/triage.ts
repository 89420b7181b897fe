import * as z from 'zod';
import type { Fields } from './fields.ts';
import type { Deeper } from './look-further.ts';
import type { Outcome } from './report.ts';

/** What holds for every look at one seed. */
export interface SeedRequest {
  deeper?: Deeper;
  /** The page whose link named this host, when it came from a crumb. */
  ledBy?: string;
  /** Pages that its Source is to leave out, until it has one. */
  leftOut?: string[];
}

/** `undone` withdraws the decision before it. Nothing is ever taken out of the history. */
export const Decision = z.object({
  /** The recognition's key. */
  strategy: z.string(),
  verdict: z.enum(['accepted', 'rejected', 'undone']),
  note: z.string().optional(),
  at: z.string(),
});
export type Decision = z.infer<typeof Decision>;

/** Why a count cannot be taken as it stands, where the addresses are not suspect. */
export type Caveat = 'closed' | 'unconfirmed' | 'not-checked';

/** One host in the queue, with a summary of its result. */
export interface SeedRow {
  id: number;
  typed: string;
  /** The seed in canonical form, with its host in punycode. Two spellings of one address share a row. */
  address: string;
  /** The analyst's columns, where the window is shown the row and it has any. */
  fields?: Fields;
  /** Waiting for an investigation, or in one. */
  queued: boolean;
  /** The seed whose crumb this is. */
  parentId: number | null;
  investigationId: number | null;
  outcome: Outcome | null;
  /** A later look failed, so this is the result before it. */
  setback: boolean;
  /** That of its Source, or else of the recognition in hand. The count and the warnings are that one's. */
  strategy: string | null;
  count: number | null;
  /** Files on other hosts, which `count` leaves out. */
  offsite: number;
  truncated: boolean;
  warnings: number;
  serious: boolean;
  caveat: Caveat | null;
  /** The keys of its places that are neither Sources nor rejected. The one in hand counts only once it is promoted. */
  openPlaces: string[];
  /** `rejected` once no recognition is left to decide on. */
  standing: 'undecided' | 'accepted' | 'rejected' | 'promoted';
}

export interface SeedChanges {
  /** Ask from here next. */
  revision: number;
  rows: SeedRow[];
  /** Seeds that left the list. */
  unlisted: number[];
  /** There are later changes than these. */
  more: boolean;
}
