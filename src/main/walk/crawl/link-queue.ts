import type { CrawlSummary } from '../../../shared/model/extent.ts';
import type { Limits } from '../../../shared/model/limits.ts';
import { MAX_URL_LENGTH } from '../../../shared/model/limits.ts';
import { detached } from '../../page/detached.ts';
import { Frontier } from '../frontier.ts';
import type { Tally } from '../tally.ts';
import { noteLimit } from '../trouble.ts';
import type { PageAnswer } from './ask-page.ts';
import type { KnownPage, PageCache } from './page-cache.ts';
import type { PageLink } from './page-reading.ts';
import { familyOf, partsOf } from './patterns.ts';
import { LIKELY_RECORDS, namesAnotherPage, PlaceScores, relevanceOf } from './relevance.ts';
import { type Sample, Traps } from './traps.ts';

const DEPTH_COST = 0.5;
const SAMPLE_COST = 3;
const DEEP = 8;
const MAX_DROPPED = 20;
/** A redirect's target, and a product's own address, go before any link. */
const FIRST = 100;

/** One page to ask for. */
export interface CrawlStep {
  page: KnownPage;
  depth: number;
  /** The link that led to it, in the run that met it. */
  link?: PageLink;
  /** The addresses that redirected here. */
  hops: string[];
  /** It is read even if its pattern has been dropped. */
  isExempt?: boolean;
}

/** What the page that holds a link showed. */
export interface Referrer {
  page: KnownPage;
  isOfRecords: boolean;
  hasNewFiles: boolean;
  /** Another address gave the same page. */
  isCopy: boolean;
}

interface Options {
  limits: Limits;
  tally: Tally;
  cache: PageCache | undefined;
  /** Whether an address is the operator's or a product's, and not the crawl's to read. */
  excludes: (url: string) => boolean;
}

/** The pages that a crawl knows of, and the order in which it asks for them. */
export class LinkQueue {
  readonly known = new Map<string, KnownPage>();
  readonly frontier: Frontier<CrawlStep, PageAnswer>;
  readonly traps = new Traps<CrawlStep>();
  dropped: CrawlSummary['dropped'] = [];
  #first: KnownPage | undefined;
  readonly #scores = new PlaceScores();
  readonly #queued = new Set<KnownPage>();
  readonly #options: Options;

