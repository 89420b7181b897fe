import type { Explanation } from '../../shared/model/record-query.ts';
import type { Store } from '../store/store.ts';
import { fileRecords } from './corrections.ts';
import { findMeetings } from './meetings.ts';
import { columnsAdder } from './search.ts';

/** Why a record has its fields, where it is listed, and the meeting that it belongs to. */
export function explain(store: Store, id: number): Explanation | undefined {
  const stored = store.records.get(id);
  if (!stored) return undefined;
  const { source, date } = stored;
  const corrections = store.corrections.of(source);
  // Which body a record is of depends on the names that the Source's other records use.
  const needsAll = corrections.some(({ of }) => of === 'body');
  const records = needsAll ? store.corrections.recordsOf(source) : store.corrections.record(id);
  const filed = fileRecords(records, corrections, store.sources.get(source)?.site).find(
    ({ record }) => record.id === id,
  );
  if (!filed) return undefined;
  const where = [{ field: 'source', text: source }];
  const meetings = date ? findMeetings(store, { search: '', where, from: date, to: date }) : [];
  return {
    record: columnsAdder(store)(stored),
    reading: filed.record.reading,
    decidedBy: filed.decidedBy,
    pages: filed.record.pages,
    events: store.records.events(id),
    meeting: meetings.find(({ files }) => files.some((file) => file.id === id)),
  };
}
