import { crc32 } from 'node:zlib';
import { onOrigin } from '../../authority/scope.ts';
import { detectWall, WALL_LINKS } from '../../page/bot-walls.ts';
import { documentOf, isFile, mayLinkDocuments } from '../../page/documents.ts';
import type { Element } from '../../page/html.ts';
import { wordsOfLink } from '../../page/links.ts';
import { mainContentOf } from '../../page/main-content.ts';
import { outlineOf } from '../../page/outline.ts';
import type { Page } from '../../page/page.ts';
import { mayStandIn, outageIn, seemingOutageIn } from '../../page/stand-ins.ts';
import { headingsOf, topicScoreOfPage } from '../../page/topic.ts';
import {
  collectionsIn,
  namesBody,
  namesMeeting,
  namesSchedule,
  subjectOf,
  TOPIC,
  topicScore,
} from '../../page/words.ts';
import { meetingsOn } from '../../reader/meetings.ts';
import { dataOn } from '../../reader/page-data.ts';
import { pageAddress } from '../address.ts';
import { choicesOf, mayOfferChoices } from './drop-downs.ts';
import { listingOf } from './listing.ts';
import { isMeetingLink, recordsOfMeeting } from './meeting-links.ts';
import { outOfReachOn } from './out-of-reach.ts';
import type { PageLink, PageReading, ReadingContext, Template } from './page-reading.ts';
import { isPagerLink } from './pager-links.ts';
import { routeOf } from './patterns.ts';
import { readData } from './read-data.ts';
import { linksIn, ONLY_A_PART } from './scripted.ts';

const LONGEST_LABEL = 120;
const LONGEST_TITLE = 200;
/** So many links by one route are a list, whose rows may date them. */
const LINKS_OF_A_LIST = 3;
const MENU_PLACE = /\/(?:nav|footer)\.|\.[a-z_-]*(?:nav|menu)/i;
const ANY_YEAR = /\b(?:19|20)\d\d\b/;

const labelOf = (element: Element): string => wordsOfLink(element).slice(0, LONGEST_LABEL);

/** What an address alone tells. A site's links share their URL objects, so each is judged once. */
const judged = new WeakMap<URL, { isFile: boolean; address: string; isLocal: boolean }>();

function judge(url: URL, page: Page) {
  const known = judged.get(url);
  if (known) return known;
  const local = onOrigin(url, page.url);
  const facts = { isFile: isFile(url), address: pageAddress((local ?? url).href), isLocal: !!local };
  judged.set(url, facts);
  return facts;
}

/** Sorts a page's links by where they lead, but for those of the site's `menu`. It needs no tree. */
function sortLinks(page: Page, menu: Template['menu'] | undefined) {
  const links = new Map<string, PageLink>();
  const documents = new Map<string, { label: string; count: number }>();
  const elsewhere = new Map<string, PageReading['elsewhere'][number]>();
  for (const link of outlineOf(page).links) {
    const { url, via, element, place = '' } = link;
    if (menu?.get(url.href) === place) continue;
    const { address, isLocal, isFile: isAnyFile } = judge(url, page);
    const document = documentOf(link)?.href;
    if (document) {
      const { label = '', count = 0 } = documents.get(document) ?? {};
      documents.set(document, { label: label || labelOf(element), count: count + 1 });
    } else if (!isAnyFile) {
      const label = labelOf(element);
      const known = isLocal ? links.get(address) : elsewhere.get(address);
      if (known && label.length > known.label.length) known.label = label;
      else if (!known && isLocal) links.set(address, { url: address, label, place, isFrame: via !== 'link' });
      else if (!known) elsewhere.set(address, { url: address, via, label });
    }
  }
  return { links, documents, elsewhere: [...elsewhere.values()] };
}

function templateOf(links: PageLink[], documents: Map<string, { count: number }>, routes: Set<string>): Template {
  return structuredClone({
    menu: new Map(links.filter(({ place }) => MENU_PLACE.test(place)).map(({ url, place }) => [url, place])),
    files: new Map([...documents].map(([url, { count }]) => [url, count])),
    routes,
  });
}

function listedRoutes(links: Iterable<PageLink>): Set<string> {
  const byRoute = Map.groupBy(links, ({ url, place }) => (MENU_PLACE.test(place) ? undefined : routeOf(url)));
  return new Set([...byRoute].flatMap(([route, all]) => (route && all.length >= LINKS_OF_A_LIST ? route : [])));
}

/** "Hearings", "Board meeting" and "Meeting dates" head lists of meetings. "Hearing on the bridge" heads an item of news. */
const headsMeetings = (heading: string): boolean =>
  namesMeeting(heading) && (namesBody(heading) || collectionsIn(heading).length > 0 || namesSchedule(heading));

const listsMeetings = (page: Page): boolean =>
  topicScoreOfPage(page) === TOPIC.papers || headingsOf(page).some(headsMeetings);

/** A link to one meeting says when, or that it is a meeting, or else nothing at all, as "Details" does. */
const mayLeadToMeeting = ({ label }: PageLink): boolean =>
  /\d/.test(label) || namesMeeting(label) || !subjectOf(label) || topicScore(label) > TOPIC.none;

