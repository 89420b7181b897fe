import { Refusal } from '../../shared/model/refusal.ts';
import { seedKey } from '../../shared/model/seed-address.ts';
import type { Permission, Survey, SurveyRow } from '../../shared/model/survey.ts';
import type { Database } from './database.ts';
import { pack, unpack } from './packing.ts';
import { isAlive } from './processes.ts';

/** The history of surveys, and of the operator's permissions to probe. */
export class Surveys {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  permit({ host, phases, requests, via, at }: Permission): void {
    const sql = 'INSERT INTO permissions (host, phases, requests, via, at) VALUES (?, ?, ?, ?, ?)';
    this.#db.run(sql, host, JSON.stringify(phases), requests, via, at);
  }

  /** Newest first. */
  permissions(host: string): Permission[] {
    const sql = 'SELECT host, phases, requests, via, at FROM permissions WHERE host = ? ORDER BY id DESC';
    const rows = this.#db.all<Omit<Permission, 'phases'> & { phases: string }>(sql, host);
    return rows.map((row) => ({ ...row, phases: JSON.parse(row.phases) }));
  }

  /** Stores a survey, whole or so far, in place of what was stored of it as `id`. */
  save(survey: Survey, id?: number): number {
    const isDone = survey.phase === 'done';
    const cancelled = survey.stoppedBy === 'cancelled' ? 'cancelled' : null;
    return this.#db.run(
      `INSERT OR REPLACE INTO surveys (id, address, at, outcome, endpoints, truncated, ended, worker, packed_json)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      id ?? null,
      seedKey(survey.seed.requested),
      survey.startedAt,
      survey.outcome,
      survey.endpoints.length,
      Number(survey.truncated),
      isDone ? cancelled : 'interrupted',
      isDone ? null : process.pid,
      pack(JSON.stringify(survey)),
    ).id;
  }

  /** Says that no process is at work on a survey any more. */
  release(id: number): void {
    this.#db.run('UPDATE surveys SET worker = NULL WHERE id = ?', id);
  }

  /** Newest first, without those that are still under way. */
  list(): SurveyRow[] {
    type Row = Omit<SurveyRow, 'truncated'> & { truncated: number; worker: number | null };
    return this.#db
      .all<Row>('SELECT id, address, at, outcome, endpoints, truncated, ended, worker FROM surveys ORDER BY id DESC')
      .filter(({ worker }) => !worker || !isAlive(worker))
      .map(({ worker, ...row }) => ({ ...row, truncated: !!row.truncated, ended: row.ended ?? undefined }));
  }

  remove(id: number): void {
    if (!this.#db.run('DELETE FROM surveys WHERE id = ?', id).changes) throw new Refusal(`There is no survey ${id}.`);
  }

  get(id: number): Survey | undefined {
    const row = this.#db.get<{ packed: Uint8Array }>('SELECT packed_json AS packed FROM surveys WHERE id = ?', id);
    return row && JSON.parse(unpack(row.packed));
  }
}
