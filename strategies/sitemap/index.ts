import {
  type Address,
  defineStrategy,
  type Evidence,
  type Finding,
  type Harvest,
  onOrigin,
  type Page,
  ReadingThread,
  type Reply,
  type Request,
  type Seed,
  type Step,
} from '#kit';
import { type Reading, SitemapReader } from './reader.ts';
// oxlint-disable-next-line import/default -- the build supplies it
import startThread from './thread.ts?nodeWorker';

/** Enough to confirm a sitemap, and nearly always enough to fill a probe without asking again. */
const PREFIX = 96 * 1024;
const USUAL = '/sitemap.xml';
const LESS_USUAL = ['/sitemap_index.xml', '/sitemap-index.xml', '/wp-sitemap.xml'];
const DECLARED_TRIED = 3;

interface Confirmed {
  page: Page;
  /** The address that was asked for, before any redirect. */
  asked: string;
  reading: Reading;
}

interface State {
  first?: Confirmed;
  declared: string[];
}

const look = (url: string): Request => ({ url, prefix: PREFIX, purpose: 'look for a sitemap' });

const declaredHere = (origin: string, sitemaps: string[]): string[] =>
  sitemaps.flatMap((line) => onOrigin(new URL(line), new URL(origin))?.href ?? []);

/** A feed counts only where robots.txt calls it a sitemap. */
function confirm(page: Page | undefined, asked: string, declared: boolean): Confirmed | undefined {
  if (!page?.ok || (page.kind !== 'xml' && page.kind !== 'text' && !page.mentions('<urlset'))) return undefined;
  const reading = new SitemapReader().read(page.text, !page.cut);
  const { form } = reading;
  if (!form || (!declared && (form === 'rss' || form === 'feed'))) return undefined;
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

function shortfall({ form, complete }: Reading, url: string): Harvest['incomplete'] {
  const { pathname } = new URL(url);
  if (!complete) return { reason: 'failed-branch', message: `${pathname} is cut off before its end.` };
  if (form !== 'rss' && form !== 'feed') return undefined;
  return { reason: 'window', message: `${pathname} is a feed, which shows only recent items.` };
}

const pagesOf = ({ urls, dates }: Reading): Address[] => urls.map((url, at) => ({ url, date: dates[at] }));

const thread = new ReadingThread(() => new SitemapReader(), startThread);

async function* stream(reply: Reply): AsyncGenerator<Harvest> {
  let reading: Reading | undefined;
  for await (reading of thread.read(reply)) {
    yield { addresses: pagesOf(reading), children: reading.sitemaps.map(step) };
    if (reading.rejected) break;
  }
  if (!reading?.form) throw new Error('It is not a sitemap.');
  if (!reply.cut) yield { incomplete: shortfall(reading, reply.url) };
}

const step = (url: string): Step => ({ request: { url, purpose: 'read a sitemap' }, stream });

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

  anticipate: (origin, sitemaps) => look(declaredHere(origin, sitemaps)[0] ?? origin + USUAL),

  async recognise(seed): Promise<Finding<State> | undefined> {
    const { page, robots } = seed;
    const declared = robots?.sitemaps ?? [];
    const here = declaredHere(page.url.origin, declared);
    const line = here.length ? robots?.page.quote('robots.txt declares a sitemap', /sitemap\s*:[^\r\n]+/i) : undefined;
    const itself = confirm(page, page.url.href, false);
    const first = itself ?? (await search(seed, here));
    if (first) {
      const evidence: [Evidence, ...Evidence[]] = line ? [line, describe(first)] : [describe(first)];
      return { evidence, fit: itself && 'exact', state: { first, declared } };
    }
    if (!line || !here.every((url) => seed.forbids(url))) return undefined;
    const message = 'robots.txt forbids the sitemap that it declares, so it was not confirmed.';
    return { evidence: [line], warnings: [{ code: 'unconfirmed', message, serious: true }], state: { declared } };
  },

  enumerate({ first, declared }, seed) {
    if (!first) return { children: declared.map(step) };
    const { page, asked, reading } = first;
    const others = declared.filter((url) => onOrigin(new URL(url), seed.page.url)?.href !== asked);
    const resolve = (href: string): string => (href.startsWith('http') ? href : (page.resolve(href)?.href ?? href));
    // What recognition read comes first. A file that is longer than that is read again, whole, only if there is room.
    const rest = page.cut ? [page.url.href] : [];
    return {
      addresses: pagesOf({ ...reading, urls: reading.urls.map(resolve) }),
      children: [...reading.sitemaps.map(resolve), ...rest, ...others].map(step),
      incomplete: page.cut ? undefined : shortfall(reading, page.url.href),
    };
  },
});
