import { onOrigin } from '../../authority/scope.ts';
import { isFile } from '../../page/documents.ts';
import { textOf } from '../../page/html.ts';
import { mainContentOf } from '../../page/main-content.ts';
import type { Page } from '../../page/page.ts';
import { namesArchive, subjectOf, TOPIC, topicScore } from '../../page/words.ts';
import type { Listing } from './listing.ts';
import type { PageLink } from './page-reading.ts';
import { hasScriptedPager, isPagerLink } from './pager-links.ts';
import { isEarlierPart } from './section.ts';

const YEARS = /\b(?:19|20)\d\d\b/g;
const YEAR_CONTROLS = 'option, button, [role=tab], a[href^="#"], a[href^="javascript:" i]';
const LONGEST_CONTROL = 40;
const SHARED_FOLDER =
  /drive\.google\.com\/.*folder|dropbox\.com\/(?:sh|scl\/fo)\/|\.sharepoint\.com\/:f:\/|1drv\.ms\/f\//;

/** A server may ignore the year that it is asked for, and leave the choice to a script. */
function showsOtherYears({ records }: Listing, label: string): boolean {
  const dates = records.flatMap(({ date }) => date ?? []);
  return /^\d{4}$/.test(label) && dates.length > 0 && !dates.some((date) => date.startsWith(label));
}

/** A year that a drop-down or a script's tab offers, and that neither this page shows nor a link leads to. */
function yearOutOfReach(page: Page, { documents }: Listing, labels: string[]): string | undefined {
  const texts = new Set([
    ...documents.flatMap(({ record, label, context }) => (record.date ? [record.date] : [label, ...context])),
    ...labels,
  ]);
  const reached = new Set([...texts].flatMap((text) => text.match(YEARS) ?? []));
  const thisYear = new Date().getFullYear();
  return page
    .select(YEAR_CONTROLS)
    .filter((control) => !('selected' in control.attribs))
    .map((control) => textOf(control))
    .filter((text) => text.length <= LONGEST_CONTROL && !subjectOf(text))
    .map((text) => text.match(YEARS)?.at(-1) ?? '')
    .find((year) => year && Number(year) <= thisYear && !reached.has(year));
}

const namesOldRecords = (label: string): boolean =>
  namesArchive(label) && (!subjectOf(label) || topicScore(label) >= TOPIC.records);

/**
 * What a page of records offers of its archive that no link on its host leads to. `asked` is the words of the link that led to it.
 */
export function outOfReachOn(page: Page, listing: Listing, links: PageLink[], asked: string): string | undefined {
  if (page.url.search && showsOtherYears(listing, asked)) return `does not show ${asked} when asked to`;
  const elsewhere = mainContentOf(page).links.filter(({ url }) => !onOrigin(url, page.url));
  const archive = elsewhere.find(({ url, element }) => !isFile(url) && namesOldRecords(textOf(element)));
  if (archive)
    return `keeps "${textOf(archive.element).slice(0, LONGEST_CONTROL)}" on ${archive.url.host}, which was not read`;
  const folder = elsewhere.find(({ url }) => SHARED_FOLDER.test(url.href));
  if (folder) return `keeps a folder of files on ${folder.url.host}, which was not read`;
  if (hasScriptedPager(page) && !page.links.some((link) => isPagerLink(link, page)))
    return 'has a pager that only a script can turn';
  const year = yearOutOfReach(page, listing, [
    ...mainContentOf(page).links.flatMap(({ element }) =>
      element.attribs.href?.startsWith('#') ? [] : textOf(element),
    ),
    ...links.filter((link) => link.place === 'select' || isEarlierPart(link, page.url.href)).map(({ label }) => label),
  ]);
  return year && `offers other years, such as ${year}, only through a form or a script`;
}
