import { setImmediate as nextTurn } from 'node:timers/promises';
import { PROBE_LIMITS } from '../../shared/model/limits.ts';
import type { Authority } from '../authority/authority.ts';
import type { WalkOptions } from '../walk/walk.ts';
import type { MissingPage } from './missing-page.ts';

const SAMPLES = 4;
const KEPT_FOR_RUNNERS_UP = 8;
/** A crawl that is not itself the answer takes no more than this, however large the budget. */
const CRAWL_BESIDE_A_WALK = 12;
/** Under a Crawl-delay, it takes no more than this share of the turns from a host that has another answer. */
const CRAWLS_SHARE_OF_TURNS = 1 / 4;

/**
 * Who gets an investigation's requests. The authority counts them; this shares them out, in this order:
 *
 * 1. The seed, robots.txt and recognition take what they ask.
 * 2. The checks (samples, and a page that cannot exist) have theirs set aside, so that no race decides who gets the last.
 * 3. The crawl takes what is spare. While another answer ranks above it, it leaves that one's walk what it needs.
 * 4. The walk has the rest. One that sets off early leaves some to the runners-up until they have answered.
 * 5. A second look at the samples takes what is left over.
 *
 * A resend is charged when it happens, and so comes out of the share of whoever asks last.
 */
export class Budget {
  readonly samples: number;
  readonly #authority: Authority;
  readonly #missing: MissingPage;
  /** How many requests a Crawl-delay lets the time limit hold. */
  readonly #turns: number;
  #keptForSamples: number;

  constructor(authority: Authority, missing: MissingPage, crawlDelay: number) {
    const { maxRequests, maxTime } = authority.limits;
    this.#authority = authority;
    this.#missing = missing;
    this.#turns = Math.floor(maxTime / crawlDelay);
    this.samples = Math.min(SAMPLES, Math.floor(maxRequests / 6));
    this.#keptForSamples = this.samples;
  }

  /** Under a Crawl-delay each request costs a wait, so none is sent ahead of need, or twice. */
  get isDelayed(): boolean {
    return Number.isFinite(this.#turns);
  }

  get allowsEarlyWalk(): boolean {
    return !this.isDelayed && this.#authority.requestsLeft > 2 * KEPT_FOR_RUNNERS_UP;
  }

  get secondLooks(): number {
    return this.isDelayed ? 0 : this.spare;
  }

  /** How many of `allowance` requests the crawl may send. `keep` is given while another answer's walk is to follow. */
  crawlsShare(allowance: number, { keep, isBrief }: { keep?: number; isBrief: boolean }): number {
    if (keep === undefined) return isBrief ? Math.min(allowance, PROBE_LIMITS.maxRequests) : allowance;
    return Math.min(allowance - keep, CRAWL_BESIDE_A_WALK, Math.floor(this.#turns * CRAWLS_SHARE_OF_TURNS));
  }

  /** `recognising` is given while the runners-up are still being asked. */
  walksShare(recognising: Promise<unknown> | undefined): Pick<WalkOptions, 'allowance' | 'rest'> {
    return {
      allowance: this.spare - (recognising ? KEPT_FOR_RUNNERS_UP : 0),
      // After a turn, every request that was asked for has been charged.
      rest: recognising?.then(() => nextTurn(() => this.spare)),
    };
  }

  noteSamplesSent(): void {
    this.#keptForSamples = 0;
  }

  /** The requests that are left, but for those set aside for the checks. */
  get spare(): number {
    return this.#authority.requestsLeft - this.#keptForSamples - (this.#missing.asked ? 0 : 1);
  }
}
