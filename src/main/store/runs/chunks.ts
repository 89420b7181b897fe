import { COLUMN_NAMES, type ColumnName, type Listed, valueIn } from '../../../shared/model/columns.ts';
import { Refusal } from '../../../shared/model/refusal.ts';
import type { Database } from '../database.ts';
import { checksum, damage, unpack } from '../packing.ts';

/** A stretch of a run's records. Columns with the same pack hold the same lines, and one with no pack is empty. */
export interface StoredChunk {
  count: number;
  offsite: boolean;
  packs: Partial<Record<ColumnName, number | null>>;
}

/** Chunks with one key hold the same records. */
export const keyOfChunk = ({ packs }: StoredChunk): string => COLUMN_NAMES.map((name) => packs[name]).join();

type Row = Required<StoredChunk['packs']> & { count: number; offsite: number; checksum: number };

const OF_RUN = `SELECT offsite, count, checksum, ${COLUMN_NAMES.join()} FROM chunks WHERE run_id = ? ORDER BY offsite, position`;
const TOTAL = `SELECT count + coalesce(ending ->> 'offsiteCount', 0) AS total FROM runs WHERE id = ? AND state = 'finished'`;

/** The records of runs, a chunk at a time. */
export class Chunks {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** The addresses in the order of the walk, and then the offsite files. */
  of(runId: number): StoredChunk[] {
    const rows = this.#db.all<Row>(OF_RUN, runId);
    const summed = this.#db.get<{ total: number }>(TOTAL, runId);
    if (summed && summed.total !== rows.reduce((sum, { count }) => sum + count, 0)) throw damage();
    const firstOffsite = rows.findIndex(({ offsite }) => offsite);
    return rows.map((row, at) => {
      const { offsite, count } = row;
      const position = offsite ? at - firstOffsite : at;
      if (row.checksum !== checksum(offsite, position, count, ...COLUMN_NAMES.map((name) => row[name]))) throw damage();
      return { count, offsite: !!offsite, packs: row };
    });
  }

  /** What is stored of a run so far. */
  counts(runId: number): { count: number; offsiteCount: number } {
    const counts = { count: 0, offsiteCount: 0 };
    for (const { offsite, count } of this.of(runId)) counts[offsite ? 'offsiteCount' : 'count'] += count;
    return counts;
  }

  /** One line a record, or nothing when no record of the chunk fills the column. */
  column(chunk: StoredChunk, name: ColumnName): string {
    const id = chunk.packs[name];
    if (!id) return '';
    const row = this.#db.get<{ packed: Uint8Array }>('SELECT packed FROM packs WHERE id = ?', id);
    if (!row) throw new Refusal('The run was pruned while it was being read, or the store is damaged.');
    return unpack(row.packed);
  }

  cells(chunk: StoredChunk, name: ColumnName): string[] {
    return this.column(chunk, name).split('\n');
  }

  /** Each starts as a copy of `head`. */
  records(chunk: StoredChunk, head: object = {}): Listed[] {
    const records = Array.from({ length: chunk.count }, (): Record<string, unknown> => ({ ...head }));
    for (const name of COLUMN_NAMES) {
      this.cells(chunk, name).forEach((cell, at) => {
        const record = records[at];
        if (cell && record) record[name] = valueIn(name, cell);
      });
    }
    if (chunk.offsite) for (const record of records) record.offsite = true;
    return records as Listed[];
  }
}