/** Adds what only the tree shows of a page's links: their records, their drop-downs, and which lie in the content. */
function describeLinks(page: Page, links: Map<string, PageLink>, isSection: boolean, asRecords: boolean): void {
  const linkTo = (url: URL): PageLink | undefined => links.get(pageAddress((onOrigin(url, page.url) ?? url).href));
  for (const entry of asRecords ? listingOf(page).pages() : []) {
    const link = linkTo(entry.link.url);
    if (link && !link.isOfMeeting) Object.assign(link, { record: entry.record, isOfMeeting: isMeetingLink(entry) });
  }
  for (const each of isSection ? page.links : []) {
    const link = linkTo(each.url);
    if (link) link.inContent ||= mainContentOf(page).holds(each.element);
    if (link) link.turnsPage ||= isPagerLink(each, page);
  }
  for (const { url, label, element } of mayOfferChoices(page) ? choicesOf(page) : []) {
    const local = onOrigin(url, page.url);
    const address = local && !isFile(local) && pageAddress(local.href);
    if (!address || links.has(address)) continue;
    links.set(address, { url: address, label, place: 'select', inContent: mainContentOf(page).holds(element) });
  }
}

function readFiles(page: Page, links: PageLink[], { template, meeting, label = '' }: ReadingContext) {
  const listing = listingOf(page);
  const { holds } = mainContentOf(page);
  const own = listing.documents.filter(({ link, record }) => holds(link.element) || !template?.files.has(record.url));
  const linked = meeting ? recordsOfMeeting(own, meeting) : own.map(({ record }) => record);
  const papers = meeting ? linked.filter(({ date }) => date).length : 0;
  const listsRecords = listing.isIndex || papers > 0;
  return {
    files: [...linked, ...listing.scripted],
    records: Math.max(listing.records.length, papers),
    listsRecords,
    outOfReach: listing.isIndex ? outOfReachOn(page, listing, links, label) : undefined,
  };
}

/** News of an outage is headed as a notice of one is, so a heading counts only where records were expected. */
function outageOf(page: Page, { heldFiles, isPromised }: ReadingContext, isBare: boolean): string | undefined {
  if (heldFiles || (isPromised && !topicScoreOfPage(page))) return seemingOutageIn(page);
  return isBare ? outageIn(page) : undefined;
}

/** Reads a page for its links, and lays it out for its records only if it may have any. */
export function readPage(page: Page, context: ReadingContext): PageReading {
  const { template, isSection, dataFor, heldFiles = false } = context;
  if (dataFor) return readData(page, dataFor, heldFiles);
  const { title, passages, links: written } = outlineOf(page);
  const { links, documents, elsewhere } = sortLinks(page, isSection ? undefined : template?.menu);
  const promisesRecords = topicScoreOfPage(page) >= TOPIC.records;
  const routes = listedRoutes(links.values());
  const hasOwnList = routes.difference(template?.routes ?? new Set()).size > 0;
  const isOfMeetings = promisesRecords && listsMeetings(page) && page.mentions(ANY_YEAR);
  const hasDatedList = hasOwnList && (promisesRecords || page.mentions(ANY_YEAR));
  describeLinks(page, links, isSection, hasDatedList || (isOfMeetings && links.values().some(mayLeadToMeeting)));

  const data = dataOn(page);
  const scripted = linksIn(data, page);
  for (const link of scripted) if (link.dataFor || !links.has(link.url)) links.set(link.url, link);

  const hasOwnFiles = documents.entries().some(([url, { count }]) => count > (template?.files.get(url) ?? 0));
  const mayListFiles = hasOwnFiles || data.records.length > 0 || (!documents.size && mayLinkDocuments(page));
  const own = mayListFiles
    ? readFiles(page, [...links.values()], context)
    : { files: [], records: 0, listsRecords: false };
  for (const { url } of own.files) documents.delete(url);
  const foundOn = page.url.href;
  const isBare = written.length < WALL_LINKS;
  return {
    ...own,
    ...(data.isPartial && { outOfReach: ONLY_A_PART }),
    awaits: data.isEmpty ? scripted.flatMap(({ url, dataFor }) => (dataFor ? url : [])) : undefined,
    title: title.slice(0, LONGEST_TITLE),
    menuFiles: [...documents].map(([url, { label }]) => ({ url, title: label || undefined, foundOn })),
    meetings: [
      ...(context.wantsMeetings && (isOfMeetings || hasDatedList || own.listsRecords) ? meetingsOn(page) : []),
      ...data.meetings,
    ],
    links: [...links.values()],
    elsewhere,
    promisesRecords,
    passages: [title, ...passages],
    fingerprint: crc32(
      [
        title,
        ...passages,
        ...written.map(({ element }) => element.attribs.href),
        ...[...data.records, ...scripted].map(({ url }) => url),
      ].join('\n'),
    ),
    template: template ? undefined : templateOf([...links.values()], documents, routes),
    wall: isBare ? detectWall(page)?.name : undefined,
    outage: own.files.length ? undefined : outageOf(page, context, isBare),
    mayStandIn: !own.files.length && heldFiles && mayStandIn(page),
  };
}
