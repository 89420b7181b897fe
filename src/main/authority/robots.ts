import robotsParser from 'robots-parser';
import { KiB } from '../../shared/model/limits.ts';
import { Denied, type Fetched, isRequestError, type Request } from './messages.ts';
import { MAX_HOPS, PRODUCT_TOKEN } from './requests.ts';
import { onOrigin } from './scope.ts';
import { isHostsTrouble } from './statuses.ts';

/** RFC 9309 asks for at least 500 KiB. */
const MAX_ROBOTS_BYTES = 512 * KiB;

/** Each one costs a pass over every address asked about, so thousands would stall all other hosts. */
const MAX_WILDCARDS = 10_000;

export interface Robots {
  /** The file, where the host has one. */
  response?: Fetched;
  /** The rules that `parseRobots` was given: empty where the host has none, and missing where it did not say. */
  text?: string;
  /** Why it could not be read, when that disallows everything. */
  unreadable?: string;
  /** It is unreadable by the way that the host is set up, so asking again will not help. */
  lasting?: true;
  /** The host would not show it (401 or 403). No rules bind, but it may declare sitemaps that we did not see. */
  refused?: true;
  /** Where it was last asked for. */
  url?: string;
  /** The redirect that took it to `www.` or another scheme. */
  hop?: Fetched;
  sitemaps: string[];
  /** Seconds. */
  crawlDelay: number;
  allows(url: URL): boolean;
}

export const NO_RULES: Robots = { sitemaps: [], crawlDelay: 0, allows: () => true };

const unreadableRobots = (why: string): Robots => ({ ...NO_RULES, unreadable: why, allows: () => false });

const neverReadable = (why: string): Robots => ({ ...unreadableRobots(why), lasting: true });

/** `/%7Ea` and `/~a` are one path, which robots-parser does not know. */
const decodeUnreserved = (text: string): string =>
  text.replace(/%[\da-f]{2}/gi, (escape) => {
    const character = String.fromCharCode(Number.parseInt(escape.slice(1), 16));
    return /[\w.~-]/.test(character) ? character : escape;
  });

export function parseRobots(origin: string, text: string, token = PRODUCT_TOKEN): Robots {
  const address = `${origin}/robots.txt`;
  const parsed = robotsParser(address, decodeUnreserved(text));
  const hasRules = /disallow/i.test(text);
  const delay = parsed.getCrawlDelay(token) ?? 0;
  return {
    text,
    sitemaps: [...new Set(parsed.getSitemaps().flatMap((line) => URL.parse(line, address)?.href ?? []))],
    crawlDelay: delay > 0 ? delay : 0,
    // The rules bind the host wherever it is re-anchored.
    allows: ({ pathname, search }) =>
      !hasRules ||
      pathname + search === '/robots.txt' ||
      parsed.isAllowed(decodeUnreserved(origin + pathname + search), token) === true,
  };
}

/** RFC 9309: a 2xx is obeyed, a 4xx means no rules, and a server's error disallows everything. */
export function readRobots(origin: string, response: Fetched, token = PRODUCT_TOKEN): Robots {
  const { status, broken, cut } = response;
  if (isHostsTrouble(status)) return unreadableRobots(`it answers ${status}`);
  if (status === 401 || status === 403) return { ...NO_RULES, text: '', refused: true };
  if (status >= 300) return { ...NO_RULES, text: '' };
  if (broken) return unreadableRobots(broken.message);
  const text = new TextDecoder().decode(response.bytes);
  if (text.split('*').length > MAX_WILDCARDS) return neverReadable(`it has over ${MAX_WILDCARDS} wildcards`);
  // Half a line could turn `Allow: /public` into `Allow: /`.
  return { ...parseRobots(origin, cut ? text.slice(0, text.lastIndexOf('\n') + 1) : text, token), response };
}

/** Follows redirects on the host itself, with or without `www.`. It never rejects for what the host does. */
export async function fetchRobots(origin: string, get: (request: Request) => Promise<Fetched>): Promise<Robots> {
  const ask = (url: string) => get({ url, purpose: 'robots.txt', prefix: MAX_ROBOTS_BYTES });
  let hop: Fetched | undefined;
  try {
    let response = await ask(`${origin}/robots.txt`);
    for (let hops = 0; response.location && hops < MAX_HOPS; hops++) {
      const target = new URL(response.location);
      if (!onOrigin(target, new URL(origin))) return neverReadable(`it redirects to ${target.host || 'no host'}`);
      if (target.origin !== origin) hop ??= response;
      response = await ask(target.href);
    }
    const { url } = response;
    return { ...readRobots(new URL(url).origin, response), url, hop };
  } catch (error) {
    if (!isRequestError(error)) throw error;
    // Where the envelope denied the file, it denies what follows too, and with the truer reason.
    return error instanceof Denied ? NO_RULES : unreadableRobots(error.message);
  }
}
