import type { Fields } from '../../../shared/model/fields.ts';
import type { StoredRecord } from '../../../shared/model/record-history.ts';
import type { Database } from '../database.ts';
import { RECORD_COLUMNS, recordFrom } from './record-rows.ts';

/** The parts of `records.search_key`. */
const KEY = { ids: 2 ** 30, year: 512, month: 32 };

/** An FTS5 expression, and the days or periods that bound its matches. */
export interface IndexQuery {
  match: string;
  from?: string;
  to?: string;
}

export type IndexedRecord = StoredRecord & { duplicate: boolean };

function keysOf({ from, to }: IndexQuery): [first: number, last: number] {
  const keyOf = (year: number, month: number, day: number): number =>
    (year * KEY.year + month * KEY.month + day) * KEY.ids;
  // Records with no date are of the year 0, and outside every range.
  const [year = to ? 1 : 0, month = 1, day = 1] = from?.split('-').map(Number) ?? [];
  const [lastYear = 9999, lastMonth = 12, lastDay = 31] = to?.split('-').map(Number) ?? [];
  // A period sorts just before its first day.
  const first = day > 1 ? keyOf(year, month, day) : keyOf(year, month > 1 ? month : 0, 0);
  return [first, keyOf(lastYear, lastMonth, lastDay) + KEY.ids - 1];
}

const MATCHES = 'FROM search_index(?) WHERE rowid BETWEEN CAST(? AS INTEGER) AND CAST(? AS INTEGER)';
const COUNTED = {
  source: 'source',
  body: 'body',
  kind: 'kind',
  year: `CAST(nullif(rowid / ${KEY.ids * KEY.year}, 0) AS TEXT)`,
};
export type CountedField = keyof typeof COUNTED;

/** The full-text index of every Source's records. All of it can be made again from them. */
export class SearchIndex {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** The newest matches, after the record whose key is `below`. */
  find(query: IndexQuery, limit: number, below = Number.POSITIVE_INFINITY): { key: number; record: StoredRecord }[] {
    const [first, last] = keysOf(query);
    return this.#db
      .all<{ key: number }>(
        `SELECT key, ${RECORD_COLUMNS} FROM (SELECT rowid AS key ${MATCHES} ORDER BY rowid DESC LIMIT ?)
         CROSS JOIN source_records ON id = key % ${KEY.ids} ORDER BY key DESC`,
        query.match,
        first,
        Math.min(last, below - 1),
        limit,
      )
      .map(({ key, ...row }) => ({ key, record: recordFrom(row) }));
  }

  count(query: IndexQuery): number {
    return (
      this.#db.get<{ count: number }>(`SELECT count(*) AS count ${MATCHES}`, query.match, ...keysOf(query))?.count ?? 0
    );
  }

  /** The matches by each value of a field. Those that lack it are counted under the empty text. */
  countBy(query: IndexQuery, field: CountedField): { text: string; count: number }[] {
    const select = `SELECT coalesce(${COUNTED[field]}, '') AS text, count(*) AS count ${MATCHES} GROUP BY 1`;
    return this.#db.all(select, query.match, ...keysOf(query));
  }

  /** The analyst's columns of every Source, as indexed. */
  columns(): Map<string, Fields> {
    const rows = this.#db.all<{ source: string; fields: string }>('SELECT source, fields FROM indexed_sources');
    return new Map(rows.map(({ source, fields }) => [source, JSON.parse(fields)]));
  }

  columnsOf(source: string): Fields {
    const row = this.#db.get<{ fields: string }>('SELECT fields FROM indexed_sources WHERE source = ?', source);
    return row ? JSON.parse(row.fields) : {};
  }

  /** Whether a Source or its columns may have changed since `setColumns`. */
  get columnsAreStale(): boolean {
    return !this.#db.get('SELECT 1 FROM index_revision JOIN sources_revision USING (revision)');
  }

  /** Queues the records of each Source whose columns are no longer as they were indexed. */
  setColumns(read: () => Iterable<[source: string, fields: Fields]>): void {
    this.#db.writeDerived(() => {
      for (const [source, fields] of read()) {
        const json = JSON.stringify(fields);
        this.#db.run('DELETE FROM indexed_sources WHERE source = ? AND fields != ?', source, json);
        const insert = `INSERT INTO indexed_sources SELECT id, source_id, ? FROM histories WHERE source_id = ? ON CONFLICT DO NOTHING`;
        this.#db.run(insert, json, source);
      }
      this.#db.run('UPDATE index_revision SET revision = (SELECT revision FROM sources_revision)');
    });
  }

  get queued(): number {
    return this.#db.get<{ count: number }>('SELECT count(*) AS count FROM unindexed_records')?.count ?? 0;
  }

  /** Indexes up to `limit` queued records, in one write, each by the words that it is given. */
  indexQueued(limit: number, wordsOf: (record: IndexedRecord) => string): void {
    this.#db.writeDerived(() => {
      const batch = 'SELECT id FROM unindexed_records ORDER BY id LIMIT ?';
      // FTS5 starts a new segment whenever a rowid is lower than the one before.
      const rows = this.#db.all<{ key: number; isDuplicate: number }>(
        `SELECT search_key AS key, duplicate AS isDuplicate, ${RECORD_COLUMNS} FROM source_records
         WHERE id IN (${batch}) AND type IN ('file', 'meeting') ORDER BY key`,
        limit,
      );
      for (const { key, isDuplicate, ...row } of rows) {
        const record = { ...recordFrom(row), duplicate: !!isDuplicate };
        const insert = 'INSERT INTO search_index (rowid, words, source, body, kind) VALUES (?, ?, ?, ?, ?)';
        this.#db.run(insert, BigInt(key), wordsOf(record), record.source, record.body ?? null, record.kind ?? null);
      }
      this.#db.run(`DELETE FROM unindexed_records WHERE id IN (${batch})`, limit);
    });
  }
}
