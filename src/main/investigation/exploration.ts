import type { Address } from '../../shared/model/address.ts';
import { keyOf } from '../../shared/model/recognitions.ts';
import type { Warning } from '../../shared/model/report.ts';
import type { Authority } from '../authority/authority.ts';
import type { Fetched } from '../authority/messages.ts';
import { onOrigin } from '../authority/scope.ts';
import { quoteLink } from '../page/evidence.ts';
import { waitToParse, waitUntilIdle } from '../page/lulls.ts';
import { Page } from '../page/page.ts';
import { COLLECTIONS } from '../page/words.ts';
import { mergeRecords } from '../reader/merge.ts';
import { type Crumbs, leadFor } from '../registry/crumbs.ts';
import { byRank, type Candidate, type Recognised, recognise, recogniseCrawl } from '../registry/recognise.ts';
import { strategies } from '../registry/registry.ts';
import type { SeedBundle } from '../registry/seed.ts';
import { scopeHolds } from '../walk/address.ts';
import type { AddressBatch } from '../walk/address-batch.ts';
import { Crawl } from '../walk/crawl/crawl.ts';
import { isRecord } from '../walk/crawl/holdings.ts';
import type { CrawledPage } from '../walk/crawl/options.ts';
import type { KnownPage } from '../walk/crawl/page-cache.ts';
import type { PageReading } from '../walk/crawl/page-reading.ts';
import { readPage } from '../walk/crawl/read-page.ts';
import { LIKELY_RECORDS } from '../walk/crawl/relevance.ts';
import type { Harvest } from '../walk/step.ts';
import { Tally } from '../walk/tally.ts';
import type { Budget } from './budget.ts';
import { isCrawl, isRoot, isSiteWide, listsSitePages, reachOf } from './reach.ts';

/** A standard has the same answer on every page, so only the others are shown each page. */
const PRODUCTS = strategies.filter(({ keyed }) => keyed.kind !== 'standard');
/** Evidence quotes only pages among the first so many, which are kept for it. */
const MAX_PAGES_KEPT = 40;
/** Enough for an index of small sitemaps to fill a probe. */
const WALKS_NEED = 10;
/** Beside another answer, a front page whose first few links are all dead is not worth more. */
const FIRST_LINKS = 4;

export interface Surroundings {
  authority: Authority;
  seed: SeedBundle;
  budget: Budget;
  crumbs: Crumbs;
  /** Reads the seed's own crumbs, after which its links need not stay in memory. */
  readLinks: () => void;
  /** Another page of the host, as a seed. */
  seedAt: (page: Page) => SeedBundle;
  /** Of some candidates, the one that would be walked. */
  choose: (candidates: Candidate[]) => Candidate | undefined;
  /** The key or strategy that the operator named. */
  wanted?: string;
  leftOut?: string[];
  /** It only chooses what a run will walk, so a probe's worth of pages is enough. */
  isBrief: boolean;
}

const covers = ({ recognition }: Candidate, url: string): boolean => scopeHolds(recognition.scope, url);

/** A probe's crawl. It finds the pages of records behind the seed, and the products on its way. */
export class Exploration {
  readonly tally: Tally;
  readonly batches: AddressBatch[] = [];
  readonly #around: Surroundings;
  readonly #all: Recognised;
  readonly #crawl: Crawl;
  /** Each page's files, as that page reads them. */
  readonly #listings: Address[][] = [];
  readonly #pages = new Map<string, CrawledPage>();
  /** The pages that have been read, and not yet shown to the products. */
  readonly #parsed = new Map<Fetched, Page>();
  /** The site's sitemap or CMS, and what it has in hand. */
  readonly #lister: Candidate | undefined;
  readonly #firstHarvest: Harvest | undefined;
  #allowance: number;
  #knownRecords = 0;
  #hasIndex = false;
  #pagesRead = 0;

