import type { ChangeKind, Was } from '../../../shared/model/changes.ts';
import type { Listed } from '../../../shared/model/columns.ts';
import type { Category } from '../../../shared/model/record-history.ts';
import type { Database } from '../database.ts';
import type { Unread } from './marks.ts';
import { FIELD_COLUMNS, recordFrom } from './record-rows.ts';

/** An event, with its record as it is now. */
export interface Happening {
  source: string;
  recordId: number;
  identity: string;
  change: ChangeKind;
  seenAt: string;
  newlySeen?: true;
  was?: Was;
  category: Category;
  record: Listed;
}

const SELECT = `SELECT record_id AS recordId, identity, change, at AS seenAt, may_be_old AS newlySeen, was, category, ${FIELD_COLUMNS}
  FROM record_events e JOIN records r ON r.id = record_id
  WHERE e.history_id = ? AND e.id > ? AND e.id <= ? AND at >= ? AND echo <= ? AND NOT excluded ORDER BY e.id`;

type Row = Omit<Happening, 'source' | 'was' | 'record'> & Listed & { was?: string };

/** What has happened to records. */
export class Events {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Oldest first. `echoes` adds those that are news only of this Source, since another tells of the same record. */
  within({ source, history, start, end }: Unread, { since = '', echoes = false }): Happening[] {
    if (end <= start) return [];
    return this.#db.all<object>(SELECT, history, start, end, since, echoes ? 1 : 0).map((row) => {
      const { recordId, identity, change, seenAt, newlySeen, was, category, ...record } = recordFrom<Row>(row);
      return { source, recordId, identity, change, seenAt, newlySeen, was: was && JSON.parse(was), category, record };
    });
  }
}
