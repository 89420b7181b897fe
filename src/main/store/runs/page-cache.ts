import type { KnownPage, PageCache } from '../../walk/crawl/page-cache.ts';
import type { Database } from '../database.ts';
import { isIntact, pack, unpack } from '../packing.ts';

const KEEP = `INSERT INTO page_cache (scope, url, page, files) VALUES (?, ?, ?, ?)
  ON CONFLICT DO UPDATE SET page = excluded.page, files = excluded.files`;

/** Most pages list nothing, and are too short to be worth packing. */
function rowOf(page: KnownPage): [page: string, files: Uint8Array | null] {
  const { content } = page;
  const isLong = !!content && content.files.length + content.menuFiles.length + content.meetings.length > 0;
  const rest = JSON.stringify({ ...page, url: undefined, content: isLong ? undefined : content });
  return [rest, isLong ? pack(JSON.stringify(content)) : null];
}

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

  /** A page whose files are damaged is downloaded afresh. */
  load(): KnownPage[] {
    const select = 'SELECT url, page, files FROM page_cache WHERE scope = ? ORDER BY rowid';
    return this.#db.all<{ url: string; page: string; files: Uint8Array | null }>(select, this.#scope).map((row) => {
      const { url, page, files } = row;
      const rest = files && (isIntact(files) ? { content: JSON.parse(unpack(files)) } : { basis: undefined });
      return { url, ...JSON.parse(page), ...rest };
    });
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
        if (page) db.run(KEEP, scope, url, ...rowOf(page));
        else db.run('DELETE FROM page_cache WHERE scope = ? AND url = ?', scope, url);
      }
    });
    this.#unsaved.clear();
  }
}
