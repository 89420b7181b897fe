import type { Fields } from '../../shared/model/fields.ts';
import { hostOf, placeOf, spellingsOf, withoutWww } from '../../shared/model/host.ts';
import type { ListEntry } from '../../shared/model/host-list.ts';
import type { Database } from './database.ts';

/** One body: a row of one of the analyst's lists. Its id outlasts every edit of the row. */
export interface StoredEntry extends ListEntry {
  id: number;
  list: string;
  formerAddresses: string[];
  /** It has left its list, and shows nowhere but on its Sources. */
  removed: boolean;
}

/** A row that names an address, or did. */
export interface EntryAt extends Pick<StoredEntry, 'id' | 'fields' | 'removed'> {
  former: boolean;
}

/** Where a seed or a Source came from. `seedId` is null for a Source that was imported. */
export interface Origin {
  site: string;
  seedId: number | null;
  /** The page whose crumb led to a Source that has no seed. */
  ledBy?: string | null;
  /** Where a Source was before it moved. */
  formerSites?: string[];
  /** The other seeds that a Source serves. */
  sharers?: Origin[];
}
export type SourceOrigin = Origin & { id: string };

type AsStored<T, Json extends keyof T> = Omit<T, Json> & Record<Json, string>;

export const bodySubject = (id: number): string => `body:${id}`;

const ENTRIES = `SELECT json_object(
    'id', id, 'list', list, 'row', row, 'fields', json(fields), 'removed', json(iif(removed, 'true', 'false')),
    'addresses', json((SELECT json_group_array(address) FROM entry_addresses WHERE entry_id = id AND NOT former)),
    'formerAddresses', json((SELECT json_group_array(address) FROM entry_addresses WHERE entry_id = id AND former))
  ) AS entry FROM entries`;

/** The rows of the analyst's lists, and their notes. */
export class Entries {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Adds a row, or with an `id` rewrites that one, and gives its id. A site that it no longer has becomes a former one. */
  put({ id, list, row, addresses, fields }: ListEntry & { id?: number; list: string }): number {
    const db = this.#db;
    const added = db.run(
      `INSERT INTO entries (id, list, row, fields) VALUES (?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET list = excluded.list, row = excluded.row, fields = excluded.fields, removed = 0`,
      id ?? null,
      list,
      row,
      JSON.stringify(fields),
    );
    if (id !== undefined) {
      db.run('UPDATE entry_addresses SET former = 1 WHERE entry_id = ?', id);
      for (const address of addresses)
        db.run('DELETE FROM entry_addresses WHERE entry_id = ? AND place = ?', id, placeOf(address));
    }
    for (const address of addresses)
      db.run('INSERT INTO entry_addresses VALUES (?, ?, ?, 0)', id ?? added.id, address, placeOf(address));
    return id ?? added.id;
  }

  setRemoved(id: number, removed: boolean): void {
    this.#db.run('UPDATE entries SET removed = ? WHERE id = ?', Number(removed), id);
  }

  /** Deletes a row for good, with its note. */
  remove(id: number): void {
    this.#db.run('DELETE FROM entries WHERE id = ?', id);
    this.#db.run('DELETE FROM notes WHERE subject = ?', bodySubject(id));
  }

  /** List by list, each in its own order. */
  all({ withRemoved = false } = {}): StoredEntry[] {
    return this.#db
      .all<{ entry: string }>(
        `${ENTRIES} WHERE ? OR NOT removed ORDER BY min(id) OVER (PARTITION BY list), row, id`,
        Number(withRemoved),
      )
      .map(({ entry }) => JSON.parse(entry));
  }

  get(id: number): StoredEntry | undefined {
    const row = this.#db.get<{ entry: string }>(`${ENTRIES} WHERE id = ?`, id);
    return row && JSON.parse(row.entry);
  }

  setFields(id: number, fields: Fields): void {
    this.#db.run('UPDATE entries SET fields = ? WHERE id = ?', JSON.stringify(fields), id);
  }

  get haveFields(): boolean {
    return this.#db.get("SELECT 1 FROM entries WHERE fields != '{}'") !== undefined;
  }

  /** Every row that has or had this very address, however it is spelled. */
  at(address: string): EntryAt[] {
    return this.#db
      .all<{ id: number; fields: string; removed: number; former: number }>(
        `SELECT DISTINCT id, fields, removed, former FROM entry_addresses JOIN entries ON id = entry_id
         WHERE place = ? ORDER BY id`,
        placeOf(address),
      )
      .map(({ id, fields, removed, former }) => ({
        id,
        fields: JSON.parse(fields),
        removed: !!removed,
        former: !!former,
      }));
  }

