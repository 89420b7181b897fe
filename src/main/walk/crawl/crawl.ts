import { crc32 } from 'node:zlib';
import type { Address } from '../../../shared/model/address.ts';
import { plural } from '../../../shared/wording/format.ts';
import { isRequestError } from '../../authority/messages.ts';
import { onOrigin } from '../../authority/scope.ts';
import { isFile } from '../../page/documents.ts';
import { resolveLink } from '../../page/links.ts';
import type { Page } from '../../page/page.ts';
import { READER_VERSION } from '../../reader/version.ts';
import { pageAddress, scopeHolds } from '../address.ts';
import { noteFailure, noteLimit, pathOf } from '../trouble.ts';
import { askPage, type PageAnswer } from './ask-page.ts';
import { Holdings } from './holdings.ts';
import { type CrawlStep, LinkQueue } from './link-queue.ts';
import type { CrawlOptions } from './options.ts';
import { filesOf, type KnownPage } from './page-cache.ts';
import { PageIntake } from './page-intake.ts';
import type { PageReading } from './page-reading.ts';
import { pagersAmong } from './pagers.ts';
import { readPage } from './read-page.ts';
import { dueAmong, isModifiedSince, trustsValidators } from './revisits.ts';
import { summaryOf } from './summary.ts';
import { isTool } from './traps.ts';

/** A best-first crawl of a site or a section for its documents, for a probe and for a run. */
export class Crawl {
  /** How many requests it has sent. */
  sent = 0;
  readonly #options: CrawlOptions;
  readonly #queue: LinkQueue;
  readonly #holdings: Holdings;
  readonly #intake: PageIntake;
  readonly #basis: string;
  readonly #leaveTo: string[];
  readonly #listed = new Set<string>();
  readonly #abort = new AbortController();
  readonly #began: number;

