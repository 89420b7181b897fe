import {
  type Address,
  type CrawlFindings,
  defineStrategy,
  type Evidence,
  type Finding,
  isFrontAddress,
  LEAST_RECORDS,
  linksNameRecords,
  listingOf,
  mayLinkDocuments,
  needleFor,
  Page,
  previewListing,
  quoteLink,
  type Seed,
  seemingOutageIn,
  topicScoreOfPage,
} from '#kit';
import { plural } from '../../src/shared/wording/format.ts';

const MOST_QUOTED = 3;
/** Papers among so many documents show an index. A survey, or a better strategy, has no use for the rest. */
const OPENING = 30;

type Subject = Pick<Seed, 'page' | 'crawlScope'>;

/** `count` says how many documents the page lists, of which `files` are the records or all. */
function quoteRecords(page: Page, files: Address[], count: string, most: number): Evidence[] {
  const opening = `The main content of ${page.url.pathname} lists ${count}, such as`;
  const telling = files.toSorted((a, b) => Number(!a.kind) - Number(!b.kind));
  return telling.slice(0, most).map(({ url, title, date, kind }, index) => {
    const facts = [kind, date].filter(Boolean).join(', ');
    const what = `${index ? 'It also lists' : opening} "${title?.slice(0, 80) ?? url}"`;
    return page.quote(facts ? `${what} (${facts})` : what, needleFor(page, url));
  });
}

/** The trail to each of the best pages of records, and what that page lists. */
function quoteTrails(start: Page, { summary, pages }: CrawlFindings): Evidence[] {
  const best = summary.recordPages.slice(0, MOST_QUOTED);
  const quotes = best.flatMap(({ url, trail }) => {
    const links = trail.flatMap((link, at) => {
      const { response } = pages.get(trail[at - 1]?.url ?? '') ?? {};
      const linking = at ? response && new Page(response) : start;
      return linking ? quoteLink(linking, link.url, link.label) : [];
    });
    const { response, files = [] } = pages.get(url) ?? {};
    const most = best.length > 1 ? 1 : MOST_QUOTED;
    return [
      ...links,
      ...(response ? quoteRecords(new Page(response), files, plural(files.length, 'document'), most) : []),
    ];
  });
  return [...new Map(quotes.map((quote) => [quote.what, quote])).values()];
}

function answer({ page, crawlScope }: Subject, quotes: Evidence[], fit: 'exact' | 'weak'): Finding<undefined> {
  const [first = page.quote(`${page.url.pathname} is a page whose links can be followed`, /<\w[^>]*>|.+/), ...rest] =
    quotes;
  return { evidence: [first, ...rest], scope: crawlScope ?? page.url.href, fit, state: undefined };
}

async function examine(seed: Seed): Promise<Finding<undefined> | undefined> {
  const { page } = seed;
  // Where a better strategy lists the documents already, a page that gives no sign of records is not worth laying out.
  if ((await seed.claimed) === 'documents' && !topicScoreOfPage(page) && !linksNameRecords(page, OPENING))
    return undefined;
  const opening = previewListing(page, OPENING);
  const listing = opening.isIndex || !opening.isOpening ? opening : listingOf(page);
  const { isIndex, isOpening, records, documents, scripted } = listing;
  const count = `${isOpening ? 'at least ' : ''}${plural(documents.length + scripted.length, 'document')}`;
  return isIndex ? answer(seed, quoteRecords(page, records, count, MOST_QUOTED), 'exact') : undefined;
}

export default defineStrategy<undefined>({
  name: 'document-index',
  version: 2,
  keyed: { kind: 'standard', name: 'pages of records' },
  addressesAre: 'documents',
  description:
    'The documents that ordinary pages link: a crawl of the whole site from its front page, or else of a section.',
  sightings: [
    { host: 'www.mortonnd.org', status: 'captured' },
    { host: 'legacy.utcourts.gov', status: 'captured' },
  ],

  recognise(seed) {
    const { page, crawlScope, isWanted } = seed;
    if (!page.ok || page.kind !== 'html') return undefined;
    if (!isWanted)
      return mayLinkDocuments(page, topicScoreOfPage(page) ? 1 : LEAST_RECORDS) ? examine(seed) : undefined;
    // A section's page that now leads to the front page is gone, and the rest of the site is not its own.
    const isGone = isFrontAddress(page.url) && !!crawlScope && !isFrontAddress(new URL(crawlScope));
    return isGone || seemingOutageIn(page) ? undefined : answer(seed, [], 'exact');
  },

  recogniseCrawl(findings, seed) {
    const { summary, hasIndex, knownRecords, hasOwnRecord, hasPromisingGap } = findings;
    const trails = quoteTrails(seed.page, findings);
    if (hasIndex || knownRecords >= LEAST_RECORDS) return answer(seed, trails, 'exact');
    // Only a run can tell what lies past a probe, so a site that goes on is never called nothing.
    const isSite = seed.crawlScope === `${seed.page.url.origin}/`;
    const [next] = summary.pagesRead > 1 ? summary.unread.filter(({ promising }) => promising || isSite) : [];
    if (!next && !(isSite && (hasOwnRecord || summary.records >= LEAST_RECORDS || hasPromisingGap))) return undefined;
    const read = `${plural(summary.pagesRead, 'page')} read`;
    const message = `The probe met no list of records in the ${read}. A run reads the rest.`;
    return { ...answer(seed, trails, 'weak'), warnings: next ? [{ code: 'no-records-yet', message }] : [] };
  },

  enumerate: () => ({ crawl: true }),
});
