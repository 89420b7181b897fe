import {
  decodePath,
  defineStrategy,
  type Evidence,
  encodePath,
  type Page,
  pageStep,
  readPage,
  type Seed,
  withQuery,
} from '#kit';
import { baseOf, isListing, listingPager, wholeListing } from './listing.ts';

const AZURE_HOST = /\.blob\.core\.(?:windows|usgovcloudapi)\.net$/;
/** The bucket's name is the path's first part on these hosts, and the host's own first part on the next. */
const SHARED_HOST = /^(?:s3(?:[.-][\w.-]+)?\.amazonaws|storage\.googleapis)\.com$/;
const BUCKET_HOST = /\.(?:s3(?![.-]website)(?:[.-][\w.-]{1,200})?\.amazonaws|storage\.googleapis)\.com$/;
const HEADERS = ['x-amz-request-id', 'x-guploader-uploadid', 'x-ms-request-id'];
/** A page that draws the listing with a script. */
const BROWSER = /ListBucketResult|CommonPrefixes|S3BL_|BUCKET_URL/;

/** Where the listing of the bucket that holds this address may be. An address that ends in a slash names a folder. */
function listingsFor({ origin, hostname, pathname, searchParams }: URL, azure: boolean): string[] {
  const [, first = '', ...rest] = pathname.split('/');
  const at = (base: string, key: string): string => {
    const prefix = searchParams.get('prefix') ?? (key.endsWith('/') ? decodePath(key) : undefined);
    return withQuery(base, azure ? { restype: 'container', comp: 'list', prefix } : { prefix });
  };
  const inPath = first ? [at(`${origin}/${first}`, rest.join('/'))] : [];
  if (azure || SHARED_HOST.test(hostname)) return inPath;
  return [at(`${origin}/`, pathname.slice(1)), ...(BUCKET_HOST.test(hostname) || !rest.length ? [] : inPath)];
}

/** From one object or a missing key. A web site, feed or catalogue that a bucket happens to serve is left to be that. */
async function findListing(seed: Seed): Promise<{ listing: Page; hint: Evidence } | undefined> {
  const { page } = seed;
  const header = HEADERS.find((name) => page.headers[name]);
  if (!header) return undefined;
  const isContent = page.kind === 'html' ? !page.mentions(BROWSER) : page.ok && ['xml', 'json'].includes(page.kind);
  if (isContent) return undefined;
  for (const url of listingsFor(page.url, header === 'x-ms-request-id')) {
    const listing = await seed.ask(url);
    if (listing?.ok && isListing(listing))
      return { listing, hint: page.quoteHeader('An object store answers', header) };
  }
  return undefined;
}

export default defineStrategy<Page>({
  name: 'bucket',
  version: 1,
  keyed: { kind: 'server-default', name: 'storage bucket' },
  addressesAre: 'documents',
  description: 'Every object in a bucket that lists itself to the public: S3 and its likes, Google Cloud and Azure.',
  sightings: [
    { host: 'chromedriver.storage.googleapis.com', status: 'captured' },
    { host: 's3-us-west-2.amazonaws.com', status: 'captured' },
  ],
  vendorHosts: ['s3.amazonaws.com', 'storage.googleapis.com', 'blob.core.windows.net'],

  lead(link) {
    const azure = AZURE_HOST.test(link.hostname);
    const known = azure || SHARED_HOST.test(link.hostname) || BUCKET_HOST.test(link.hostname);
    return known ? listingsFor(link, azure)[0] : undefined;
  },

  async recognise(seed) {
    const found = isListing(seed.page) ? undefined : await findListing(seed);
    const listing = found?.listing ?? (isListing(seed.page) ? seed.page : undefined);
    if (!listing) return undefined;
    const proof = listing.quote('The bucket lists its objects', /<(?:\w+:)?(?:ListBucketResult|EnumerationResults)/i);
    return {
      evidence: found ? [found.hint, proof] : [proof],
      scope: baseOf(listing.url) + encodePath(listing.url.searchParams.get('prefix') ?? ''),
      state: listing,
    };
  },

  enumerate(listing) {
    const whole = wholeListing(listing.url);
    const pager = listingPager(whole);
    const isFirstPage = new URL(whole).searchParams.size === listing.url.searchParams.size;
    const shown = readPage(pager, listing, {});
    return isFirstPage ? shown : { addresses: shown.addresses, children: [pageStep(pager, {})] };
  },
});
