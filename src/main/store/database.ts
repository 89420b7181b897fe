import { mkdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { Refusal } from '../../shared/model/refusal.ts';
import { withoutPasswords } from '../../shared/model/seed-address.ts';
import { messageOf } from '../../shared/wording/format.ts';
import { checksum, sealed } from './packing.ts';
import { isReadOnly, scratchCopy } from './read-only.ts';

/** "LEAD", in the file's header. */
const APPLICATION_ID = 0x4c454144;
const BUSY_TIMEOUT_MS = 30_000;

/** In file order. A store's `user_version` is how many it has had; a released one is never edited. */
const MIGRATIONS = Object.values(
  import.meta.glob<string>('./migrations/*.sql', { eager: true, query: '?raw', import: 'default' }),
);

/** The store's version. Throws on another program's database, and on a store that is newer than we are. */
function versionOf(db: Sqlite.Database): number {
  const { id, version, tables } = db
    .prepare(
      `SELECT application_id AS id, user_version AS version, (SELECT count(*) FROM sqlite_schema) AS tables
       FROM pragma_application_id, pragma_user_version`,
    )
    .get() as { id: number; version: number; tables: number };
  if (id !== APPLICATION_ID && (id || version || tables)) throw new Error("it is another program's database");
  if (version <= MIGRATIONS.length) return version;
  throw new Error(`a newer Leadline wrote it (format ${version}; this one reads up to ${MIGRATIONS.length})`);
}

// Read-only, since even closing a writable connection can fold a journal into a file that is not ours.
function inspect(path: string): number {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) throw new Error('it is a folder');
  if (!stats?.size) return 0;
  const db = new Sqlite(path, { readonly: true, timeout: BUSY_TIMEOUT_MS });
  try {
    return versionOf(db);
  } finally {
    db.close();
  }
}

// SQLite does not wait for this lock by itself, and two processes may create one store at once.
function enterWal(db: Sqlite.Database): void {
  for (const deadline = Date.now() + BUSY_TIMEOUT_MS; ; ) {
    try {
      db.pragma('journal_mode = WAL');
      return;
    } catch (error) {
      if (!(error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_BUSY')) || Date.now() > deadline)
        throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
  }
}

function migrate(db: Sqlite.Database): void {
  db.function('sealed', sealed).function('checksum', { varargs: true }, checksum);
  db.function('without_passwords', withoutPasswords);
  for (const migration of MIGRATIONS.slice(versionOf(db))) db.exec(migration);
  db.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${MIGRATIONS.length}`);
}

type Parameter = string | number | bigint | Uint8Array | null;

/** One connection, with its statements prepared once. The window's workers and the CLI each hold their own. */
export class Database {
  readonly path: string;
  readonly #db: Sqlite.Database;
  readonly #copy: ReturnType<typeof scratchCopy> | undefined;
  readonly #statements = new Map<string, Sqlite.Statement<Parameter[]>>();
  #isDeriving = false;

  /** `afterMigrating` finishes, in the same write, what SQL alone cannot. */
  constructor(path: string, afterMigrating?: (db: Database) => void) {
    this.path = path;
    let copy: ReturnType<typeof scratchCopy> | undefined;
    try {
      copy = isReadOnly(path) ? scratchCopy(path) : undefined;
      const file = copy?.path ?? path;
      const version = inspect(file);
      mkdirSync(dirname(file), { recursive: true });
      this.#db = new Sqlite(file, { timeout: BUSY_TIMEOUT_MS });
      enterWal(this.#db);
      this.#db.pragma('foreign_keys = ON');
      // 2 MB. The system caches the file too, and a large run would fill the default 16 MB with what it never rereads.
      this.#db.pragma('cache_size = -2000');
      if (version < MIGRATIONS.length) {
        this.write(() => {
          migrate(this.#db);
          afterMigrating?.(this);
        });
      }
      // What a migration deletes, such as a password, would stay in the file's free space.
      if (version && version < MIGRATIONS.length) this.#db.exec('VACUUM; PRAGMA wal_checkpoint(TRUNCATE)');
      this.#copy = copy;
    } catch (error) {
      copy?.discard();
      const notSqlite = error instanceof Sqlite.SqliteError && error.code === 'SQLITE_NOTADB';
      const why = notSqlite ? 'it is not a Leadline store' : messageOf(error);
      throw new Refusal(`Cannot use ${path} as the store: ${why}. It was left untouched.`);
    }
  }

  get writable(): boolean {
    return !this.#copy;
  }

  run(sql: string, ...parameters: Parameter[]): { id: number; changes: number } {
    this.#refuseIfReadOnly();
    const { lastInsertRowid, changes } = this.#prepared(sql).run(...parameters);
    return { id: Number(lastInsertRowid), changes };
  }

  get<Row>(sql: string, ...parameters: Parameter[]): Row | undefined {
    return this.#prepared(sql).get(...parameters) as Row | undefined;
  }

  all<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.#prepared(sql).all(...parameters) as Row[];
  }

  /** All or nothing. It takes the write lock first, so that it waits for another process and never fails midway. */
  write<T>(work: () => T): T {
    this.#refuseIfReadOnly();
    return this.#db.transaction(work).immediate();
  }

  /** A write of what can be made again, such as an index. A read-only store's private copy takes it. */
  writeDerived<T>(work: () => T): T {
    const before = this.#isDeriving;
    this.#isDeriving = true;
    try {
      return this.write(work);
    } finally {
      this.#isDeriving = before;
    }
  }

  /** Sees the store as of one moment, and takes its lock once for all the reads. */
  read<T>(work: () => T): T {
    return this.#db.transaction(work).deferred();
  }

  /** Changes whenever another connection has written. */
  get dataVersion(): number {
    return Number(this.#db.pragma('data_version', { simple: true }));
  }

  /** Changes whenever anyone has written, this connection too. */
  get revision(): string {
    return `${this.dataVersion} ${this.get<{ own: number }>('SELECT total_changes() AS own')?.own}`;
  }

  close(): void {
    this.#db.close();
    this.#copy?.discard();
  }

  #refuseIfReadOnly(): void {
    if (!this.writable && !this.#isDeriving)
      throw new Refusal(`Cannot change the store ${this.path}: it or its folder is read-only.`);
  }

  #prepared(sql: string): Sqlite.Statement<Parameter[]> {
    const statement = this.#statements.get(sql) ?? this.#db.prepare<Parameter[]>(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}
