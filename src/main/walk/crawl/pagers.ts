import { filesOf, type KnownPage } from './page-cache.ts';
import { namesAnotherPage } from './relevance.ts';

const isLaterPage = (page: KnownPage): boolean =>
  page.depth > 0 && namesAnotherPage(page.label) && filesOf(page).length > 0;

/**
 * The lists of files that are turned page by page, each under its first page. When a file is deleted on the way, another
 * slides onto a page already read, and only reading that page again shows it.
 */
export function pagersAmong(
  read: Iterable<KnownPage>,
  known: ReadonlyMap<string, KnownPage>,
): Map<KnownPage, KnownPage[]> {
  const firstOf = new Map<string, KnownPage>();
  const pagers = new Map<KnownPage, KnownPage[]>();
  // Pages are known in the order in which they were met, so the one before is always settled.
  const wasRead = new Set(read);
  for (const page of known.values().filter(isLaterPage)) {
    const first = firstOf.get(page.from ?? '') ?? known.get(page.from ?? '');
    if (!first || !filesOf(first).length) continue;
    firstOf.set(page.url, first);
    if (wasRead.has(page)) (pagers.get(first) ?? pagers.set(first, []).get(first))?.push(page);
  }
  return pagers;
}
