import { isFrontAddress } from '../../page/topic.ts';
import { TOPIC, topicScore } from '../../page/words.ts';
import type { PageLink, PageReading } from './page-reading.ts';
import { partsOf } from './patterns.ts';
import { namesEarlierPart } from './relevance.ts';

const YEAR_IN_NAME = /(?<!\d)(?:19|20)\d\d(?!\d)[^/]*$/;

/** A page's path as the name of a folder: `/board` for `/board/`, `/board.html` and `/board/index.php`. */
const stemOf = (url: string): string => partsOf(url).path.replace(/(?:\/(?:index|default))?\.\w+$|\/$/i, '');
const withoutYear = (stem: string): string => stem.replace(/(?<!\d)(?:19|20)\d\d(?=[^/\d]*$)/, '');
const folderOf = (stem: string): string => stem.slice(0, stem.lastIndexOf('/') + 1);

/** Where one script serves a whole site, a page is its query, and only a longer query lies under it. */
function isUnder(url: string, root: string): boolean {
  const { query } = partsOf(root);
  const [stem, rootStem] = [stemOf(url), stemOf(root)];
  if (!query) return stem === rootStem || (!!rootStem && stem.startsWith(`${rootStem}/`));
  const own = new Set(partsOf(url).query.split('&'));
  return stem === rootStem && query.split('&').every((parameter) => own.has(parameter));
}

/** Another year of the same list, such as `/2023-minutes` beside `/2024-minutes`. A menu may hold those. */
export function isEarlierPart({ url, label }: Pick<PageLink, 'url' | 'label'>, page: string): boolean {
  const [stem, own] = [stemOf(url), stemOf(page)];
  // Addresses that differ only by their year need no words to show it.
  if (topicScore(own) >= TOPIC.records && YEAR_IN_NAME.test(own) && withoutYear(stem) === withoutYear(own)) return true;
  if (!namesEarlierPart(label) || !(folderOf(stem) === folderOf(own) || `${stem}/` === folderOf(own))) return false;
  const firstWord = (name: string): string | undefined => /[a-z]{3,}/i.exec(name.slice(folderOf(name).length))?.[0];
  const areBothYears = YEAR_IN_NAME.test(stem) && YEAR_IN_NAME.test(own);
  return (
    stem === own ||
    areBothYears ||
    firstWord(stem) === firstWord(own) ||
    (topicScore(stem) >= TOPIC.records && /^[\W\d]*$/.test(label))
  );
}

const menuKey = ({ url, place }: PageLink): string => `${place} ${url}`;

/** The pages that belong with an inner page: those under its path, and those that their lists of records lead to. */
export class Section {
  readonly #roots: string[];
  #menu: Set<string> | undefined;

  /** `roots` are the page's addresses: as it was typed, and where that led. */
  constructor(roots: string[]) {
    this.#roots = roots;
  }

  /** Whether a link's fate turns on the site's menu, which has not been seen. */
  needsMenu(link: PageLink): boolean {
    return !this.#menu && !!link.inContent && !this.#holds(link);
  }

  /** Markup may not tell a menu from content, but the front page has the same menu in the same place. */
  noteFrontPage(links: PageLink[]): void {
    this.#menu = new Set(links.map(menuKey));
  }

  admits(
    link: PageLink,
    page: { url: string; depth: number },
    { listsRecords, promisesRecords }: PageReading,
  ): boolean {
    if (this.#holds(link) || isEarlierPart(link, page.url)) return true;
    if (!link.inContent || !this.#menu || this.#menu.has(menuKey(link))) return false;
    const isAbove = isFrontAddress(new URL(link.url)) || this.#roots.some((root) => isUnder(root, link.url));
    if (isAbove) return false;
    if (!page.depth || listsRecords || link.isOfMeeting) return true;
    // A board's page may list only its years.
    const isOwnPart = isUnder(link.url, page.url);
    const isYear = namesEarlierPart(link.label);
    return promisesRecords ? isOwnPart || isYear : isOwnPart && isYear;
  }

  #holds({ url, turnsPage }: PageLink): boolean {
    return !!turnsPage || this.#roots.some((root) => isUnder(url, root));
  }
}
