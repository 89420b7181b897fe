import {
  type Address,
  defineStrategy,
  type Evidence,
  type Harvest,
  type Page,
  type Reply,
  type Request,
  type Seed,
  streamText,
} from '#kit';
import { Catalogue } from './catalogue.ts';

/** Enough for the catalogue's head and its first records. The whole file can be tens of megabytes. */
const PREFIX = 48 * 1024;
const SCHEMA = /project-open-data\.cio\.gov[^"]{0,60}/;
const PORTAL_PAGE = /^\/(?:datasets?|d|maps|apps|documents|pages)\/[^.]+$/;
const HUB_HOST = /\.(?:hub|opendata)\.arcgis\.com$/;

interface Start {
  page: Page;
  evidence: Evidence;
  addresses: Address[];
}

const look = (origin: string): Request => ({
  url: `${origin}/data.json`,
  prefix: PREFIX,
  purpose: 'look for a data catalogue',
});

/** Any site may have a `data.json`. A catalogue names its schema, or has the `accessLevel` that the schema demands. */
function readStart(page: Page | undefined): Start | undefined {
  if (!page?.ok || page.kind !== 'json') return undefined;
  const start = page.text.slice(0, PREFIX);
  if (!start.includes('"dataset"') && !start.includes('"accessLevel"')) return undefined;
  const catalogue = new Catalogue(page.url);
  const addresses = catalogue.read(start);
  const { first, splitter } = catalogue;
  const named = SCHEMA.test(start) && start.includes('"dataset"');
  if (!splitter.found || !(named || (first?.title && first.accessLevel))) return undefined;
  const evidence = page.quote(`${page.url.pathname} is a catalogue of data sets`, named ? SCHEMA : '"accessLevel"');
  return { page, evidence, addresses };
}

/** On a data portal the catalogue is the site. On an agency's site it is a sideline, and the sitemap says more. */
function isPortal({ addresses, page }: Start): boolean {
  const own = addresses
    .map(({ url }) => new URL(url))
    .filter(({ host, pathname }) => host === page.url.host && PORTAL_PAGE.test(pathname));
  return own.length * 2 > addresses.length;
}

/** Under a Crawl-delay the few turns are better spent on a product or the sitemap, unless the host is named for data. */
async function isWorthAsking(seed: Seed): Promise<boolean> {
  return !seed.robots?.crawlDelay || (/data|hub/.test(seed.page.url.hostname) && !(await seed.claimed));
}

async function* stream(reply: Reply): AsyncGenerator<Harvest> {
  const catalogue = new Catalogue(new URL(reply.url));
  for await (const text of streamText(reply)) yield { addresses: catalogue.read(text) };
  if (!catalogue.splitter.found) throw new Error('It is not a catalogue.');
  if (!reply.cut) yield catalogue.finish();
}

export default defineStrategy<Page>({
  name: 'dcat',
  version: 1,
  keyed: { kind: 'standard', name: 'DCAT-US data.json' },
  addressesAre: 'pages',
  description: 'The data sets in a /data.json catalogue, as US agencies, ArcGIS Hub and DKAN publish one.',
  sightings: [
    { host: 'www.cftc.gov', status: 'captured' },
    { host: 'data.dhs.opendata.arcgis.com', status: 'captured' },
  ],
  vendorHosts: ['hub.arcgis.com', 'opendata.arcgis.com'],

  lead: (link) => (HUB_HOST.test(link.hostname) ? `${link.origin}/data.json` : undefined),

  anticipate: look,

  async recognise(seed) {
    const itself = readStart(seed.page);
    if (!itself && !(await isWorthAsking(seed))) return undefined;
    const start = itself ?? readStart(await seed.ask(look(seed.page.url.origin)));
    if (!start) return undefined;
    const { url } = start.page;
    return {
      evidence: [start.evidence],
      scope: itself && url.pathname.endsWith('/data.json') ? new URL('.', url).href : undefined,
      fit: itself || (seed.page.kind === 'html' && isPortal(start)) ? 'exact' : 'weak',
      state: start.page,
    };
  },

  enumerate(page) {
    const catalogue = new Catalogue(page.url);
    const addresses = catalogue.read(page.text);
    if (!page.cut || catalogue.splitter.complete) return { addresses, ...catalogue.finish() };
    // What recognition read comes first. The file is read again, whole, only if there is room.
    return { addresses, children: [{ request: { url: page.url.href, purpose: 'read the catalogue' }, stream }] };
  },
});
