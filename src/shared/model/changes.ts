import type { Address, MeetingStatus } from './address.ts';
import type { Listed } from './columns.ts';
import type { StopReason } from './extent.ts';
import type { Fields } from './fields.ts';

/** A `record` has a kind or a date, and any other `file` has neither. A `portal` is a link to a vendor's site. */
export type Category = 'record' | 'file' | 'page' | 'meeting' | 'portal';

export type ChangeKind = 'added' | 'changed' | 'removed';

export const CHANGE_FORMATS = ['csv', 'jsonl', 'urls', 'atom', 'html'] as const;
export type ChangeFormat = (typeof CHANGE_FORMATS)[number];

/** What the records of one run, or of one side of a comparison, have in common. */
export interface Provenance {
  source?: string;
  change?: ChangeKind;
  category?: Category;
  /** They may be old: no earlier run had looked where they are. */
  newlySeen?: true;
  /** When the run that showed the change began. */
  seenAt?: string;
  /** Why their run is a floor. */
  truncated?: StopReason;
  fields?: Fields;
}

/** The earlier value of each field that changed. */
export type Was = Partial<Omit<Address, 'meetingStatus'>> & {
  /** The file's own answer changed. This is its old validator, or `missing` where its link was dead. */
  file?: string;
  meetingStatus?: MeetingStatus | 'scheduled';
};

/** A record as it is shown and exported. */
export type RecordRow = Listed & Provenance & { was?: Was };

/** One piece of news. `id` is its record's. */
export type ChangeRow = RecordRow &
  Required<Pick<Provenance, 'source' | 'change' | 'category' | 'seenAt' | 'fields'>> & { id: number };

/** A Source whose news may be missing. */
export interface Trouble {
  source: string;
  site: string;
  fields: Fields;
  state: 'failing' | 'cut short' | 'drifted';
  /** When the first of the runs that went this way began. */
  since: string;
  reason: string;
}

/** How the comparison of each Source went. */
export interface ChangesOverview {
  sources: number;
  compared: number;
  /** When the latest run of any of them began. */
  ranAt?: string;
  /** The changes are only those that passed a filter. */
  filtered?: boolean;
  /** Worst first. */
  troubles: Trouble[];
  /** What else was not compared, or is not proved, and of which Sources. */
  caveats: { message: string; sources: string[] }[];
  /** The latest event, for marking all this as read and nothing that came after. */
  upTo: number;
}

/** Changes for a person to read. */
export interface News {
  rows: ChangeRow[];
  overview: ChangesOverview;
}

const DAY_OR_MOMENT = /^(\d{4}-\d\d-\d\d)(T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?)?$/;

/** A day, which begins at local midnight, or an ISO moment, as a moment in UTC. */
export function readSince(text: string): string | undefined {
  const [, day, time = 'T00:00'] = DAY_OR_MOMENT.exec(text) ?? [];
  // `Date` rolls 30 February into March.
  const exists = day && new Date(day).toJSON()?.startsWith(day);
  return (exists && new Date(day + time).toJSON()) || undefined;
}
