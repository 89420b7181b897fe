import type { Listed } from './columns.ts';
import type { Fields } from './fields.ts';
import type { Counts } from './record-counts.ts';
import type { RecordTally } from './record-history.ts';
import type { Lapse } from './rhythm.ts';

/** Where a body stands, from furthest along to least. One with several hosts stands where its best does. */
export const COVERAGE_STATUSES = [
  'covered',
  'partly',
  'failing',
  'no-records',
  'not-run',
  'undecided',
  'waiting',
  'crumb',
  'closed',
  'blocked',
  'nothing',
  'unreachable',
  'no-host',
] as const;
export type CoverageStatus = (typeof COVERAGE_STATUSES)[number];

/** What a body itself has failed to publish, whatever its status. */
export const LAPSES = ['overdue', 'quiet'] as const satisfies Lapse['lapse'][];
export type LapseKind = (typeof LAPSES)[number];

export const COVERAGE_FORMATS = ['csv', 'jsonl'] as const;
export type CoverageFormat = (typeof COVERAGE_FORMATS)[number];

/** The kinds whose newest record Coverage gives. */
export const MAIN_KINDS = ['agenda', 'minutes', 'budget'] as const;

/** What a body's Sources list together, with each file counted once. */
export interface Holdings {
  /** Files with a kind or a date. */
  records: number;
  otherFiles: number;
  pages: number;
  /** The counts are floors: a run was truncated, or a Source has not run. */
  truncated: boolean;
  /** How many of its records and other files are on other hosts. */
  offsite: number;
  firstYear?: number;
  lastYear?: number;
  years: Counts;
  newest?: Listed;
  /** A day or a period. */
  newestByKind: RecordTally['newestByKind'];
  /** The day or period of its newest record, once it has been silent for longer than is its habit. */
  quietSince?: string;
  /** The meetings whose minutes are late. */
  overdue: Pick<Lapse, 'body' | 'date'>[];
  lastRun: string;
}

/** Every status but `covered` has a cause and a next step. */
export interface Verdict {
  status: CoverageStatus;
  cause?: string;
  next?: string;
  /** What to ask the keeper of a host that only they can open. */
  ask?: string;
  /** The most promising crumb that nobody has followed. */
  crumb?: { url: string; ledBy: string };
  /** The Source, or else the seed, that the cause speaks of. */
  source?: string;
  seedId?: number;
}

/** One row of one of the analyst's lists. */
export interface CoverageRow extends Verdict, Partial<Holdings> {
  id: number;
  list: string;
  row: number;
  fields: Fields;
  name?: string;
  /** As the list gives them. */
  sites: string[];
  sources: string[];
  /** Those of `sources` that read a site which the row no longer has. */
  formerSources?: string[];
  /** Its own seeds and those that their crumbs led to. */
  seedIds: number[];
  note?: string;
}

/** A body that has gone quiet is only that, though its last minutes never came. */
export function lapseOf({ quietSince, overdue }: CoverageRow): LapseKind | undefined {
  if (quietSince) return 'quiet';
  return overdue?.length ? 'overdue' : undefined;
}

/** A row matches when it has one of the statuses or one of the lapses, and holds every word. */
export interface CoverageFilter {
  statuses?: CoverageStatus[];
  lapses?: LapseKind[];
  /** Looked for in its columns, sites, Sources' ids and note, in any case. */
  search?: string;
}

export function matchesCoverage({ statuses = [], lapses = [], search = '' }: CoverageFilter) {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const chosen = new Set<string | undefined>([...statuses, ...lapses]);
  const holdsWords = ({ fields, sites, sources, note = '' }: CoverageRow): boolean => {
    const text = [...Object.values(fields), ...sites, ...sources, note].join(' ').toLowerCase();
    return words.every((word) => text.includes(word));
  };
  return (row: CoverageRow): boolean =>
    (!chosen.size || chosen.has(row.status) || chosen.has(lapseOf(row))) && (!words.length || holdsWords(row));
}

/** The values that occur, in their order, each with how many rows have it. */
function countBy<Value>(values: readonly Value[], all: (Value | undefined)[]): [Value, number][] {
  const groups = Map.groupBy(all, (value) => value);
  return values.flatMap((value) => (groups.has(value) ? [[value, groups.get(value)?.length ?? 0]] : []));
}

export const countStatuses = (rows: CoverageRow[]): [CoverageStatus, number][] =>
  countBy(
    COVERAGE_STATUSES,
    rows.map(({ status }) => status),
  );

export const countLapses = (rows: CoverageRow[]): [LapseKind, number][] => countBy(LAPSES, rows.map(lapseOf));
