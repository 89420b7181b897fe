import { COLUMN_NAMES } from '../../../shared/model/columns.ts';
import { type Fields, headingsOf } from '../../../shared/model/fields.ts';
import { ANALYSTS, OTHER_FIELDS, type RecordFilter } from '../../../shared/model/record-filter.ts';
import { Refusal } from '../../../shared/model/refusal.ts';
import { type FinishedRun, isFinished } from '../../../shared/model/runs.ts';
import type { Store } from '../../store/store.ts';
import { writtenOfSource } from '../fields.ts';
import { filtered, labelled, type Selection, wholeRun } from './selection.ts';

/** Records on their way to a filter or a file: those of some runs, or the changes between runs. */
export interface Listing {
  selection: Selection;
  /** The CSV's columns, before the analyst's. */
  columns: string[];
  /** The analyst's. */
  headings: string[];
  /** The runs that it lists, where they may not be all. */
  floors: FinishedRun[];
}

// A new column goes last, for the programs that read them by position.
const RUN_COLUMNS = 'url title date size truncated modified body kind foundOn offsite source period'.split(' ');

/** Each record of a truncated run says so, so that no filter or merge loses the fact. */
export function listRuns(store: Store, runs: FinishedRun[]): Listing {
  const fields: Fields[] = runs.map(({ source }) => (source ? writtenOfSource(store, source).fields : {}));
  const selection = runs.flatMap((run, at) =>
    labelled(wholeRun(store, run.id), {
      source: run.source ?? undefined,
      truncated: run.truncated ? run.stoppedBy : undefined,
      fields: run.source ? fields[at] : undefined,
    }),
  );
  return { selection, columns: RUN_COLUMNS, headings: headingsOf(fields), floors: runs.filter((run) => run.truncated) };
}

/** The latest finished run of each Source that has one. */
export const latestRuns = (store: Store): FinishedRun[] =>
  store.sources.rows().flatMap(({ id }) => store.runs.newestFirst(id).find(isFinished) ?? []);

/** A field as someone typed it. Its exact spelling tells our `body` from the analyst's `Body`. */
export function fieldNamed(typed: string, headings: string[]): string {
  const ours: string[] = [...COLUMN_NAMES, ...OTHER_FIELDS];
  const names = [
    ...ours.map((name) => ({ name, field: name })),
    ...headings.flatMap((heading) =>
      [heading, ANALYSTS + heading].map((name) => ({ name, field: ANALYSTS + heading })),
    ),
  ];
  const named =
    names.find(({ name }) => name === typed) ?? names.find(({ name }) => name.toLowerCase() === typed.toLowerCase());
  if (!named) throw new Refusal(`There is no field named "${typed}". There are: ${[...ours, ...headings].join(', ')}.`);
  return named.field;
}

export function filterListing(store: Store, listing: Listing, { search, where }: RecordFilter): Listing {
  const conditions = where.map((condition) => ({ ...condition, field: fieldNamed(condition.field, listing.headings) }));
  return { ...listing, selection: filtered(store, listing.selection, { search, where: conditions }) };
}
