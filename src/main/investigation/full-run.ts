import type { Extent } from '../../shared/model/extent.ts';
import { PROBE_LIMITS } from '../../shared/model/limits.ts';
import type { Recognition } from '../../shared/model/report.ts';
import { formatNumber } from '../../shared/wording/format.ts';
import { isFile } from '../page/documents.ts';
import type { DocumentsOptions, ListedPage } from '../walk/page-documents.ts';
import { type WalkOptions, walk } from '../walk/walk.ts';
import { Sampling } from './sampling.ts';
import { emptyProbe, noteBatch, type StageContext } from './stage.ts';

const KEPT = PROBE_LIMITS.maxAddresses;
const FEW = 0.1;

export interface FullRunOptions
  extends Pick<WalkOptions, 'onAddresses' | 'onProgress' | 'onPage' | 'onMeetings' | 'journal' | 'lacksEarlier'> {
  /** Given to have the pages read for their documents. */
  documents?: Pick<DocumentsOptions, 'memory' | 'resumesFrom' | 'onProgress'>;
  /** robots.txt told the last look where to walk, and has not told this one. */
  unled?: boolean;
}

/**
 * A walk to the end, which hands its addresses on as they come. The report keeps the first few hundred, and counts what
 * the strategy itself gave, as a probe would. Gives the extent of the whole, with the documents.
 */
export async function walkInFull(
  recognition: Recognition,
  enumerate: Parameters<typeof walk>[0],
  context: StageContext,
  { onAddresses, onProgress, onPage, onMeetings, journal, lacksEarlier, documents, unled }: FullRunOptions,
): Promise<Extent> {
  const { authority, seed, draft, onCrumb, recognising } = context;
  const { maxPages } = authority.limits;
  const found = emptyProbe(recognition);
  draft.probe = found;
  const sampling = new Sampling(found, context);
  const pages: ListedPage[] = [];

  const tally = await walk(enumerate, {
    authority,
    seed,
    recognition,
    journal,
    lacksEarlier,
    ...sampling.walksShare,
    onCrumb,
    onPage,
    onMeetings,
    onAddresses(batch) {
      noteBatch(found, batch, KEPT);
      for (const { url, modified } of documents && !batch.offsite ? batch.addresses : []) {
        if (pages.length <= maxPages && !isFile(new URL(url))) pages.push({ url, modified });
      }
      return onAddresses(batch);
    },
    onProgress(progress) {
      if (!documents) sampling.sendEarly(Math.min(progress.expected, KEPT));
      onProgress?.(progress);
    },
  });
  await recognising;
  if (unled) tally.gap('failed-branch', 'robots.txt did not give the sitemaps that it declared before.');
  const listed = tally.extent;
  Object.assign(found, listed);

  let littleChanged = false;
  if (documents && !tally.halted) {
    const { readPagesForDocuments } = await import('../walk/page-documents.ts');
    if (pages.splice(maxPages).length)
      tally.gap('max-pages', `The limit of ${formatNumber(maxPages)} pages is reached.`);
    const downloads = await readPagesForDocuments(pages, {
      ...documents,
      authority,
      tally,
      onAddresses,
      forbids: (url) => seed.forbids(url),
    });
    littleChanged = downloads < pages.length * FEW;
    if (!listed.truncated) documents.memory.keepOnly(pages.map(({ url }) => url));
  }
  draft.warnings.push(...tally.warnings);
  // Pages that are as they were have been checked before.
  if (!littleChanged) await sampling.check(recognition);
  return tally.extent.truncated ? tally.extent : listed;
}