  constructor(options: Options) {
    this.#options = options;
    this.frontier = new Frontier(options.limits, this.#scores.bonusOf);
    const cached = new Map(options.cache?.load().map((page) => [page.url, page]));
    for (const page of cached.values()) {
      if (trailOf(page, cached).some(({ url }) => options.excludes(url))) options.cache?.forget(page.url);
      else this.#know(page);
    }
  }

  /** The crawl's first page, which is in hand. */
  start(url: string): KnownPage {
    const page = this.known.get(url) ?? this.#know({ url, depth: 0, label: '', relevance: 0 });
    this.#queued.add(page);
    this.#first = page;
    return Object.assign(page, { depth: 0, from: undefined, samples: undefined });
  }

  wasQueued(page: KnownPage): boolean {
    return this.#queued.has(page);
  }

  /** Queues a known page, unless this run has already. */
  revisit(page: KnownPage, step: Partial<CrawlStep> = {}, priority = priorityOf(page)): boolean {
    if (this.#queued.has(page)) return true;
    const { limits, tally } = this.#options;
    const ordering = { priority, group: step.link?.place };
    const refusal = this.frontier.add(page.url, { page, depth: page.depth, hops: [], ...step }, ordering);
    if (refusal && refusal !== 'repeat') noteLimit(tally, refusal, limits);
    else this.#queued.add(page);
    return !refusal;
  }

  /** Queues a link that is new to the crawl, and gives its page. */
  discover(link: PageLink, referrer: Referrer | undefined, isFirst = false): KnownPage | undefined {
    if (link.url.length > MAX_URL_LENGTH || this.known.has(link.url) || this.#options.excludes(link.url))
      return undefined;
    const from = referrer?.page;
    const [url, label] = [detached(link.url), detached(link.label)];
    const isOfFamily = !!from && (familyOf(url) === familyOf(from.url) || isNextPost(url, from));
    const page: KnownPage = {
      url,
      // Turning a page adds no depth.
      depth: (from?.depth ?? 0) + Number(!isOfFamily || !from.depth),
      from: from?.url,
      label,
      relevance: relevanceOf({
        ...link,
        isFromRecords: referrer?.isOfRecords,
        isView: !!from && partsOf(url).path === partsOf(from.url).path,
      }),
      meeting: link.isOfMeeting ? structuredClone(link.record) : undefined,
      dataFor: link.dataFor,
      chain: isOfFamily ? (from.chain ?? 0) + 1 : undefined,
    };
    // A list's own data is no trap, whatever its address.
    if (!(link.dataFor && isFirst)) page.samples = this.traps.patternsOf(page, from, referrer?.isCopy ?? false);
    // A list that has just given new files is turned on, and a real page's promising link is read, whatever they look like.
    const isExempt = from?.samples
      ? referrer?.hasNewFiles && namesAnotherPage(label)
      : page.relevance >= LIKELY_RECORDS && !!label && !referrer?.isCopy;
    const kept = { url, label, place: detached(link.place), record: link.record && structuredClone(link.record) };
    if (!this.revisit(page, { link: kept, isExempt }, isFirst ? FIRST : priorityOf(page, isExempt))) {
      // A limit has left the link out, so a later run must download its page to meet it again.
      if (from) from.basis = undefined;
      return undefined;
    }
    this.#options.cache?.keep(page);
    return this.#know(page);
  }

  /** Queues the address that a step redirects to, in that step's place. */
  follow({ page, link, hops, isExempt }: CrawlStep, url: string): void {
    if (this.#options.excludes(url)) return;
    const { depth, from, label, relevance, meeting, dataFor, chain, samples } = page;
    const target =
      this.known.get(url) ?? this.#know({ url, depth, from, label, relevance, meeting, dataFor, chain, samples });
    const step = { page: target, depth, link, hops: [...hops, page.url], isExempt };
    if (step.hops.includes(url)) this.frontier.requeue(step, { priority: FIRST });
    else if (!target.outcome) this.revisit(target, step, FIRST);
  }

  /** Learns from what a step gave. A sample's sample that gave nothing new is forgotten, or a calendar would grow each week. */
  learn({ page, link }: CrawlStep, hasRecords: boolean, sample: Sample): void {
    if (link) this.#scores.note(link.place, hasRecords);
    const isNew = !page.samples || this.traps.judge(page, sample);
    if (isNew || !link || !this.known.get(page.from ?? '')?.samples) this.#options.cache?.keep(page);
    else this.forget(page);
    // A month's page that only led to a meeting's has paid once that page gives files.
    const referrer = sample.hasNewFiles ? this.known.get(page.from ?? '') : undefined;
    for (const step of [...(isNew ? this.traps.reopen(page) : []), ...(referrer ? this.traps.reopen(referrer) : [])])
      this.frontier.requeue(step, { priority: priorityOf(step.page), group: step.link?.place });
  }

  /** Sets a step aside if its pattern has been dropped, and says whether it did. */
  park(step: CrawlStep): boolean {
    const isParked = this.traps.park(step.page, step);
    if (isParked) this.forget(step.page);
    return isParked;
  }

  /** A pattern stays dropped in a run that did not download the pages which link it. */
  rememberDropped(): void {
    const first = this.#first;
    const all = [...this.traps.dropped.slice(0, MAX_DROPPED), ...(first?.dropped ?? [])];
    this.dropped = all
      .filter(({ pattern }, at) => at === all.findIndex((each) => each.pattern === pattern))
      .slice(0, MAX_DROPPED);
    if (first && all.length) this.#options.cache?.keep(Object.assign(first, { dropped: this.dropped }));
  }

  forget({ url }: KnownPage): void {
    this.#options.cache?.forget(url);
  }

  #know(page: KnownPage): KnownPage {
    this.known.set(page.url, page);
    this.traps.meet(page.url);
    return page;
  }
}

/** So deep in a site, a link to a page on the same level leads along a chain of posts, which is a pager by another name. */
const isNextPost = (url: string, from: KnownPage): boolean =>
  from.depth >= DEEP && url.split('/').length === from.url.split('/').length;

const priorityOf = ({ relevance, depth, samples }: KnownPage, isExempt = false): number =>
  relevance - DEPTH_COST * depth - (samples && !isExempt ? SAMPLE_COST : 0);

/** The pages that lead to one, from the start on, and last that one. */
export function trailOf(page: KnownPage, known: Map<string, KnownPage>): KnownPage[] {
  const trail = new Set<KnownPage>();
  for (let at: KnownPage | undefined = page; at && !trail.has(at); at = known.get(at.from ?? '')) trail.add(at);
  return [...trail].reverse();
}