  setDismissed(id: number, url: string, dismissed: boolean): void {
    this.#db.run(
      dismissed
        ? 'INSERT OR IGNORE INTO dismissed_crumbs VALUES (?, ?)'
        : 'DELETE FROM dismissed_crumbs WHERE entry_id = ? AND url = ?',
      id,
      url,
    );
  }

  hasDismissed(id: number, url: string): boolean {
    return this.#db.get('SELECT 1 FROM dismissed_crumbs WHERE entry_id = ? AND url = ?', id, url) !== undefined;
  }

  /** `subject` is a host's address, a `bodySubject` or a `sourceSubject`. */
  noteOn(subject: string): string | undefined {
    return this.#db.get<{ note: string }>('SELECT note FROM notes WHERE subject = ?', subject)?.note;
  }

  /** By subject. */
  notes(): Map<string, string> {
    const rows = this.#db.all<{ subject: string; note: string }>('SELECT subject, note FROM notes');
    return new Map(rows.map(({ subject, note }) => [subject, note]));
  }

  /** An empty note is none. */
  setNote(subject: string, note: string): void {
    if (note) this.#db.run('INSERT OR REPLACE INTO notes VALUES (?, ?)', subject, note);
    else this.#db.run('DELETE FROM notes WHERE subject = ?', subject);
    this.#db.run(
      `UPDATE seeds SET listed = listed WHERE address = ?
         OR address IN (SELECT address FROM entry_addresses WHERE entry_id = ?)`,
      subject,
      Number(/^body:(\d+)$/.exec(subject)?.[1] ?? 0),
    );
    this.#reviseSources();
  }

  /** The addresses of a seed and of those whose crumbs led to it, nearest first. An imported Source's page has no seed. */
  lineage(seedId: number): string[] {
    const seed = this.#db.get<{ address: string; parentId: number | null; ledBy: string | null }>(
      "SELECT address, parent_id AS parentId, request ->> 'ledBy' AS ledBy FROM seeds WHERE id = ?",
      seedId,
    );
    if (!seed) return [];
    return [seed.address, seed.parentId === null ? (seed.ledBy ?? []) : this.lineage(seed.parentId)].flat();
  }

  /** The pages on other hosts that redirect to this address. */
  redirectingTo(address: string): string[] {
    return this.#db
      .all<{ site: string; url: string }>(
        `SELECT site, crumb ->> 'url' AS url FROM crumbs
         WHERE host IN (?, ?) AND crumb ->> 'via' IN ('redirect', 'recognition')`,
        ...spellingsOf(hostOf(address)),
      )
      .filter(({ url }) => placeOf(url) === placeOf(address))
      .map(({ site }) => site);
  }

  /** Of one Source, or of all. */
  origins(sourceId?: string): SourceOrigin[] {
    const select = `SELECT id, site, seed_id AS seedId, iif(seed_id IS NULL, definition ->> 'ledBy') AS ledBy,
      (SELECT json_group_array(site) FROM former_sites WHERE source_id = s.id) AS formerSites,
      (SELECT json_group_array(json_object('site', address, 'seedId', seed_id)) FROM shared_sources WHERE source_id = s.id) AS sharers
      FROM sources s`;
    type Row = AsStored<SourceOrigin, 'sharers' | 'formerSites'>;
    const rows =
      sourceId === undefined ? this.#db.all<Row>(select) : this.#db.all<Row>(`${select} WHERE id = ?`, sourceId);
    // A removed Source's id may have gone to one on another host.
    const onHostOf = (site: string) => (other: string) => withoutWww(hostOf(other)) === withoutWww(hostOf(site));
    return rows.map((row) => ({
      ...row,
      formerSites: (JSON.parse(row.formerSites) as string[]).filter(onHostOf(row.site)),
      sharers: JSON.parse(row.sharers),
    }));
  }

  /** A row of the queue shows its columns, so the window must read it again when they change. */
  reviseSeeds(): void {
    this.#db.run('UPDATE seeds SET listed = listed WHERE listed');
    this.#reviseSources();
  }

  #reviseSources(): void {
    this.#db.run('UPDATE sources_revision SET revision = revision + 1');
  }
}
