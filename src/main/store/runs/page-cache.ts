import type { KnownPage, PageCache } from '../../walk/crawl/page-cache.ts';
import type { Database } from '../database.ts';
import { isIntact, pack, unpack } from '../packing.ts';

const KEEP = `INSERT INTO page_cache (scope, url, checked_at, packed) VALUES (?, ?, ?, ?)
  ON CONFLICT DO UPDATE SET checked_at = excluded.checked_at, packed = excluded.packed`;

/** The pages that one scope's crawl has met. What it is given lasts once it has been saved. */
export class StoredPageCache implements PageCache {
  readonly #db: Database;
  readonly #scope: string;
  /** Nothing for a page to forget. */
  readonly #unsaved = new Map<string, KnownPage | undefined>();

  constructor(db: Database, scope: string) {
    this.#db = db;
    this.#scope = scope;
  }

  /** A damaged page is left out, and so read afresh. */
  load(): KnownPage[] {
    const select = 'SELECT checked_at AS checkedAt, packed FROM page_cache WHERE scope = ? ORDER BY rowid';
    return this.#db
      .all<{ checkedAt: number | null; packed: Uint8Array }>(select, this.#scope)
      .filter(({ packed }) => isIntact(packed))
      .map(({ checkedAt, packed }) => ({ ...JSON.parse(unpack(packed)), checkedAt: checkedAt ?? undefined }));
  }

  keep(page: KnownPage): void {
    this.#unsaved.set(page.url, page);
  }

  forget(url: string): void {
    this.#unsaved.set(url, undefined);
  }

  /** Has the next run download every page. It still knows which there are, and what they held. */
  distrust(): void {
    for (const page of this.load()) this.keep({ ...page, basis: undefined, checkedAt: undefined });
    this.save();
  }

  save(): void {
    if (!this.#unsaved.size) return;
    const [db, scope] = [this.#db, this.#scope];
    db.write(() => {
      for (const [url, page] of this.#unsaved) {
        if (page)
          db.run(KEEP, scope, url, page.checkedAt ?? null, pack(JSON.stringify({ ...page, checkedAt: undefined })));
        else db.run('DELETE FROM page_cache WHERE scope = ? AND url = ?', scope, url);
      }
    });
    this.#unsaved.clear();
  }
}
