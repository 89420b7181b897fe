import { grantsIn, grantWarnings, isOfGrant } from '../../shared/model/grants.ts';
import type { Look, RemovedSource, Source, SourceRow } from '../../shared/model/source.ts';
import type { Database } from './database.ts';
import { HostGrants } from './grants.ts';

type Flag = 'drifted' | 'unreachable' | 'truncated' | 'failed' | 'paused';

/** A Source as it was stored, to be put back whole. */
export interface SourceSnapshot {
  id: string;
  scope: string;
  host: string;
  seedId: number | null;
  look: string | null;
  definition: string;
  runIds: string;
}

/** Its grants, and their warnings, are its host's. They are never stored with it. */
type Definition = Omit<Source, 'grants'>;

const stored = (source: Definition): string =>
  JSON.stringify({ ...source, grants: undefined, warnings: source.warnings.filter((each) => !isOfGrant(each)) });

export class Sources {
  readonly #db: Database;
  readonly #grants: HostGrants;

  constructor(db: Database) {
    this.#db = db;
    this.#grants = new HostGrants(db);
  }

  readonly #parse = ({ definition }: { definition: string }): Source => {
    const source: Definition = JSON.parse(definition);
    const grants = this.#grants.of(source.site);
    return { ...source, grants, warnings: [...source.warnings, ...grantWarnings(grants)] };
  };

  /** Adds a Source. It takes over the runs of its scope that belong to none. */
  add(source: Definition, seedId: number | null): void {
    const { id, site, scope } = source;
    const insert = 'INSERT INTO sources (id, host, seed_id, definition) VALUES (?, ?, ?, ?)';
    this.#db.run(insert, id, new URL(site).host, seedId, stored(source));
    // A run that failed has no scope.
    const adopt =
      'UPDATE runs SET source_id = ? WHERE +source_id IS NULL AND (scope = ? OR (scope IS NULL AND site = ?))';
    this.#db.run(adopt, id, scope, site);
  }

  update(source: Source): void {
    const { host } = new URL(source.site);
    this.#db.run('UPDATE sources SET host = ?, definition = ? WHERE id = ?', host, stored(source), source.id);
  }

  get(id: string): Source | undefined {
    return this.#db.all<{ definition: string }>('SELECT definition FROM sources WHERE id = ?', id).map(this.#parse)[0];
  }

  idForScope(scope: string): string | undefined {
    return this.#db.get<{ id: string }>('SELECT id FROM sources WHERE scope = ?', scope)?.id;
  }

  idsForSeed(seedId: number): string[] {
    return this.#db
      .all<{ id: string }>('SELECT id FROM sources WHERE seed_id = ? ORDER BY id', seedId)
      .map(({ id }) => id);
  }

  /** Those that came from another seed, and cover what this one has in hand. */
  idsSharedBy(seedId: number): string[] {
    return this.#db
      .all<{ id: string }>('SELECT source_id AS id FROM shared_sources WHERE seed_id = ?', seedId)
      .map(({ id }) => id);
  }

  onHost(host: string): Source[] {
    const query = 'SELECT definition FROM sources WHERE host = ? ORDER BY id';
    return this.#db.all<{ definition: string }>(query, host).map(this.#parse);
  }

  list(): Source[] {
    return this.#db.all<{ definition: string }>('SELECT definition FROM sources ORDER BY id').map(this.#parse);
  }

  /** Changes whenever `rows` may have. */
  get revision(): number {
    return Number(this.#db.get<{ revision: number }>('SELECT revision FROM sources_revision')?.revision);
  }

  rows(): SourceRow[] {
    return this.#db
      .all<Omit<SourceRow, Flag> & Record<Flag, number | null>>(
        `SELECT s.id, s.site, strategy, warnings, drifted, look ->> 'outcome' = 'unreachable' AS unreachable,
           r.count, coalesce(r.ending ->> 'offsiteCount', 0) AS offsite, r.truncated,
           r.started_at AS ranAt, r.ending ->> 'stoppedBy' = 'cancelled' AS paused,
           (SELECT ending ->> '$.usage.ms' FROM runs WHERE source_id = s.id AND state = 'finished'
              AND ending ->> 'stoppedBy' IS NOT 'cancelled' ORDER BY id DESC LIMIT 1) AS tookMs,
           (SELECT max(id) FROM runs WHERE source_id = s.id AND state = 'failed') > coalesce(r.id, 0) AS failed
         FROM sources s
         LEFT JOIN runs r ON r.id = (SELECT max(id) FROM runs WHERE source_id = s.id AND state = 'finished')
         ORDER BY s.id`,
      )
      .map((row) => ({
        ...row,
        warnings: row.warnings + grantsIn(this.#grants.of(row.site)).length,
        drifted: !!row.drifted,
        unreachable: !!row.unreachable,
        truncated: !!row.truncated,
        failed: !!row.failed,
        paused: !!row.paused,
      }));
  }

  /** Whatever has runs and is no Source. Two sites may have had one id. */
  removed(): RemovedSource[] {
    return this.#db.all(
      `SELECT coalesce(removed_source, site) AS id, site, count(*) AS runs FROM runs
       WHERE source_id IS NULL GROUP BY 1, 2 ORDER BY 1, 2`,
    );
  }

  /** What this store alone knows of a Source. */
  localFacts(id: string): { seedId: number | null; look?: Look } {
    const query = 'SELECT seed_id AS seedId, look FROM sources WHERE id = ?';
    const row = this.#db.get<{ seedId: number | null; look: string | null }>(query, id);
    return { seedId: row?.seedId ?? null, look: row?.look ? JSON.parse(row.look) : undefined };
  }

  setLook(id: string, look: Look): void {
    this.#db.run('UPDATE sources SET look = ? WHERE id = ?', JSON.stringify(look), id);
  }

  snapshot(id: string): SourceSnapshot {
    return this.#db.get(
      `SELECT id, scope, host, seed_id AS seedId, look, definition,
         (SELECT json_group_array(id) FROM runs WHERE source_id = s.id) AS runIds
       FROM sources s WHERE id = ?`,
      id,
    ) as SourceSnapshot;
  }

  restore({ id, scope, host, seedId, look, definition, runIds }: SourceSnapshot): void {
    this.#db.run(
      `INSERT INTO sources (id, host, seed_id, look, definition) VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
       SET host = excluded.host, seed_id = excluded.seed_id, look = excluded.look, definition = excluded.definition`,
      id,
      host,
      seedId,
      look,
      definition,
    );
    this.#db.run('UPDATE runs SET source_id = ? WHERE id IN (SELECT value FROM json_each(?))', id, runIds);
    // Undoing an import first removes the Source that replaced this one, which may have run since.
    const reclaim = 'UPDATE runs SET source_id = ? WHERE source_id IS NULL AND removed_source = ? AND scope = ?';
    this.#db.run(reclaim, id, id, scope);
  }

  /** It holds until the scope has a Source again. */
  markUnwanted(scope: string): void {
    this.#db.run('INSERT OR IGNORE INTO unwanted_scopes VALUES (?)', scope);
  }

  /** Its runs stay, until they are pruned. */
  remove(id: string): boolean {
    return this.#db.run('DELETE FROM sources WHERE id = ?', id).changes > 0;
  }
}
