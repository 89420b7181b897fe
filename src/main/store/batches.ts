import type { Database } from './database.ts';

/** How far each list of hosts has got, so that it can go on after a kill. A batch is named by a digest of its work. */
export class Batches {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  mark(batch: string, position: number, investigationId: number): void {
    this.#db.run('INSERT OR REPLACE INTO batch_progress VALUES (?, ?, ?)', batch, position, investigationId);
  }

  /** In the order in which they finished. */
  done(batch: string): { position: number; investigationId: number; at: string }[] {
    return this.#db.all(
      `SELECT position, i.id AS investigationId, i.at FROM batch_progress JOIN investigations i ON i.id = investigation_id
       WHERE batch = ? ORDER BY i.id`,
      batch,
    );
  }

  forget(batch: string): void {
    this.#db.run('DELETE FROM batch_progress WHERE batch = ?', batch);
  }
}
