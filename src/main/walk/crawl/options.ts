import type { Address } from '../../../shared/model/address.ts';
import type { CrawlSummary } from '../../../shared/model/extent.ts';
import type { Authority } from '../../authority/authority.ts';
import type { Fetched } from '../../authority/messages.ts';
import type { Link } from '../../page/links.ts';
import type { Tally } from '../tally.ts';
import type { Listeners } from './holdings.ts';
import type { KnownPage, PageCache } from './page-cache.ts';
import type { PageReading, ReadingContext } from './page-reading.ts';

/** What a Source's crawl keeps away from, and what its earlier runs left. */
export interface CrawlMemory {
  cache?: PageCache;
  /** When the run that this one goes on from began. What has been read since is not asked for again. */
  resumesFrom?: number;
  /** Pages that the operator has left out. */
  leftOut?: string[];
  /** The scopes of products on the host, which list their own records. */
  leaveTo?: string[];
}

export interface CrawlOptions extends CrawlMemory, Listeners {
  authority: Authority;
  tally: Tally;
  /** The whole site; the section of the page at these addresses; or only the pages that it is given. */
  reach: 'site' | { section: string[] } | 'listed';
  forbids: (url: string) => boolean;
  read: (response: Fetched, context: ReadingContext) => Promise<PageReading>;
  /** Whether another request may be sent, after so many. */
  mayAsk?: (sent: number) => boolean;
  /** How many requests may be under way. The fewer, the more each choice has learnt from. */
  window: number;
  /** Sees each page before it is used, and gives the scopes of any products that answer on it. */
  inspect?: (page: KnownPage, response: Fetched, reading: PageReading) => Promise<string[]>;
  /** A product's own address on this host, for a link that seems to lead into it. */
  leadOf?: (url: string) => string | undefined;
  /** A link to another host, the first time that it is met. */
  onElsewhere: (url: URL, via: Link['via'] | 'redirect', page: string, label: string) => void;
  /** After each response. */
  onProgress?: (read: number, of: number) => void;
}

export interface CrawledPage {
  response: Fetched;
  files: Address[];
}

/** What a probe's crawl found, for the strategy that judges it. */
export interface CrawlFindings {
  summary: CrawlSummary;
  /** The first pages that it read, by address, for evidence. */
  pages: ReadonlyMap<string, CrawledPage>;
  /** Some page's records make it an index. */
  hasIndex: boolean;
  /** How many files, on all its pages, are known for records by more than a date. */
  knownRecords: number;
  /** Some record lies on the site's own host. A vendor's one agenda is rather a crumb. */
  hasOwnRecord: boolean;
  /** A link that promises records leads to a page that failed. */
  hasPromisingGap: boolean;
}
