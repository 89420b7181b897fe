import { EyeOff, TriangleAlert, X } from 'lucide-react';
import { useState } from 'react';
import type { CrawlSummary, Extent } from '../../shared/model/extent.ts';
import type { Crawler } from '../../shared/model/host-detail.ts';
import { describeTrail, remaindersOf } from '../../shared/wording/crawl.ts';
import { formatNumber, inert, plural, shortenOn } from '../../shared/wording/format.ts';
import { api } from '../api.ts';
import { attempt, Button, IconButton, SiteText, Url } from '../ui/index.ts';
import { done } from './undo.tsx';
import './crawl.css';

const setLeftOut = (owner: Crawler['owner'], page: string, leftOut: boolean): void =>
  void attempt(() => api.triage.leaveOut({ owner, page, leftOut }).then(done));

interface PagesProps {
  crawl: CrawlSummary | undefined;
  origin: string;
  /** Without it, no page can be left out. */
  crawler?: Crawler;
  /** How many pages are shown until the rest are asked for. */
  first?: number;
  viewed?: string;
  onView: (url: string | undefined) => void;
}

/** The pages that list records, each with the links that lead to it, and then those that are left out. */
export function RecordPages({ crawl, origin, crawler, first = Infinity, viewed, onView }: PagesProps) {
  const [showsAll, setShowsAll] = useState(false);
  const pages = crawl?.recordPages.filter(({ url }) => !crawler?.leftOut.includes(url)) ?? [];
  const shown = showsAll || pages.length === first + 1 ? pages : pages.slice(0, first);
  const pathOf = (url: string): string => inert(shortenOn(origin, url));
  if (!pages.length && !crawler?.leftOut.length) return null;
  return (
    <ul className="record-pages" aria-label="Pages of records">
      {shown.map((page) => (
        <li key={page.url} data-viewed={page.url === viewed}>
          <SiteText className="clip record-page-title">{page.title || pathOf(page.url)}</SiteText>
          <span className="tools">
            <Button
              small
              variant="quiet"
              aria-label={`View the ${plural(page.records, 'record')} of ${pathOf(page.url)}`}
              aria-pressed={page.url === viewed}
              onClick={() => onView(page.url === viewed ? undefined : page.url)}
            >
              View {formatNumber(page.records)}
            </Button>
            {crawler && page.trail.length > 0 && (
              <IconButton
                small
                icon={EyeOff}
                label={`Leave out ${pathOf(page.url)}`}
                onClick={() => {
                  if (page.url === viewed) onView(undefined);
                  setLeftOut(crawler.owner, page.url, true);
                }}
              />
            )}
          </span>
          <span className="row record-page-trail">
            <SiteText className="muted small clip">{describeTrail(page)}</SiteText>
            <Url url={page.url} within={origin} />
          </span>
        </li>
      ))}
      {shown.length < pages.length && (
        <li className="record-pages-more">
          <button type="button" className="link small" onClick={() => setShowsAll(true)}>
            {plural(pages.length - shown.length, 'more page')}
          </button>
        </li>
      )}
      {crawler?.leftOut.map((url) => (
        <li key={url}>
          <span className="row">
            <span className="muted small figure">Left out</span>
            <Url url={url} within={origin} />
          </span>
          <Button small aria-label={`Take back ${pathOf(url)}`} onClick={() => setLeftOut(crawler.owner, url, false)}>
            Take back
          </Button>
        </li>
      ))}
    </ul>
  );
}

/** Says that a list shows one page's records, and leads back to all. */
export const ViewedPage = ({ url, origin, onClear }: { url: string; origin: string; onClear: () => void }) => (
  <div className="row small">
    <span className="muted figure">First found on</span>
    <Url url={url} within={origin} />
    <IconButton small icon={X} label="View the records of all pages" onClick={onClear} />
  </div>
);

interface RemaindersProps extends Pick<PagesProps, 'origin' | 'crawler'> {
  extent: Extent;
  /** A run should have read everything, so its gaps are open and marked. */
  warns?: boolean;
}

/** What a walk did not read. A page that can never be read, such as one for members, may be left out. */
export function Remainders({ extent, origin, crawler, warns }: RemaindersProps) {
  const remainders = remaindersOf(extent);
  if (!remainders.length) return null;
  return (
    <div className="remainders">
      {remainders.map(({ title, count, isGap, entries }) => (
        <details key={title} className="fold" open={warns && isGap}>
          <summary>
            {title}
            {warns && isGap && <TriangleAlert data-tone="warn" />}
          </summary>
          <ul className="stack tight small">
            {entries.map(({ url, pattern = '', note }, index) => (
              <li key={index}>
                <div className="row">
                  {url ? <Url url={url} within={origin} /> : <code className="break">{inert(pattern)}</code>}
                  {url && isGap && extent.crawl && crawler && !crawler.leftOut.includes(url) && (
                    <IconButton
                      small
                      icon={EyeOff}
                      label={`Leave out ${inert(shortenOn(origin, url))}`}
                      onClick={() => setLeftOut(crawler.owner, url, true)}
                    />
                  )}
                </div>
                <SiteText className="muted break">{note}</SiteText>
              </li>
            ))}
            {entries.length < count && <li className="muted">and {formatNumber(count - entries.length)} more</li>}
          </ul>
        </details>
      ))}
    </div>
  );
}
