import { isFrontAddress } from '../page/topic.ts';
import type { Candidate } from '../registry/recognise.ts';
import type { SeedBundle } from '../registry/seed.ts';
import type { CrawlOptions } from '../walk/crawl/options.ts';

export const isCrawl = ({ crawls }: Candidate): boolean => !!crawls;

export const isRoot = (scope: string): boolean => new URL('/', scope).href === scope;

export const isSiteWide = ({ crawlScope }: SeedBundle): boolean => isRoot(crawlScope);

/** A sitemap or a CMS: its addresses are the site's pages, which feed a crawl's queue. */
export const listsSitePages = ({ recognition: { keyed, addressesAre, scope, place }, enumerate }: Candidate): boolean =>
  !!enumerate && !place && keyed.kind !== 'product' && addressesAre === 'pages' && isRoot(scope);

export function reachOf(seed: SeedBundle): CrawlOptions['reach'] {
  if (isSiteWide(seed)) return 'site';
  const { url } = seed.page;
  return { section: isFrontAddress(url) ? [seed.crawlScope] : [seed.crawlScope, url.href] };
}

/** Whether an answer is about the records themselves, and not about the site around them. */
const isAboutRecords = ({ recognition: { keyed, addressesAre, verdict }, fit }: Candidate): boolean =>
  fit !== 'last-resort' &&
  (keyed.kind === 'product' || addressesAre === 'documents' || fit === 'exact' || verdict !== 'collectable');

/** Whether a crawl may find more than `own`, the seed's other answers. An inner page that is a product was pasted for itself. */
export function isWorthCrawling(seed: SeedBundle, own: Candidate[]): boolean {
  const { page } = seed;
  if (page.kind !== 'html' || !page.ok) return false;
  const answers = own.filter((each) => !isCrawl(each) && isAboutRecords(each)).map(({ recognition }) => recognition);
  if (!answers.length) return true;
  const isOneProduct = answers.some(
    ({ keyed, scope, verdict }) => verdict === 'collectable' && keyed.kind !== 'standard' && isRoot(scope),
  );
  return isSiteWide(seed) && !isOneProduct && answers[0]?.verdict !== 'wrong-address';
}
