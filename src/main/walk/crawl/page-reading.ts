import type { Address } from '../../../shared/model/address.ts';
import type { Link } from '../../page/links.ts';
import type { NamingPage, PageContent } from './page-cache.ts';

/** A link to another page of the site. */
export interface PageLink {
  url: string;
  label: string;
  /** Where it stands in the markup. */
  place: string;
  isFrame?: boolean;
  /** The link as a record, where the page was laid out: it may turn out to be a file, or a meeting's page. */
  record?: Address;
  isOfMeeting?: boolean;
  dataFor?: NamingPage;
  /** These two are given in a section's crawl. */
  inContent?: boolean;
  turnsPage?: boolean;
}

/** What every page of a site repeats, as its first page shows it. A page with no more than this is not laid out. */
export interface Template {
  /** The place of each link of the menus. The crawl knows these, so it does not read them again. */
  menu: Map<string, string>;
  /** How often each document of the menus is linked. */
  files: Map<string, number>;
  routes: Set<string>;
}

export interface ReadingContext {
  isSection: boolean;
  /** Only a run keeps meetings. */
  wantsMeetings?: boolean;
  /** Nothing for the first page. */
  template?: Template;
  /** The words of the link that led here, and that link as a record where it named one meeting. */
  label?: string;
  meeting?: Address;
  heldFiles?: boolean;
  /** That link promised records. */
  isPromised?: boolean;
  dataFor?: NamingPage;
}

/** All that a crawl needs of one page. It is plain data, so that another thread can make it. */
export interface PageReading extends PageContent {
  links: PageLink[];
  elsewhere: { url: string; via: Link['via']; label: string }[];
  /** How many of its files are known for records, and whether they make it an index. */
  records: number;
  listsRecords: boolean;
  promisesRecords: boolean;
  /** Its longest texts, and a hash of those and of its links as written, which a copy at another address shares. */
  passages: string[];
  fingerprint: number;
  /** Only the first page's reading has it. */
  template?: Template;
  wall?: string;
  /** It is blank or a notice of an outage, or else may be an error or a sign-in in the site's template. */
  outage?: string;
  mayStandIn: boolean;
}
