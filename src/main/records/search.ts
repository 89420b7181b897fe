// The one query of records. It reads the index as it stands: jobs/find-records.ts brings that up to date first.
import type { Fields } from '../../shared/model/fields.ts';
import { ANALYSTS, type Condition, filterRows } from '../../shared/model/record-filter.ts';
import type { StoredRecord } from '../../shared/model/record-history.ts';
import type { FoundRecord, RecordQuery } from '../../shared/model/record-query.ts';
import { identityOf } from '../history/identity.ts';
import type { CountedField } from '../store/records/search-index.ts';
import type { Store } from '../store/store.ts';
import { areTagged, matchFor, TAGS } from './search-words.ts';

const BATCH = 2000;

export const namesSources = ({ field }: Condition): boolean => field === 'source' || field.startsWith(ANALYSTS);

/** What the index answers of a query, and the conditions that are left to test on each record. */
function plan(query: RecordQuery, has: string[]) {
  const groups = [...Map.groupBy(query.where, ({ field }) => field).values()];
  const { tagged = [], left = [] } = Object.groupBy(groups, (group) => (areTagged(group) ? 'tagged' : 'left'));
  // A file that two Sources list is given as the first one's, unless the query asks for the other.
  const withDuplicates = query.where.some(namesSources);
  const match = matchFor({ ...query, where: tagged.flat() }, has, withDuplicates ? [] : [TAGS.duplicate]);
  return { indexed: { match, from: query.from, to: query.to }, left: left.flat(), withDuplicates };
}

/** Adds the analyst's columns to records. */
export function columnsAdder(store: Store): (record: StoredRecord) => FoundRecord {
  const known = new Map<string, Fields>();
  return (record) => {
    const fields = known.get(record.source) ?? store.searchIndex.columnsOf(record.source);
    known.set(record.source, fields);
    return { ...record, fields };
  };
}

interface ReadOptions {
  /** How many are read at a time. */
  batch?: number;
  /** Files, or the rows in which sites list their meetings. */
  of?: 'file' | 'meeting';
}

/** The matches, newest first and each once. No statement stays open between them, so the caller may wait and write. */
export function* eachRecord(
  store: Store,
  query: RecordQuery,
  { batch = BATCH, of = 'file' }: ReadOptions = {},
): Generator<FoundRecord> {
  const { indexed, left, withDuplicates } = plan(query, [TAGS[of]]);
  const withColumns = columnsAdder(store);
  const seen = withDuplicates && of === 'file' ? new Set<string>() : undefined;
  for (let below: number | undefined, more = true; more; ) {
    const found = store.searchIndex.find(indexed, batch, below);
    [below, more] = [found.at(-1)?.key, found.length === batch];
    for (const record of filterRows(
      found.map((each) => withColumns(each.record)),
      { search: '', where: left },
    )) {
      if (seen?.has(identityOf(record.url))) continue;
      seen?.add(identityOf(record.url));
      yield record;
    }
  }
}

export const firstRecords = (store: Store, query: RecordQuery, limit: number): FoundRecord[] =>
  store.read(() =>
    eachRecord(store, query, { batch: Math.min(limit, BATCH) })
      .take(limit)
      .toArray(),
  );

export function countRecords(store: Store, query: RecordQuery): number {
  const { indexed, left, withDuplicates } = plan(query, [TAGS.file]);
  const mayRepeat = withDuplicates && store.searchIndex.count(plan(query, [TAGS.file, TAGS.duplicate]).indexed) > 0;
  if (!left.length && !mayRepeat) return store.searchIndex.count(indexed);
  return eachRecord(store, query).reduce((count) => count + 1, 0);
}

/** The matches by each value of a field. A file that two Sources list counts for both of them. */
export function countRecordsBy(
  store: Store,
  query: RecordQuery,
  field: CountedField,
): { text: string; count: number }[] {
  const { indexed } = plan(query, [TAGS.file]);
  return store.searchIndex.countBy(
    field === 'source' ? { ...indexed, match: matchFor(query, [TAGS.file], []) } : indexed,
    field,
  );
}
