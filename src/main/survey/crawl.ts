import type { Endpoint, Skip, SkipReason } from '../../shared/model/survey.ts';
import type { Authority } from '../authority/authority.ts';
import { collect, Denied, type Fetched, type Reply, RequestFailed } from '../authority/messages.ts';
import { NO_RULES, type Robots } from '../authority/robots.ts';
import { isWebAddress } from '../authority/scope.ts';
import { isFile } from '../page/documents.ts';
import type { Readers } from '../threads/readers.ts';
import { pageAddress } from '../walk/address.ts';
import { Frontier } from '../walk/frontier.ts';
import { nextHop } from '../walk/redirects.ts';
import { MAX_ADDRESS, shown } from './addresses.ts';
import { checkPublishable, Halt, haltReason, surelyFits } from './halt.ts';
import { holdsMarker } from './marker.ts';
import { isListing, mediaType, type PageSummary } from './page-summary.ts';
import type { Delta, State } from './state.ts';

/** Pages under way at once, from the request to the commit. It bounds the bodies held in memory. */
const AHEAD = 48;
/** One walled page may be a login; so many in a row are the host turning us away. */
const WALLS_IN_A_ROW = 5;
/** More than a level can hold, so that depth always counts first, and next whether an address has a query. */
const TIER = 2 ** 24;
const TEXTUAL = /^text\/|xml|json|^$/;

interface Visit {
  url: string;
  depth: number;
  from?: string;
  /** The addresses that redirected here. */
  hops: string[];
}

type PageDelta = Required<Omit<Delta, 'parameters'>>;

/** One page's batch, staged. */
export interface Visited {
  head: Pick<Fetched, 'url' | 'status' | 'location'> & { type: string };
  reading: PageSummary;
}

export const headOf = ({ url, status, location, headers }: Fetched): Visited['head'] => ({
  url,
  status,
  location,
  type: mediaType(headers),
});

/** Reads a body that a recogniser could use and that may fit the cap. Any other is not downloaded. */
export async function bodyOf(reply: Reply, cap: number): Promise<Fetched> {
  const { request, url, status, headers, location } = reply;
  if (TEXTUAL.test(mediaType(headers)) && !(Number(headers['content-length']) > cap)) return collect(reply);
  reply.cancel();
  return { request, url, status, headers, location, bytes: new Uint8Array(), cut: true };
}

/** Breadth-first, a level at a time. Each page is one batch: many are under way, and they commit in the order planned. */
export class Crawl {
  /** Pages that were read whole and may take a query, with how many links each holds. */
  readonly read = new Map<string, number>();
  readonly #authority: Authority;
  readonly #readers: Readers<PageSummary>;
  readonly #state: State;
  readonly #seen = new Set<string>();
  /** The survey counts its own limits, since it lists each address that one leaves out. */
  readonly #frontier = new Frontier<Visit, Visited | Skip>({ maxDepth: Infinity, maxPages: Infinity });
  /** How many addresses each section of each level has queued. */
  readonly #rounds = new Map<string, number>();
  #robots = NO_RULES;
  #scheduled = 1;
  #pages = 0;
  #depth = 0;
  #level = 0;
  #walls = 0;

  constructor(authority: Authority, readers: Readers<PageSummary>, state: State) {
    this.#authority = authority;
    this.#readers = readers;
    this.#state = state;
  }

