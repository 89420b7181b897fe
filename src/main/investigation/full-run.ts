import type { Address } from '../../shared/model/address.ts';
import type { Extent } from '../../shared/model/extent.ts';
import { PROBE_LIMITS } from '../../shared/model/limits.ts';
import type { Recognition } from '../../shared/model/report.ts';
import { isFile } from '../page/documents.ts';
import type { Candidate } from '../registry/recognise.ts';
import { Readers } from '../threads/readers.ts';
import type { AddressBatch } from '../walk/address-batch.ts';
import { Crawl } from '../walk/crawl/crawl.ts';
import crawlPage from '../walk/crawl/crawl-page.task.ts';
import type { Listeners } from '../walk/crawl/holdings.ts';
import type { CrawlMemory, CrawlOptions } from '../walk/crawl/options.ts';
import { LOOKAHEAD } from '../walk/frontier.ts';
import type { Harvest } from '../walk/step.ts';
import { Tally } from '../walk/tally.ts';
import { type WalkOptions, walk } from '../walk/walk.ts';
import { isRoot, isSiteWide, listsSitePages, reachOf } from './reach.ts';
import { Sampling } from './sampling.ts';
import { emptyProbe, noteBatch, type StageContext } from './stage.ts';

const KEPT = PROBE_LIMITS.maxAddresses;

export interface FullRunOptions extends Listeners, Pick<WalkOptions, 'onProgress' | 'journal' | 'lacksEarlier'> {
  crawl: CrawlMemory & Pick<CrawlOptions, 'onProgress'>;
  /** The strategy's addresses are pages, and they are to be read for their documents too. */
  documents?: boolean;
  /** With `documents`: the strategy has given all its pages, and whatever follows is a document. */
  onPagesListed?: () => void;
  /** robots.txt told the last look where to walk, and has not told this one. */
  lacksDeclaredSitemaps?: boolean;
}

type ListedPage = Pick<Address, 'url' | 'modified'>;

/** Keeps the pages among a walk's addresses, as far as a crawl could read them and one more. */
function keepPages(pages: ListedPage[], { addresses, offsite }: AddressBatch, maxPages: number): void {
  for (const { url, modified } of offsite ? [] : addresses) {
    if (pages.length <= maxPages && !isFile(new URL(url))) pages.push({ url, modified });
  }
}

/** The pages that a site's sitemap or CMS lists. It only feeds the crawl, so nothing that it lacks is a gap. */
async function pagesListedBy(lister: Candidate | undefined, { authority, seed }: StageContext): Promise<ListedPage[]> {
  const pages: ListedPage[] = [];
  if (!lister?.enumerate) return pages;
  await walk(lister.enumerate, {
    authority,
    seed,
    recognition: lister.recognition,
    allowance: authority.requestsLeft / 2,
    onAddresses: (batch) => keepPages(pages, batch, authority.limits.maxPages),
    onCrumb() {},
  });
  return pages;
}

async function crawl(
  { tally, reach, pages, onAddresses }: Pick<CrawlOptions, 'tally' | 'reach' | 'onAddresses'> & { pages: ListedPage[] },
  { authority, seed, crumbs }: StageContext,
  { crawl: memory, onPage, onMeetings }: FullRunOptions,
): Promise<void> {
  const { concurrency, rps } = authority.limits;
  const readers = new Readers(crawlPage);
  const crawler = new Crawl({
    ...memory,
    authority,
    tally,
    reach,
    window: concurrency * LOOKAHEAD,
    forbids: seed.forbids,
    read: (response, context) => readers.read(response, context),
    onAddresses,
    onPage,
    onMeetings,
    onElsewhere: (url, via, page, label) => crumbs.addIfTelling(url, via, page, label),
    onProgress(read, of) {
      if (!rps) readers.expect(((of - read) * authority.usage.bytes) / authority.usage.requests);
      memory.onProgress?.(read, of);
    },
  });
  const hasStart = reach !== 'listed' && seed.page.kind === 'html' && seed.page.ok;
  if (hasStart) await crawler.begin(seed.page);
  crawler.offer(reach === 'site' && !hasStart ? [{ url: `${authority.origin}/` }, ...pages] : pages);
  await crawler.run();
}

/**
 * A walk or a crawl to the end, which hands its addresses on as they come. The report keeps the first few hundred, and
 * counts what the strategy itself gave, as a probe would. Gives the extent of the whole, with the documents.
 */
export async function walkInFull(
  recognition: Recognition,
  enumerate: () => Harvest,
  context: StageContext,
  options: FullRunOptions,
): Promise<Extent> {
  const { authority, seed, draft, onCrumb, recognising, crawls, candidates } = context;
  const { maxPages, maxAddresses } = authority.limits;
  const { onProgress, onMeetings, journal, lacksEarlier, documents, lacksDeclaredSitemaps } = options;
  const found = emptyProbe(recognition);
  draft.probe = found;
  const sampling = new Sampling(found, context);
  let pages: ListedPage[] = [];
  const onAddresses = (batch: AddressBatch): void | Promise<void> => {
    noteBatch(found, batch, KEPT);
    if (documents) keepPages(pages, batch, maxPages);
    return options.onAddresses(batch);
  };

  let tally = new Tally(seed.page.url, maxAddresses, onCrumb);
  if (crawls) {
    if (isSiteWide(seed)) pages = await pagesListedBy(candidates.find(listsSitePages), context);
    await crawl({ tally, reach: reachOf(seed), pages, onAddresses }, context, options);
  } else {
    tally = await walk(enumerate, {
      authority,
      seed,
      recognition,
      journal,
      lacksEarlier,
      ...sampling.walksShare,
      onCrumb,
      onMeetings,
      onAddresses,
      onProgress(progress) {
        if (!documents) sampling.sendEarly(Math.min(progress.expected, KEPT));
        onProgress?.(progress);
      },
    });
  }
  await recognising;
  if (lacksDeclaredSitemaps && !crawls)
    tally.gap('failed-branch', 'robots.txt did not give the sitemaps that it declared before.');
  Object.assign(found, tally.extent);

  if (documents && !tally.halted) {
    const reach = isRoot(recognition.scope) && recognition.keyed.kind !== 'product' ? 'site' : 'listed';
    // The site's own total counts its pages, so the files must not make up for any that are missing.
    if (found.stoppedBy === 'declared-total') tally.gap(found.stoppedBy, found.stoppedBecause ?? '');
    options.onPagesListed?.();
    await crawl({ tally, reach, pages, onAddresses: options.onAddresses }, context, options);
  }
  draft.warnings.push(...tally.warnings);
  await sampling.check(recognition);
  return tally.extent;
}
