import type { ListedMeeting } from '../../shared/model/address.ts';
import type { Recognition } from '../../shared/model/report.ts';
import type { Authority } from '../authority/authority.ts';
import type { Request } from '../authority/messages.ts';
import { waitToParse } from '../page/lulls.ts';
import type { Page } from '../page/page.ts';
import type { AddressBatch } from './address-batch.ts';
import { AnswerReader, type Arrived, receive } from './answer-reader.ts';
import { Frontier, LOOKAHEAD } from './frontier.ts';
import type { Job } from './job.ts';
import type { Journal } from './journal.ts';
import type { PageVisit } from './page-visit.ts';
import { Rereading } from './rereading.ts';
import { Resumption } from './resumption.ts';
import type { Harvest } from './step.ts';
import { Tally } from './tally.ts';
import { noteFailure, noteLimit } from './trouble.ts';

/** Where a walk sets off, and what is known there. */
export interface Start {
  page: Page;
  forbids: (url: string) => boolean;
  /** The answer to a GET that recognition has already paid for. */
  known(request: Request): Page | undefined;
  /** The answers that recognition asked for whole, and got only the start of. */
  cutShort: readonly Page[];
}

export interface WalkOptions {
  authority: Authority;
  seed: Start;
  recognition: Pick<Recognition, 'addressesAre' | 'evidence' | 'scope'>;
  /** The share of the authority's requests that this walk may send. */
  allowance: number;
  /** For a walk that sets off while others are still spending: once they are done, it gives what is left. */
  rest?: Promise<() => number>;
  /** For a run: where it keeps what it reads, and finds what the last one read. */
  journal?: Journal;
  /** For a run: whether the last whole one listed something that this one `has` not. With it, pagers are made sure of. */
  lacksEarlier?: (has: (url: string) => boolean) => boolean;
  /** New addresses, in the walk's order. The walk waits for it, so a slow consumer slows the download. */
  onAddresses(batch: AddressBatch): void | Promise<void>;
  /** Each page of a crawl that lists files, did so before, or could not be read. It follows that page's addresses. */
  onPage?(visit: PageVisit): void;
  onMeetings?(meetings: ListedMeeting[]): void;
  onCrumb(url: URL, page: string): void;
  /** After each response. */
  onProgress?(progress: WalkProgress): void;
}

interface WalkProgress {
  count: number;
  /** Where the count seems to be heading, from the steps known so far. */
  expected: number;
  /** Where it is heading by the site's own total. */
  declared?: number;
}

/** Sends a strategy's steps in the order in which it gives them, which is breadth-first. */
class Walk {
  readonly #options: WalkOptions;
  readonly #tally: Tally;
  readonly #resumption: Resumption | undefined;
  readonly #abort = new AbortController();
  #allowance: number;
  #toppedUp: Promise<void> | undefined;
  #pagesRead = 0;

  constructor(options: WalkOptions) {
    const { authority, seed, allowance, rest, journal } = options;
    this.#options = options;
    this.#allowance = allowance;
    this.#resumption = journal && new Resumption(journal);
    this.#toppedUp = rest?.then((left) => {
      this.#allowance = left();
      this.#toppedUp = undefined;
    });
    this.#tally = new Tally(seed.page.url, authority.limits.maxAddresses, (url, page) => options.onCrumb(url, page));
  }

  async run(start: () => Harvest): Promise<Tally> {
    const tally = this.#tally;
    try {
      await this.#pass(start);
      if (!tally.halted && this.#resumption?.needsAnotherPass()) {
        tally.startOver();
        await this.#pass(start);
      }
    } finally {
      this.#abort.abort();
    }
    return tally;
  }

  async #pass(start: () => Harvest): Promise<void> {
    const tally = this.#tally;
    const { seed, authority, lacksEarlier } = this.#options;
    const { maxAddresses } = authority.limits;
    const frontier = new Frontier<Job, Arrived>(authority.limits);
    const rereading = lacksEarlier && new Rereading(() => lacksEarlier((url) => tally.has(url)));
    const reader = new AnswerReader({ ...this.#options, tally, frontier, rereading, resumption: this.#resumption });
    await reader.begin(start, seed.page, seed.cutShort);
    if (tally.count) this.#pagesRead++;
    while (!tally.halted) {
      if (rereading && !frontier.underWay && !frontier.waiting && !tally.extent.truncated)
        for (const job of rereading.due()) frontier.requeue(job);
      const ahead = frontier.underWay + frontier.waiting;
      if (ahead && tally.count === maxAddresses) return tally.haltAtCeiling();
      // What a journal replays passes no gate, which would have said so.
      if (ahead && authority.stopped) return noteFailure(tally, { url: seed.page.url.href }, authority.stopped);
      const expected = this.#expected(ahead);
      // Near the ceiling, what has arrived is read at once: it tells how much more is needed.
      const readFirst = frontier.hasAnswer && expected > maxAddresses;
      this.#options.onProgress?.({ count: tally.count, expected, declared: tally.declaredCount });
      if (!readFirst) this.#sendAhead(frontier);
      const head = await frontier.receive();
      if (head) {
        if (!readFirst) await waitToParse();
        await reader.read(head.step, head.answer);
        this.#pagesRead++;
      } else if (frontier.waiting && this.#toppedUp) await this.#toppedUp;
      else break;
    }
    if (frontier.waiting) noteLimit(tally, 'max-requests', authority.limits);
  }

  #expected(morePages: number): number {
    const { count } = this.#tally;
    return count + (morePages * count) / Math.max(this.#pagesRead, 1);
  }

  // No further than the address ceiling seems to need: a probe should not fetch what it will throw away.
  #sendAhead(frontier: Frontier<Job, Arrived>): void {
    const { concurrency, maxAddresses } = this.#options.authority.limits;
    const window = this.#tally.count ? concurrency * LOOKAHEAD : concurrency;
    // A step that only just seems needed waits until halfway, when that is better known and the samples have left.
    const aim = this.#tally.count < maxAddresses / 2 ? maxAddresses * 0.9 : maxAddresses;
    const hasRoom = (): boolean => frontier.underWay < window && this.#expected(frontier.underWay) <= aim;
    frontier.sendAhead(hasRoom, (job) => this.#answer(job));
  }

  /** From what is in hand, from the journal, or from the site. Nothing once the allowance is spent. */
  #answer(job: Job): Promise<Arrived> | undefined {
    const { authority, seed } = this.#options;
    const { step, request, hops } = job;
    const known = 'read' in step && !hops ? seed.known(request) : undefined;
    const forbidden = !known && seed.forbids(request.url);
    const kept = forbidden ? undefined : this.#resumption?.replay(job, !!known);
    if (known) return Promise.resolve({ page: known });
    if (kept) return Promise.resolve(kept);
    if (!forbidden) {
      if (this.#allowance <= 0) return undefined;
      this.#allowance--;
    }
    return receive(step, authority.open(request, this.#abort.signal));
  }
}

/** Walks from a strategy's first harvest, and gives the account of it. It owns order, ceilings, repeats and `truncated`. */
export const walk = (start: () => Harvest, options: WalkOptions): Promise<Tally> => new Walk(options).run(start);
