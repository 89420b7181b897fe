import type { Database } from './database.ts';

/** The folders that files were fetched into. What a folder holds is in its own manifest. */
export class KeptFolders {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** The latest used first. */
  paths(): string[] {
    return this.#db
      .all<{ path: string }>('SELECT path FROM kept_folders ORDER BY used_at DESC')
      .map(({ path }) => path);
  }

  use(path: string): void {
    this.#db.run(
      'INSERT INTO kept_folders (path, used_at) VALUES (?, ?) ON CONFLICT DO UPDATE SET used_at = excluded.used_at',
      path,
      new Date().toISOString(),
    );
  }

  /** Notes that this revision of a record brought no new file, so that it is not asked for again. */
  markUnchanged(path: string, identity: string, revision: string): void {
    this.#db.run(
      'INSERT OR IGNORE INTO unchanged_files SELECT id, ?, ? FROM kept_folders WHERE path = ?',
      identity,
      revision,
      path,
    );
  }

  isUnchanged(path: string, identity: string, revision: string): boolean {
    return !!this.#db.get(
      `SELECT 1 FROM unchanged_files JOIN kept_folders ON id = folder_id
       WHERE path = ? AND identity = ? AND revision = ?`,
      path,
      identity,
      revision,
    );
  }
}