  constructor(options: CrawlOptions) {
    const { authority, tally, cache, leftOut = [], leaveTo = [], resumesFrom } = options;
    this.#options = options;
    this.#began = resumesFrom ?? Date.now();
    this.#leaveTo = [...leaveTo];
    this.#basis = `${READER_VERSION} ${crc32([...leftOut, ...leaveTo].sort().join())}`;
    const unwanted = new Set(leftOut.map(pageAddress));
    const excludes = (url: string): boolean => unwanted.has(url) || this.#isProducts(url);
    this.#queue = new LinkQueue({ limits: authority.limits, tally, cache, excludes });
    this.#holdings = new Holdings(tally, options);
    const parts = { queue: this.#queue, holdings: this.#holdings, basis: this.#basis };
    this.#intake = new PageIntake({ ...options, ...parts, askFrontPage: () => this.#askFrontPage() });
  }

  get known(): ReadonlyMap<string, KnownPage> {
    return this.#queue.known;
  }

  /** Takes in the first page, which is in hand. */
  async begin(page: Page): Promise<void> {
    const step = { page: this.#queue.start(pageAddress(page.url.href)), depth: 0, hops: [] };
    let reading: PageReading;
    try {
      reading = readPage(page, this.#intake.contextOf(step.page));
    } catch (error) {
      // Markup past the parser's limits is a gap, here as on any later page.
      return this.#intake.take(step, { error });
    }
    await this.#options.inspect?.(step.page, page.response, reading);
    await this.#intake.take(step, { response: page.response, reading });
  }

  /** Feeds the queue from the site's own list of pages, such as its sitemap. */
  offer(pages: Pick<Address, 'url' | 'modified' | 'title'>[]): void {
    const home = new URL(this.#options.authority.origin);
    for (const { url: written, modified, title = '' } of pages) {
      const url = resolveLink(written, home.href);
      const local = url && !isFile(url) && onOrigin(url, home);
      if (!local) continue;
      const address = pageAddress(local.href);
      this.#listed.add(address);
      const known = this.#queue.known.get(address);
      if (!known) this.#queue.discover({ url: address, label: title, place: 'sitemap' }, undefined);
      else if (known.outcome === 'page' && isModifiedSince(known, modified)) this.#queue.revisit(known);
    }
  }

  /** Reads until nothing is left or no more may be asked, and writes its account into the tally. */
  async run(): Promise<void> {
    const { tally, resumesFrom, reach } = this.#options;
    const { known } = this.#queue;
    if (reach === 'listed' && !tally.extent.truncated) this.#forgetUnlisted();
    for (const page of dueAmong(known, { basis: this.#basis, resumesFrom })) this.#queue.revisit(page);
    try {
      await this.#readQueue();
      if (this.#options.cache) await this.#makeSure();
    } finally {
      this.#abort.abort();
    }
    await this.#close();
  }

  /** A run asks again wherever a file may have moved to while it was not looking. */
  async #makeSure(): Promise<void> {
    const [queue, holdings] = [this.#queue, this.#holdings];
    const { known, frontier } = queue;
    const readAgain = (pages: Iterable<KnownPage>): Promise<void> => {
      for (const page of pages) frontier.requeue({ page, depth: page.depth, hops: [] });
      return this.#readQueue();
    };
    const lastOn = (page: KnownPage): string | undefined => filesOf(page).at(-1)?.url;
    const pagers = pagersAmong(holdings.states.keys(), known);
    const before = new Map(pagers.keys().map((first) => [first, lastOn(first)]));
    if (this.#options.tally.halted) return;
    await readAgain(pagers.keys());
    const lacksFiles = holdings.lacksFiles(known);
    await readAgain(
      [...pagers].flatMap(([first, later]) => (lacksFiles || lastOn(first) !== before.get(first) ? later : [])),
    );
    if (!lacksFiles) return;
    for (const page of known.values()) if (filesOf(page).length) queue.revisit(page);
    await this.#readQueue();
  }

  async #readQueue(): Promise<void> {
    const { authority, tally, window, inspect, onProgress } = this.#options;
    const { frontier } = this.#queue;
    while (!tally.halted) {
      const read = this.#holdings.states.size;
      onProgress?.(read, read + frontier.underWay + frontier.waiting);
      frontier.sendAhead(() => frontier.underWay < window, this.#send);
      const { step, answer } = (await frontier.receive()) ?? {};
      if (!step || !answer) return;
      const scopes = inspect && 'reading' in answer ? await inspect(step.page, answer.response, answer.reading) : [];
      this.#leaveTo.push(...scopes);
      if (this.#isProducts(step.page.url) || this.#isProducts(step.hops[0] ?? '')) continue;
      await this.#intake.take(step, answer);
      if (authority.stopped && frontier.underWay + frontier.waiting) noteFailure(tally, step.page, authority.stopped);
    }
  }

  readonly #send = (step: CrawlStep): Promise<PageAnswer> | 'dropped' | undefined => {
    const { authority, forbids, mayAsk, read } = this.#options;
    const { page, link, isExempt } = step;
    if (this.#isProducts(page.url)) return 'dropped';
    if (link && !page.dataFor && this.#intake.routes.givesFile(page.url)) return Promise.resolve({ gives: 'file' });
    if (link && !isExempt && this.#queue.park(step)) return 'dropped';
    // The authority refuses it at no cost, and says why.
    const isForbidden = forbids(page.url);
    if (isForbidden && !page.content && (page.samples || page.dataFor || isTool(page.url))) return 'dropped';
    if (!isForbidden && mayAsk && !mayAsk(this.sent)) return undefined;
    if (!isForbidden) this.sent++;
    const headers = trustsValidators(page, this.#basis) ? page.validators : undefined;
    const context = this.#intake.contextOf(page);
    const request = { url: page.url, purpose: 'crawl', headers };
    return askPage(authority, request, this.#abort.signal, (response) => read(response, context), !!page.dataFor);
  };

  #isProducts(url: string): boolean {
    return this.#leaveTo.some((scope) => scopeHolds(scope, url));
  }

  async #askFrontPage() {
    const { authority, forbids, read } = this.#options;
    const url = `${authority.origin}/`;
    if (forbids(url)) return [];
    this.sent++;
    try {
      const response = await authority.follow({ url, purpose: "see the site's menu" }, this.#abort.signal);
      if (response.status >= 500) return undefined;
      const template = { menu: new Map(), files: new Map(), routes: new Set<string>() };
      return response.status === 200 ? (await read(response, { isSection: false, template })).links : [];
    } catch (error) {
      if (isRequestError(error)) return undefined;
      throw error;
    }
  }

  #forgetUnlisted(): void {
    for (const page of this.#queue.known.values()) {
      if (this.#listed.has(page.url) || page.from) continue;
      this.#queue.known.delete(page.url);
      this.#queue.forget(page);
      this.#intake.noteGone(page);
    }
  }

  async #close(): Promise<void> {
    const { tally, authority } = this.#options;
    const [queue, holdings] = [this.#queue, this.#holdings];
    const waiting = queue.frontier.clear().map(({ page }) => page);
    const unread = [...this.#intake.interrupted, ...waiting].filter(({ url }) => !this.#isProducts(url));
    if (unread.length) noteLimit(tally, 'max-requests', authority.limits);
    for (const page of queue.known.values()) {
      if (page.outcome && !queue.wasQueued(page) && !holdings.states.has(page)) holdings.states.set(page, 'remembered');
    }
    await holdings.close(queue.known, this.#began);
    queue.rememberDropped();
    const crawl = summaryOf(queue, holdings, unread, this.#listed);
    const [dead] = crawl.deadLinks;
    const message = dead && `${plural(crawl.deadLinkCount, 'link is', 'links are')} dead, such as ${pathOf(dead)}.`;
    tally.take({ warnings: message ? [{ code: 'dead-links', message }] : [] }, authority.origin);
    tally.crawl = crawl;
  }
}
