import type { Limits } from '../../../shared/model/limits.ts';
import type { Run } from '../../../shared/model/runs.ts';
import type { Database } from '../database.ts';
import { Chunks } from './chunks.ts';
import { closeRun, OpenRun } from './open-run.ts';
import { RunBatches } from './run-batches.ts';
import { hasJournal } from './run-journal.ts';
import { RunLock } from './run-lock.ts';

type StoredRun = Pick<Run, 'id' | 'source' | 'site' | 'startedAt' | 'state'> & {
  limits: string;
  ending: string | null;
};

/** A condition on runs, and its parameters. */
type Among = [where: string, ...parameters: (string | number)[]];

const ALL: Among = ['1'];

const siblings = ({ source, site }: Pick<Run, 'source' | 'site'>): Among =>
  source === null ? ['source_id IS NULL AND site = ?', site] : ['source_id = ?', source];

export class Runs {
  readonly batches: RunBatches;
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
    this.batches = new RunBatches(db);
    this.#settle(ALL);
  }

  begin(source: string | null, site: string, limits: Limits): OpenRun {
    const db = this.#db;
    const startedAt = new Date().toISOString();
    return db.write(() => {
      this.sweep(siblings({ source, site }));
      const insert = "INSERT INTO runs (source_id, site, started_at, state, limits) VALUES (?, ?, ?, 'running', ?)";
      const { id } = db.run(insert, source, site, startedAt, JSON.stringify(limits));
      return new OpenRun(db, { id, source, site, startedAt, limits });
    });
  }

  /** Whether a Source's next run would go on from one that was stopped. */
  canResume(source: string): boolean {
    return hasJournal(this.#db, source);
  }

  get(id: number): Run | undefined {
    return this.#select('id = ?', id)[0];
  }

  /** Oldest first, as are all these lists. */
  all(): Run[] {
    return this.#select(...ALL);
  }

  ofSource(id: string): Run[] {
    return this.#select('source_id = ?', id);
  }

  /** Each is read only when it is reached. */
  *newestFirst(source: string): Generator<Run> {
    for (const { id } of this.#db.all<{ id: number }>(
      'SELECT id FROM runs WHERE source_id = ? ORDER BY id DESC',
      source,
    )) {
      yield* this.#select('id = ?', id);
    }
  }

  /** Those that a removed Source left behind, by its id, or else by their site. */
  leftBy(id: string): Run[] {
    return this.#select('source_id IS NULL AND coalesce(removed_source, site) = ?', id);
  }

  /** The runs of a Source, or else those of the same bare address. */
  siblingsOf(owner: Pick<Run, 'source' | 'site'>): Run[] {
    return this.#select(...siblings(owner));
  }

  remove(id: number): void {
    this.#db.run("DELETE FROM runs WHERE id = ? AND state != 'running'", id);
  }

  /** Ends the runs whose process has died. One that had found anything keeps it, as a floor. */
  sweep(among = ALL): void {
    const db = this.#db;
    db.write(() => {
      for (const id of this.#abandoned(among)) {
        const floor = db.get<{ ending: string }>('SELECT ending FROM run_floors WHERE run_id = ?', id);
        const counts = new Chunks(db).counts(id);
        closeRun(
          db,
          id,
          floor && counts.count + counts.offsiteCount ? { ...JSON.parse(floor.ending), ...counts } : undefined,
        );
        new RunLock(db.path, id).release();
      }
    });
  }

  /** Gives the dead runs that could not be ended, since reading must work on a full disk or a read-only one. */
  #settle(among: Among): number[] {
    const abandoned = this.#abandoned(among);
    try {
      if (abandoned.length) this.sweep(among);
      return [];
    } catch {
      return abandoned;
    }
  }

  // Each lock is a file to open, so a batch's runs must not each try those of all the others.
  #abandoned([where, ...parameters]: Among): number[] {
    return this.#db
      .all<{ id: number }>(`SELECT id FROM runs WHERE state = 'running' AND (${where})`, ...parameters)
      .flatMap(({ id }) => (new RunLock(this.#db.path, id).taken ? [] : id));
  }

  // The locks come first: a run frees its own only after its end.
  #select(...among: Among): Run[] {
    const [where, ...parameters] = among;
    const abandoned = this.#settle(among);
    return this.#db
      .all<StoredRun>(
        `SELECT id, source_id AS source, site, started_at AS startedAt, state, limits, ending FROM runs
         WHERE ${where} ORDER BY id`,
        ...parameters,
      )
      .map(({ ending, ...run }) => ({
        ...run,
        state: run.state === 'running' && abandoned.includes(run.id) ? 'interrupted' : run.state,
        limits: JSON.parse(run.limits),
        ...JSON.parse(ending ?? '{}'),
      }));
  }
}
