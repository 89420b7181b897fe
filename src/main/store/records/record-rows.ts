import type { StoredRecord } from '../../../shared/model/record-history.ts';

/** A record's corrected fields, from `records` or `source_records`. */
export const FIELD_COLUMNS = `url, title, date, modified, size, body, kind, found_on AS foundOn, period,
  meeting_status AS meetingStatus, offsite`;

/** The select list for a `StoredRecord`, from `source_records`. */
export const RECORD_COLUMNS = `id, source, ${FIELD_COLUMNS}, category, excluded,
  first_seen AS firstSeen, seen_at AS lastSeen, changed_at AS changedAt, removed_at AS removedAt`;

const FLAGS = ['offsite', 'excluded', 'newlySeen'];

/** A row without its nulls, and with each flag true or left out. */
export function recordFrom<Shape = StoredRecord>(row: object): Shape {
  const record: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(row)) {
    if (!FLAGS.includes(name)) {
      if (value !== null) record[name] = value;
    } else if (value) record[name] = true;
  }
  return record as Shape;
}
