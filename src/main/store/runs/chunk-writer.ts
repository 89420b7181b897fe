import { hash } from 'node:crypto';
import { COLUMN_NAMES } from '../../../shared/model/columns.ts';
import type { AddressBatch } from '../../walk/address-batch.ts';
import type { Database } from '../database.ts';
import { checksum, isIntact, pack } from '../packing.ts';
import { type ColumnBatch, columnBatchOf, columnOf } from './column-batches.ts';

/** Positions within a chunk must fit two bytes. */
const LARGEST_CHUNK = 16_384;
const DIGEST_BYTES = 16;

const INSERT = `INSERT INTO chunks (run_id, offsite, position, count, ${COLUMN_NAMES.join()}, checksum)
  VALUES (?, ?, ?, ?, ${COLUMN_NAMES.map(() => '?').join()}, ?)`;

/**
 * A chunk ends at an address with a low fingerprint, so a record put in or taken out alters its own chunk alone, and
 * the rest are shared with the last run. Chunks grow with the run: a small one shares well, and a large one stores fast.
 */
function endsChunk(print: number, recordsBefore: number): boolean {
  const usualSize = Math.min(Math.max(recordsBefore / 8, 64), LARGEST_CHUNK / 4);
  return (print >>> 0) * usualSize < 2 ** 32;
}

/** The chunk being filled, of a run's addresses or of its offsite files. It holds bytes, so that records are soon freed. */
interface OpenChunk {
  offsite: 0 | 1;
  position: number;
  recordsBefore: number;
  count: number;
  batches: ColumnBatch[];
}

/** Gathers a run's records, and stores each chunk in a brief write of its own, so that a run holds up no other writer. */
export class ChunkWriter {
  readonly #db: Database;
  readonly #runId: number;
  readonly #addresses: OpenChunk = { offsite: 0, position: 0, recordsBefore: 0, count: 0, batches: [] };
  readonly #offsite: OpenChunk = { offsite: 1, position: 0, recordsBefore: 0, count: 0, batches: [] };

  constructor(db: Database, runId: number) {
    this.#db = db;
    this.#runId = runId;
  }

  add({ addresses, lines, prints, offsite }: AddressBatch): void {
    const chunk = offsite ? this.#offsite : this.#addresses;
    let first = 0;
    for (let at = 0; at < addresses.length; at++) {
      const count = ++chunk.count;
      if (count < LARGEST_CHUNK && !endsChunk(prints[2 * at + 1] ?? 0, chunk.recordsBefore + count)) continue;
      chunk.batches.push(columnBatchOf(addresses.slice(first, at + 1)));
      first = at + 1;
      this.#close(chunk);
    }
    chunk.batches.push(first ? columnBatchOf(addresses.slice(first)) : columnBatchOf(addresses, lines));
  }

  /** Stores all that has been added. The open chunks stay open, so doing it often costs no sharing. */
  flush(): void {
    for (const chunk of [this.#addresses, this.#offsite]) if (chunk.count) this.#store(chunk);
  }

  #close(chunk: OpenChunk): void {
    this.#store(chunk);
    chunk.position++;
    chunk.recordsBefore += chunk.count;
    chunk.count = 0;
    chunk.batches = [];
  }

  #store({ offsite, position, count, batches }: OpenChunk): void {
    const db = this.#db;
    const columns = COLUMN_NAMES.map((name) => columnOf(batches, name));
    db.write(() => {
      db.run('DELETE FROM chunks WHERE run_id = ? AND offsite = ? AND position = ?', this.#runId, offsite, position);
      const row = [offsite, position, count, ...columns.map((lines) => (lines ? this.#packOf(lines) : null))];
      db.run(INSERT, this.#runId, ...row, checksum(...row));
    });
  }

  #packOf(lines: Buffer): number {
    const digest = hash('sha256', lines, 'buffer').subarray(0, DIGEST_BYTES);
    const known = this.#db.get<{ id: number; packed: Uint8Array }>(
      'SELECT id, packed FROM packs WHERE digest = ?',
      digest,
    );
    if (!known) return this.#db.run('INSERT INTO packs (digest, packed) VALUES (?, ?)', digest, pack(lines)).id;
    // Or a new run would inherit an old one's damage.
    if (!isIntact(known.packed)) this.#db.run('UPDATE packs SET packed = ? WHERE id = ?', pack(lines), known.id);
    return known.id;
  }
}
