import { documentAt } from '../page/documents.ts';
import { type Element, select, textOf } from '../page/html.ts';
import { mainContentOf } from '../page/main-content.ts';
import type { Page } from '../page/page.ts';
import { topicScoreOfPage } from '../page/topic.ts';
import { isMeetingPaper, kindIn, namesBody, TOPIC } from '../page/words.ts';

/** A site's sidebar shows the latest few papers on every page. So many are an archive. */
const LEAST_IN_A_SIDEBAR = 8;

const holdsArchive = (sidebar: Element): boolean =>
  select(sidebar, 'a[href]').filter((link) => isMeetingPaper(kindIn(`${textOf(link)} ${link.attribs.href}`))).length >=
  LEAST_IN_A_SIDEBAR;

/** Tells the furniture in which a page keeps no records of its own. */
export function unreadPartsOf(page: Page): (element: Element) => boolean {
  const { furniture } = mainContentOf(page);
  // A page of meetings, or a board's own, may keep their papers beside its text.
  const isOfRecords =
    topicScoreOfPage(page) >= TOPIC.records || namesBody(page.url.pathname.split('/').findLast(Boolean) ?? '');
  // A menu leads to pages. A list that is mostly files only has a menu's markup.
  const listsFiles = (menu: Element): boolean => {
    const urls = select(menu, 'a[href]:not([href^="#"])').map(({ attribs }) => page.resolve(attribs.href));
    return 2 * urls.filter((url) => url && documentAt(url)).length > urls.length;
  };
  return (element) => {
    const kind = furniture.get(element);
    if (kind === 'sidebar') return !isOfRecords && !holdsArchive(element);
    return kind === 'footer' || (kind === 'menu' && !(isOfRecords && listsFiles(element)));
  };
}
