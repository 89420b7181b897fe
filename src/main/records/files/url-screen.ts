import { PROBE_LIMITS } from '../../../shared/model/limits.ts';
import { inert, listFirst, plural } from '../../../shared/wording/format.ts';
import { Authority, type AuthorityOptions } from '../../authority/authority.ts';
import type { Store } from '../../store/store.ts';
import { leadsToPrivate } from './hosts.ts';
import { inLanes } from './lanes.ts';
import { type RobotsFilter, robotsFilter } from './robots-filter.ts';

/** RFC 9309 lets a copy of robots.txt serve for a day. */
const ROBOTS_FRESH_MS = 24 * 3600_000;
const HOSTS_AT_ONCE = 64;
const LIMITS = { ...PROBE_LIMITS, timeout: 5, maxTime: 15 };
const EXAMPLES = 3;

/** Addresses that the Source or the run at `site` lists. */
export interface Listed {
  site: string;
  urls: string[];
}

export type ScreenOptions = Pick<AuthorityOptions, 'contact' | 'signal' | 'resolve'>;

/** What decides for the addresses on one origin that one site lists. */
type Verdict = RobotsFilter | 'private' | 'unchecked';

/** Addresses are in their normal form, and a list may hold millions, so none is parsed for this. */
const originOf = (url: string): string => url.slice(0, url.indexOf('/', 'https://'.length));

function originsIn(urls: string[]): Set<string> {
  const origins = new Set<string>();
  let prefix: string | undefined;
  for (const url of urls) {
    if (prefix && url.startsWith(prefix)) continue;
    origins.add(originOf(url));
    prefix = `${originOf(url)}/`;
  }
  return origins;
}

/**
 * Keeps a list of addresses safe to hand to a program such as wget, which would fetch anything. It leaves out a private
 * address that a public site named, and a file that its host's robots.txt forbids.
 */
export class UrlScreen {
  readonly #verdicts = new Map<string, Map<string, Verdict>>();
  readonly #unchecked = new Set<string>();
  readonly #leftOut = {
    private: { count: 0, hosts: new Set<string>() },
    robots: { count: 0, hosts: new Set<string>() },
  };

  /** Reads all that the list will hold, and asks for robots.txt wherever the store has no fresh copy. */
  static async of(store: Store, list: Iterable<Listed>, options: ScreenOptions = {}): Promise<UrlScreen> {
    const screen = new UrlScreen();
    const links: [site: string, origin: string][] = [];
    for (const { site, urls } of list) {
      const verdicts = screen.#verdicts.get(site) ?? new Map<string, Verdict>();
      screen.#verdicts.set(site, verdicts);
      for (const origin of originsIn(urls)) {
        if (!verdicts.has(origin)) links.push([site, origin]);
        verdicts.set(origin, 'unchecked');
      }
    }
    // The sites that share an origin take turns, so that it is asked once.
    await inLanes(Map.groupBy(links, ([, origin]) => origin).values(), HOSTS_AT_ONCE, async (group) => {
      let asked: Promise<Verdict> | undefined;
      for (const [site, origin] of group) {
        const grants = store.grants.of(origin);
        const isBarred = !grants.allowPrivate && (await leadsToPrivate(site, new URL(origin)));
        if (!isBarred) asked ??= verdictOn(store, origin, { ...options, grants, ledBy: site });
        screen.#verdicts.get(site)?.set(origin, isBarred || !asked ? 'private' : await asked);
      }
    });
    options.signal?.throwIfAborted();
    return screen;
  }

  /** Those of the addresses that may be handed on. */
  pass({ site, urls }: Listed): string[] {
    const [origin = '', ...others] = originsIn(urls);
    if (others.length) return urls.flatMap((url) => this.pass({ site, urls: [url] }));
    if (!urls.length) return urls;
    const verdict = this.#verdicts.get(site)?.get(origin) ?? 'unchecked';
    if (verdict === 'unchecked') {
      this.#unchecked.add(origin);
      return urls;
    }
    const passed = verdict === 'private' ? [] : verdict(urls);
    const leftOut = this.#leftOut[verdict === 'private' ? 'private' : 'robots'];
    leftOut.count += urls.length - passed.length;
    if (passed.length < urls.length) leftOut.hosts.add(origin);
    return passed;
  }

  /** What `pass` has left out or could not check, as sentences. */
  get notes(): string[] {
    const { private: barred, robots } = this.#leftOut;
    const on = (origins: Set<string>): string => inert(listFirst([...origins], EXAMPLES));
    const addresses = (count: number): string => plural(count, 'address', 'addresses');
    return [
      barred.count &&
        `Left out ${addresses(barred.count)} that a public site named on a private network: ${on(barred.hosts)}.`,
      robots.count && `Left out ${addresses(robots.count)} that robots.txt forbids, on ${on(robots.hosts)}.`,
      this.#unchecked.size &&
        `Not checked, since their robots.txt could not be read: the addresses on ${on(this.#unchecked)}.`,
    ].filter((note) => typeof note === 'string');
  }
}

async function verdictOn(store: Store, origin: string, options: Omit<AuthorityOptions, 'limits'>): Promise<Verdict> {
  if (options.grants?.ignoreRobots) return (urls) => urls;
  const cached = store.robots.of(origin);
  let text = cached?.text;
  if (!cached || Date.now() - cached.readAt > ROBOTS_FRESH_MS) {
    // A signal of its own, since Node warns of many listeners on one.
    const signal = options.signal && AbortSignal.any([options.signal]);
    const authority = new Authority({ ...options, signal, limits: LIMITS, waits: store.waits });
    authority.anchor(origin);
    const robots = await authority.robots.finally(() => authority.close());
    if (authority.ledger.some(({ failure }) => failure?.cause === 'private-address')) return 'private';
    store.robots.keep(origin, robots.text);
    text = robots.text ?? text;
  }
  return text === undefined ? 'unchecked' : robotsFilter(origin, text);
}
