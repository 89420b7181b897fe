import type { Doubt } from '../../shared/model/doubts.ts';
import type { Authority } from '../authority/authority.ts';
import { Denied, isPost, isRequestError, type Request, type RequestFailed } from '../authority/messages.ts';
import { isHostsTrouble } from '../authority/statuses.ts';
import { detectWall } from '../page/bot-walls.ts';
import { Page } from '../page/page.ts';
import { seemingOutageIn } from '../page/stand-ins.ts';

const keyOf = ({ url, prefix, headers, form, json }: Request): string =>
  JSON.stringify([url, prefix, headers, form, json]);

export function doubtFrom(error: Denied | RequestFailed, robotsUnreadable = false): Doubt {
  const { message } = error;
  if (!(error instanceof Denied) || error.reason === 'rate-limited') return { cause: 'failed', message };
  if (error.reason !== 'robots') return { cause: 'limit', message };
  return { cause: robotsUnreadable ? 'failed' : 'robots', message };
}

/** Why a response says nothing of what its address holds, if it does not. */
function doubtIn(page: Page): Doubt | undefined {
  const { status, url, response } = page;
  const wall = status === 404 ? undefined : detectWall(page);
  if (wall) return { cause: 'blocked', message: `A bot wall (${wall.name}) answered for ${url.pathname}.` };
  if (isHostsTrouble(status)) return { cause: 'failed', message: `${url.pathname} answers ${status}.` };
  const outage = seemingOutageIn(page);
  if (outage) return { cause: 'failed', message: outage };
  return response.broken && page.ok ? doubtFrom(response.broken) : undefined;
}

/** The requests that recognition spends. Each GET is sent once, whoever asks and however often. */
export class Lookups {
  readonly pages: Page[] = [];
  /** The answers that stop short, though they were asked for whole. */
  readonly cutShort: Page[] = [];
  readonly #authority: Authority;
  readonly #asked = new Map<string, Promise<Page | undefined>>();
  readonly #answered = new Map<string, Page>();
  readonly #doubts = new Map<string, Doubt>();

  constructor(authority: Authority) {
    this.#authority = authority;
  }

  ask(request: Request): Promise<Page | undefined> {
    if (isPost(request)) return this.#send(request);
    const answer = this.#asked.get(keyOf(request)) ?? this.#send(request);
    this.#asked.set(keyOf(request), answer);
    return answer;
  }

  /** A true answer that is already paid for. */
  known(request: Request): Page | undefined {
    return isPost(request) || this.doubtAbout(request) ? undefined : this.#answered.get(keyOf(request));
  }

  doubtAbout(request: Request): Doubt | undefined {
    return this.#doubts.get(keyOf(request));
  }

  remember(request: Request, page: Page): void {
    this.pages.push(page);
    if (isPost(request)) return;
    this.#answered.set(keyOf(request), page);
    this.#asked.set(keyOf(request), Promise.resolve(page));
  }

  async #send(request: Request): Promise<Page | undefined> {
    try {
      const page = new Page(await this.#authority.follow({ purpose: 'recognise', ...request }));
      this.remember(request, page);
      if (page.cut && !request.prefix) this.cutShort.push(page);
      const doubt = doubtIn(page);
      if (doubt) this.#doubts.set(keyOf(request), doubt);
      return page;
    } catch (error) {
      if (!isRequestError(error)) throw error;
      const { unreadable } = await this.#authority.robots;
      this.#doubts.set(keyOf(request), doubtFrom(error, !!unreadable));
      return undefined;
    }
  }
}
