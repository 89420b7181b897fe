import type { Address } from '../../../shared/model/address.ts';
import type { Correction, RecordEvent, StoredRecord } from '../../../shared/model/record-history.ts';
import { identityOf } from '../../history/identity.ts';
import type { Database } from '../database.ts';
import { RECORD_COLUMNS, recordFrom } from './record-rows.ts';
import { Tallies } from './tallies.ts';

/** Each Source's records, with their corrections applied. */
export class Records {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  get(id: number): StoredRecord | undefined {
    return this.#select('id = ?', id)[0];
  }

  /** A row for each Source that lists the address, the one that stands for it first. */
  find(url: string): StoredRecord[] {
    return this.#select('identity = ? ORDER BY duplicate, id', identityOf(url));
  }

  ofSource(source: string): StoredRecord[] {
    return this.#select('source = ? ORDER BY id', source);
  }

  /** Those of a Source's records whose fields are not as they were read. */
  corrected(source: string): StoredRecord[] {
    return this.#select("source = ? AND correction NOT NULL AND type IN ('file', 'page')", source);
  }

  /** The identities of a Source's links that have never given their file. */
  deadLinks(source: string): string[] {
    const query = `SELECT identity FROM records JOIN histories ON histories.id = history_id
      WHERE source_id = ? AND records.state = 'retired' AND tracking ->> 'answer' = 'gone'`;
    return this.#db.all<{ identity: string }>(query, source).map(({ identity }) => identity);
  }

  /** What the site gave, before any correction. */
  reading(id: number): { reading: Address; pages: string[]; correction?: Correction } | undefined {
    const query = `SELECT json_object('reading', json(reading), 'pages', json(pages), 'correction', json(correction)) AS json
      FROM records WHERE id = ?`;
    const row = this.#db.get<{ json: string }>(query, id);
    return row && recordFrom(JSON.parse(row.json));
  }

  /** Oldest first. */
  events(id: number): RecordEvent[] {
    return this.#db
      .all<Pick<RecordEvent, 'change' | 'at'> & { mayBeOld: number; was: string | null }>(
        'SELECT change, at, may_be_old AS mayBeOld, was FROM record_events WHERE record_id = ? ORDER BY id',
        id,
      )
      .map(({ mayBeOld, was, ...event }) => ({
        ...event,
        mayBeOld: mayBeOld ? true : undefined,
        was: was ? JSON.parse(was) : undefined,
      }));
  }

  /** Sets each record's correction, or takes it away. */
  correct(corrections: { id: number; correction: Correction | undefined }[]): void {
    const db = this.#db;
    const update = 'UPDATE records SET correction = ? WHERE id = ? AND correction IS NOT ? RETURNING history_id AS id';
    db.write(() => {
      const histories = new Set<number>();
      for (const { id, correction } of corrections) {
        const json = correction && Object.keys(correction).length ? JSON.stringify(correction) : null;
        for (const history of db.all<{ id: number }>(update, json, id, json)) histories.add(history.id);
      }
      for (const history of histories) new Tallies(db).refresh(history);
    });
  }

  #select(where: string, ...parameters: (string | number)[]): StoredRecord[] {
    const query = `SELECT ${RECORD_COLUMNS} FROM source_records WHERE ${where}`;
    return this.#db.all<object>(query, ...parameters).map((row) => recordFrom(row));
  }
}
