import type { Address } from '../../shared/model/address.ts';
import { type CrawlSummary, type Extent, type Gap, isSitesOwn, type StopReason } from '../../shared/model/extent.ts';
import { MAX_URL_LENGTH } from '../../shared/model/limits.ts';
import type { Warning } from '../../shared/model/report.ts';
import type { WarningCode } from '../../shared/model/warning-codes.ts';
import { distinctWarnings } from '../../shared/model/warnings.ts';
import { formatNumber, plural } from '../../shared/wording/format.ts';
import { isWebAddress, onOrigin } from '../authority/scope.ts';
import { isDocument } from '../page/documents.ts';
import { resolveLink } from '../page/links.ts';
import { withoutSession } from './address.ts';
import { type AddressBatch, batchOf, LARGEST_BATCH } from './address-batch.ts';
import { Declared } from './declared.ts';
import { tidyFields } from './fields.ts';
import { SeenSet } from './seen-set.ts';
import type { Harvest } from './step.ts';

const MAX_WARNINGS = 20;
const MAX_GAPS_NAMED = 3;
const MAX_GAPS_KEPT = 100;

/** A path and query that the URL parser would leave as they are. Skipping it saves a third of a large run. */
const CANONICAL_TAIL = /(?:\/(?!\.|%2[eE])[\w.~%!$&*+,=:@-]*)+(?:\?[\w.~%!$&()*+,;=:@/?-]*)?$/;

type Stop = Omit<Gap, 'url'>;

/** What went wrong on this walk tells more than what the site always holds back, so it is the reason that is given. */
const mishapsFirst = (a: Stop, b: Stop): number => Number(isSitesOwn(a.reason)) - Number(isSitesOwn(b.reason));

/** The account of one walk: which addresses are new and ours, what the site declared, and whether the set is whole. */
export class Tally {
  count = 0;
  offsiteCount = 0;
  /** The limit or refusal that ended the whole walk. */
  halted: Stop | undefined;
  /** Given once a crawl has ended. */
  crawl: CrawlSummary | undefined;
  readonly #home: URL;
  readonly #plain: RegExp;
  readonly #ceiling: number;
  readonly #onCrumb: (url: URL, page: string) => void;
  readonly #seen = new SeenSet();
  readonly #units = new SeenSet();

  readonly #warnings: Warning[] = [];
  #declared = new Declared();
  /** The few that are named in the reason and the warnings. */
  #gaps: Stop[] = [];
  #unreadPlaces: Gap[] = [];
  #gapCount = 0;
  #unverified: Stop | undefined;
  #rewritten = 0;
  #foreign = 0;
  #unusable = 0;

  constructor(home: URL, ceiling: number, onCrumb: (url: URL, page: string) => void) {
    this.#home = home;
    this.#plain = new RegExp(`^${RegExp.escape(home.origin)}${CANONICAL_TAIL.source}`);
    this.#ceiling = ceiling;
    this.#onCrumb = onCrumb;
  }

