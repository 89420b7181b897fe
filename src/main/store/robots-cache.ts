import type { Database } from './database.ts';

/** Each origin's robots.txt as it was last read. `readAt` is in milliseconds since 1970. */
export class RobotsCache {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  of(origin: string): { text: string; readAt: number } | undefined {
    return this.#db.get('SELECT text, read_at AS readAt FROM robots_cache WHERE origin = ?', origin);
  }

  /** Without `text`, the file could not be read, and the last copy stays. */
  keep(origin: string, text: string | undefined): void {
    if (text === undefined || !this.#db.writable) return;
    this.#db.run('INSERT OR REPLACE INTO robots_cache VALUES (?, ?, ?)', origin, text, Date.now());
  }
}
