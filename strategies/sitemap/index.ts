import {
  defineStrategy,
  type Evidence,
  type Finding,
  type Harvest,
  onOrigin,
  type Page,
  type Reply,
  type Request,
  readInPieces,
  type Seed,
  type Step,
  unconfirmed,
} from '#kit';
import { type ParsedSitemap, SitemapReader } from './reader.ts';
import task from './sitemap.task.ts';

/** Enough to confirm a sitemap, and nearly always enough to fill a probe without asking again. */
const PREFIX = 96 * 1024;
const USUAL = '/sitemap.xml';
const LESS_USUAL = ['/sitemap_index.xml', '/sitemap-index.xml', '/wp-sitemap.xml'];
const DECLARED_TRIED = 3;

interface Confirmed {
  page: Page;
  /** The address that was asked for, before any redirect. */
  asked: string;
  reading: ParsedSitemap;
}

interface State {
  first?: Confirmed;
  declared: string[];
}

const look = (url: string): Request => ({ url, prefix: PREFIX, purpose: 'look for a sitemap' });

/** An address that starts with the site's own name and lacks a scheme, which would otherwise pass for a path. */
function withScheme(href: string, home: URL): string | undefined {
  const url = URL.parse(`${home.protocol}//${href}`);
  return url && !href.startsWith('/') && onOrigin(url, home) ? url.href : undefined;
}

/** The lines come resolved, so one without a scheme has our origin before it. */
const declaredIn = (sitemaps: string[], home: URL): string[] =>
  sitemaps.map((line) => withScheme(line.replace(`${home.origin}/`, ''), home) ?? line);

const declaredHere = (declared: string[], home: URL): string[] =>
  declared.flatMap((line) => onOrigin(new URL(line), home)?.href ?? []);

const located = (href: string, base: URL): string =>
  href.startsWith('http') ? href : (withScheme(href, base) ?? URL.parse(href, base.href)?.href ?? href);

/** WordPress sends its sitemaps with 404 when it has no posts. */
const isMissing = (status: number, { form }: Pick<ParsedSitemap, 'form'>): boolean =>
  status === 404 && form !== 'urlset' && form !== 'sitemapindex';

/** A feed counts only where robots.txt calls it a sitemap. */
function confirm(page: Page | undefined, asked: string, declared: boolean): Confirmed | undefined {
  if (!page || !(page.ok || (page.status === 404 && page.kind === 'xml'))) return undefined;
  if (page.kind !== 'xml' && page.kind !== 'text' && !page.mentions('<urlset')) return undefined;
  const reading = new SitemapReader().read(page.text, !page.cut);
  const { form } = reading;
  const isEmptyError = !page.ok && !reading.urls.length && !reading.sitemaps.length;
  if (!form || isEmptyError || isMissing(page.status, reading) || (!declared && (form === 'rss' || form === 'feed')))
    return undefined;
  return { page, asked, reading };
}

async function search(seed: Seed, declared: string[]): Promise<Confirmed | undefined> {
  // Under a Crawl-delay, a runner-up would take the turns that the product's walk needs.
  if (seed.robots?.crawlDelay && (await seed.claimed)) return undefined;
  const { origin } = seed.page.url;
  const tryAt = async (url: string) => confirm(await seed.ask(look(url)), url, declared.includes(url));
  for (const url of [...declared.slice(0, DECLARED_TRIED), origin + USUAL]) {
    const found = await tryAt(url);
    if (found) return found;
  }
  // A runner-up is not worth three more requests.
  if (await seed.claimed) return undefined;
  return (await Promise.all(LESS_USUAL.map((path) => tryAt(origin + path)))).find(Boolean);
}

function describe({ page, reading: { form, complete, sitemaps } }: Confirmed): Evidence {
  const { pathname } = page.url;
  if (form === 'text') return page.quote(`${pathname} lists one address a line`, /https?:\S+/i);
  const count = `${complete ? '' : 'at least '}${sitemaps.length}`;
  const children = form === 'sitemapindex' ? ` of ${count} child sitemap${count === '1' ? '' : 's'}` : '';
  return page.quote(`${pathname} is a <${form}>${children}`, new RegExp(`<(?:\\w+:)?${form}\\b[^>]*>`, 'i'));
}

