import type { Address } from '../../../shared/model/address.ts';
import type { Fetched } from '../../authority/messages.ts';
import { MAX_HOPS } from '../../authority/requests.ts';
import { detectWall } from '../../page/bot-walls.ts';
import { documentAt } from '../../page/documents.ts';
import { Page } from '../../page/page.ts';
import { isSentAway } from '../../page/stand-ins.ts';
import { isFrontAddress } from '../../page/topic.ts';
import { readRecords } from '../../reader/data-records.ts';
import { pageAddress } from '../address.ts';
import { nextHop } from '../redirects.ts';
import { SeenSet } from '../seen-set.ts';
import { noteFailure, noteIfCut, noteStatus, pathOf } from '../trouble.ts';
import type { PageAnswer } from './ask-page.ts';
import { FileRoutes } from './file-routes.ts';
import { type Holdings, isRecord } from './holdings.ts';
import type { CrawlStep, LinkQueue, Referrer } from './link-queue.ts';
import type { CrawlOptions } from './options.ts';
import { filesOf, type KnownPage, validatorsOf } from './page-cache.ts';
import type { PageLink, PageReading, ReadingContext, Template } from './page-reading.ts';
import { familyOf } from './patterns.ts';
import { LIKELY_RECORDS } from './relevance.ts';
import { Section } from './section.ts';
import { isTool } from './traps.ts';

/** One walled page may be a sign-in. So many in a row are the host turning us away. */
const WALLS_IN_A_ROW = 3;
/** Gone, or so malformed that it never was. */
const DEAD = new Set([400, 404, 410, 414]);
const NOTHING_NEW = { hasNewFiles: false, labels: [], passages: [] };

interface Parts extends CrawlOptions {
  queue: LinkQueue;
  holdings: Holdings;
  basis: string;
  /** The front page's links, or nothing if it failed. */
  askFrontPage: () => Promise<PageLink[] | undefined>;
}

/** Books each answer of a crawl: its files, its links, and what the page cache should keep of it. */
export class PageIntake {
  readonly routes = new FileRoutes();
  /** Pages whose requests a limit or a pause cut off. */
  readonly interrupted: KnownPage[] = [];
  readonly #parts: Parts;
  readonly #section: Section | undefined;
  readonly #fingerprints = new Set<number>();
  readonly #elsewhere = new SeenSet();
  readonly #deadLinks: Map<string | undefined, KnownPage[]>;
  #template: Template | undefined;
  #walls = 0;
  #hasAskedFrontPage = false;

