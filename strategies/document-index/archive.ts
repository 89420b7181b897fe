import {
  bodyIn,
  type Element,
  type Entry,
  isFile,
  isMeetingPaper,
  keyOfBody,
  kindIn,
  mainContentOf,
  namesArchive,
  namesBody,
  namesCommittee,
  namesHandout,
  namesMeeting,
  namesNextPage,
  namesNoOne,
  namesPageTool,
  onOrigin,
  type Page,
  promiseOf,
  promiseOfPage,
  subjectOf,
  textOf,
  topicsOf,
  wordsOf,
} from '#kit';
import { choicesOf } from './drop-downs.ts';

/** The page that a Source is of. Whatever is followed must be part of its archive. */
export interface Home {
  url: URL;
  /** The words of its title, headline and address. */
  words: Set<string>;
  /** It is of agendas or minutes, so the boards under it are its own. */
  isOfPapers: boolean;
  /** The body that its headline names. */
  body: string | undefined;
}

export const homeOf = (page: Page): Home => ({
  url: page.url,
  words: new Set(topicsOf(page).flatMap((topic) => wordsOf(topic).split(' '))),
  isOfPapers: promiseOfPage(page) === 3,
  body: bodyIn(topicsOf(page)[0]?.replace(/\s+/g, ' ') ?? ''),
});

const ONLY_YEARS = /^\D*(?:19|20|FY ?)\d\d(?:\s?\D{1,4}\s?(?:19|20)?\d\d)?\D*$/;

const YEAR_IN_NAME = /\b(?:19|20)\d\d\b[^/]*\/?$/;
/** A blog's archive of a month or year holds the whole site's posts. */
const BLOG_ARCHIVE = /^\/\d{4}\/(?:\d\d\/?)?$/;
const TAG = /\/(?:tags?|taxonomy)\//;
const MOST_IN_A_SENTENCE = 5;

/** Whether a label says nothing that the home page does not: "2019 Minutes", but not "2019 Fun Run". */
const keepsToTopic = (label: string, { words }: Home): boolean =>
  subjectOf(label)
    .split(' ')
    .every((word) => !word || words.has(word) || namesNoOne(word) || isMeetingPaper(kindIn(word)));

function namesPartOfArchive({ url, label }: Part, home: Home): boolean {
  const isPast = namesArchive(label) && (!subjectOf(label) || promiseOf(label) >= 2);
  // Under a year's tab or heading, only the address repeats the year.
  const isOfYear = ONLY_YEARS.test(label) || (promiseOf(label) === 3 && YEAR_IN_NAME.test(url.pathname));
  return (isPast || isOfYear) && keepsToTopic(label, home);
}

const stemOf = ({ url }: Home): string => url.pathname.replace(/(?:\/(?:index|default))?\.\w+$|\/$/i, '');

const isBelow = ({ pathname }: URL, home: Home): boolean => !!stemOf(home) && pathname.startsWith(`${stemOf(home)}/`);

/** Below the home page, or beside it. In a menu, nothing further off is its own. */
function isNear(url: URL, home: Home): boolean {
  const { pathname } = url;
  if (pathname === home.url.pathname || isBelow(url, home)) return true;
  const folder = stemOf(home).replace(/[^/]*$/, '');
  const rest = pathname.slice(folder.length).replace(/\.\w+$|\/$/, '');
  const isBeside = pathname.startsWith(folder) && !rest.includes('/');
  const areBothYears = YEAR_IN_NAME.test(home.url.pathname) && YEAR_IN_NAME.test(rest);
  return isBeside && keepsToTopic(rest, home) && (folder.length > 1 || promiseOf(rest) >= 2 || areBothYears);
}

/** "Minutes of earlier years are here", where only the last word is the link. */
function endsSentenceOnArchive(label: string, { parent }: Element): boolean {
  if (!label || /\d/.test(label) || subjectOf(label) || !parent || parent.children.length > MOST_IN_A_SENTENCE)
    return false;
  const sentence =
    textOf(parent)
      .split('. ')
      .findLast((each) => each.includes(label)) ?? '';
  return namesArchive(sentence) && promiseOf(sentence) === 3;
}

