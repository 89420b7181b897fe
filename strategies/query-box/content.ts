import { closest, type Element, isDocument, type Page, readDate, selectFirst, textOf } from '#kit';

export const FIELDS =
  'select, input:not([type]), input[type=text], input[type=search], input[type=number], input[type=date]';
const SITE_FURNITURE = 'header, nav, footer, [role=banner], [role=navigation]';

const MAX_TEXT = 4000;
const MAX_LINKS = 40;
const MAX_DOCUMENTS = 2;
const MAX_RESULTS = 2;

export const isAside = (element: Element): boolean => closest(element, SITE_FURNITURE) !== undefined;

/** Old pages lay their forms out in tables too, so a result has no field. It has a date, or a link among its details. */
function isResult(item: Element): boolean {
  if (selectFirst(item, FIELDS) || isAside(item)) return false;
  if (readDate(textOf(item), 'day-first') ?? readDate(textOf(item), 'month-first')) return true;
  const link = selectFirst(item, 'a[href]:not([href^="#"], [href^=javascript i])');
  const details = selectFirst(item, 'td + td + td, h2, h3, h4') ?? closest(item, '[class*=result i], [id*=result i]');
  return !!link && (!!details || /\d\d[-/.]\d/.test(textOf(link)));
}

/** Results are siblings of one kind, be they rows, list items or cards. */
function hasResults(page: Page): boolean {
  const siblings = Map.groupBy(page.select('tr, li, article, dd, p, div'), ({ parent }) => parent);
  return [...siblings.values()].some(
    (items) => items.length > MAX_RESULTS && items.filter(isResult).length > MAX_RESULTS,
  );
}

/** Whether the page shows anything of its own: text, links, documents or results. */
export function hasContent(page: Page): boolean {
  const links = new Map(page.links.filter(({ element }) => !isAside(element)).map(({ url }) => [url.href, url]));
  return (
    links.size > MAX_LINKS ||
    [...links.values()].filter(isDocument).length > MAX_DOCUMENTS ||
    textOf(page.dom, ({ name }) => ['select', 'header', 'nav', 'footer'].includes(name)).length > MAX_TEXT ||
    hasResults(page)
  );
}
