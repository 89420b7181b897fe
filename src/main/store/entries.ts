import type { Fields } from '../../shared/model/fields.ts';
import type { ListEntry } from '../../shared/model/host-list.ts';
import type { Database } from './database.ts';

export interface StoredEntry extends ListEntry {
  id: number;
  list: string;
}

/** `seedId` is null for a Source that was imported. */
export interface Origin {
  site: string;
  seedId: number | null;
  /** The page whose crumb led to a Source that has no seed. */
  ledBy?: string | null;
  sharers?: Origin[];
}
type SourceOrigin = Origin & { id: string };

const placeOf = (address: string): string => address.replace(/^https?:\/\/(?:www\.)?/, '').replace(/\/$/, '');

/** The place itself, then each that holds it, up to its host. */
function placesAbove(address: string): string[] {
  const place = placeOf(address);
  return [place, ...[...place.matchAll(/[/?]/g)].map(({ index }) => place.slice(0, index)).reverse()];
}

/** The rows of the analyst's lists, and their notes on hosts. */
export class Entries {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Adds an entry, or with an `id` replaces that one, and gives its id. */
  put({ id, list, row, addresses, fields }: Omit<StoredEntry, 'id'> & { id?: number }): number {
    if (id !== undefined) this.remove(id);
    const added = this.#db.run(
      'INSERT INTO entries VALUES (?, ?, ?, ?)',
      id ?? null,
      list,
      row,
      JSON.stringify(fields),
    );
    for (const address of addresses) {
      this.#db.run('INSERT INTO entry_addresses VALUES (?, ?, ?)', added.id, address, placeOf(address));
    }
    return added.id;
  }

  remove(id: number): void {
    this.#db.run('DELETE FROM entries WHERE id = ?', id);
  }

  /** List by list, each in its own order. */
  all(): StoredEntry[] {
    return this.#db
      .all<Pick<StoredEntry, 'id' | 'list' | 'row'> & { fields: string; addresses: string }>(
        `SELECT id, list, row, fields,
           (SELECT json_group_array(address) FROM entry_addresses WHERE entry_id = id) AS addresses
         FROM entries ORDER BY min(id) OVER (PARTITION BY list), row, id`,
      )
      .map((entry) => ({ ...entry, fields: JSON.parse(entry.fields), addresses: JSON.parse(entry.addresses) }));
  }

  get(id: number): Pick<StoredEntry, 'list' | 'fields'> | undefined {
    const row = this.#db.get<{ list: string; fields: string }>('SELECT list, fields FROM entries WHERE id = ?', id);
    return row && { ...row, fields: JSON.parse(row.fields) };
  }

  setFields(id: number, fields: Fields): void {
    this.#db.run('UPDATE entries SET fields = ? WHERE id = ?', JSON.stringify(fields), id);
  }

  get haveFields(): boolean {
    return this.#db.get("SELECT 1 FROM entries WHERE fields != '{}'") !== undefined;
  }

  /** The entries with columns at this very address. */
  at(address: string): { id: number; fields: Fields }[] {
    return this.#db
      .all<{ id: number; fields: string }>(
        `SELECT DISTINCT id, fields FROM entry_addresses JOIN entries ON id = entry_id
         WHERE place = ? AND fields != '{}' ORDER BY id`,
        placeOf(address),
      )
      .map(({ id, fields }) => ({ id, fields: JSON.parse(fields) }));
  }

  /** The entries with columns at this address, or else at the nearest folder above it. */
  nearest(address: string): { id: number; fields: Fields }[] {
    for (const place of placesAbove(address)) {
      const found = this.at(place);
      if (found.length) return found;
    }
    return [];
  }

  noteOn(address: string): string | undefined {
    return this.#db.get<{ note: string }>('SELECT note FROM notes WHERE address = ?', address)?.note;
  }

  /** An empty note is none. */
  setNote(address: string, note: string): void {
    if (note) this.#db.run('INSERT OR REPLACE INTO notes VALUES (?, ?)', address, note);
    else this.#db.run('DELETE FROM notes WHERE address = ?', address);
    this.#db.run('UPDATE seeds SET listed = listed WHERE address = ?', address);
    this.#reviseSources();
  }

  /** The addresses of a seed and of the seeds whose crumbs led to it, nearest first. */
  lineage(seedId: number): string[] {
    return this.#db
      .all<{ address: string }>(
        `WITH RECURSIVE line AS (
           SELECT address, parent_id FROM seeds WHERE id = ?
           UNION SELECT s.address, s.parent_id FROM seeds s JOIN line ON s.id = line.parent_id
         ) SELECT address FROM line`,
        seedId,
      )
      .map(({ address }) => address);
  }

  /** Where each Source starts, the seed that it came from, and the other seeds that it serves. */
  origins(sourceId?: string): SourceOrigin[] {
    const select = `SELECT id, site, seed_id AS seedId, iif(seed_id IS NULL, definition ->> 'ledBy') AS ledBy,
      (SELECT json_group_array(json_object('site', address, 'seedId', seed_id)) FROM shared_sources WHERE source_id = s.id) AS sharers
      FROM sources s`;
    type Row = Omit<SourceOrigin, 'sharers'> & { sharers: string };
    const rows =
      sourceId === undefined ? this.#db.all<Row>(select) : this.#db.all<Row>(`${select} WHERE id = ?`, sourceId);
    return rows.map((row) => ({ ...row, sharers: JSON.parse(row.sharers) }));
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
