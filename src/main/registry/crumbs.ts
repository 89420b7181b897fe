import { isText } from 'domhandler';
import { getDomain } from 'tldts';
import type { Crumb } from '../../shared/model/crumbs.ts';
import { byPromise } from '../../shared/model/crumbs.ts';
import { withoutWww } from '../../shared/model/host.ts';
import { isWebAddress, onOrigin } from '../authority/scope.ts';
import { isFile, isRecording } from '../page/documents.ts';
import { type Link, wordsOfLink } from '../page/links.ts';
import { outlineOf } from '../page/outline.ts';
import type { Page } from '../page/page.ts';
import { collectionsIn, namesMaker, topicScore } from '../page/words.ts';
import { NOISE_DOMAINS, SITE_MAKERS } from './noise-domains.ts';
import { strategies } from './registry.ts';

const MAX_HOSTS = 500;
const MAX_PAGES = 5;
/** Past this, as in a long run, a link that repeats may be counted again. */
const MAX_REMEMBERED_LINKS = 50_000;
const VIA: Crumb['via'][] = ['recognition', 'redirect', 'refresh', 'frame', 'enumeration', 'link', 'script'];
const LONGEST_WORDS = 80;
const LONGEST_CREDIT = 20;
const NO_RECORDS = -1;
const VENDOR_SITES = new Set([...SITE_MAKERS, ...strategies.flatMap(({ vendorHosts = [] }) => vendorHosts)]);

const leaders = strategies.filter((strategy) => 'lead' in strategy);
const within = (hostname: string, domain: string): boolean => hostname === domain || hostname.endsWith(`.${domain}`);
const siteOf = (hostname: string): string => getDomain(hostname, { allowPrivateDomains: true }) ?? hostname;

/** The product that a link seems to lead into, and its fetchable address. */
export function leadFor(url: URL): { url: string; hint: string } | undefined {
  for (const strategy of leaders) {
    const entry = strategy.lead?.(url);
    if (entry) return { url: entry, hint: strategy.keyed.name };
  }
  return undefined;
}

const isVendorsOwn = ({ hostname }: URL): boolean =>
  VENDOR_SITES.has(hostname.replace(/^(?:www|connect|go|info)\./, ''));

/** In "Website by Acme", the link is often the name alone. */
const followsCredit = ({ prev }: Link['element']): boolean =>
  !!prev && isText(prev) && namesMaker(prev.data.trimEnd().slice(-LONGEST_CREDIT));

/** One file is no place to investigate, whatever its link says. */
function promiseAt(link: URL, words: string): number {
  if (isRecording(link) || namesMaker(words)) return NO_RECORDS;
  return isFile(link) ? 0 : topicScore(words);
}

type Pointer = Omit<Crumb, 'relevance'>;

const isExact = (via: Crumb['via']): boolean => via === 'recognition' || via === 'redirect';

/** Which of two links to one host is the better to investigate. The shortest is nearest its front door. */
const isBetter = (a: Pointer, b: Pointer): boolean =>
  (Number(isExact(a.via)) - Number(isExact(b.via)) ||
    Number(!!a.hint) - Number(!!b.hint) ||
    (a.promise ?? 0) - (b.promise ?? 0) ||
    (a.hint ? 0 : VIA.indexOf(b.via) - VIA.indexOf(a.via) || b.url.length - a.url.length)) > 0;

function relevanceOf({ promise, hint }: Pointer, { hostname }: URL, homeSite: string): Crumb['relevance'] {
  if (promise === NO_RECORDS) return 'noise';
  if (hint) return 'vendor';
  if (siteOf(hostname) === homeSite) return 'related';
  return NOISE_DOMAINS.some((domain) => within(hostname, domain)) ? 'noise' : 'other';
}

/** Where else a site points, by host. A link on its own host counts only when it leads into a product. */
export class Crumbs {
  readonly #home: URL;
  readonly #byHost = new Map<string, Pointer>();
  /** A link in the site's menu is one link, however many pages carry it. */
  readonly #counted = new Set<string>();

  constructor(home: URL) {
    this.#home = home;
  }

