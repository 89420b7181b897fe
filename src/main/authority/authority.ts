import { grantWarnings } from '../../shared/model/grants.ts';
import type { LedgerEntry, Usage } from '../../shared/model/ledger.ts';
import type { Limits } from '../../shared/model/limits.ts';
import type { Warning } from '../../shared/model/report.ts';
import type { WarningCode } from '../../shared/model/warning-codes.ts';
import { Envelope } from './envelope.ts';
import {
  type Answer,
  collect,
  Denied,
  type Fetched,
  NOT_NEEDED,
  type Reply,
  type Request,
  RequestFailed,
} from './messages.ts';
import { MAX_HOPS, redirected } from './requests.ts';
import { Resender, type ResendOptions } from './resends.ts';
import { fetchRobots, NO_RULES, type Robots } from './robots.ts';
import { inScope, mayReanchor } from './scope.ts';
import { Sender, type SenderOptions, type Try } from './sender.ts';
import { asksToSlowDown } from './statuses.ts';

export interface AuthorityOptions extends SenderOptions, ResendOptions {
  limits: Limits;
  signal?: AbortSignal;
  /** Asked as each request is about to leave. A reason cancels the job. */
  revoked?: () => string | undefined;
  /** Hears of each robots.txt that has been asked for. */
  onRobots?: (origin: string, robots: Robots) => void;
}

export interface Arrival {
  /** The last response. It has a `location` only when the seed leads somewhere that we may not follow. */
  reply: Reply;
  /** The redirects that were taken on the way. */
  hops: Fetched[];
}

const MAX_SEED_HOPS = 8;

/** The only way to the network: one origin, one envelope, one ledger. Call `arrive` first and `close` last. */
export class Authority {
  readonly limits: Limits;
  /** Facts about the host's manners and the operator's grants, for the report. */
  readonly warnings: Warning[] = [];
  readonly #envelope: Envelope;
  readonly #sender: Sender;
  readonly #resender: Resender;
  readonly #options: AuthorityOptions;
  readonly #stopping = new AbortController();
  #origin = '';
  #reanchored = false;
  #closedBecause: string | undefined;
  /** Resolves once the seed has stopped moving the origin. */
  readonly #anchored = Promise.withResolvers<void>();
  #robots: Promise<Robots> = Promise.resolve(NO_RULES);