/** A page that holds one sort of paper, or one board's. It lies under the home page, unless that only lists boards. */
function isSection({ url, label }: Part, home: Home, isHub: boolean): boolean {
  if (!isBelow(url, home)) return isHub && !!onOrigin(url, home.url) && bodyIn(label) === label;
  if (promiseOf(label) === 3) return true;
  if (!home.isOfPapers || namesHandout(label) || namesPageTool(label) || namesNextPage(label)) return false;
  // Under `/minutes/`, "ZBA" is a board too. A link that sorts the list is no page of its own.
  const isChild = !url.search && /^\/[^/]+\/?$/.test(url.pathname.slice(stemOf(home).length));
  return namesBody(label) || (isChild && promiseOf(stemOf(home)) === 3 && !!subjectOf(label));
}

export interface Part {
  url: URL;
  label: string;
}

/** The years, sections and "past meetings" that a page links, or offers in a drop-down. Some may be on other hosts. */
export function archivePartsOf(page: Page, home: Home, hasRecords: boolean): Part[] {
  const { holds } = mainContentOf(page);
  const isHub = home.isOfPapers && !hasRecords && page.url.href === home.url.href;
  const isOwn = (url: URL): boolean => !!onOrigin(url, home.url) && isNear(url, home);
  const linked = page.links.flatMap(({ url, via, element }) => {
    const isHeld = holds(element);
    if (!isHeld && !isOwn(url)) return [];
    const part = { url, label: textOf(element) };
    if (via === 'frame') return isHub && isHeld && onOrigin(url, home.url) ? [part] : [];
    const isPart =
      namesPartOfArchive(part, home) ||
      (isHeld && (isSection(part, home, isHub) || endsSentenceOnArchive(part.label, element)));
    return isPart ? [part] : [];
  });
  const chosen = choicesOf(page).filter((part) => isOwn(part.url) && namesPartOfArchive(part, home));
  return [...linked, ...chosen].filter(
    ({ url }) =>
      url.href !== page.url.href && url.href !== home.url.href && !isFile(url) && !BLOG_ARCHIVE.test(url.pathname),
  );
}

/** A council's page may show the zoning board's next meeting. Its own committees' meetings are its own. */
function isAnotherBody(body: string | undefined, { body: own }: Home): boolean {
  if (!body || !own || namesNoOne(own) || (namesCommittee(body) && !namesCommittee(own))) return false;
  const [key, ownKey] = [keyOfBody(body), keyOfBody(own)];
  return !key.includes(ownKey) && !ownKey.includes(key);
}

/** Whether a link leads to the page of one meeting. */
export function isMeetingLink({ link, label, context, saysWhen, record }: Entry, home: Home): boolean {
  // "March" or "August 9" may have its year nowhere near.
  const isNamed = namesMeeting(label) || isMeetingPaper(kindIn(label));
  const isTimed = record.date ?? (saysWhen && (isNamed || !subjectOf(label)) && !ONLY_YEARS.test(label));
  if (!isTimed || !onOrigin(link.url, home.url) || link.url.href === record.foundOn || isFile(link.url)) return false;
  if (/^\d{0,4}$/.test(label) || namesHandout(label) || namesPageTool(label) || kindIn(label) === 'recording')
    return false;
  if (TAG.test(link.url.pathname) || namesNextPage(label)) return false;
  if (isAnotherBody(record.body, home) && !isBelow(link.url, home)) return false;
  if (isNamed) return true;
  const subject = subjectOf(label);
  return (
    (!subject || keyOfBody(subject) === keyOfBody(subjectOf(record.body ?? ''))) &&
    (home.isOfPapers || context.some((text) => promiseOf(text) >= 2))
  );
}
