import type { Extent } from '../../../shared/model/extent.ts';
import { describeHoldings, describeReading, describeTrail, remaindersOf } from '../../../shared/wording/crawl.ts';
import { formatNumber, plural } from '../../../shared/wording/format.ts';

const PAGES_SHOWN = 8;
const UNREAD_SHOWN = 3;
const LONGEST_LINE = 200;

/** The pages that hold a crawl's records. `files` counts records and other files. */
export function recordPageLines(extent: Extent, files: number): string[] {
  const { crawl } = extent;
  if (!crawl) return [];
  const shown = crawl.recordPages.slice(0, PAGES_SHOWN);
  const width = formatNumber(shown[0]?.records ?? 0).length;
  const rest = crawl.recordPages.length - shown.length;
  return [
    `${describeHoldings(crawl, extent)}. ${describeReading(crawl, files)}`,
    ...shown.map(
      (page) =>
        `${formatNumber(page.records).padStart(width)}  ${page.url}  (${describeTrail(page).slice(0, LONGEST_LINE)})`,
    ),
    ...(rest ? [`and ${plural(rest, 'more page')}`] : []),
  ];
}

export const remainderLines = (extent: Extent): string[] =>
  remaindersOf(extent).flatMap(({ title, count, entries }) => [
    `${title}${count > UNREAD_SHOWN ? ', such as' : ''}`,
    ...entries
      .slice(0, UNREAD_SHOWN)
      .map(({ url, pattern, note }) => `  ${url ?? pattern}  ${note}`.slice(0, LONGEST_LINE)),
  ]);
