import type { Grants } from './grants.ts';
import type { Proposal } from './promotion.ts';
import type { Remedy } from './remedy.ts';
import type { Decision, SeedRow } from './triage.ts';
import type { DecidedReport, Verdicts } from './verdicts.ts';

/** A look that failed, beside the last good result. */
export interface Setback {
  at: string;
  why: string;
}

/** Whose crawl it is, and the pages that it leaves out. */
export interface Crawler {
  /** A Source's id, or the number of a seed that has no such Source yet. */
  owner: string | number;
  leftOut: string[];
}

/** All that is known of one seed. */
export interface HostDetail {
  row: SeedRow;
  report: DecidedReport | null;
  remedies: Remedy[];
  setback?: Setback & { remedies: Remedy[] };
  grants: Grants;
  note?: string;
  /** Oldest first. */
  decisions: Decision[];
  verdicts: Verdicts;
  /** Ids of the Sources promoted from it. */
  sources: string[];
  /** The Source of each recognition that one pins, by the recognition's key. */
  pins: Partial<Record<string, string>>;
  /** For the recognition in hand: what promoting it would do, or why it cannot be done. */
  proposal?: Proposal | { refusal: string };
  /** The Sources whose place the site's own could take. */
  replaces: string[];
  crawler: Crawler;
  /** The seeds whose crumbs led here, the first one first. */
  trail: { id: number; address: string }[];
}