  get usage(): { pages: number; depth: number; addresses: number } {
    return { pages: this.#pages, depth: this.#depth, addresses: this.#seen.size };
  }

  /** Publishes the seed, with the redirects that led to it. */
  begin(seed: Visited, hops: Fetched[], robots: Robots): void {
    this.#robots = robots;
    const here = hops.filter(({ url }) => url !== seed.head.url && url.startsWith(`${this.#authority.origin}/`));
    const endpoints = here.map(({ url, status, location }): Endpoint => {
      return { url, via: 'crawl', status, redirectsTo: location && shown(new URL(location)) };
    });
    for (const { url } of endpoints) this.#seen.add(url);
    this.#state.commit({ endpoints });
    this.#pages++;
    this.adopt(seed, 0);
  }

  /** Publishes a page that was fetched outside the crawl, and queues what it leads to. */
  adopt(visited: Visited, depth: number, endpoint?: Partial<Endpoint>): void {
    const url = pageAddress(visited.head.url);
    this.#seen.add(url);
    this.#commit({ url, depth, hops: [] }, visited, endpoint);
  }

  /** Crawls until nothing waits. When it is halted, it lists what it had not reached and throws. */
  async run(): Promise<void> {
    const [authority, frontier] = [this.#authority, this.#frontier];
    const { limits } = authority;
    // Near the end of the budget pages go one at a time, so that the same page is always the one to be denied.
    const hasRoom = (): boolean =>
      !frontier.underWay ||
      (frontier.underWay < Math.max(AHEAD, limits.concurrency) && surelyFits(authority, frontier.underWay + 1));
    while (frontier.waiting || frontier.underWay) {
      if (!limits.rps || limits.rps > AHEAD)
        this.#readers.expect((frontier.waiting * authority.usage.bytes) / this.#pages);
      let visit: Visit | undefined;
      try {
        if (this.#walls >= WALLS_IN_A_ROW) throw new Halt('blocked');
        frontier.sendAhead(hasRoom, this.#send);
        visit = frontier.next;
        const received = await frontier.receive();
        if (received) this.#publish(received.step, received.answer);
      } catch (error) {
        if (visit) this.#skip([visit], haltReason(error));
        this.abandon(haltReason(error));
        throw error;
      }
    }
  }

  /** Lists all that still waits as skipped. */
  abandon(reason: SkipReason): void {
    this.#skip(this.#frontier.clear(), reason);
  }

  readonly #send = (visit: Visit): Promise<Visited | Skip> | 'dropped' | undefined => {
    // A level is whole before the next begins, so each page has its least depth.
    if (visit.depth > this.#level && this.#frontier.underWay) return undefined;
    this.#level = visit.depth;
    // A redirect's target is the page that was already counted.
    if (visit.hops.length) return this.#stage(visit);
    if (this.#scheduled < this.#authority.limits.maxPages) {
      this.#scheduled++;
      return this.#stage(visit);
    }
    this.#skip([visit], 'max-pages');
    return 'dropped';
  };

  #publish(visit: Visit, result: Visited | Skip): void {
    checkPublishable(this.#authority);
    if (!visit.hops.length) this.#pages++;
    this.#depth = Math.max(this.#depth, visit.depth);
    if ('head' in result) this.#commit(visit, result);
    else this.#state.commit({ skipped: [result] });
  }

  /** Each section of a level in turn, and plain addresses first, so a small budget sees the whole site thinly. */
  #queue(visit: Visit): void {
    const { url, depth } = visit;
    const tier = 2 * depth + Number(url.includes('?'));
    const section = `${tier} ${url.split(/[/?]/, 4)[3]}`;
    const round = this.#rounds.get(section) ?? 0;
    this.#rounds.set(section, round + 1);
    this.#frontier.requeue(visit, { priority: -(tier * TIER + round) });
  }

  async #stage({ url }: Visit): Promise<Visited | Skip> {
    try {
      const reply = await this.#authority.open({ url, purpose: 'crawl', raw: true });
      const response = await bodyOf(reply, this.#authority.limits.maxParseBytes);
      if (response.broken) throw response.broken;
      return { head: headOf(response), reading: await this.#readers.read(response) };
    } catch (error) {
      if (error instanceof RequestFailed) return { url, reason: 'failed', detail: error.message };
      if (error instanceof Denied && error.reason === 'out-of-scope') return { url, reason: error.reason };
      throw error;
    }
  }

  #commit(visit: Visit, { head, reading }: Visited, extra?: Partial<Endpoint>): void {
    const { url, depth, from } = visit;
    const { status, type } = head;
    const target = head.location ? new URL(head.location) : undefined;
    const delta: PageDelta = {
      endpoints: [],
      forms: reading.forms.map((form) => ({ ...form, page: url })),
      skipped: target ? [] : [...reading.skipped],
      seeds: reading.seeds,
      crumbs: reading.elsewhere.map(([link, via]) => ({ url: link, via, page: url })),
    };
    // A dead link is no endpoint. One that asks for a login is.
    if (extra || (!reading.wall && (status < 400 || status === 401 || status === 403))) {
      const redirectsTo = target && isWebAddress(target) ? shown(target) : undefined;
      delta.endpoints.push({ url, via: 'crawl', status, type, title: reading.title, redirectsTo, from, ...extra });
    }
    if (target) this.#redirect(visit, target, delta);
    for (const link of reading.links) this.#discover({ url: link, depth: depth + 1, from: url, hops: [] }, delta);
    if (status === 200 && TEXTUAL.test(type) && !reading.wall && !isListing(reading))
      this.read.set(url, reading.links.length);
    this.#walls = reading.wall ? this.#walls + 1 : 0;
    this.#state.commit(delta);
  }

  #redirect({ url, depth, hops }: Visit, target: URL, delta: PageDelta): void {
    const hop = nextHop(url, target.href, hops.length);
    const next = 'to' in hop ? pageAddress(hop.to) : undefined;
    const end = 'end' in hop && hop.end;
    const chain = [...hops, url];
    if (end === 'unusable' || target.href.length > MAX_ADDRESS) {
      delta.skipped.push({ url, reason: 'out-of-scope', detail: 'It redirects to an address that is never followed.' });
    } else if (end === 'elsewhere') delta.crumbs.push({ url: target.href, via: 'redirect', page: url });
    else if (!next || chain.includes(next)) delta.skipped.push({ url, reason: 'redirect-loop' });
    else this.#discover({ url: next, depth, from: url, hops: chain }, delta);
  }

  #discover(visit: Visit, delta: PageDelta): void {
    const { url, from = url } = visit;
    const { maxAddresses, maxDepth } = this.#authority.limits;
    if (this.#seen.has(url)) return;
    if (this.#seen.size >= maxAddresses) {
      if (delta.skipped.at(-1)?.reason !== 'max-addresses') delta.skipped.push({ url: from, reason: 'max-addresses' });
      return;
    }
    this.#seen.add(url);
    // A link on this host is a crumb only if it leads into a product, which the crumbs decide.
    delta.crumbs.push({ url, via: 'link', page: from });
    if (holdsMarker(url)) delta.skipped.push({ url, reason: 'probe-marker' });
    else if (!this.#authority.permits(this.#robots, new URL(url))) {
      delta.skipped.push({ url, reason: 'robots', detail: this.#unreadableRobots });
    } else if (isFile(new URL(url))) {
      delta.endpoints.push({ url, via: 'crawl', from });
      delta.skipped.push({ url, reason: 'document' });
    } else if (visit.depth > maxDepth && !visit.hops.length) delta.skipped.push({ url, reason: 'max-depth' });
    else this.#queue(visit);
  }

  get #unreadableRobots(): string | undefined {
    const { unreadable } = this.#robots;
    return unreadable && `robots.txt could not be read, which forbids everything: ${unreadable}`;
  }

  #skip(visits: Visit[], reason: SkipReason): void {
    this.#state.commit({ skipped: visits.map(({ url }) => ({ url, reason })) });
  }
}
