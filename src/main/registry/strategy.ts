import type { Address, Evidence, StopReason, StrategyInfo, Sighting, Warning } from '../../shared/report.ts';
import type { Reply, Request } from '../authority/messages.ts';
import type { Page } from './page.ts';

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
  /** Whether robots.txt rules the address out. A hint that may not be confirmed is still shown, with a warning. */
  forbids(url: string): boolean;
  /** Whether something more specific than a standard has answered. Only a standard may wait for it. */
  claimed: Promise<boolean>;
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

/** What one response gave, and what to ask next. */
export interface Harvest {
  /** Absolute, or relative to the response. The walk drops repeats and turns other hosts into crumbs. */
  addresses?: Address[];
  /** Addresses on other hosts that are worth a crumb, such as a record's files on a CDN. */
  crumbs?: string[];
  /** Branches one level down, such as folders or years. */
  children?: Step[];
  /** The next page of this branch. */
  next?: Step;
  /** The site's own count. Totals under different `part`s add up; a later one for a part replaces the earlier. */
  declared?: { total: number; unit: string; part?: string };
  /** Ids of the declared units in this response, when they are not its addresses: meetings, say, and not their files. */
  units?: string[];
  warnings?: Warning[];
  /** Says that the set may be incomplete. `unverified` lapses when a declared total is reached. */
  incomplete?: { reason: StopReason; message: string };
}

interface StepBase {
  request: Request | string;
  /** Statuses outside 2xx that `read` wants to see. Any other fails the branch. */
  accept?: number[];
}

/** A request, and how to read its response. A throw fails this branch alone, with the error's message as the cause. */
export type Step =
  (StepBase & { read(page: Page): Harvest }) | (StepBase & { stream(reply: Reply): AsyncIterable<Harvest> });

export interface Strategy<State = unknown> extends StrategyInfo {
  /** Two real deployments. */
  sightings: readonly [Sighting, Sighting];
  /** Registrable domains of the vendor. They order crumbs and recognise nothing. */
  vendorHosts?: readonly string[];
  /** The product's fetchable address, for a link that seems to lead into it. It runs on every link: keep it cheap. */
  lead?(link: URL): string | undefined;
  /** For a standard with a conventional address: what `recognise` will ask first, sent while the seed downloads. */
  anticipate?(origin: string, sitemaps: string[]): Request | undefined;
  recognise(seed: Seed): Finding<State> | undefined | Promise<Finding<State> | undefined>;
  /** Describes the walk; it sends nothing itself. Steps are read in the order given, breadth-first. */
  enumerate(state: State, seed: Seed): Harvest;
}

export const defineStrategy = <State>(strategy: Strategy<State>): Strategy<State> => strategy;