  /** Books a harvest from `page`, and gives its new addresses in canonical form. `listedOn` is their usual `foundOn`. */
  take(harvest: Harvest, page: string, listedOn?: string): AddressBatch[] {
    const { files = [], crumbs = [], units = [], declared, warnings = [], incomplete } = harvest;
    for (const unit of units) this.#units.add(unit);
    const fall = declared && this.#declared.add(declared);
    if (fall) this.gap('shifted', fall);
    for (const warning of warnings) this.#warn(warning);
    if (incomplete) this.gap(incomplete.reason, incomplete.message, page);
    for (const href of crumbs) this.crumb(href, page);

    const { ours = [], theirs = [] } = Object.groupBy(files, ({ url }) =>
      this.#isElsewhere(url, page) ? 'theirs' : 'ours',
    );
    const addresses = harvest.addresses?.concat(ours) ?? ours;
    const batches: AddressBatch[] = [];
    for (let at = 0; at < addresses.length && !this.halted; ) {
      // One past the ceiling shows that there are more. Those after it are never looked at.
      const some = addresses.slice(at, at + Math.min(LARGEST_BATCH, this.#ceiling - this.count + 1));
      at += some.length;
      const batch = this.#newAmong(some.filter((address) => this.#tidy(address, page, listedOn, theirs)));
      if (batch.addresses.length) batches.push(batch);
    }
    return [...batches, ...this.#takeOffsite(theirs, page, listedOn)];
  }

  has(url: string): boolean {
    return this.#seen.has(url);
  }

  /** A page's file as `take` would give it, whether or not it is new. */
  spell(file: Address, page: string): Address | undefined {
    const url = resolveLink(file.url, page);
    if (!url || !isWebAddress(url)) return undefined;
    const spelt = { ...file, url: withoutSession((onOrigin(url, this.#home) ?? url).href) };
    tidyFields(spelt, page);
    return spelt;
  }

  /** The address on our origin. One on another host becomes a crumb. */
  localise(href: string, page: string): string | undefined {
    const url = resolveLink(href, page);
    const local = url && onOrigin(url, this.#home);
    if (local && local !== url) this.#rewritten++;
    if (!local) this.crumb(href, page);
    return local?.href;
  }

  crumb(href: string, page: string): void {
    const url = resolveLink(href, page);
    if (url && isWebAddress(url) && !onOrigin(url, this.#home)) this.#onCrumb(url, page);
  }

  /** Notes that a part of the set may be missing. The walk goes on. */
  gap(reason: StopReason, message: string, url?: string): void {
    if (reason === 'unverified') {
      this.#unverified ??= { reason, message };
    } else if (!this.#gaps.some((gap) => gap.message === message)) {
      this.#gapCount++;
      if (url && this.#unreadPlaces.length < MAX_GAPS_KEPT) this.#unreadPlaces.push({ url, reason, message });
      this.#gaps = [...this.#gaps, { reason, message }].sort(mishapsFirst).slice(0, MAX_GAPS_NAMED);
    }
  }

  /** Forgets what was missing and what was declared, for a second pass. No address is given twice. */
  startOver(): void {
    this.#gaps = [];
    this.#unreadPlaces = [];
    this.#gapCount = 0;
    this.#declared = new Declared();
    this.#unverified = undefined;
  }

  halt(reason: StopReason, message: string): void {
    this.halted ??= { reason, message };
  }

  haltAtCeiling(): void {
    this.halt('max-addresses', `The limit of ${formatNumber(this.#ceiling)} addresses is reached.`);
  }

  /** The count that the declared total promises, at the rate of addresses to units so far. */
  get declaredCount(): number | undefined {
    const { total } = this.#declared;
    return total && total * (this.#units.size ? this.count / this.#units.size : 1);
  }

  get extent(): Extent {
    const message = this.#declared.shortfall(this.#units.size || this.count + this.offsiteCount + this.#foreign);
    const shortfall: Stop | undefined = message ? { reason: 'declared-total', message } : undefined;
    const stop = this.halted ?? this.#gaps[0] ?? (this.#declared.total === undefined ? this.#unverified : shortfall);
    const gaps = this.#unreadPlaces.length ? [...this.#unreadPlaces] : undefined;
    return {
      truncated: !!stop,
      stoppedBy: stop?.reason,
      stoppedBecause: stop?.message,
      gaps,
      crawl: this.crawl,
      ...this.#declared.extent,
    };
  }

  get warnings(): Warning[] {
    // Unless a limit ended the walk, the first gap is already given as its reason.
    const gaps = this.#gaps.slice(this.halted ? 0 : 1).map(({ reason, message }) => ({ code: reason, message }));
    const notes: Warning[] = [...this.#warnings, ...gaps];
    const note = (count: number, code: WarningCode, message: string, serious?: boolean): void => {
      if (count > 0) notes.push({ code, message, serious });
    };
    const more = this.#gapCount - MAX_GAPS_NAMED;
    const addresses = (count: number): string => plural(count, 'address', 'addresses');
    note(more, 'failed-branch', `${plural(more, 'more branch', 'more branches')} could not be read.`);
    note(
      this.#rewritten,
      'rewritten-origin',
      `Some addresses differed from ${this.#home.origin} by scheme or "www." alone, and were rewritten.`,
    );
    note(
      this.#foreign,
      'other-hosts',
      `Left out: ${addresses(this.#foreign)} on other hosts. See the crumbs.`,
      this.count === 0 || undefined,
    );
    note(
      this.#unusable,
      'unusable-addresses',
      `Left out: ${addresses(this.#unusable)} malformed, too long or not http(s).`,
    );
    return distinctWarnings(notes);
  }

  #warn(warning: Warning): void {
    const known = this.#warnings.some(({ message }) => message === warning.message);
    if (!known && this.#warnings.length < MAX_WARNINGS) this.#warnings.push(warning);
  }

  #isElsewhere(href: string, page: string): boolean {
    if (this.#plain.test(href)) return false;
    const url = resolveLink(href, page);
    return !!url && isWebAddress(url) && !onOrigin(url, this.#home);
  }

  /** They have a ceiling of their own, so that they take no address's place. */
  #takeOffsite(files: Address[], page: string, listedOn?: string): AddressBatch[] {
    const fresh: Address[] = [];
    for (const file of files) {
      const url = resolveLink(withoutSession(file.url), page);
      if (!url || url.href.length > MAX_URL_LENGTH || !this.#seen.add(url.href)) continue;
      if (this.offsiteCount === this.#ceiling) {
        this.haltAtCeiling();
        break;
      }
      this.offsiteCount++;
      this.#onCrumb(url, page);
      tidyFields(file, listedOn);
      fresh.push({ ...file, url: url.href });
    }
    return Array.from({ length: Math.ceil(fresh.length / LARGEST_BATCH) }, (_, at) => ({
      ...batchOf(fresh.slice(at * LARGEST_BATCH, (at + 1) * LARGEST_BATCH)),
      offsite: true,
    }));
  }

  #newAmong(addresses: Address[]): AddressBatch {
    const all = batchOf(addresses);
    const isNew = this.#seen.addAll(all.prints);
    const fresh = isNew.includes(0) ? addresses.filter((_, at) => isNew[at]) : addresses;
    const room = this.#ceiling - this.count;
    if (fresh.length > room) this.haltAtCeiling();
    const kept = fresh.length > room ? fresh.slice(0, room) : fresh;
    this.count += kept.length;
    return kept === addresses ? all : batchOf(kept);
  }

  /** Puts the address in canonical form, if it is ours. A document on another host joins `offsite`. */
  #tidy(address: Address, page: string, listedOn: string | undefined, offsite: Address[]): boolean {
    const url = this.#canonical(address, page, offsite);
    if (!url) return false;
    address.url = url;
    tidyFields(address, listedOn);
    return true;
  }

  #canonical(address: Address, page: string, offsite: Address[]): string | undefined {
    const href = address.url;
    if (href.length <= MAX_URL_LENGTH && this.#plain.test(href))
      return href.includes('?') ? withoutSession(href) : href;
    const url = href.trim() ? resolveLink(href, page) : undefined;
    if (!url || !isWebAddress(url)) {
      this.#unusable++;
      return undefined;
    }
    if (!onOrigin(url, this.#home) && isDocument(url)) {
      offsite.push(address);
      return undefined;
    }
    const local = this.localise(url.href, page);
    if (!local && this.#seen.add(url.href)) this.#foreign++;
    return local && withoutSession(local);
  }
}
