import { headingsOf } from '../../shared/model/fields.ts';
import { countCells } from '../../shared/model/record-counts.ts';
import { type Condition, cellOf } from '../../shared/model/record-filter.ts';
import { type FilterOption, type ListName, RECORD_STATES, type RecordQuery } from '../../shared/model/record-query.ts';
import { optionsFor } from '../records/filter-options.ts';
import { findLapses, findMeetings } from '../records/meetings.ts';
import { refileUnjudged } from '../records/refile.ts';
import { countRecords, countRecordsBy } from '../records/search.ts';
import { wordsReader } from '../records/search-words.ts';
import { writtenOfSources } from '../sources/fields.ts';
import { chooseSources } from '../sources/pin.ts';
import { fieldNamed } from '../sources/records/listing.ts';
import type { CountedField } from '../store/records/search-index.ts';
import type { Store } from '../store/store.ts';

/** Few enough that a run in another process waits well under a second for the store. */
const INDEXED_AT_ONCE = 10_000;

/** Indexes whatever has changed since the last search. It yields how many records are left, before each batch. */
export function* updateIndex(store: Store): Generator<number> {
  const index = store.searchIndex;
  refileUnjudged(store);
  for (;;) {
    if (index.columnsAreStale)
      index.setColumns(() => [...writtenOfSources(store)].map(([id, { fields }]) => [id, fields]));
    const left = index.queued;
    if (!left) return;
    yield left;
    index.indexQueued(
      INDEXED_AT_ONCE,
      wordsReader((source) => index.columnsOf(source)),
    );
  }
}

/** Readies the index, and gives a query that someone typed with its fields' own names. Refuses an unknown field or Source. */
export function prepareQuery(store: Store, query: RecordQuery, onProgress?: (left: number) => void): RecordQuery {
  for (const left of updateIndex(store)) onProgress?.(left);
  const headings = query.where.length ? headingsOf([...store.searchIndex.columns().values()]) : [];
  const where = query.where.map((condition) => ({ ...condition, field: fieldNamed(condition.field, headings) }));
  const sources = where.filter(({ field, partly }) => field === 'source' && !partly).map(({ text }) => text);
  if (sources.length) chooseSources(store, sources);
  return { ...query, where };
}

type Count = { text: string; count: number };

function countsBy(store: Store, list: ListName, query: RecordQuery, field: CountedField): Count[] {
  if (list === 'records') return countRecordsBy(store, query, field);
  const rows = list === 'meetings' ? findMeetings(store, query) : findLapses(store, query);
  return countCells(field, [rows.map((row) => cellOf(row, field))]).map(([text, count]) => ({ text, count }));
}

/** What a list can be narrowed to by one field, counted under the conditions on the others. `fields` is all the analyst's columns. */
export function filterOptions(
  store: Store,
  list: ListName,
  query: RecordQuery,
  field: CountedField | 'state' | 'fields',
): FilterOption[] {
  if (field === 'state') {
    const states = RECORD_STATES.filter((state) => state !== 'all');
    return states.map((state) => ({
      field,
      text: state,
      label: state,
      count: countRecords(store, { ...query, state }),
    }));
  }
  const count = (counted: CountedField, where: Condition[]): Count[] =>
    countsBy(store, list, { ...query, where }, counted);
  return optionsFor<CountedField>(field, query.where, store.searchIndex.columns(), count);
}
