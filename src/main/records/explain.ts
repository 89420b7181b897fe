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
  const [filed] = fileRecords(store.corrections.record(id), store.corrections.of(source));
  if (!filed) return undefined;
  const where = [{ field: 'source', text: source }];
  const meetings = date ? findMeetings(store, { search: '', where, from: date, to: date }) : [];
  return {
    record: columnsAdder(store)(stored),
    reading: filed.record.reading,
    decidedBy: filed.decidedBy,
    pages: filed.record.pages,
    meeting: meetings.find(({ files }) => files.some((file) => file.id === id)),
  };
}