  constructor(options: AuthorityOptions) {
    const { limits, grants = {}, signal } = options;
    this.#options = options;
    this.limits = limits;
    this.#envelope = new Envelope(limits, (reason) => this.#stop(reason));
    this.#sender = new Sender(this.#envelope, options, this.#stopIfRevoked);
    if (grants.ignoreRobots) this.#sender.gate.crawlDelay = 0;
    this.#resender = new Resender(options, (attempt) => this.#send(attempt), this.#stopping.signal);
    signal?.addEventListener('abort', this.#cancel);
    if (signal?.aborted) this.#cancel();
    this.warnings.push(...grantWarnings(grants));
  }

  get origin(): string {
    return this.#origin;
  }

  /** robots.txt of the origin. It never rejects. */
  get robots(): Promise<Robots> {
    return this.#robots;
  }

  /** Resolves once the first request has left. Work done after that overlaps its round trip. */
  get underWay(): Promise<void> {
    return this.#sender.transport.underWay;
  }

  get ledger(): readonly LedgerEntry[] {
    return this.#envelope.ledger;
  }

  get usage(): Usage {
    return this.#envelope.usage;
  }

  get requestsLeft(): number {
    return this.#envelope.requestsLeft;
  }

  /** The time before which the host has asked not to be asked again, if that is still to come. */
  get retryAt(): Date | undefined {
    const { retryAt } = this.#sender.gate;
    return retryAt > Date.now() ? new Date(retryAt) : undefined;
  }

  /** Why robots.txt can never be read, where that forbids everything. */
  get closedBecause(): string | undefined {
    return this.#closedBecause;
  }

  /** Why nothing more will be sent, once time is up or the operator has cancelled. */
  get stopped(): Denied | undefined {
    return this.#stopping.signal.reason;
  }

  /** Anchors the origin at the seed and requests it, with robots.txt beside it. A hop may move the origin. */
  async arrive({ url, schemeGiven }: { url: URL; schemeGiven: boolean }): Promise<Arrival> {
    if (this.#origin) throw new Error('An authority has one seed.');
    return this.#followSeed(url, schemeGiven).finally(this.#anchored.resolve);
  }

  /** In place of `arrive`, for a job that has its addresses already: robots.txt then binds every request. */
  anchor(origin: string): void {
    if (this.#origin) throw new Error('An authority has one origin.');
    this.#origin = origin;
    this.#anchored.resolve();
    this.#robots = this.#fetchRobots();
  }

  /** Sends a request, again if its trouble may pass, and gives its body as a bounded stream. Throws `Denied` or `RequestFailed`. */
  async open(request: Request, signal?: AbortSignal): Promise<Reply> {
    const robots = await this.#robots;
    return this.#ask(request, (address) => this.#checkRobots(this.#checkScope(address), robots), signal);
  }

  /** As `open`, with the body read. */
  async fetch(request: Request, signal?: AbortSignal): Promise<Fetched> {
    return collect(await this.open(request, signal));
  }

  /** As `fetch`, taking each same-origin redirect as a new, charged request. */
  async follow(request: Request, signal?: AbortSignal): Promise<Fetched> {
    let response = await this.fetch(request, signal);
    for (let hops = 0; response.location && hops < MAX_HOPS; hops++) {
      if (!inScope(new URL(response.location), this.#origin)) break;
      response = await this.fetch(redirected(request, response.status, response.location), signal);
    }
    return response;
  }

  /**
   * Moves the origin, once, to where `hop` from robots.txt or a standard's usual address leads, if a seed could have
   * moved there. Call it before the walk. Says whether it did.
   */
  async reanchor(hop: Fetched): Promise<boolean> {
    const robots = await this.#robots;
    const target = URL.parse(hop.location ?? '');
    const here = new URL(this.#origin);
    if (this.#reanchored || !target || target.origin === here.origin || !mayReanchor(here, target)) return false;
    this.#reanchored = true;
    this.#origin = target.origin;
    if (robots.url !== `${target.origin}/robots.txt`) this.#robots = this.#fetchRobots();
    return true;
  }

  /** Whether robots.txt, or the operator's override, lets us ask for `url`. */
  permits(robots: Robots, url: URL): boolean {
    return (this.#options.grants?.ignoreRobots ?? false) || robots.allows(url);
  }

  close(): void {
    this.#stop(NOT_NEEDED);
    this.#options.signal?.removeEventListener('abort', this.#cancel);
    this.#envelope.close();
    this.#sender.transport.close();
  }

  readonly #cancel = (): void => this.#stop(new Denied('cancelled', 'The operator cancelled.'));

  readonly #stopIfRevoked = (): void => {
    const reason = this.#options.revoked?.();
    if (reason) this.#stop(new Denied('cancelled', reason));
  };

  #stop(reason: Denied): void {
    this.#stopping.abort(reason);
    this.#sender.stop(this.#stopping.signal.reason);
  }

  #warn(code: WarningCode, message: string): void {
    if (!this.warnings.some((warning) => warning.code === code)) this.warnings.push({ code, message });
  }

  async #followSeed(url: URL, schemeGiven: boolean): Promise<Arrival> {
    const hops: Fetched[] = [];
    let reply = await this.#requestSeed(url).catch((error: unknown) => {
      const noHttps = error instanceof RequestFailed && (error.cause === 'refused' || error.cause === 'not-tls');
      if (schemeGiven || !noHttps) throw error;
      return this.#requestSeed(new URL(url.href.replace(/^https/, 'http')));
    });
    const visits: string[] = [];
    while (reply.location && mayReanchor(new URL(reply.url), new URL(reply.location))) {
      const target = new URL(reply.location);
      hops.push(await collect(reply));
      // A cookie gate sends its visitor back to where they were, with a new cookie. Without one it is a loop.
      const visit = `${target.href} ${this.#sender.cookies.changes}`;
      if (hops.length > MAX_SEED_HOPS || visits.includes(visit)) {
        throw new RequestFailed(
          'redirect-loop',
          `The host redirects in a circle, or without end (${hops.length} hops).`,
        );
      }
      visits.push(visit);
      reply = await this.#requestSeed(target);
    }
    if (!schemeGiven && reply.url.startsWith('http:')) {
      this.#warn('plain-http', 'The host does not answer over https, so it was read over plain http.');
    }
    return { reply, hops };
  }

  // The seed is a person's own request, so robots.txt does not hold it back.
  #requestSeed(url: URL): Promise<Reply> {
    const moved = url.origin !== this.#origin;
    this.#origin = url.origin;
    const reply = this.#ask({ url: url.href, purpose: 'seed' }, (address) => this.#checkScope(address));
    if (moved) this.#robots = this.#fetchRobots();
    return reply;
  }

  async #fetchRobots(): Promise<Robots> {
    const origin = this.#origin;
    const robots = await fetchRobots(origin, async (request) => {
      const url = new URL(request.url);
      // The seed most often takes the same hop, and then the file is asked for there.
      if (url.origin !== origin) await this.#anchored.promise;
      if (origin !== this.#origin) throw NOT_NEEDED;
      const reply = await this.#ask(request, () => this.#checkScope(origin) && url);
      // A run has time to make sure of a refusal, which hides the rules and the sitemaps.
      if (!this.#options.patient || reply.status !== 403) return collect(reply);
      const refusal = await collect(reply);
      const again = await reply.resend(new RequestFailed('http-status', 'The host answered 403.'));
      return again ? collect(again) : refusal;
    });
    if (origin === this.#origin && !this.#options.grants?.ignoreRobots) {
      this.#sender.gate.crawlDelay = robots.crawlDelay;
      this.#closedBecause = robots.lasting && robots.unreadable;
    }
    // After a redirect, the rules are those of both origins.
    const origins = origin === this.#origin ? new Set([origin, new URL(robots.url ?? origin).origin]) : [];
    for (const each of origins) this.#options.onRobots?.(each, robots);
    return robots;
  }

  #checkScope(address: string): URL {
    if (this.stopped) throw this.stopped;
    const url = URL.parse(address);
    if (!url || !inScope(url, this.#origin)) throw new Denied('out-of-scope', `It is not on ${this.#origin}.`);
    return url;
  }

  #checkRobots(url: URL, robots: Robots): URL {
    if (this.permits(robots, url)) return url;
    const why = robots.unreadable
      ? `robots.txt could not be read (${robots.unreadable.replace(/\.$/, '')}), which forbids everything.`
      : `robots.txt forbids ${url.pathname}.`;
    throw new Denied('robots', why);
  }

  #ask(request: Request, check: Try['check'], signal?: AbortSignal): Promise<Reply> {
    return this.#resender.open({ request, check, signal });
  }

  async #send(attempt: Try): Promise<Answer> {
    const answer = await this.#sender.send(attempt);
    if (asksToSlowDown(answer.status)) {
      this.#warn('rate-limited', `The host answered ${answer.status}, so later requests were slowed.`);
    }
    return answer;
  }
}
