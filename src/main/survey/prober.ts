import { REDIRECTS_FOLLOWED } from '../../shared/model/survey-words.ts';
import type { Authority } from '../authority/authority.ts';
import { inScope } from '../authority/scope.ts';
import { isRefusal } from '../authority/statuses.ts';
import { type Answer, ask, type Unusable } from './answers.ts';
import { Halt } from './halt.ts';
import type { Signature } from './signature.ts';

const REFUSALS_BETWEEN_CHECKS = 5;
const MAX_FLICKERS = 100;

const turnsUsAway = (answer: Answer | Unusable): boolean =>
  'reason' in answer ? answer.reason === 'blocked' || answer.reason === 'rate-limited' : isRefusal(answer.leg.status);

/** Sends the requests of discovery, and remembers how the host has behaved across its batches. */
export class Prober {
  /** Answers that the host gave for an address once, and not again. The same answer for another address is chance. */
  readonly flickers: Signature[] = [];
  readonly #authority: Authority;
  readonly #goodPage: () => string | undefined;
  #refusals = 0;
  #check: Promise<void> = Promise.resolve();

  /** `goodPage` gives an address that the host has answered well. */
  constructor(authority: Authority, goodPage: () => string | undefined) {
    this.#authority = authority;
    this.#goodPage = goodPage;
  }

  async ask(url: string, purpose: string): Promise<Answer | Unusable> {
    await this.#check;
    const answer = await ask(this.#authority, url, purpose);
    if (turnsUsAway(answer) && ++this.#refusals >= REFUSALS_BETWEEN_CHECKS) await this.checkAccess();
    return answer;
  }

  /** Where an answer's redirects end, as far as we may follow them. */
  async follow(answer: Answer, purpose: string): Promise<Answer | Unusable> {
    let last = answer;
    for (let hops = 0; ; hops++) {
      const { location } = last.response;
      if (!location || !inScope(new URL(location), this.#authority.origin)) return last;
      if (hops === REDIRECTS_FOLLOWED) return { reason: 'redirect-loop' };
      const next = await this.ask(location, purpose);
      if ('reason' in next) return next.reason === 'robots' ? last : next;
      last = next;
    }
  }

  /** After any refusal, asks for a good page again, and ends the survey if that is now refused too. */
  checkAccess(): Promise<void> {
    const url = this.#refusals ? this.#goodPage() : undefined;
    this.#refusals = 0;
    if (!url) return this.#check;
    this.#check = this.#check.then(async () => {
      const answer = await ask(this.#authority, url, 'see whether the host now refuses us');
      if (turnsUsAway(answer)) throw new Halt('reason' in answer ? answer.reason : 'turned-away');
    });
    return this.#check;
  }

  noteFlickers(answers: Answer[]): void {
    if (this.flickers.length < MAX_FLICKERS) this.flickers.push(...answers.map(({ signature }) => signature));
  }
}
