import type { CrawlSummary, Extent } from '../model/extent.ts';
import { formatCount, formatNumber, plural } from './format.ts';

/** "48 records on 3 pages, and 5 other files". `files` counts both. */
export function describeHoldings(
  { records, recordPages }: CrawlSummary,
  files: number,
  extent: Pick<Extent, 'truncated'>,
): string {
  const others = files > records ? `, and ${plural(files - records, 'other file')}` : '';
  if (!records) return `No record${extent.truncated ? ' so far' : ''}${others}`;
  const noun = records === 1 ? 'record' : 'records';
  // The list of pages is cut to its first entries.
  const isCut = recordPages.reduce((sum, page) => sum + page.records, 0) < records;
  const pages = recordPages.length && !isCut ? ` on ${plural(recordPages.length, 'page')}` : '';
  return `${formatCount(records, extent)} ${noun}${pages}${others}`;
}

export const describeTrail = ({ trail }: CrawlSummary['recordPages'][number]): string =>
  trail.length ? trail.map(({ label, url }) => label || new URL(url).pathname).join(' › ') : 'The first page';

export const describePagesRead = ({ pagesRead, pagesRemembered }: CrawlSummary): string =>
  `${plural(pagesRead, 'page')} read${pagesRemembered ? `, and ${formatNumber(pagesRemembered)} known from earlier runs` : ''}`;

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
