import type { Address } from './address.ts';
import type { CorrectedField, Correction } from './corrections.ts';
import type { StopReason } from './extent.ts';
import type { Fields } from './fields.ts';
import type { Meeting } from './meetings.ts';
import { isFiltering, type RecordFilter } from './record-filter.ts';
import type { RecordEvent, StoredRecord } from './record-history.ts';
import type { Lapse } from './rhythm.ts';

export const LIST_NAMES = ['records', 'meetings', 'missing'] as const;
export type ListName = (typeof LIST_NAMES)[number];

export const RECORD_FORMATS = ['csv', 'jsonl', 'urls'] as const;
export type RecordFormat = (typeof RECORD_FORMATS)[number];

/** `all` is what the sites list and what they have removed. What the analyst excluded shows only when it is asked for. */
export const RECORD_STATES = ['all', 'listed', 'removed', 'excluded'] as const;

/** Which of all the Sources' records are wanted. */
export interface RecordQuery extends RecordFilter {
  /** Days, months or years, each included whole. A record's period counts as its first day. */
  from?: string;
  to?: string;
  state?: (typeof RECORD_STATES)[number];
}

export const isNarrowed = (query: RecordQuery): boolean =>
  isFiltering(query) || !!query.from || !!query.to || (query.state ?? 'all') !== 'all';

/** What a row of any list says of its Source. */
export interface OfSource {
  source: string;
  fields: Fields;
}

/** A record as the analyst sees it, with their corrections. */
export type FoundRecord = StoredRecord & OfSource;

export interface Explanation {
  record: FoundRecord;
  /** What the site gave, before any correction. */
  reading: Address;
  /** The correction that decided each field, if one did. */
  decidedBy: Partial<Record<CorrectedField | 'excluded', Correction>>;
  /** Every page that lists it. */
  pages: string[];
  events: RecordEvent[];
  meeting?: Meeting<FoundRecord>;
}

export type FoundMeeting = Meeting<FoundRecord> & OfSource;

/** `asOf` is the day of the run that showed it. If that run was a floor, `truncated` says why. */
export type FoundLapse = Lapse & OfSource & { asOf: string; truncated?: StopReason };

/** One value that a list can be narrowed to, and how many rows have it. */
export interface FilterOption {
  field: string;
  text: string;
  label: string;
  count: number;
}