  constructor(parts: Parts) {
    const { reach, queue } = parts;
    this.#parts = parts;
    this.#section = typeof reach === 'object' ? new Section(reach.section) : undefined;
    const known = [...queue.known.values()];
    for (const { url, outcome } of known) if (outcome === 'file' || outcome === 'page') this.routes.note(url, outcome);
    this.#deadLinks = Map.groupBy(
      known.filter(({ outcome }) => outcome === 'dead'),
      ({ from }) => from,
    );
  }

  contextOf(page: KnownPage): ReadingContext {
    const { label, meeting, emptiedAt, dataFor } = page;
    const heldFiles = !!emptiedAt || filesOf(page).length > 0;
    return {
      isSection: !!this.#section,
      wantsMeetings: !!this.#parts.onMeetings,
      template: this.#template,
      label,
      meeting,
      heldFiles,
      isPromised: page.relevance >= LIKELY_RECORDS,
      dataFor,
    };
  }

  async take(step: CrawlStep, answer: PageAnswer): Promise<void> {
    const { tally, authority, queue } = this.#parts;
    const { page } = step;
    if ('error' in answer) return this.#fail(step, () => noteFailure(tally, page, answer.error));
    if ('gives' in answer) return answer.gives === 'file' ? this.#takeFile(step) : this.#settle(step, 'other');
    const { response } = answer;
    const reading = 'reading' in answer ? answer.reading : undefined;
    const wall = reading ? reading.wall : detectWall(new Page(response))?.name;
    this.#walls = wall ? this.#walls + 1 : 0;
    if (wall) return this.#meetWall(step, wall);
    if (reading?.outage && (page.content || step.link?.label))
      return this.#fail(step, () => tally.gap('failed-branch', reading.outage ?? '', page.url));
    if (reading) {
      await this.#takePage(step, response, reading);
      if (!response.cut) return;
      noteIfCut(tally, page, new Page(response), authority.limits.maxParseBytes);
      page.basis = undefined;
    } else if (response.status === 304 && page.content) {
      this.#parts.holdings.states.set(page, 'read');
      page.checkedAt = Date.now();
      const hasNewFiles = await this.#parts.holdings.list(filesOf(page), page.url);
      queue.learn(step, hasNewFiles, { ...NOTHING_NEW, hasNewFiles });
    } else if (response.location) await this.#takeRedirect(step, response.location);
    else if (DEAD.has(response.status)) this.#settle(step, 'dead');
    else if (!page.content && response.status < 429 && isTool(page.url)) this.#settle(step, 'other');
    else this.#fail(step, () => noteStatus(tally, page, response.status));
  }

  /** For a page that the site's own list no longer names. */
  noteGone(page: KnownPage): void {
    this.#parts.holdings.replace(page, [], false);
    this.#parts.holdings.states.set(Object.assign(page, { outcome: 'dead', content: undefined }), 'read');
  }

  #fail(step: CrawlStep, note: () => void): void {
    const { tally, holdings, queue } = this.#parts;
    note();
    if (tally.halted) {
      this.interrupted.push(step.page);
      return;
    }
    holdings.states.set(step.page, 'gap');
    step.page.outcome = 'gap';
    queue.learn(step, false, NOTHING_NEW);
  }

  #meetWall(step: CrawlStep, wall: string): void {
    const { tally } = this.#parts;
    const message = `A bot wall (${wall}) answered for ${pathOf(step.page)}.`;
    if (this.#walls >= WALLS_IN_A_ROW) tally.halt('blocked', message);
    this.#fail(step, () => tally.gap('blocked', message, step.page.url));
  }

  /** For an answer that is no page. */
  #settle(step: CrawlStep, outcome: KnownPage['outcome'], redirectsTo?: string, hasNewFiles = false): void {
    const { holdings, queue, basis } = this.#parts;
    const { page } = step;
    const target = redirectsTo ? new URL(redirectsTo) : undefined;
    const mayStandIn = !!target && (isSentAway(new URL(page.url), target) || isFrontAddress(target));
    if (holdings.replace(page, [], mayStandIn)) page.changedAt = Date.now();
    holdings.states.set(page, 'read');
    Object.assign(page, {
      outcome,
      redirectsTo,
      content: undefined,
      validators: undefined,
      basis,
      checkedAt: Date.now(),
    });
    queue.learn(target ? { ...step, link: undefined } : step, hasNewFiles, { ...NOTHING_NEW, hasNewFiles });
  }

  async #takeRedirect(step: CrawlStep, location: string): Promise<void> {
    const { tally, queue, onElsewhere } = this.#parts;
    const { page, hops, link } = step;
    const document = documentAt(new URL(location));
    if (document) return page.from ? this.#takeFile(step) : this.#takeListedFile(step, document.href);
    const hop = nextHop(page.url, location, hops.length);
    if ('end' in hop && hop.end === 'loop') {
      const first = { url: hops[0] ?? page.url };
      return this.#fail(step, () =>
        tally.gap('failed-branch', `${pathOf(first)} redirects over ${MAX_HOPS} times.`, first.url),
      );
    }
    const to = 'to' in hop ? pageAddress(hop.to) : undefined;
    if ('end' in hop && hop.end === 'elsewhere')
      onElsewhere(new URL(location), 'redirect', page.from ?? page.url, link?.label ?? page.label);
    this.#settle(step, 'redirect', to);
    // A section's page that now leads to the front page is gone, and the rest of the site is not its own.
    if (to && !(this.#section && isFrontAddress(new URL(to)))) queue.follow(step, to);
  }

  /** A link that gave a file is a record of the page that holds the link. */
  async #takeFile(step: CrawlStep): Promise<void> {
    const { queue, holdings, cache } = this.#parts;
    const { page, link, hops } = step;
    const url = hops[0] ?? page.url;
    for (const address of new Set([url, page.url])) this.routes.note(address, 'file');
    const holder = queue.known.get(page.from ?? '');
    const file = this.#recordOf({ label: page.label, record: link?.record ?? page.meeting, url }, holder?.url ?? url);
    if (holder?.content && !filesOf(holder).some((each) => each.url === url)) {
      holder.content.files.push(file);
      cache?.keep(holder);
    }
    const first = queue.known.get(url);
    if (first && first !== page) cache?.keep(Object.assign(first, { outcome: 'file' }));
    // One that only the site's list of pages names is among that list's own addresses.
    this.#settle(step, 'file', undefined, !!holder && (await holdings.list([file], holder.url)));
  }

  /** An address that no page links, but the site's list of pages names, stands for the file that it leads to. */
  async #takeListedFile(step: CrawlStep, url: string): Promise<void> {
    const { page } = step;
    const files = [this.#recordOf({ url, label: page.label }, page.url)];
    page.content = undefined;
    this.#settle(step, 'redirect', undefined, await this.#parts.holdings.list(files, page.url));
    page.content = { title: '', files, menuFiles: [], meetings: [] };
  }

  #recordOf({ url, label, record }: Pick<PageLink, 'url' | 'label' | 'record'>, foundOn: string): Address {
    const holder = new Page({
      request: 0,
      url: foundOn,
      status: 200,
      headers: {},
      bytes: new Uint8Array(),
      cut: false,
    });
    return { ...(record ?? readRecords([{ url, title: label }], holder)[0]), url };
  }

  async #takePage(step: CrawlStep, response: Fetched, reading: PageReading): Promise<void> {
    const { holdings, queue, basis, onElsewhere } = this.#parts;
    const { page } = step;
    const { title, menuFiles, meetings, outOfReach, awaits, passages, fingerprint, elsewhere } = reading;
    const now = Date.now();
    this.#template ??= reading.template;
    if (page.outcome !== 'page') this.routes.note(page.url, 'page');
    const { links = [], routed = [] } = Object.groupBy(reading.links, ({ url, dataFor }) =>
      !dataFor && this.routes.givesFile(url) && queue.known.get(url)?.outcome !== 'dead' ? 'routed' : 'links',
    );
    const files = [...reading.files, ...routed.map((link) => this.#recordOf(link, page.url))];
    const wasRead = page.firstReadAt !== undefined;
    const differs = holdings.replace(page, files, reading.mayStandIn);
    holdings.states.set(page, 'read');
    Object.assign(page, {
      outcome: 'page',
      redirectsTo: undefined,
      // A copy, since each slice of a page's text keeps the whole of it alive.
      content: structuredClone({
        title,
        files,
        menuFiles: this.#section ? [] : menuFiles,
        meetings,
        outOfReach,
        awaits,
      }),
      validators: validatorsOf(response),
      basis,
      firstReadAt: page.firstReadAt ?? now,
      readAt: now,
      checkedAt: now,
    });
    const hasNewFiles = await holdings.list(files, page.url);
    for (const { url, via, label } of elsewhere)
      if (this.#elsewhere.add(url)) onElsewhere(new URL(url), via, page.url, label);

    const isCopy = this.#fingerprints.has(fingerprint);
    this.#fingerprints.add(fingerprint);
    const isOfRecords = reading.listsRecords || reading.promisesRecords;
    const found = await this.#takeLinks(links, reading, { page, isOfRecords, hasNewFiles, isCopy });
    if (wasRead && (differs || found.some(({ samples }) => !samples))) page.changedAt = now;
    const family = page.samples && familyOf(page.url);
    const labels = family ? found.filter(({ url }) => familyOf(url) !== family).map(({ label }) => label) : [];
    queue.learn(step, hasNewFiles && files.some(isRecord), { hasNewFiles, labels, passages });
  }

  /** Queues a page's new links, and gives them. */
  async #takeLinks(links: PageLink[], reading: PageReading, referrer: Referrer): Promise<KnownPage[]> {
    const { queue, reach, leadOf } = this.#parts;
    const { page } = referrer;
    const fresh = links.filter(({ url, dataFor }) => !queue.known.has(url) && (dataFor || reach !== 'listed'));
    if (fresh.some((link) => this.#section?.needsMenu(link))) await this.#learnMenu(page);
    for (const dead of this.#deadLinks.get(page.url) ?? []) {
      if (dead.outcome === 'dead' && !links.some(({ url }) => url === dead.url)) queue.forget(dead);
    }
    return fresh.flatMap((link) => {
      if (link.dataFor) return queue.discover(link, referrer, !!reading.awaits) ?? [];
      if (this.#section && !this.#section.admits(link, page, reading)) return [];
      const lead = leadOf?.(link.url);
      if (lead && `${link.url}/` !== lead && link.url !== lead) queue.discover({ ...link, url: lead }, referrer, true);
      return queue.discover(link, referrer, !!lead) ?? [];
    });
  }

  async #learnMenu(page: KnownPage): Promise<void> {
    const links = this.#hasAskedFrontPage ? undefined : await this.#parts.askFrontPage();
    this.#hasAskedFrontPage = true;
    if (links) return this.#section?.noteFrontPage(links);
    page.basis = undefined;
    const message = "The front page could not be read, so the site's menu could not be told from this section's links.";
    this.#parts.tally.gap('failed-branch', message, `${this.#parts.authority.origin}/`);
  }
}