  /** Whether the link counted. Most do not, so their words are given as the element that holds them. */
  add(link: URL, via: Crumb['via'], page: string, said: string | Link['element'] = ''): boolean {
    if (!isWebAddress(link)) return false;
    const exact = isExact(via);
    const lead = exact ? undefined : leadFor(link);
    if (!lead && !exact && onOrigin(link, this.#home)) return false;
    const url = lead?.url ?? link.href;
    const { host } = lead ? new URL(url) : link;
    // A site may run several products, each a Source.
    const key = lead && onOrigin(link, this.#home) ? `${host} ${lead.hint}` : withoutWww(host);
    const known = this.#byHost.get(key);
    if (!known && this.#byHost.size >= MAX_HOSTS && !exact) return false;

    const words = (typeof said === 'string' ? said : wordsOfLink(said)).slice(0, LONGEST_WORDS);
    // A vendor's host may be shared by its tenants, so a link into a product is never an advert.
    const isAdvert = !lead && (isVendorsOwn(link) || (typeof said !== 'string' && followsCredit(said)));
    let promise = 0;
    if (!exact) promise = isAdvert ? NO_RECORDS : promiseAt(lead ? new URL(url) : link, words);
    const target = { host, url, hint: lead?.hint, words: words || undefined, promise: promise || undefined };
    const pointer = { links: 1, via, pages: [page], ...target };
    const isRepeat = this.#counted.has(link.href);
    if (this.#counted.size < MAX_REMEMBERED_LINKS) this.#counted.add(link.href);
    if (!known) {
      this.#byHost.set(key, pointer);
      return true;
    }
    if (!isRepeat) known.links++;
    if (known.pages.length < MAX_PAGES && !known.pages.includes(page)) known.pages.push(page);
    if (isBetter(pointer, known)) Object.assign(known, target);
    if (VIA.indexOf(via) < VIA.indexOf(known.via)) known.via = via;
    return true;
  }

  /** For a crawl's inner pages, which link much else: adds a frame, a product, or a link that promises records. */
  addIfTelling(link: URL, via: Link['via'] | 'redirect', page: string, words: string): void {
    const isVendors = [...VENDOR_SITES].some((domain) => within(link.hostname, domain));
    if (via === 'link' && !isVendors && !leadFor(link) && !collectionsIn(words).length) return;
    // Only the seed's own redirect is the exact place to go.
    this.add(link, via === 'redirect' ? 'link' : via, page, words);
  }

  addLinks(links: (Pick<Link, 'url' | 'via'> & Partial<Link>)[], page: string): void {
    // Most links are the site's own menu, over and over.
    const idle = new Set<URL>();
    for (const { url, via, element } of links) if (!idle.has(url) && !this.add(url, via, page, element)) idle.add(url);
  }

  /** Adds a page's links, and the addresses in its scripts that lead to hosts that no link does. */
  addPage(page: Page, keep: (link: Link) => boolean = () => true): void {
    const { links, scripted } = outlineOf(page);
    this.addLinks(links.filter(keep), page.url.href);
    for (const url of scripted) if (!this.#byHost.has(withoutWww(url.host))) this.add(url, 'script', page.url.href);
  }

  /** Most promising first. With `recognised`, leads on the seed's own host into those products are left out. */
  list(recognised: string[] = []): Crumb[] {
    const home = siteOf(this.#home.hostname);
    const crumbs = [...this.#byHost.values()].flatMap((crumb): Crumb[] => {
      const url = new URL(crumb.url);
      if (crumb.hint && recognised.includes(crumb.hint) && onOrigin(url, this.#home)) return [];
      const vendor = strategies.find(({ vendorHosts }) => vendorHosts?.some((domain) => within(url.hostname, domain)));
      const hint = crumb.promise === NO_RECORDS ? undefined : (crumb.hint ?? vendor?.keyed.name);
      const relevance = relevanceOf({ ...crumb, hint }, url, home);
      return [{ ...crumb, pages: [...crumb.pages], hint, relevance }];
    });
    return crumbs.sort(byPromise);
  }
}
