import { type Address, byLink, closest, type Page, textOf } from '#kit';

const CHUNK = '.mw-allpages-chunk, .mw-allpages-table-chunk';
const FILTERS = ['from', 'to', 'prefix'];

export const isAllPages = (page: Page): boolean => page.mentions('mw-allpages-') && !!page.first(CHUNK);

export const showsArticles = (page: Page): boolean => !Number(page.url.searchParams.get('namespace'));

export const isFirstPage = (page: Page): boolean =>
  isAllPages(page) &&
  showsArticles(page) &&
  !FILTERS.some((name) => page.url.searchParams.get(name)) &&
  !/(?::|%3A)[^/&]{0,255}\/./i.test(page.url.searchParams.get('title') ?? page.url.pathname);

/** A wiki that forbids its script folder to robots still allows the short form, which its link to the special pages shows. */
export function allPagesUrl(page: Page, api: string): string {
  const special = page.resolve(page.first('#t-specialpages a')?.attribs.href);
  const short = special && !special.search && special.origin === page.url.origin;
  return short ? new URL('./Special:AllPages', special).href : new URL('index.php?title=Special:AllPages', api).href;
}

export function articlesIn(page: Page): Address[] {
  return page.links
    .filter(({ element }) => closest(element, CHUNK) && !closest(element, '.allpagesredirect, .mw-redirect'))
    .map(({ url, element }) => ({ url: url.href, title: element.attribs.title ?? textOf(element) }));
}

const startOf = (url: URL): Buffer => Buffer.from(url.searchParams.get('from')?.replaceAll(' ', '_') ?? '');

/** Special:AllPages. Its links are worded in the wiki's language, so the next page is the one that starts later. */
export const allPages = byLink((page) => {
  if (!isAllPages(page)) throw new Error('It is not the list of all pages.');
  const later = page.links.find(
    ({ url, element }) => closest(element, '.mw-allpages-nav') && startOf(url).compare(startOf(page.url)) > 0,
  );
  return { addresses: articlesIn(page), next: later?.url.href };
});
