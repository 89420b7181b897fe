import type { CrawlSummary, Extent } from '../model/extent.ts';
import { CRAWL, isRoot } from '../model/places.ts';
import type { Recognition } from '../model/report.ts';
import { formatNumber, plural } from './format.ts';

/** What a recognition is called: a crawl by what it covers. */
export function titleOfRecognition({ strategy, scope, keyed }: Recognition): string {
  if (strategy !== CRAWL) return keyed.name;
  return isRoot(scope) ? 'The whole site' : 'This section';
}

/** "48 records on 3 pages". */
export function describeHoldings({ records, recordPages }: CrawlSummary, extent: Pick<Extent, 'truncated'>): string {
  if (!records) return `No records${extent.truncated ? ' so far' : ''}`;
  // The list of pages is cut to its first entries.
  const isCut = recordPages.reduce((sum, page) => sum + page.records, 0) < records;
  const pages = isCut ? '' : ` on ${plural(recordPages.length, 'page')}`;
  return `${extent.truncated ? 'At least ' : ''}${plural(records, 'record')}${pages}`;
}

export const describeTrail = ({ trail }: CrawlSummary['recordPages'][number]): string =>
  ['Start', ...trail.map(({ label, url }) => label || new URL(url).pathname)].join(' › ');

/** "5 other files. 14 pages read." `files` counts the records too. */
export function describeReading({ records, pagesRead, pagesRemembered }: CrawlSummary, files: number): string {
  const others = files > records ? `${plural(files - records, 'other file')}. ` : '';
  const remembered = pagesRemembered ? `, and ${formatNumber(pagesRemembered)} known from earlier runs` : '';
  return `${others}${plural(pagesRead, 'page')} read${remembered}.`;
}

/** One sort of thing that a walk did not read. `entries` may be only the first of `count`. */
export interface Remainder {
  title: string;
  count: number;
  /** Records may be missing because of it. */
  isGap: boolean;
  /** An address pattern has no `url`. */
  entries: { url?: string; pattern?: string; note: string }[];
}

/** All that a walk did not read, gaps first. The window, the terminal and a saved report show this one list. */
export function remaindersOf({ crawl, gaps = [] }: Extent): Remainder[] {
  const { unread = [], unreadCount = 0, dropped = [], deadLinks = [], deadLinkCount = 0 } = crawl ?? {};
  return [
    {
      title: `${plural(gaps.length, 'page')} that could not be read`,
      count: gaps.length,
      isGap: true,
      entries: gaps.map(({ url, message }) => ({ url, note: message })),
    },
    {
      title: `${plural(unreadCount, 'link')} left unread`,
      count: unreadCount,
      isGap: true,
      entries: unread.map(({ url, label, promising }) => ({
        url,
        note: [label, promising && 'may hold records'].filter(Boolean).join(': '),
      })),
    },
    {
      title: `${plural(dropped.length, 'address pattern')} dropped`,
      count: dropped.length,
      isGap: false,
      entries: dropped.map(({ pattern, sampled, skipped }) => ({
        pattern,
        note: `${formatNumber(sampled)} read with nothing new, ${formatNumber(skipped)} skipped`,
      })),
    },
    {
      title: plural(deadLinkCount, 'dead link'),
      count: deadLinkCount,
      isGap: false,
      entries: deadLinks.map(({ url, foundOn }) => ({ url, note: `on ${URL.parse(foundOn)?.pathname ?? foundOn}` })),
    },
  ].filter(({ count }) => count);
}
