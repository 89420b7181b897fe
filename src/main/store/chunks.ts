import type { Address } from '../../shared/report.ts';
import type { Database } from './database.ts';
import { pack, unpack } from './packing.ts';

const CHUNK_SIZE = 4096;

export interface Chunk {
  id: number;
  count: number;
}

type Column = keyof Address;

/** Gathers a run's addresses, and stores each chunk in a brief write of its own, so that a run holds up no other writer. */
export class ChunkWriter {
  readonly #db: Database;
  readonly #runId: number;
  #pending: Address[] = [];

  constructor(db: Database, runId: number) {
    this.#db = db;
    this.#runId = runId;
  }

  add(addresses: Address[]): void {
    for (const address of addresses) if (this.#pending.push(address) === CHUNK_SIZE) this.flush();
  }

  flush(): void {
    const addresses = this.#pending;
    this.#pending = [];
    if (!addresses.length) return;
    const packed = (lines: (string | number | undefined)[]) =>
      lines.some((line) => line !== undefined) ? pack(lines.join('\n')) : null;
    const oneLine = (text?: string) => (text?.includes('\n') ? text.replaceAll('\n', ' ') : text);
    this.#db.run(
      'INSERT INTO chunks (run_id, count, url, title, date, size) VALUES (?, ?, ?, ?, ?, ?)',
      this.#runId,
      addresses.length,
      packed(addresses.map(({ url }) => url)),
      packed(addresses.map(({ title }) => oneLine(title))),
      packed(addresses.map(({ date }) => oneLine(date))),
      packed(addresses.map(({ size }) => size)),
    );
  }
}

/** The addresses of finished runs, a chunk at a time. */
export class Chunks {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** In the order of the walk. */
  of(runId: number): Chunk[] {
    return this.#db.all<Chunk>('SELECT id, count FROM chunks WHERE run_id = ? ORDER BY id', runId);
  }

  /** One line an address, or nothing when no address of the chunk has the column. */
  column({ id }: Chunk, name: Column): string {
    const row = this.#db.get<{ packed: Uint8Array | null }>(`SELECT ${name} AS packed FROM chunks WHERE id = ?`, id);
    if (!row) throw new Error('The run was pruned while it was being read.');
    return row.packed ? unpack(row.packed) : '';
  }

  addresses(chunk: Chunk): Address[] {
    const lines = (name: Column): string[] => this.column(chunk, name).split('\n');
    const [titles, dates, sizes] = [lines('title'), lines('date'), lines('size')];
    return lines('url').map((url, i) => ({
      url,
      title: titles[i] || undefined,
      date: dates[i] || undefined,
      size: sizes[i] ? Number(sizes[i]) : undefined,
    }));
  }
}
