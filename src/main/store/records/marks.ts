import type { Database } from '../database.ts';

/** Stands in for every reader that has no mark of its own. */
const ANYONE = '(anyone)';

/** A stretch of one Source's events: those after `start`, up to `end`. */
export interface Unread {
  source: string;
  history: number;
  /** The latest run that had begun. */
  run: number;
  start: number;
  end: number;
}

const UNREAD = `SELECT source_id AS source, h.id AS history, begun_run AS run,
    coalesce((SELECT max(id) FROM record_events WHERE history_id = h.id), 0) AS end,
    coalesce((
      SELECT max(iif(run = begun_run, start, given)) FROM reader_marks
      WHERE history_id = h.id AND reader IN (SELECT value FROM json_each(?))
    ), 0) AS start
  FROM histories h WHERE source_id NOT NULL ORDER BY source_id`;

/** How far each reader has read each Source's news. */
export class Marks {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** For each Source, what none of these readers had been given when its latest run began. */
  unread(readers: string[]): Unread[] {
    return this.#db.all(UNREAD, JSON.stringify([...readers, ANYONE]));
  }

  /** Notes what a reader was given. Until a Source's next run begins, it is given the same again. */
  give(reader: string, given: Unread[]): void {
    const upsert = `INSERT INTO reader_marks SELECT id, ?, ?, ?, ? FROM histories WHERE id = ?
      ON CONFLICT DO UPDATE SET run = excluded.run, start = excluded.start, given = max(given, excluded.given)`;
    const news = given.filter(({ start, end }) => end > start);
    if (!news.length || !this.#db.writable) return;
    this.#db.write(() => {
      for (const { history, run, start, end } of news) this.#db.run(upsert, reader, run, start, end, history);
    });
  }

  /** Has every reader start with the latest run's news, as if it had been given all that came before. */
  startAtLatestRun(history: number): void {
    const {
      run = 0,
      start = 0,
      given = 0,
    } = this.#db.get<{ run: number; start: number; given: number }>(
      `SELECT begun_run AS run, coalesce(max(e.id), 0) AS given, coalesce(max(iif(at < state ->> 'ranAt', e.id)), 0) AS start
         FROM histories h LEFT JOIN record_events e ON history_id = h.id WHERE h.id = ?`,
      history,
    ) ?? {};
    this.#db.run('REPLACE INTO reader_marks VALUES (?, ?, ?, ?, ?)', history, ANYONE, run, start, given);
    this.#db.run('UPDATE record_events SET read = 1 WHERE history_id = ? AND id <= ?', history, start);
  }

  /** Gives a history the marks of others. `copies` are its copies of their events, in order. No reader skips one that it had not been given. */
  inherit(heir: number, histories: number[], copies: { history: number; original: number; id: number }[]): void {
    const marks = this.#db.all<{ history: number; reader: string; given: number }>(
      'SELECT history_id AS history, reader, given FROM reader_marks WHERE history_id IN (SELECT value FROM json_each(?))',
      JSON.stringify(histories),
    );
    for (const reader of new Set(marks.map((mark) => mark.reader))) {
      const its = marks.filter((mark) => mark.reader === reader || mark.reader === ANYONE);
      const unread = copies.findIndex(({ history, original }) =>
        its.every((mark) => mark.history !== history || mark.given < original),
      );
      const given = copies.slice(0, unread < 0 ? undefined : unread).at(-1)?.id ?? 0;
      this.#db.run('INSERT OR IGNORE INTO reader_marks VALUES (?, ?, 0, ?, ?)', heir, reader, given, given);
    }
  }
}
