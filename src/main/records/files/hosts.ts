import { Authority, type AuthorityOptions } from '../../authority/authority.ts';
import { Denied, type Fetched, isRequestError, type Reply, type Request } from '../../authority/messages.ts';
import { isNamedPrivate } from '../../authority/resolver.ts';
import { isWebAddress } from '../../authority/scope.ts';
import { detectWall } from '../../page/bot-walls.ts';
import { Page } from '../../page/page.ts';
import { NotKept } from './not-kept.ts';

/** A sign-on service or a file store may take a few more than a page does. */
const MAX_REDIRECTS = 8;

/** Stands for a site that is not known, so that none of its links may be private. */
export const PUBLIC_SITE = 'https://public.example/';

/** The options of an authority for this origin, with its grants. */
export type Terms = (origin: string) => AuthorityOptions;

const isWall = (response: Fetched): boolean => detectWall(new Page(response)) !== undefined;

/** Whether a link from the page at `from` would take a public site's reader into a private network. */
export async function leadsToPrivate(from: string, to: URL): Promise<boolean> {
  return (await isNamedPrivate(to.hostname)) && !(await isNamedPrivate(new URL(from).hostname));
}

/** Says why a request gave no answer. An unread robots.txt forbids everything, but the cause lies before it. */
async function notKept(error: unknown, authority: Authority): Promise<unknown> {
  if (!isRequestError(error) || !(error instanceof Denied && error.reason === 'robots')) return error;
  if (!(await authority.robots).unreadable) return new NotKept('robots', error.message);
  const failure = authority.ledger.findLast(({ purpose }) => purpose === 'robots.txt')?.failure;
  return new NotKept(failure?.cause === 'private-address' ? 'private' : 'failed', (failure ?? error).message);
}

/** An authority for each origin that files lie on, opened when it is first needed. */
export class Hosts {
  readonly #terms: Terms;
  readonly #open = new Map<string, { authority: Authority; users: Set<object> }>();

  constructor(terms: Terms) {
    this.#terms = terms;
  }

  /**
   * Asks for a file that the site at `site` lists. Each redirect is a new request to its target's own authority.
   * The authorities stay open until `user` is released.
   */
  async open(user: object, site: string, request: Request): Promise<Reply> {
    let [ledBy, url] = [site, new URL(request.url)];
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const authority = await this.#authorityFor(user, url, ledBy);
      const reply = await authority.open({ ...request, url: url.href }).catch(async (error: unknown) => {
        throw await notKept(error, authority);
      });
      if (!reply.location) return reply;
      reply.cancel();
      [ledBy, url] = [url.href, new URL(reply.location)];
    }
    throw new NotKept('failed', 'It redirects in a circle, or without end.');
  }

  /** Closes the authorities that nobody else has used. */
  release(user: object): void {
    for (const [key, { authority, users }] of this.#open) {
      if (!users.delete(user) || users.size) continue;
      authority.close();
      this.#open.delete(key);
    }
  }

  async #authorityFor(user: object, url: URL, ledBy: string): Promise<Authority> {
    if (!isWebAddress(url)) throw new NotKept('failed', 'It leads to no http(s) address, or to one with a password.');
    const isLedPrivately = await isNamedPrivate(new URL(ledBy).hostname);
    // What a private site may reach, a public one may not, so the two never share an authority.
    const key = `${url.origin} ${isLedPrivately}`;
    const isBarred = await leadsToPrivate(ledBy, url);
    if (isBarred && !this.#terms(url.origin).grants?.allowPrivate) {
      throw new NotKept('private', `A public site leads to the private address ${url.host}.`);
    }
    let entry = this.#open.get(key);
    if (!entry) {
      entry = {
        authority: new Authority({ ...this.#terms(url.origin), ledBy, patient: true, isWall }),
        users: new Set(),
      };
      entry.authority.anchor(url.origin);
      this.#open.set(key, entry);
    }
    entry.users.add(user);
    return entry.authority;
  }
}
