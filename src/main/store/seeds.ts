import { hostOf, spellingsOf } from '../../shared/model/host.ts';
import { seedKey, withoutPasswords } from '../../shared/model/seed-address.ts';
import type { SeedChanges, SeedRequest, SeedRow } from '../../shared/model/triage.ts';
import { Crumbs } from './crumbs.ts';
import type { Database } from './database.ts';
import { SEED_ROWS, type StoredRow, toSeedRow } from './seed-rows.ts';

const CHANGES_AT_ONCE = 10_000;

/** The list of hosts. */
export class Seeds {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /**
   * Lists a seed, or lists it again, and gives its id. Another spelling of a known address is the same seed: it keeps
   * its deeper look and its parent.
   */
  put(typed: string, { ledBy }: Pick<SeedRequest, 'ledBy'> = {}, parentId: number | null = null): number {
    const address = seedKey(typed);
    const row = this.#db.get<{ id: number }>(
      `INSERT INTO seeds (typed, address, host, request, parent_id) VALUES (?, ?, ?, ?, ?)
       ON CONFLICT (address) DO UPDATE SET typed = excluded.typed, listed = 1,
         request = json_patch(json_remove(request, '$.ledBy'), excluded.request),
         -- A parent is always the older seed, so that no trail runs in a circle.
         parent_id = coalesce(parent_id, iif(excluded.parent_id < id, excluded.parent_id, NULL))
       RETURNING id`,
      withoutPasswords(typed),
      address,
      hostOf(address),
      JSON.stringify({ ledBy }),
      parentId ?? this.#leadingTo(address),
    );
    return Number(row?.id);
  }

  /** A new address that is the very lead of one site, and of no other, is that site's crumb, however it was entered. */
  #leadingTo(address: string): number | null {
    const [site, another] = new Crumbs(this.#db).sitesLeadingTo(address);
    return (site && !another && this.idOf(address) === undefined && this.idOver(site)) || null;
  }

  /** The seed that a page was most likely seen from: of those on its host, the one with the longest address over it. */
  idOver(page: string): number | undefined {
    const { host = '', href = '' } = URL.parse(page) ?? {};

    return this.#db.get<{ id: number }>(
      `SELECT id FROM seeds WHERE host IN (?, ?) AND investigation_id IS NOT NULL
       ORDER BY (instr(?, address) = 1) * length(address) DESC, id LIMIT 1`,
      ...spellingsOf(host),
      href,
    )?.id;
  }

  /** The seed of an address, however it is spelled. */
  idOf(typed: string): number | undefined {
    return this.#db.get<{ id: number }>('SELECT id FROM seeds WHERE address = ?', seedKey(typed))?.id;
  }

  /** Takes a seed off the list, or puts it back. Its history stays. */
  setListed(id: number, listed: boolean): void {
    this.#db.run('UPDATE seeds SET listed = ? WHERE id = ?', Number(listed), id);
  }

  setRequest(id: number, request: SeedRequest): void {
    this.#db.run('UPDATE seeds SET request = ? WHERE id = ?', JSON.stringify(request), id);
  }

  /** Shows an investigation as the seed's result. */
  setResult(id: number, investigationId: number): void {
    this.#db.run('UPDATE seeds SET investigation_id = ?, setback_id = NULL WHERE id = ?', investigationId, id);
  }

  /** Keeps a look that failed beside the seed's result. */
  setSetback(id: number, investigationId: number): void {
    this.#db.run('UPDATE seeds SET setback_id = ?, listed = listed WHERE id = ?', investigationId, id);
  }

  setbackOf(id: number): number | undefined {
    return this.#db.get<{ id: number | null }>('SELECT setback_id AS id FROM seeds WHERE id = ?', id)?.id ?? undefined;
  }

  listed(): SeedRow[] {
    return this.#db.all<StoredRow>(`${SEED_ROWS} WHERE s.listed ORDER BY s.id`).map(toSeedRow);
  }

  isListed(id: number): boolean {
    return this.#db.get('SELECT 1 FROM seeds WHERE id = ? AND listed', id) !== undefined;
  }

  changesAfter(revision: number): SeedChanges {
    const changed = this.#db.all<StoredRow>(
      `${SEED_ROWS} WHERE s.revision > ? ORDER BY s.revision LIMIT ?`,
      revision,
      CHANGES_AT_ONCE + 1,
    );
    const page = changed.slice(0, CHANGES_AT_ONCE);
    return {
      revision: page.at(-1)?.revision ?? revision,
      rows: page.filter(({ listed }) => listed).map(toSeedRow),
      unlisted: page.filter(({ listed }) => !listed).map(({ id }) => id),
      more: changed.length > page.length,
    };
  }

  get(id: number): SeedRow | undefined {
    const row = this.#db.get<StoredRow>(`${SEED_ROWS} WHERE s.id = ?`, id);
    return row && toSeedRow(row);
  }

  requestOf(id: number): SeedRequest {
    return JSON.parse(this.#db.get<{ request: string }>('SELECT request FROM seeds WHERE id = ?', id)?.request ?? '{}');
  }
}
