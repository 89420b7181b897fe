import {
  type Address,
  bodyIn,
  closest,
  type Element,
  isDocument,
  type Link,
  type Meeting,
  meetingFile,
  type Page,
  parameter,
  readDate,
  select,
  selectFirst,
  textOf,
  withQuery,
} from '#kit';
import { isTable, labelOf, monthPage } from './layouts.ts';

/** A row has the day and the name in two cells, and a card in its heading: "May 4, 2026: City Council". */
function meetingOf(link: Element): Meeting | undefined {
  const row = closest(link, 'tr, .border-top');
  if (!row) return undefined;
  const heading = selectFirst(row, 'h3');
  const [when, name = ''] = heading ? textOf(heading).split(/: (.*)/) : select(row, 'td').map((cell) => textOf(cell));
  const date = readDate(when, 'month-first') ?? readDate(link.attribs.title, 'month-first');
  return { name, date, body: bodyIn(name.replace(/^cancell?ed\W+|(?<!\W)\W+(?:cancell?ed|rescheduled)\W*$/gi, '')) };
}

/** The table's link names the month of the page that it stands on, and a page shows the next month too. */
function stableAddress(root: string, url: URL, date: string | undefined): string {
  if (!date || !isTable(url)) return url.href;
  const ownMonth = monthPage(root, Number(date.slice(0, 4)), Number(date.slice(5, 7)));
  return withQuery(ownMonth, { dsp: parameter(url, 'dsp'), seq: parameter(url, 'seq') });
}

function toAddress(root: string, { url, element }: Link): Address[] {
  const label = labelOf(url);
  // The product escapes even the dot in a file's name.
  const isUpload = isDocument(new URL(url.origin + url.pathname.replace(/%2e/gi, '.')));
  const meeting = (label ?? isUpload) && meetingOf(element);
  if (!meeting) return [];
  if (label) return [meetingFile(meeting, { url: stableAddress(root, url, meeting.date), label })];
  // "View Minutes Document for Water Board (11/02/2026)"
  const named = /^View (.+?) for /.exec(element.attribs.title ?? '')?.[1] ?? textOf(element);
  return meeting.date ? [meetingFile(meeting, { url: url.href, label: named })] : [];
}

/** Each meeting's pages, and the files that were uploaded in their place. */
export const meetingsOn = (page: Page, root: string): Address[] => page.links.flatMap((link) => toAddress(root, link));