function shortfall({ form, complete }: ParsedSitemap, url: string): Harvest['incomplete'] {
  const { pathname } = new URL(url);
  if (!complete) return { reason: 'failed-branch', message: `${pathname} is cut off before its end.` };
  if (form !== 'rss' && form !== 'feed') return undefined;
  return { reason: 'window', message: `${pathname} is a feed, which shows only recent items.` };
}

const harvestOf = (
  { urls, dates, sitemaps }: ParsedSitemap,
  base: URL,
): Required<Pick<Harvest, 'addresses' | 'children'>> => ({
  addresses: urls.map((url, at) => ({ url: located(url, base), modified: dates[at] })),
  children: sitemaps.map((url) => step(located(url, base))),
});

async function* stream(reply: Reply): AsyncGenerator<Harvest> {
  const url = new URL(reply.url);
  let reading: ParsedSitemap | undefined;
  for await (reading of readInPieces(reply, task)) {
    if (!isMissing(reply.status, reading)) yield harvestOf(reading, url);
    if (reading.rejected) break;
  }
  if (isMissing(reply.status, { form: reading?.form })) {
    yield { incomplete: { reason: 'failed-branch', message: `${url.pathname}${url.search} answers 404.` } };
  } else if (!reading?.form) throw new Error('It is not a sitemap.');
  else if (!reply.cut) yield { incomplete: shortfall(reading, reply.url) };
}

const step = (url: string): Step => ({ request: { url, purpose: 'read a sitemap' }, accept: [404], stream });

export default defineStrategy<State>({
  name: 'sitemap',
  version: 1,
  keyed: { kind: 'standard', name: 'sitemap.xml' },
  addressesAre: 'pages',
  description: 'Sitemaps that robots.txt declares or that sit at a conventional address: XML, indexes, text and gzip.',
  sightings: [
    { host: 'nutch.apache.org', status: 'captured' },
    { host: 'www.mkdocs.org', status: 'captured' },
  ],
  collectors: { centinel: 'sitemap' },

  anticipate(origin, sitemaps) {
    const home = new URL(origin);
    return look(declaredHere(declaredIn(sitemaps, home), home)[0] ?? origin + USUAL);
  },

  async recognise(seed): Promise<Finding<State> | undefined> {
    const { page, robots } = seed;
    const declared = declaredIn(robots?.sitemaps ?? [], page.url);
    const here = declaredHere(declared, page.url);
    const line = here.length ? robots?.page.quote('robots.txt declares a sitemap', /sitemap\s*:[^\r\n]+/i) : undefined;
    const itself = confirm(page, page.url.href, false);
    const first = itself ?? (await search(seed, here));
    if (first) {
      const evidence: [Evidence, ...Evidence[]] = line ? [line, describe(first)] : [describe(first)];
      return { evidence, fit: itself && 'exact', state: { first, declared } };
    }
    const [doubt, ...others] = here.slice(0, DECLARED_TRIED).map((url) => seed.doubtAbout(look(url)));
    if (!line || !doubt || !others.every(Boolean)) return undefined;
    return { evidence: [line], warnings: [unconfirmed(doubt)], state: { declared } };
  },

  enumerate({ first, declared }, seed) {
    if (!first) return { children: declared.map(step) };
    const { page, asked, reading } = first;
    const others = declared.filter((url) => onOrigin(new URL(url), seed.page.url)?.href !== asked);
    const { addresses, children } = harvestOf(reading, page.url);
    // What recognition read comes first. A file that is longer than that is read again, whole, only if there is room.
    const rest = page.cut ? [page.url.href] : [];
    return {
      addresses,
      children: [...children, ...[...rest, ...others].map(step)],
      incomplete: page.cut ? undefined : shortfall(reading, page.url.href),
    };
  },
});
