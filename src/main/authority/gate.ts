import { describeWait } from '../../shared/wording/remedies.ts';
import { commons } from './commons.ts';
import type { Envelope } from './envelope.ts';
import { Denied, NOT_NEEDED, type ResponseHead } from './messages.ts';
import type { Place, TooLate, Turn } from './pacer.ts';
import { asksToSlowDown } from './statuses.ts';

/** Where a Retry-After outlives the process. Times are milliseconds since 1970. */
export interface Waits {
  until(host: string): number | undefined;
  keep(host: string, until: number): void;
}

/** One request's way through the gate. */
export interface Pass {
  /** Resolves when it may go. Rejects if that would be past the time limit, or when it leaves first. */
  turn: Promise<void>;
  observe(head: ResponseHead): void;
  /** Its answer lies unread, and so keeps no server busy. */
  park(): void;
  leave(): void;
}

interface Waiter extends PromiseWithResolvers<void> {
  to: Pick<Turn, 'host' | 'server'>;
  resends: number;
  place?: Place;
  /** Starts the job's clock again. */
  uncrowd?(): void;
}

/** A host that names a later time, by mistake or not, is asked again after a day. */
const LONGEST_RETRY_AFTER_MS = 24 * 3600_000;

function retryAfter({ headers: { 'retry-after': value = '', date = '' } }: ResponseHead): number {
  // A date is read against the host's own clock, which may be wrong.
  const wait = /^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - (Date.parse(date) || Date.now());
  return wait > 0 ? Math.min(wait, LONGEST_RETRY_AFTER_MS) : 0;
}

/** Lets so many of one job's requests go at once, in the order they came, each at the turn that the pacer gives it. */
export class Gate {
  /** Seconds, once robots.txt has been read. */
  crawlDelay: number | undefined;
  /** When the host's Retry-After runs out, in milliseconds since 1970. */
  retryAt = 0;
  readonly #envelope: Envelope;
  readonly #waits: Waits | undefined;
  readonly #waiting = new Set<Waiter>();
  readonly #admitted = new Set<Waiter>();
  readonly #parked = new Set<Waiter>();

  constructor(envelope: Envelope, waits: Waits | undefined) {
    this.#envelope = envelope;
    this.#waits = waits;
  }

  enter(to: Waiter['to'], resends: number): Pass {
    const waiter: Waiter = { ...Promise.withResolvers<void>(), to, resends };
    this.#waiting.add(waiter);
    this.#admit();
    return {
      turn: waiter.promise,
      observe: (head) => this.#observe(waiter, head),
      park: () => {
        this.#parked.add(waiter);
        waiter.place?.leave();
        this.#admit();
      },
      leave: () => {
        for (const set of [this.#waiting, this.#admitted, this.#parked]) set.delete(waiter);
        waiter.reject(NOT_NEEDED);
        waiter.uncrowd?.();
        waiter.place?.leave();
        this.#admit();
      },
    };
  }

  #observe({ to, place, resends }: Waiter, head: ResponseHead): void {
    if (!asksToSlowDown(head.status)) return head.status < 500 ? place?.observe('easy') : undefined;
    const wait = retryAfter(head);
    // A page that is refused again and again says nothing of our pace.
    place?.observe({ retryAfter: wait, slowDown: resends < 2 });
    if (!wait) return;
    this.retryAt = Math.max(this.retryAt, Date.now() + wait);
    this.#waits?.keep(to.host, this.retryAt);
  }

  #admit(): void {
    const { concurrency } = this.#envelope.limits;
    // A resend goes first, and past parked answers, since their reader is waiting for it.
    for (const waiter of this.#waiting) {
      if (this.#admitted.size - this.#parked.size >= concurrency) return;
      if (waiter.resends) this.#askPacer(waiter);
    }
    for (const waiter of this.#waiting) {
      if (this.#admitted.size >= concurrency) return;
      this.#askPacer(waiter);
    }
  }

  #askPacer(waiter: Waiter): void {
    this.#waiting.delete(waiter);
    this.#admitted.add(waiter);
    const { limits, timeLeft } = this.#envelope;
    const { rps, concurrency } = limits;
    const crawlDelay = this.crawlDelay && this.crawlDelay * 1000;
    const gap = Math.max(rps ? 1000 / rps : 0, crawlDelay ?? 0);
    const owed = Math.max((this.#waits?.until(waiter.to.host) ?? 0) - Date.now(), 0);
    waiter.place = commons.pacer.enter(
      { ...waiter.to, gap, crawlDelay, owed, within: timeLeft, concurrency },
      (word) => {
        waiter.uncrowd?.();
        if (word === 'crowded') waiter.uncrowd = this.#envelope.stopClock();
        else if (word === 'go') waiter.resolve();
        else waiter.reject(this.#tooLate(word, gap));
      },
    );
  }

  // Waiting for a turn that comes after the deadline would only delay the same answer.
  #tooLate({ by, wait }: TooLate, gap: number): Denied {
    const beyond = `past the time limit of ${this.#envelope.limits.maxTime} s`;
    if (by === 'retry-after') {
      this.retryAt = Math.max(this.retryAt, Date.now() + wait);
      return new Denied('rate-limited', `The host asked us to wait another ${describeWait(wait)}.`);
    }
    if (by === 'slowdown') return new Denied('rate-limited', `The host asked us to wait ${beyond}.`);
    if (gap === (this.crawlDelay ?? 0) * 1000) {
      return new Denied('crawl-delay', `robots.txt asks for ${gap / 1000} s between requests, which runs ${beyond}.`);
    }
    return new Denied('max-time', `The next request would start ${beyond}.`);
  }
}