  /** `own` is what answered on the seed itself. */
  constructor(own: Recognised, around: Surroundings) {
    const { authority, seed, budget, crumbs, leftOut } = around;
    const home = seed.page.url;
    this.#around = around;
    this.#all = { candidates: [...own.candidates], unchecked: [...own.unchecked], warnings: [...own.warnings] };
    this.#allowance = budget.spare;
    this.#lister = own.candidates.find(listsSitePages);
    this.#firstHarvest = this.#lister?.enumerate?.();
    this.tally = new Tally(home, authority.limits.maxAddresses, (url, page) => crumbs.add(url, 'enumeration', page));
    this.#crawl = new Crawl({
      authority,
      tally: this.tally,
      reach: reachOf(seed),
      leftOut,
      leaveTo: own.candidates.filter(isProductsPart).map(({ recognition }) => recognition.scope),
      window: budget.isDelayed ? 1 : authority.limits.concurrency,
      forbids: seed.forbids,
      mayAsk: (sent) => this.#mayAsk(sent),
      read: async (response, context) => {
        await waitToParse();
        const page = new Page(response);
        this.#parsed.set(response, page);
        return readPage(page, context);
      },
      inspect: (page, response, reading) => this.#inspect(page, response, reading),
      leadOf(url) {
        const lead = leadFor(new URL(url));
        return lead && onOrigin(new URL(lead.url), home)?.href;
      },
      onAddresses: (batch) => void this.batches.push(batch),
      onPage: ({ files }) => void this.#listings.push(files),
      onElsewhere(url, via, page, label) {
        // The seed's own links are all crumbs, and come first.
        if (page === home.href && via !== 'redirect') return;
        around.readLinks();
        crumbs.addIfTelling(url, via, page, label);
      },
    });
  }

  /** Gives the seed's own answers, with the crawl's and those of the products that it met. */
  async run(): Promise<Recognised> {
    const { seed } = this.#around;
    const all = this.#all;
    await this.#crawl.begin(seed.page);
    const listed = isSiteWide(seed) ? this.#firstHarvest?.addresses : undefined;
    this.#crawl.offer(listed?.filter(({ url }) => COLLECTIONS.some((words) => words.test(url))) ?? []);
    await Promise.all([this.#crawl.run(), waitUntilIdle().then(this.#around.readLinks)]);
    this.#mergeListings();

    const { crawl: summary, gaps = [] } = this.tally.extent;
    const known = [...this.#crawl.known.values()];
    const promising = known.filter(({ outcome, relevance }) => outcome === 'gap' && relevance >= LIKELY_RECORDS);
    const findings = summary && {
      summary,
      pages: this.#pages,
      hasIndex: this.#hasIndex,
      hasOwnRecord: this.batches.some(({ addresses, offsite }) => !offsite && addresses.some(isRecord)),
      knownRecords: this.#knownRecords + (known.some(({ outcome }) => outcome === 'file') ? summary.records : 0),
      hasPromisingGap: gaps.some(
        ({ url, reason }) => reason !== 'robots' && promising.some((page) => page.url === url),
      ),
    };
    const judged = findings ? recogniseCrawl(findings, seed) : [];
    if (judged.length) all.candidates = [...all.candidates.filter((each) => !isCrawl(each)), ...judged];
    all.candidates.sort(byRank);
    const chosen = this.#around.choose(all.candidates);
    if (!chosen || !isCrawl(chosen)) all.warnings.push(...this.#warnOfUnread(promising));
    return all;
  }

  /** A file that several pages list gets the same fields, whichever of them was read first. */
  #mergeListings(): void {
    const byFile = Map.groupBy(this.#listings.flat(), ({ url }) => url);
    for (const batch of this.batches) {
      batch.addresses = batch.addresses.map((file) => {
        const [first = file, ...others] = byFile.get(file.url) ?? [];
        return others.length ? mergeRecords([first, ...others]) : file;
      });
    }
  }

  /** Where the crawl is not the answer, its probe is not shown, so what it left is named here. */
  #warnOfUnread(failed: KnownPage[]): Warning[] {
    const { gaps = [] } = this.tally.extent;
    const read = this.#pagesRead > 1 ? (this.tally.crawl?.unread ?? []) : [];
    const left = read.filter(({ promising, label }) => promising && label).slice(0, 3);
    const messages = failed.slice(0, 3).map(({ url, label }) => {
      const why = gaps.find((gap) => gap.url === url)?.message ?? '';
      return `The link "${label}" went unchecked. ${why}`.trim();
    });
    if (left.length)
      messages.push(`The probe left links unread, such as ${left.map(({ label }) => `"${label}"`).join(', ')}.`);
    return messages.map((message) => ({ code: 'links-unread', message }));
  }

  /** The crawl has all the requests, unless another answer is still ahead of it and will need some for its own walk. */
  #mayAsk(sent: number): boolean {
    const { budget, choose, wanted, isBrief } = this.#around;
    const others = this.#all.candidates.filter((each) => !isCrawl(each));
    const rival = choose(others);
    if (rival?.recognition.place && keyOf(rival.recognition) === wanted) return false;
    const isAhead = this.#hasIndex && !wanted && rival?.recognition.keyed.kind === 'standard';
    const isBehind = !!rival?.enumerate && !isAhead;
    const share = budget.crawlsShare(this.#allowance, { keep: isBehind ? this.#needOf(rival) : undefined, isBrief });
    return sent < (isBehind && this.#pagesRead < 2 ? Math.min(share, FIRST_LINKS) : share);
  }

  /** How many requests another answer's walk may want. A list of pages shows that in its first harvest. */
  #needOf(rival: Candidate): number {
    if (!this.#firstHarvest || rival !== this.#lister) return WALKS_NEED;
    const { next, children = [] } = this.#firstHarvest;
    return next ? WALKS_NEED : Math.min(WALKS_NEED, 2 * children.length);
  }

  async #inspect(known: KnownPage, response: Fetched, reading: PageReading): Promise<string[]> {
    this.#pagesRead++;
    const page = this.#parsed.get(response);
    this.#parsed.delete(response);
    // Evidence needs only the bytes, and a page's tree is twenty times their size.
    if (this.#pages.size < MAX_PAGES_KEPT) this.#pages.set(known.url, { response, files: reading.files });
    const scopes = page ? await this.#recogniseProducts(known, page) : [];
    if (scopes.some((scope) => scopeHolds(scope, known.url))) return scopes;
    this.#hasIndex ||= reading.listsRecords;
    this.#knownRecords += reading.records;
    return scopes;
  }

  /** Adds the products that answer on a page, and gives their scopes. */
  async #recogniseProducts({ from = '', label, url }: KnownPage, page: Page): Promise<string[]> {
    const { budget, crumbs, seedAt } = this.#around;
    const all = this.#all;
    const answered = all.candidates.filter((each) => each.fit !== 'last-resort' && covers(each, url));
    const unasked = PRODUCTS.filter(({ name }) => !answered.some((each) => each.recognition.strategy === name));
    const spare = budget.spare;
    // Confirming a hint takes requests, and the checks must keep theirs.
    if (spare <= 0) return [];
    const start = seedAt(page);
    const { candidates, unchecked, warnings } = await recognise(start, { strategies: unasked });
    this.#allowance -= spare - budget.spare;
    all.unchecked.push(...unchecked);
    all.warnings.push(...warnings);
    const linking = this.#pages.get(from);
    const trail = linking ? [quoteLink(new Page(linking.response), url, label)] : [];
    return candidates.flatMap((candidate) => {
      const { strategy, scope, target, evidence } = candidate.recognition;
      if (target) crumbs.add(new URL(target), 'link', url, label);
      const isKnown = all.candidates.some(
        ({ recognition: each }) => each.strategy === strategy && each.scope === scope,
      );
      // A search form behind one link is no reason to refuse the whole host.
      if (isKnown || !candidate.enumerate) return [];
      const recognition = { ...candidate.recognition, place: url, evidence: [...trail, ...evidence] };
      all.candidates.push({ ...candidate, start, recognition });
      all.candidates.sort(byRank);
      return isProductsPart(candidate) ? scope : [];
    });
  }
}

/** A product that lists the records of one part of the host. */
const isProductsPart = ({ recognition: { keyed, scope, verdict }, fit }: Candidate): boolean =>
  keyed.kind !== 'standard' && verdict === 'collectable' && fit !== 'last-resort' && !isRoot(scope);
