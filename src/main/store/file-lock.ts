import Sqlite from 'better-sqlite3';

/**
 * Takes the lock on an empty file, and gives the function that frees it, or nothing while another holds it. The system
 * frees it however the process ends. SQLite is the portable way to take such a lock.
 */
export function tryLock(path: string): (() => void) | undefined {
  const db = new Sqlite(path, { timeout: 0 });
  try {
    db.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return () => void db.close();
  } catch (error) {
    db.close();
    if (error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_BUSY')) return undefined;
    throw error;
  }
}
