import { type FetchProgress, type FetchSummary, type KeptFile, MAX_FILE_BYTES } from '../../shared/model/kept-files.ts';
import type { RecordQuery } from '../../shared/model/record-query.ts';
import { Refusal } from '../../shared/model/refusal.ts';
import { usualLimits } from '../../shared/model/usual-limits.ts';
import { messageOf } from '../../shared/wording/format.ts';
import { Fetcher } from '../records/files/fetcher.ts';
import { KeptFolder } from '../records/files/folder.ts';
import { eachRecord } from '../records/search.ts';
import type { JobContext } from './context.ts';
import { prepareQuery } from './find-records.ts';
import { termsFor } from './terms.ts';

export interface FetchOptions {
  query: RecordQuery;
  recheck?: boolean;
  maxFileBytes?: number;
  onProgress?: (progress: FetchProgress) => void;
  onKept?: (file: KeptFile) => void;
}

/** Keeps, in the folder at `path`, the files of the records that it lacks or that have changed. Cancelling pauses it. */
export async function fetchFiles(context: JobContext, path: string, options: FetchOptions): Promise<FetchSummary> {
  const { store, settings, signal } = context;
  const { recheck, maxFileBytes = MAX_FILE_BYTES, onProgress, onKept } = options;
  const query = prepareQuery(store, options.query);
  const progress: FetchProgress = {
    folder: path,
    waiting: false,
    total: 0,
    done: 0,
    bytes: 0,
    added: 0,
    amended: 0,
    held: 0,
  };
  const refuse = (error: unknown): never => {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`Cannot keep files in ${path}: ${messageOf(error)}. What was kept before is whole.`);
  };
  const onWait = () => onProgress?.({ ...progress, waiting: true });
  const folder = await KeptFolder.open(path, signal, onWait).catch(refuse);
  if (!folder) return { ...progress, waiting: true, skipped: [], warnings: [], paused: true };
  try {
    store.keptFolders.use(folder.path);
    const fetcher = new Fetcher({
      store,
      folder,
      signal,
      recheck,
      maxFileBytes,
      progress,
      onKept,
      sites: new Map(store.sources.list().map(({ id, site }) => [id, site])),
      terms: (origin) => termsFor(context, origin, 'run'),
      concurrency: { ...usualLimits(settings, 'run'), ...context.limits }.concurrency,
      onProgress: () => onProgress?.(progress),
    });
    const findings = await fetcher.run(eachRecord(store, query)).catch(refuse);
    return { ...progress, ...findings, paused: progress.done < progress.total };
  } finally {
    folder.close();
  }
}
