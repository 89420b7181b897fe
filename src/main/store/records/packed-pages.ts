import type { Address } from '../../../shared/model/address.ts';
import type { PageDifference } from '../../history/model.ts';
import { isBarePage } from '../../history/sightings.ts';
import type { Database } from '../database.ts';
import { Chunks, type StoredChunk } from '../runs/chunks.ts';

const KEPT = ['url', 'title', 'date', 'modified'] as const;

type Packs = Pick<StoredChunk['packs'], (typeof KEPT)[number]>;

const keyOf = (packs: Packs): string => KEPT.map((name) => packs[name]).join();
const lineOf = (page: Address): string => KEPT.map((name) => page[name]).join('\n');

/** A Source's bare pages, kept as the chunks of a run, so that a million of them cost no rows. */
export class PackedPages {
  readonly #db: Database;
  readonly #chunks: Chunks;

  constructor(db: Database) {
    this.#db = db;
    this.#chunks = new Chunks(db);
  }

  /** How a run's pages differ from those kept. A chunk that both have is never unpacked. `isFile` knows the other addresses. */
  compare(history: number, runId: number, isFile: (url: string) => boolean): PageDifference {
    const kept = this.#db
      .all<Packs & { count: number }>(`SELECT count, ${KEPT.join()} FROM page_chunks WHERE history_id = ?`, history)
      .map(({ count, ...packs }): StoredChunk => ({ count, offsite: false, packs }));
    const listed = this.#chunks.of(runId).filter(({ offsite }) => !offsite);
    const pagesOnlyIn = (chunks: StoredChunk[], others: StoredChunk[]): Map<string, Address> => {
      const shared = new Set(others.map(({ packs }) => keyOf(packs)));
      const pages = chunks.flatMap((chunk) => (shared.has(keyOf(chunk.packs)) ? [] : this.#chunks.records(chunk)));
      return new Map(pages.map((page) => [lineOf(page), page]));
    };
    const [now, before] = [pagesOnlyIn(listed, kept), pagesOnlyIn(kept, listed)];
    const differing = (these: Map<string, Address>, those: Map<string, Address>): Address[] =>
      [...these].flatMap(([line, page]) => (those.has(line) || isFile(page.url) || !isBarePage(page) ? [] : page));
    const total = kept.reduce((sum, { count }) => sum + count, 0);
    return { now: differing(now, before), before: differing(before, now), total };
  }

  /** Keeps a run's pages in place of the last. */
  keep(history: number, runId: number): void {
    this.forget(history);
    this.#db.run(
      `INSERT INTO page_chunks SELECT ?, position, count, ${KEPT.join()} FROM chunks WHERE run_id = ? AND NOT offsite`,
      history,
      runId,
    );
  }

  forget(history: number): void {
    this.#db.run('DELETE FROM page_chunks WHERE history_id = ?', history);
  }
}
