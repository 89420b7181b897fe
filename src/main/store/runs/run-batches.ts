import { BATCH_LASTS_HOURS } from '../../../shared/model/run-batch.ts';
import type { Database } from '../database.ts';

const LASTS_MS = BATCH_LASTS_HOURS * 3_600_000;

/** As SQLite writes one. */
const moment = (msAhead = 0): string => new Date(Date.now() + msAhead).toISOString().slice(0, 19).replace('T', ' ');

/** Batches that have not reached their end, each named by its Sources; none stands for all. The runs themselves say how far each got. */
export class RunBatches {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** The one that was last at work, however long ago. */
  latest(): { ids: string[]; lapsed: boolean } | undefined {
    const row = this.#db.get<{ ids: string; at: string }>(
      'SELECT ids, active_at AS at FROM run_batches ORDER BY at DESC',
    );
    return row && { ids: JSON.parse(row.ids), lapsed: row.at <= moment(-LASTS_MS) };
  }

  /** Takes up the unfinished batch of these Sources, or starts one. Gives the id of the last run before it. */
  open(ids: string[]): number {
    const name = JSON.stringify(ids);
    return this.#db.write(() => {
      this.#db.run('DELETE FROM run_batches WHERE ids = ? AND active_at <= ?', name, moment(-LASTS_MS));
      this.#db.run('INSERT OR IGNORE INTO run_batches SELECT ?, coalesce(max(id), 0), ? FROM runs', name, moment());
      return Number(this.#db.get<{ id: number }>('SELECT after_run AS id FROM run_batches WHERE ids = ?', name)?.id);
    });
  }

  touch(ids: string[]): void {
    this.#db.run('UPDATE run_batches SET active_at = ? WHERE ids = ?', moment(), JSON.stringify(ids));
  }

  close(ids: string[]): void {
    // A run of all Sources leaves nothing for any other batch to do.
    this.#db.run("DELETE FROM run_batches WHERE ? IN (ids, '[]')", JSON.stringify(ids));
  }
}
