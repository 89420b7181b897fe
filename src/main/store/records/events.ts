import type { ChangeKind, Was } from '../../../shared/model/changes.ts';
import type { Listed } from '../../../shared/model/columns.ts';
import type { Category } from '../../../shared/model/record-history.ts';
import type { Database } from '../database.ts';
import type { Unread } from './marks.ts';
import { FIELD_COLUMNS, recordFrom } from './record-rows.ts';

/** An event, with its record as it is now. */
export interface Happening {
  source: string;
  /** Its own id, and those of the events that are told with it as one. */
  events: number[];
  recordId: number;
  identity: string;
  change: ChangeKind;
  seenAt: string;
  newlySeen?: true;
  was?: Was;
  category: Category;
  record: Listed;
}

const SELECT = `SELECT e.id AS eventId, source_id AS source, record_id AS recordId, identity, change, at AS seenAt,
    may_be_old AS newlySeen, was, category, ${FIELD_COLUMNS}
  FROM histories h CROSS JOIN record_events e ON e.history_id = h.id JOIN records r ON r.id = record_id WHERE NOT excluded`;

type Row = Omit<Happening, 'events' | 'was' | 'record'> & Listed & { eventId: number; was?: string };

function happeningFrom(row: object): Happening {
  const { eventId, source, recordId, identity, change, seenAt, newlySeen, was, category, ...record } =
    recordFrom<Row>(row);
  const event = { events: [eventId], change, seenAt, newlySeen, was: was && JSON.parse(was) };
  return { source, recordId, identity, category, record, ...event };
}

/** What has happened to records. */
export class Events {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Oldest first. `echoes` adds those that are news only of this Source, since another tells of the same record. */
  within({ history, start, end }: Unread, { since = '', echoes = false }): Happening[] {
    if (end <= start) return [];
    const query = `${SELECT} AND h.id = ? AND e.id > ? AND e.id <= ? AND at >= ? AND echo <= ? ORDER BY e.id`;
    return this.#db.all<object>(query, history, start, end, since, echoes ? 1 : 0).map(happeningFrom);
  }

  /** Those that the window has not marked as read, Source by Source, oldest first. */
  unread(upTo = Number.MAX_SAFE_INTEGER): Happening[] {
    const query = `${SELECT} AND source_id NOT NULL AND NOT read AND NOT echo AND e.id <= ? ORDER BY source_id, e.id`;
    return this.#db.all<object>(query, upTo).map(happeningFrom);
  }

  setRead(events: number[], read: boolean): void {
    const update = 'UPDATE record_events SET read = ? WHERE id IN (SELECT value FROM json_each(?))';
    this.#db.run(update, Number(read), JSON.stringify(events));
    this.#db.run('UPDATE sources_revision SET revision = revision + 1');
  }
}
