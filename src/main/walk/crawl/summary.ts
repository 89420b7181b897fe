import type { CrawlSummary } from '../../../shared/model/extent.ts';
import { type Holdings, isRecord } from './holdings.ts';
import { type LinkQueue, trailOf } from './link-queue.ts';
import { filesOf, type KnownPage } from './page-cache.ts';
import { LIKELY_RECORDS } from './relevance.ts';

const MAX_RECORD_PAGES = 200;
const MAX_NAMED = 20;
/** A pager's thousandth page has a trail as long, of which the ends say enough. */
const LONGEST_TRAIL = 8;

const linkTo = ({ url, label }: KnownPage) => ({ url, label });

function shortTrail(page: KnownPage, known: Map<string, KnownPage>): KnownPage[] {
  const trail = trailOf(page, known).filter(({ from }) => from);
  return trail.length > LONGEST_TRAIL ? [...trail.slice(0, LONGEST_TRAIL - 1), page] : trail;
}

/** `listed` holds the pages that the site's own list of pages names. */
export function summaryOf(
  queue: LinkQueue,
  holdings: Holdings,
  unread: KnownPage[],
  listed: Set<string>,
): CrawlSummary {
  const inState = (state: string): KnownPage[] =>
    [...holdings.states].flatMap(([page, its]) => (its === state ? page : []));
  const [read, remembered] = [inState('read'), inState('remembered')];
  const dead = [...read, ...remembered].filter(({ outcome, from }) => outcome === 'dead' && from);
  const recordPages = [...read, ...remembered]
    .map((page) => ({ page, records: filesOf(page).filter(isRecord).length }))
    .filter(({ records }) => records)
    .sort((a, b) => b.records - a.records)
    .slice(0, MAX_RECORD_PAGES)
    .map(({ page, records }) => ({
      url: page.url,
      title: page.content?.title ?? '',
      records,
      trail: shortTrail(page, queue.known).map(linkTo),
      inSitemap: listed.has(page.url) || undefined,
    }));
  return {
    pagesRead: read.filter(({ outcome }) => outcome === 'page').length,
    pagesRemembered: remembered.filter(({ outcome }) => outcome === 'page').length,
    records: holdings.records,
    recordPages,
    unread: unread
      .toSorted((a, b) => b.relevance - a.relevance)
      .slice(0, MAX_NAMED)
      .map((page) => ({ ...linkTo(page), promising: page.relevance >= LIKELY_RECORDS })),
    unreadCount: unread.length,
    dropped: queue.dropped,
    deadLinks: dead.slice(0, MAX_NAMED).map(({ url, from = '' }) => ({ url, foundOn: from })),
    deadLinkCount: dead.length,
  };
}
