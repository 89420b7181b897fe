import {
  defineStrategy,
  type Evidence,
  type Finding,
  isFrontPage,
  isMeetingPaper,
  mayLinkDocuments,
  onOrigin,
  type Page,
  promiseOfPage,
  type RecordKind,
  type Seed,
} from '#kit';
import { plural } from '../../src/shared/wording/format.ts';
import { homeOf, type Part } from './archive.ts';
import { isHandout, LEAST_RECORDS, type Listing, linksNameRecords, listingOf } from './listing.ts';
import { type Sheet, sheetOf, startAt } from './steps.ts';

const MOST_QUOTED = 3;
const SHORTEST_NEEDLE = 4;
/** Papers among so many documents show an index. A crawl, or a better strategy, has no use for the rest. */
const OPENING = 30;

/** An address as the source spells it: whole, or else the last stretch of it that is not escaped or left out there. */
function needleFor(page: Page, { pathname, search }: URL): string {
  const stretches = (pathname + search).split(/%..|[/?&]/).filter((stretch) => stretch.length > SHORTEST_NEEDLE);
  return [pathname + search, ...stretches.reverse()].find((stretch) => page.text.includes(stretch)) ?? '';
}

function quoteRecords(page: Page, { records, files, isOpening }: Listing): Evidence[] {
  const listed = `${isOpening ? 'at least ' : ''}${plural(files.length, 'document')}`;
  const count = `The main content of ${page.url.pathname} lists ${listed}, such as`;
  const telling = records.toSorted((a, b) => Number(!a.kind) - Number(!b.kind));
  return telling.slice(0, MOST_QUOTED).map(({ url, title, date, kind }, index) => {
    const facts = [kind, date].filter(Boolean).join(', ');
    const what = `${index ? 'It also lists' : count} "${title?.slice(0, 80) ?? url}"`;
    return page.quote(facts ? `${what} (${facts})` : what, needleFor(page, new URL(url)));
  });
}

const answer = (page: Page, listing: Listing, [first, ...rest]: Evidence[]): Finding<Listing> | undefined =>
  first && { evidence: [first, ...rest], scope: page.url.href, fit: 'exact', state: listing };

const whole = (listing: Listing, page: Page): Listing => (listing.isOpening ? listingOf(page) : listing);

/** What shows that a page's meetings or years hold records. A board's page among them may list only its own years. */
async function lookBehind(seed: Seed, { page, parts, meetings }: Sheet, depth = 0): Promise<Evidence[]> {
  const isOfMeetings = meetings.length >= LEAST_RECORDS;
  const ways: (Part & { kind?: RecordKind })[] = isOfMeetings
    ? meetings.map(({ link, label, record }) => ({ url: link.url, label, kind: record.kind }))
    : parts.filter(({ url }) => onOrigin(url, page.url));
  // A runner-up is not worth the requests.
  if (!ways.length || (await seed.claimed)) return [];
  // Meetings still to come have no papers yet, and the oldest may have none left. Either may be at either end.
  for (const way of new Set(depth ? [ways.at(-1)] : [ways.at(-1), ways[0], ways[ways.length >> 1]])) {
    const behind = way && (await seed.ask({ url: way.url.href, purpose: 'look for records behind a link' }));
    if (!way || !behind?.ok) continue;
    const what = `The page links ${plural(ways.length, 'page')} of meetings or years, such as "${way.label}"`;
    const trail = page.quote(what, needleFor(page, way.url) || way.label);
    const found = listingOf(behind);
    const isPromised = isMeetingPaper(way.kind) && !found.documents.every(isHandout);
    // An address that gives no sign of it may be the paper itself.
    if (behind.kind === 'pdf' || isPromised || found.isIndex || found.records.some(({ kind }) => kind))
      return [trail, ...quoteRecords(behind, found)];
    const further = isOfMeetings || depth ? [] : await lookBehind(seed, sheetOf(behind, homeOf(seed.page), found), 1);
    if (further.length) return [trail, ...further];
  }
  return [];
}

async function examine(seed: Seed, mayLeadToRecords: boolean): Promise<Finding<Listing> | undefined> {
  const { page } = seed;
  // Where a better strategy lists the documents already, a page that gives no sign of records is not worth laying out.
  if ((await seed.claimed) === 'documents' && !mayLeadToRecords && !linksNameRecords(page, OPENING)) return undefined;
  const opening = listingOf(page, OPENING);
  const listing = opening.isIndex ? opening : whole(opening, page);
  if (listing.isIndex) return answer(page, listing, quoteRecords(page, listing));
  if (!mayLeadToRecords || seed.offline) return undefined;
  return answer(page, listing, await lookBehind(seed, sheetOf(page, homeOf(page), listing)));
}

export default defineStrategy<Listing>({
  name: 'document-index',
  version: 1,
  keyed: { kind: 'standard', name: 'page of records' },
  addressesAre: 'documents',
  description: "The records that an ordinary page lists, with its own archive: its pager, years and meetings' pages.",
  sightings: [
    { host: 'www.mortonnd.org', status: 'captured' },
    { host: 'legacy.utcourts.gov', status: 'captured' },
  ],

  recognise(seed) {
    const { page } = seed;
    if (!page.ok || page.kind !== 'html') return undefined;
    // A page that links no document can be known only by a request.
    if (seed.offline && !mayLinkDocuments(page)) return undefined;
    const promise = isFrontPage(page) ? 0 : promiseOfPage(page);
    // In January a council's page has one agenda, and links its other years.
    const mayLeadToRecords = promise >= 2 || (promise === 1 && mayLinkDocuments(page));
    if (!mayLeadToRecords && !mayLinkDocuments(page, LEAST_RECORDS)) return undefined;
    return examine(seed, mayLeadToRecords);
  },

  enumerate: (listing, { page }) => startAt(page, whole(listing, page)),
});
