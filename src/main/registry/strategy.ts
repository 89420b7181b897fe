import type { AddressUnit } from '../../shared/model/address.ts';
import type { Doubt } from '../../shared/model/doubts.ts';
import type { Evidence, Sighting, StrategyInfo, Warning } from '../../shared/model/report.ts';
import type { Request } from '../authority/messages.ts';
import type { Page } from '../page/page.ts';
import type { CrawlFindings } from '../walk/crawl/options.ts';
import type { Harvest } from '../walk/step.ts';

/** What every strategy is shown. It is fetched and parsed once for all. */
export interface Seed {
  page: Page;
  /** robots.txt where the host has one, with its `Sitemap:` lines resolved. Under a `crawlDelay`, turns are few. */
  robots: { page: Page; sitemaps: string[]; crawlDelay: number } | undefined;
  /**
   * Spends a request to confirm a hint, taking same-origin redirects. Gives the response, whatever its status, or
   * nothing if it failed or was denied. A repeated GET is free, here and in the walk.
   */
  ask(request: Request | string): Promise<Page | undefined>;
  /** Why a request that was asked got no true answer. Its hint then stands unconfirmed, as `confirm` arranges. */
  doubtAbout: (request: Request | string) => Doubt | undefined;
  /** Whether robots.txt rules the address out. */
  forbids: (url: string) => boolean;
  /** What a crawl from here would cover: `origin/` from a front page, and else the address as it was typed. */
  crawlScope?: string;
  /** The operator, or a Source's pin, named this strategy. */
  isWanted?: boolean;
  /** No request will be sent, as for the pages of a crawl. */
  offline?: boolean;
  /** If something more specific than a standard has answered, what it lists. Only a standard may wait for it. */
  claimed: Promise<AddressUnit | undefined>;
}

interface Observed {
  evidence: [Evidence, ...Evidence[]];
  warnings?: Warning[];
  /** A tenant, mount or folder, as an absolute address, when the Source is narrower than the host. */
  scope?: string;
  /** For a product whose other form lists the other kind of address. */
  addressesAre?: StrategyInfo['addressesAre'];
  /**
   * Breaks a tie in specificity: `exact` when the seed is the thing itself, `weak` when it shows only a part.
   * `last-resort` yields to every other answer: a CMS whose API is forbidden must not hide the site's sitemap.
   */
  fit?: 'exact' | 'weak' | 'last-resort';
}

/** `state` is whatever `enumerate` needs from `recognise`. */
export type Finding<State> =
  (Observed & { state: State }) | (Observed & { refused: true }) | (Observed & { wrongAddress: string });

/** What each collector calls a strategy, where it has one that reads the same thing. */
export interface Collectors {
  centinel?: string;
  /** `start` is where its scraper begins, relative to the scope. */
  civicScraper?: { platform: string; start: string };
}

export interface Strategy<State = unknown> extends StrategyInfo {
  /** Two real deployments. */
  sightings: readonly [Sighting, Sighting];
  collectors?: Collectors;
  /** Registrable domains of the vendor. They order crumbs and recognise nothing. */
  vendorHosts?: readonly string[];
  /** The product's fetchable address, for a link that seems to lead into it. It runs on every link: keep it cheap. */
  lead?(link: URL): string | undefined;
  /** For a standard with a conventional address: what `recognise` will ask first, sent while the seed downloads. */
  anticipate?(origin: string, sitemaps: string[]): Request | undefined;
  recognise(seed: Seed): Finding<State> | undefined | Promise<Finding<State> | undefined>;
  /** For the strategy whose walk is the crawl: its answer once a probe has crawled, in place of the first. */
  recogniseCrawl?(findings: CrawlFindings, seed: Omit<Seed, 'claimed'>): Finding<State> | undefined;
  /** Describes the walk; it sends nothing itself. Steps are read in the order given, breadth-first. */
  enumerate(state: State, seed: Seed): Harvest;
}

export const defineStrategy = <State>(strategy: Strategy<State>): Strategy<State> => strategy;
