import { filesOf, type KnownPage } from './page-cache.ts';
import { LIKELY_RECORDS, NAMES_PAPERS } from './relevance.ts';

const HOUR_MS = 3600_000;
const DAY_MS = 24 * HOUR_MS;
const WEEK_MS = 7 * DAY_MS;

/** A site of up to so many pages is read whole each time. */
const SMALL_SITE = 200;
/** No page waits longer to be asked for, or to be downloaded whatever its validators say, since those can lie. */
const LONGEST_WAIT_MS = 8 * WEEK_MS;
/** A body that meets once a year has recent records for this long. */
const RECENT_MS = 400 * DAY_MS;
/** A dead link or a redirect deep in a site, whose words promise nothing, is no page and may wait longer. */
const LONGEST_IDLE_WAIT_MS = 26 * WEEK_MS;
/** Of a large site, a run asks for about this share of the pages, unless more cannot wait. */
const SHARE_ASKED = 0.24;
/** After a longer pause, a run asks again for the pages of files that it had read. */
const SHORT_PAUSE_MS = HOUR_MS;

interface Circumstances {
  /** What a reading must have been made with to stand. */
  basis: string;
  /** When the run that this one goes on from began. */
  resumesFrom?: number;
}

/** Whether a conditional request will do for a page. */
export const trustsValidators = (page: KnownPage, basis: string): boolean =>
  page.outcome === 'page' &&
  page.basis === basis &&
  !page.emptiedAt &&
  Date.now() - (page.readAt ?? 0) < LONGEST_WAIT_MS;

/** Whether the day that a sitemap gives a page is news. It may bring the page forward, and never puts it off. */
export const isModifiedSince = ({ checkedAt = 0 }: KnownPage, modified: string | undefined): boolean =>
  !!modified && Date.parse(modified) + DAY_MS > checkedAt && Date.parse(modified) < Date.now() + DAY_MS;

function listsRecentRecords({ content }: KnownPage): boolean {
  const since = new Date(Date.now() - RECENT_MS).toISOString();
  const days = [...(content?.files ?? []), ...(content?.meetings ?? [])].map(
    (each) => each.date ?? ('period' in each ? each.period : undefined),
  );
  return days.some((day) => day && day >= since.slice(0, day.length));
}

const isIdle = ({ outcome, depth, relevance, emptiedAt }: KnownPage): boolean =>
  (outcome === 'dead' || outcome === 'redirect') && !emptiedAt && depth > 1 && relevance < NAMES_PAPERS;

/** How many weeks may pass between two requests for a page, with one in hand for a run that comes late. */
const weeksOf = (page: KnownPage): number => (isIdle(page) ? LONGEST_IDLE_WAIT_MS : LONGEST_WAIT_MS) / WEEK_MS - 1;

/** A page that has not been read as things now stand, that changed lately, or that has waited as long as it may. */
function cannotWait(page: KnownPage, basis: string): boolean {
  const { outcome, checkedAt = 0, changedAt = 0, emptiedAt } = page;
  if (!outcome || outcome === 'gap' || page.basis !== basis || (emptiedAt && outcome !== 'dead')) return true;
  const now = Date.now();
  return now - changedAt < LONGEST_WAIT_MS || now - checkedAt > weeksOf(page) * WEEK_MS;
}

/** This week's share of some pages, the longest unread first, so that they do not all fall due at once. */
function turnAmong(pages: KnownPage[]): KnownPage[] {
  const share = pages.reduce((sum, page) => sum + 1 / weeksOf(page), 0);
  return pages.toSorted((a, b) => (a.checkedAt ?? 0) - (b.checkedAt ?? 0)).slice(0, Math.ceil(share));
}

/** Higher for a page on which a new record, or a link to one, is likelier. */
const likelihoodOf = (page: KnownPage): number =>
  (filesOf(page).length ? NAMES_PAPERS : 0) + page.relevance - 2 * page.depth;

/** The pages of recent records, and the pages that lead to them. */
function livelyAmong(pages: Map<string, KnownPage>): Set<string> {
  const lively = new Set<string>();
  for (const page of pages.values().filter(listsRecentRecords)) {
    for (let at: KnownPage | undefined = page; at && !lively.has(at.url); at = pages.get(at.from ?? ''))
      lively.add(at.url);
  }
  return lively;
}

/** The known pages that a later run asks for. The others keep their last reading. */
export function dueAmong(known: Map<string, KnownPage>, { basis, resumesFrom }: Circumstances): KnownPage[] {
  const isDone = (page: KnownPage): boolean =>
    page.outcome !== 'gap' &&
    (page.checkedAt ?? 0) >= (resumesFrom ?? Number.POSITIVE_INFINITY) &&
    (!filesOf(page).length || Date.now() - (page.checkedAt ?? 0) < SHORT_PAUSE_MS);
  const pages = [...known.values()].filter(({ outcome }) => outcome !== 'file' && outcome !== 'other');
  const open = pages.filter((page) => !isDone(page));
  const size = pages.filter(({ outcome }) => outcome === 'page').length;
  if (size <= SMALL_SITE) return open;

  const lively = livelyAmong(known);
  // The next meeting's page is often linked before it is there.
  const isAwaited = ({ outcome, relevance, from = '' }: KnownPage): boolean =>
    outcome === 'dead' && relevance >= LIKELY_RECORDS && lively.has(from);
  const due = new Set(open.filter((page) => lively.has(page.url) || isAwaited(page) || cannotWait(page, basis)));
  const rest = (): KnownPage[] => open.filter((page) => !due.has(page));
  for (const kind of Map.groupBy(rest(), isIdle).values()) for (const page of turnAmong(kind)) due.add(page);
  const room = Math.max(Math.floor(size * SHARE_ASKED) - due.size, 0);
  const likeliest = rest()
    .filter(({ outcome }) => outcome === 'page')
    .sort((a, b) => likelihoodOf(b) - likelihoodOf(a));
  return [...due, ...likeliest.slice(0, room)];
}
