import type { Address } from '../../../shared/model/address.ts';
import type { Correction, SourceCorrection } from '../../../shared/model/corrections.ts';
import type { Database } from '../database.ts';

/** A file or a listed meeting as it was read, with what corrections need to know of it. */
export interface ReadRecord {
  id: number;
  identity: string;
  isMeeting: boolean;
  isRemoved: boolean;
  reading: Address;
  pages: string[];
  /** What lies over the reading now, as stored. */
  overlay: string | null;
  /** The day on which a run saw it arrive. */
  addedOn?: string;
}

/** Each Source's corrections, in the order in which they were made. */
export class Corrections {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  of(source: string): Correction[] {
    const select = 'SELECT list FROM corrections JOIN histories ON id = history_id WHERE source_id = ?';
    return JSON.parse(this.#db.get<{ list: string }>(select, source)?.list ?? '[]');
  }

  all(): SourceCorrection[] {
    return this.#db
      .all<{ source: string; value: string }>(
        `SELECT source_id AS source, value FROM corrections JOIN histories h ON h.id = history_id, json_each(list)
         WHERE source_id NOT NULL ORDER BY source_id, key`,
      )
      .map(({ source, value }) => ({ source, correction: JSON.parse(value) }));
  }

  set(source: string, list: Correction[]): void {
    this.#db.run(
      'REPLACE INTO corrections SELECT id, ? FROM histories WHERE source_id = ?',
      JSON.stringify(list),
      source,
    );
  }

  /** Puts the corrections of Sources that are being replaced before their heir's own. */
  inherit(from: string[], to: string): void {
    const list = [...new Set([...from, to])].flatMap((source) => this.of(source));
    if (list.length) this.set(to, list);
  }

  recordsOf(source: string): ReadRecord[] {
    return this.#records("source = ? AND type IN ('file', 'meeting')", source);
  }

  record(id: number): ReadRecord[] {
    return this.#records('id = ?', id);
  }

  #records(where: string, value: string | number): ReadRecord[] {
    type Row = Pick<ReadRecord, 'id' | 'identity' | 'overlay'> & Record<'type' | 'state' | 'reading' | 'pages', string>;
    return this.#db
      .all<Row & { addedOn: string | null }>(
        `SELECT id, identity, type, state, reading, pages, correction AS overlay,
           (SELECT substr(min(at), 1, 10) FROM record_events
            WHERE record_id = r.id AND change = 'added' AND NOT may_be_old) AS addedOn
         FROM source_records r WHERE ${where}`,
        value,
      )
      .map(({ id, identity, type, state, reading, pages, overlay, addedOn }) => ({
        id,
        identity,
        isMeeting: type === 'meeting',
        isRemoved: state === 'removed',
        reading: JSON.parse(reading),
        pages: JSON.parse(pages),
        overlay,
        addedOn: addedOn ?? undefined,
      }));
  }
}
