import type { RecordEvent } from '../../../shared/model/record-history.ts';
import type { Outcome } from '../../history/apply-run.ts';
import type { Tracked } from '../../history/model.ts';
import type { Database } from '../database.ts';
import { recordFrom } from './record-rows.ts';

type JsonField = 'reading' | 'pages' | 'tracking';

export function readTracked(db: Database, history: number): Tracked[] {
  const query = `SELECT id, identity, type, state, reading, pages, tracking, first_seen AS firstSeen, last_seen AS lastSeen,
    changed_at AS changedAt, removed_at AS removedAt FROM records WHERE history_id = ?`;
  return db.all<Record<JsonField, string>>(query, history).map((row) => ({
    ...recordFrom<Tracked>(row),
    reading: JSON.parse(row.reading),
    pages: JSON.parse(row.pages),
    tracking: JSON.parse(row.tracking),
  }));
}

const COLUMNS = 'identity, type, state, offsite, first_seen, last_seen, changed_at, removed_at, reading, pages';
const VALUES = COLUMNS.replace(/\w+/g, '?');

const valuesOf = (record: Tracked) => [
  record.identity,
  record.type,
  record.state,
  record.reading.offsite ? 1 : 0,
  record.firstSeen,
  record.lastSeen ?? null,
  record.changedAt ?? null,
  record.removedAt ?? null,
  JSON.stringify(record.reading),
  JSON.stringify(record.pages),
];

/** The other Sources' rows of the same record that are still listed, with the latest news that each gave of it. */
const TWINS = `SELECT twin.first_seen AS firstSeen,
    EXISTS (SELECT 1 FROM record_events WHERE record_id = twin.id AND change = 'added' AND NOT echo) AS wasAdded,
    (SELECT iif(echo, NULL, was) FROM record_events WHERE record_id = twin.id ORDER BY id DESC LIMIT 1) AS was
  FROM records twin JOIN histories ON histories.id = history_id
  WHERE identity = ? AND history_id != ? AND source_id NOT NULL AND twin.state = 'listed'`;

/** What one run did to a history's rows. */
export interface Written {
  /** The rows that are new, or no longer as they were. */
  touched: number[];
  /** Rows whose identity is another. */
  moved: { id: number; from: string; to: string }[];
}

/** Writes what a run has changed, and leaves every other row alone. */
export class RowWriter {
  readonly #db: Database;
  readonly #history: number;
  readonly #previousRun: string;
  readonly #written: Written = { touched: [], moved: [] };
  /** Those whose leading row may now be another. */
  readonly #identities: string[] = [];

  /** `previousRun` is when the run before began. */
  constructor(db: Database, history: number, previousRun = '') {
    this.#db = db;
    this.#history = history;
    this.#previousRun = previousRun;
  }

  write(outcomes: Outcome[]): Written {
    for (const { record, before, event } of outcomes) {
      const id = before?.id ? this.#update(before.id, record, before) : this.#insert(record);
      if (event) this.#addEvent(id, record, event);
    }
    chooseLeadingRows(this.#db, this.#identities);
    return this.#written;
  }

  #insert(record: Tracked): number {
    const insert = `INSERT INTO records (history_id, tracking, ${COLUMNS}) VALUES (?, ?, ${VALUES})`;
    const { id } = this.#db.run(insert, this.#history, JSON.stringify(record.tracking), ...valuesOf(record));
    this.#written.touched.push(id);
    this.#identities.push(record.identity);
    return id;
  }

  #update(id: number, record: Tracked, before: Tracked): number {
    const tracking = JSON.stringify(record.tracking);
    if (tracking !== JSON.stringify(before.tracking)) {
      this.#db.run('UPDATE records SET tracking = ? WHERE id = ?', tracking, id);
    }
    const values = valuesOf(record);
    if (valuesOf(before).every((value, at) => value === values[at])) return id;
    this.#db.run(`UPDATE records SET (${COLUMNS}) = (${VALUES}) WHERE id = ?`, ...values, id);
    this.#written.touched.push(id);
    const [from, to] = [before.identity, record.identity];
    if (from !== to) this.#written.moved.push({ id, from, to });
    if (from !== to || before.state !== record.state) this.#identities.push(from, to);
    return id;
  }

  #addEvent(id: number, { identity }: Tracked, { change, at, mayBeOld, was }: RecordEvent): void {
    const json = was ? JSON.stringify(was) : null;
    const twins = this.#db.all<{ firstSeen: string; wasAdded: number; was: string | null }>(
      TWINS,
      identity,
      this.#history,
    );
    const isEcho = twins.some((twin) => {
      if (change === 'added') return twin.wasAdded || twin.firstSeen <= this.#previousRun;
      return change === 'removed' || twin.was === json;
    });
    this.#db.run(
      'INSERT INTO record_events (history_id, record_id, change, at, may_be_old, echo, was) VALUES (?, ?, ?, ?, ?, ?, ?)',
      this.#history,
      id,
      change,
      at,
      mayBeOld ? 1 : 0,
      isEcho ? 1 : 0,
      json,
    );
  }
}

export function chooseLeadingRows(db: Database, identities: string[]): void {
  db.run(
    `UPDATE records SET duplicate = NOT duplicate
     WHERE identity IN (SELECT value FROM json_each(?)) AND duplicate = (SELECT leads FROM leading_rows WHERE id = records.id)`,
    JSON.stringify(identities),
  );
}
