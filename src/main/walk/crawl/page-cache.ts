import type { Address, ListedMeeting } from '../../../shared/model/address.ts';
import type { CrawlSummary } from '../../../shared/model/extent.ts';
import type { ResponseHead } from '../../authority/messages.ts';

/** What a page listed when it was last downloaded. */
export interface PageContent {
  title: string;
  /** The documents of its main content. */
  files: Address[];
  /** The documents of its menus and footers. */
  menuFiles: Address[];
  meetings: ListedMeeting[];
  /** What it offers of its archive that no link leads to, as the end of a sentence about it. */
  outOfReach?: string;
  /** Given for a page that a script is to fill: the files that may hold its list. For such a file, those that it names. */
  awaits?: string[];
}

/** The page whose script or link names a file of data. */
export interface NamingPage {
  url: string;
  title: string;
}

/** An address that a crawl has met, and what came of asking for it. It is plain data, and outlasts the run. */
export interface KnownPage {
  url: string;
  depth: number;
  /** The page that first linked it, and that link's words. */
  from?: string;
  label: string;
  /** How likely that link made records seem. */
  relevance: number;
  /** That link read as a record, where it leads to one meeting's page. */
  meeting?: Address;
  /** Given for a JSON file, script or calendar, which is read for that page. */
  dataFor?: NamingPage;
  /** How many pages of its own address family lead up to it. */
  chain?: number;
  /** Given where it may be part of a trap: the patterns whose samples it counts among. */
  samples?: string[];
  /** On the first page: the patterns that the crawl has dropped. */
  dropped?: CrawlSummary['dropped'];
  /** Nothing until it has been asked for. */
  outcome?: 'page' | 'file' | 'other' | 'redirect' | 'dead' | 'gap';
  redirectsTo?: string;
  content?: PageContent;
  /** The headers that ask for it only if it has changed. */
  validators?: Record<string, string>;
  /** The reader's version and the pages that were left out, as they were when it was downloaded. */
  basis?: string;
  /** When it was first downloaded, last downloaded, and last asked for. */
  firstReadAt?: number;
  readAt?: number;
  checkedAt?: number;
  /** When it last gained a link or a file, or lost a file. */
  changedAt?: number;
  /** When it lost all of its files at once, which an error in the site's template does too. */
  emptiedAt?: number;
}

/** The pages that a scope's earlier runs met. It serves conditional requests and resuming alike. */
export interface PageCache {
  load(): KnownPage[];
  /** The page is stored as it is at the next save. */
  keep(page: KnownPage): void;
  forget(url: string): void;
}

export const filesOf = ({ content }: KnownPage): Address[] => content?.files ?? [];

export function validatorsOf({ headers }: ResponseHead): KnownPage['validators'] {
  const { etag, 'last-modified': since } = headers;
  if (!etag && !since) return undefined;
  // Apache marks the tag of a compressed page, and then does not know it again.
  const tag = etag?.replace(/-(?:gzip|br|zstd)"$/, '"');
  return {
    ...(etag && { 'if-none-match': tag === etag ? etag : `${etag}, ${tag}` }),
    ...(since && { 'if-modified-since': since }),
  };
}
