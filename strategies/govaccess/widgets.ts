import {
  closest,
  type Element,
  filed,
  type Harvest,
  isDocument,
  kindIn,
  type Link,
  meetingFile,
  meetingsAmong,
  type Page,
  readDate,
  type Step,
  select,
  selectFirst,
  textOf,
} from '#kit';

export const FOLDERS = '.document_widget :is(.document_breadcrumb, a[href*="/-folder-"])';
export const EVENTS = '.event_title a[href*="/Calendar/Event/" i]';

/** A widget keeps its state in path segments that start with a hyphen. */
export const withoutState = ({ origin, pathname }: URL): string => origin + pathname.replace(/\/-[a-z]+-.*|\/$/i, '');

const stateIn = (url: URL, name: string): string | undefined =>
  new RegExp(`/-${name}-(\\w+)`, 'i').exec(url.pathname)?.[1];

const linksIn = (page: Page, selector: string): Link[] =>
  page.links.filter(({ element }) => closest(element, selector));

/** The pager's link to the page after this one. Sort links repeat the list, and are never followed. */
function nextPage(page: Page, read: (page: Page) => Harvest): Step | undefined {
  const number = String(Number(stateIn(page.url, 'npage') ?? 1) + 1);
  const link = page.links.find(
    ({ url }) => stateIn(url, 'npage') === number && withoutState(url) === withoutState(page.url),
  );
  return link && { request: { url: link.url.href, purpose: 'turn a page' }, read };
}

export function readFolder(page: Page): Harvest {
  if (!page.first('.document_widget')) throw new Error('The answer is not the document folders.');
  const links = linksIn(page, '.document_widget');
  const names = page.select('.document_breadcrumb a').map((crumb) => textOf(crumb));
  const folders = links.flatMap(({ url }) => stateIn(url, 'folder') ?? []);
  return {
    files: links
      .filter(({ url }) => isDocument(url))
      .map(({ url, element }) => filed({ url: url.href, title: textOf(element) }, names, 'month-first')),
    children: folders.map((id) => ({
      request: { url: `${withoutState(page.url)}/-folder-${id}`, purpose: 'list a folder' },
      read: readFolder,
    })),
    next: nextPage(page, readFolder),
  };
}

function readEvent(page: Page, link: Element) {
  const row = closest(link, 'tr') ?? link;
  const name = textOf(link);
  // The time's attribute is in UTC, and so may name the next day.
  const meeting = {
    name,
    date: readDate(textOf(selectFirst(row, '.event_datetime')), 'month-first'),
  };
  const files = select(row, 'a[href]:not([href=""])').flatMap((file) => {
    const [url, label] = [page.resolve(file.attribs.href), textOf(file)];
    const column = closest(file, '.event_minutes') ? 'minutes' : closest(file, '.event_agenda') && 'agenda';
    return url && (column ?? isDocument(url))
      ? meetingFile(meeting, { url: url.href, label, kind: kindIn(label) ?? column })
      : [];
  });
  // The query only remembers the list's own state.
  return { event: meetingFile(meeting, { url: page.resolve(link.attribs.href)?.pathname ?? '' }), files };
}

export function readEvents(page: Page): Harvest {
  if (!page.first(`.toggle_filter, ${EVENTS}`)) throw new Error('The answer is not the list of events.');
  const rows = page.select(EVENTS).map((link) => readEvent(page, link));
  const [, total] = /of ([\d,]+) items/.exec(textOf(page.first('.pager-info'))) ?? [];
  return {
    addresses: rows.map(({ event }) => event),
    meetings: meetingsAmong(rows.map(({ event }) => event)),
    files: rows.flatMap(({ files }) => files),
    // An event that recurs has one address and a row for each day.
    units: rows.map(({ event }) => `${event.url} ${event.date}`),
    declared: total ? { total: Number(total.replaceAll(',', '')), unit: 'events' } : undefined,
    next: nextPage(page, readEvents),
  };
}
