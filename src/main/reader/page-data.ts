import type { Address, ListedMeeting } from '../../shared/model/address.ts';
import { type DataFile, type DataItems, itemsIn } from '../page/data-items.ts';
import { calendarsOf, dataFilesOf, dataNamedBy } from '../page/data-sources.ts';
import { readDate } from '../page/dates.ts';
import { documentAt, documentOf, mayLinkDocuments, mayNameDocuments } from '../page/documents.ts';
import { isCalendar } from '../page/icalendar.ts';
import { wordsOfLink } from '../page/links.ts';
import { outlineOf } from '../page/outline.ts';
import { Page } from '../page/page.ts';
import { type InlineScript, inlineScriptsOf, literalsIn, valuesIn } from '../page/script-data.ts';
import { needsScripts } from '../page/scripts.ts';
import { topicScoreOfPage } from '../page/topic.ts';
import { meetingStatusIn, TOPIC } from '../page/words.ts';
import { bodyAmong, bodyIn } from './body-names.ts';
import { readCalendar } from './calendar.ts';
import { readRecords } from './data-records.ts';
import { meetingsOn } from './meetings.ts';
import { entriesOf } from './records.ts';

/** What a page leaves to its scripts, or to a file that it names. */
export interface PageData {
  /** Without those that the page's own markup links. */
  records: Address[];
  meetings: ListedMeeting[];
  /** Pages that the data names, on any host. */
  links: DataItems['links'];
  /** JSON files, scripts and calendars on the page's origin, for `dataIn`. */
  sources: URL[];
  /** The data says that it holds only a part of its list. */
  isPartial: boolean;
  /** The page waits for a script to fill it, and its own data holds nothing. Its `sources` still may. */
  isEmpty: boolean;
}

const NOTHING: PageData = { records: [], meetings: [], links: [], sources: [], isPartial: false, isEmpty: true };

/** A framework's state holds the page's menus and folders, and so is read even where it names no document. */
const isState = ({ attributes, source }: InlineScript): boolean =>
  /__N(?:UXT|EXT)_DATA__/.test(attributes) || /^\s*window\.\w+\s*=\s*JSON\.parse\(/.test(source);

const isWorthReading = (script: InlineScript): boolean =>
  !/ld\+json|speculationrules|importmap/.test(script.attributes) &&
  (isState(script) || mayNameDocuments(script.source));

/** The page as it would be with this markup for its content. */
function pageWith(markup: string[], page: Page): Page {
  const language = page.first('html')?.attribs.lang?.replace(/[^\w-]/g, '') ?? '';
  const text = `<html lang="${language}"><title>${page.title.replaceAll('<', '&lt;')}</title><base href="${page.resolve('')?.href}">
    <main>${markup.join('\n')}</main>`;
  const headers = { 'content-type': 'text/html; charset=utf-8' };
  return new Page({ ...page.response, headers, bytes: Buffer.from(text) });
}

/** A day in UTC may be the day after the site's own, so it yields to one that the record's words give. */
function recordsOf(files: DataFile[], page: Page): Address[] {
  const items = files.map(({ url, title, date, context }) => {
    const isSaid = date?.endsWith('Z') && [title, ...context].some((text) => readDate(text));
    return { url: url.href, title, context, date: isSaid ? undefined : date?.replace(/(?<=\d)T\d.*/, '') };
  });
  return readRecords(items, page).map((record, at) => {
    const modified = readDate(files[at]?.modified);
    return modified ? { ...record, modified } : record;
  });
}

function meetingOf({ date: written, names }: DataItems['meetings'][number], page: Page): ListedMeeting | [] {
  const [title = ''] = names;
  const date = readDate(title) ?? readDate(written);
  const body = bodyAmong([...names, page.title].map(bodyIn));
  return date ? { date, title: title || undefined, body, status: meetingStatusIn(title), foundOn: page.url.href } : [];
}

const detailOf = ({ title, date, kind }: Address): number => Number(!!title) + 2 * Number(!!date) + Number(!!kind);

function read(values: unknown[], page: Page): PageData {
  const { files, links, meetings, markup, isPartial } = itemsIn(values, page);
  const filled = markup.some((piece) => piece.includes('href') || piece.includes('src'))
    ? pageWith(markup, page)
    : undefined;
  const laidOut = filled && mayLinkDocuments(filled) ? entriesOf(filled).documents.map(({ record }) => record) : [];
  const linked = new Set(files.length || filled ? outlineOf(page).links.map(({ url }) => documentAt(url)?.href) : []);
  const unlinked = files.filter(({ url }) => !linked.has(url.href));
  const best = new Map<string, Address>();
  for (const record of [...laidOut, ...(unlinked.length ? recordsOf(unlinked, page) : [])]) {
    const known = best.get(record.url);
    if (!linked.has(record.url) && (!known || detailOf(record) > detailOf(known))) best.set(record.url, record);
  }
  const inMarkup = filled?.links.filter((link) => !documentOf(link)) ?? [];
  return {
    records: [...best.values()],
    meetings: [...(filled ? meetingsOn(filled) : []), ...meetings.flatMap((row) => meetingOf(row, page))],
    links: [...inMarkup.map(({ url, element }) => ({ url, label: wordsOfLink(element) })), ...links],
    sources: [],
    isPartial: isPartial && (best.size > 0 || needsScripts(page)),
    // Menus fill no page, and prose fills only one that promises no records.
    isEmpty: !best.size && !filled && !isPartial && (!markup.length || topicScoreOfPage(page) >= TOPIC.records),
  };
}

function readPage(page: Page): PageData {
  const values = inlineScriptsOf(page).filter(isWorthReading).flatMap(valuesIn);
  const held = values.length ? read(values, page) : NOTHING;
  const isEmpty = held.isEmpty && needsScripts(page);
  return { ...held, isEmpty, sources: [...dataFilesOf(page, isEmpty), ...calendarsOf(page)] };
}

/** The data in a page's scripts. A page that has none costs one pass over its text. */
export const dataOn = (page: Page): PageData => page.derived(readPage);

/** The data in one of a page's `sources`, or nothing if the reply is not data. Its records are found on `page`. */
export function dataIn(reply: Page, page: Page): PageData | undefined {
  if (isCalendar(reply))
    return { ...NOTHING, ...readCalendar(reply, page), isPartial: !/END:VCALENDAR/i.test(reply.text) };
  if (reply.kind === 'json') return reply.json === undefined ? undefined : read([reply.json], page);
  if (reply.kind !== 'text') return undefined;
  const held = mayNameDocuments(reply.text) ? read(literalsIn(reply.text), page) : NOTHING;
  // Every page may load this script, so the pages that it names say nothing of this one.
  return { ...held, links: [], sources: dataNamedBy(reply.text, page) };
}
