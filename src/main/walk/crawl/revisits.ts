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
/** Of a large site, each run asks for the pages that have waited longest, and then for the likeliest. */
const SHARE_BY_TURN = 1 / 7;
const SHARE_IN_ALL = 0.27;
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

/** A page that has not been read as things now stand, that changed lately, or that will have waited too long by next week. */
function cannotWait(page: KnownPage, basis: string): boolean {
  const { outcome, checkedAt = 0, changedAt = 0, emptiedAt } = page;
  if (!outcome || outcome === 'gap' || page.basis !== basis || emptiedAt) return true;
  const now = Date.now();
  return now - changedAt < LONGEST_WAIT_MS || now - checkedAt > LONGEST_WAIT_MS - WEEK_MS;
}

/** Higher for a page on which a new record, or a link to one, is likelier. */
const likelihoodOf = (page: KnownPage): number =>
  (filesOf(page).length ? NAMES_PAPERS : 0) + page.relevance - 2 * page.depth;

/** The pages of recent records, the pages that lead to them, and the links to records that are still dead. */
function livelyAmong(pages: Map<string, KnownPage>): Set<KnownPage> {
  const lively = new Set<KnownPage>();
  for (const page of pages.values()) {
    const isAwaited =
      page.outcome === 'dead' && page.relevance >= LIKELY_RECORDS && lively.has(pages.get(page.from ?? '') ?? page);
    if (!isAwaited && !listsRecentRecords(page)) continue;
    for (let at: KnownPage | undefined = page; at && !lively.has(at); at = pages.get(at.from ?? '')) lively.add(at);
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
  if (pages.filter(({ outcome }) => outcome === 'page').length <= SMALL_SITE) return open;

  const lively = livelyAmong(known);
  const due = new Set(open.filter((page) => lively.has(page) || cannotWait(page, basis)));
  const rest = (): KnownPage[] => open.filter((page) => !due.has(page));
  const longestUnread = rest().sort((a, b) => (a.checkedAt ?? 0) - (b.checkedAt ?? 0));
  for (const page of longestUnread.slice(0, Math.ceil(pages.length * SHARE_BY_TURN))) due.add(page);
  const room = Math.floor(pages.length * SHARE_IN_ALL) - due.size;
  const likeliest = rest().sort((a, b) => likelihoodOf(b) - likelihoodOf(a));
  return [...due, ...likeliest.slice(0, Math.max(room, 0))];
}
