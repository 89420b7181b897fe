import { KiB } from '../../shared/limits.ts';
import type { Address } from '../../shared/report.ts';
import type { Database } from './database.ts';
import { pack, unpackBytes } from './packing.ts';

const CHUNK_SIZE = 8192;
const NEWLINE = 10;

export interface Chunk {
  id: number;
  count: number;
}

type Column = keyof Address;

const oneLine = (text?: string): string | undefined => (text?.includes('\n') ? text.replaceAll('\n', ' ') : text);

/** One column of the chunk being filled. Its buffer is used again, or a large run would leave hundreds to collect. */
class Lines {
  #buffer = Buffer.allocUnsafe(64 * KiB);
  #length = 0;

  add(cells: (string | number | undefined)[]): void {
    const text = cells.every((cell) => cell === undefined) ? '\n'.repeat(cells.length - 1) : cells.join('\n');
    const most = this.#length + 3 * text.length + 1;
    if (most > this.#buffer.length) this.#buffer = Buffer.concat([this.#buffer], 2 * most);
    this.#length += this.#buffer.write(text, this.#length);
    this.#buffer[this.#length++] = NEWLINE;
  }

  /** Empties it. Nothing comes of `count` empty lines. */
  take(count: number): Uint8Array | null {
    const lines = this.#buffer.subarray(0, this.#length - 1);
    this.#length = 0;
    return lines.length < count ? null : pack(lines);
  }
}

/** Gathers a run's addresses, and stores each chunk in a brief write of its own, so that a run holds up no other writer. */
export class ChunkWriter {
  readonly #db: Database;
  readonly #runId: number;
  readonly #columns = [new Lines(), new Lines(), new Lines(), new Lines()] as const;
  #count = 0;

  constructor(db: Database, runId: number) {
    this.#db = db;
    this.#runId = runId;
  }

  add(addresses: Address[]): void {
    const [urls, titles, dates, sizes] = this.#columns;
    for (let at = 0; at < addresses.length; ) {
      const taken = addresses.slice(at, at + CHUNK_SIZE - this.#count);
      urls.add(taken.map(({ url }) => url));
      titles.add(taken.map(({ title }) => oneLine(title)));
      dates.add(taken.map(({ date }) => oneLine(date)));
      sizes.add(taken.map(({ size }) => size));
      at += taken.length;
      this.#count += taken.length;
      if (this.#count === CHUNK_SIZE) this.flush();
    }
  }

  flush(): void {
    const count = this.#count;
    if (!count) return;
    const insert = 'INSERT INTO chunks (run_id, count, url, title, date, size) VALUES (?, ?, ?, ?, ?, ?)';
    this.#db.run(insert, this.#runId, count, ...this.#columns.map((lines) => lines.take(count)));
    this.#count = 0;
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
  bytes({ id }: Chunk, name: Column): Buffer {
    const row = this.#db.get<{ packed: Uint8Array | null }>(`SELECT ${name} AS packed FROM chunks WHERE id = ?`, id);
    if (!row) throw new Error('The run was pruned while it was being read.');
    return row.packed ? unpackBytes(row.packed) : Buffer.alloc(0);
  }

  column(chunk: Chunk, name: Column): string {
    return this.bytes(chunk, name).toString();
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
