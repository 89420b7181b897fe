import { rm } from 'node:fs/promises';
import { hostOf, withoutWww } from '../../../shared/model/host.ts';
import type {
  FetchProgress,
  FetchSummary,
  FileRecord,
  KeptFile,
  SkippedFile,
} from '../../../shared/model/kept-files.ts';
import { isRequestError } from '../../authority/messages.ts';
import { identityOf } from '../../history/identity.ts';
import { isFile, isRecording } from '../../page/documents.ts';
import type { Store } from '../../store/store.ts';
import { download } from './download.ts';
import { type KeptFolder, revisionOf, type Version } from './folder.ts';
import { Hosts, PUBLIC_SITE, type Terms } from './hosts.ts';
import { inLanes } from './lanes.ts';
import { NotKept } from './not-kept.ts';
import { SameBytes } from './same-bytes.ts';

const HOSTS_AT_ONCE = 48;

export interface FetcherOptions {
  store: Store;
  folder: KeptFolder;
  terms: Terms;
  /** Each Source's site, by its id. Only a private one's links may lead to a private address. */
  sites: Map<string, string>;
  /** Files under way from one host. */
  concurrency: number;
  maxFileBytes: number;
  /** Ask after every kept file, and not only those whose records have changed. */
  recheck?: boolean;
  signal: AbortSignal;
  /** It is filled in as the fetch goes. */
  progress: FetchProgress;
  onProgress: () => void;
  onKept?: (file: KeptFile) => void;
}

function conditionsFrom({ etag, lastModified }: Version): Record<string, string> {
  if (etag) return { 'if-none-match': etag };
  return lastModified ? { 'if-modified-since': lastModified } : {};
}

/** One fetch into one folder: hosts side by side, and each host's files in the order given. */
export class Fetcher {
  readonly #options: FetcherOptions;
  readonly #hosts: Hosts;
  readonly #skipped: SkippedFile[] = [];
  readonly #sameBytes = new SameBytes();
  /** Aborts, with the error, on trouble of our own such as a full disk. */
  readonly #trouble = new AbortController();
  readonly #stopped: AbortSignal;

  constructor(options: FetcherOptions) {
    this.#options = options;
    this.#stopped = AbortSignal.any([options.signal, this.#trouble.signal]);
    // A signal of its own for each, since Node warns of many listeners on one.
    this.#hosts = new Hosts((origin) => ({ ...options.terms(origin), signal: AbortSignal.any([this.#stopped]) }));
  }

  async run(records: Iterable<FileRecord>): Promise<Pick<FetchSummary, 'skipped' | 'warnings'>> {
    const { sites, progress, concurrency, onProgress } = this.#options;
    const wanted = Iterator.from(records)
      .filter((record) => this.#needsAsking(record))
      .toArray();
    progress.total = wanted.length;
    onProgress();
    const byHost = [...Map.groupBy(wanted, ({ url }) => withoutWww(hostOf(url))).values()];
    // The host with most files takes longest, so it starts first.
    byHost.sort((a, b) => b.length - a.length);
    await inLanes(byHost, HOSTS_AT_ONCE, async (queue) => {
      await inLanes(queue, concurrency, (record) =>
        this.#settle(record, queue, sites.get(record.source) ?? PUBLIC_SITE),
      );
      this.#hosts.release(queue);
    });
    this.#trouble.signal.throwIfAborted();
    return { skipped: this.#skipped, warnings: this.#sameBytes.warnings };
  }

  #needsAsking(record: FileRecord): boolean {
    const { store, folder, progress, recheck } = this.#options;
    const wasAskedAt = (revision: string) =>
      store.keptFolders.isUnchanged(folder.path, identityOf(record.url), revision);
    const versions = folder.versionsOf(record);
    const latest = versions.at(-1);
    const revision = revisionOf(record);
    if (latest && folder.holds(latest) && !recheck) {
      const isCurrent = versions.some((version) => version.revision === revision) || wasAskedAt(revision);
      if (isCurrent) {
        progress.held++;
        this.#sameBytes.add(latest, false);
        return false;
      }
    }
    return !record.removedAt || !wasAskedAt(`removed ${record.removedAt}`);
  }

  async #settle(record: FileRecord, user: object, site: string): Promise<void> {
    const { store, folder, progress, onProgress } = this.#options;
    const { source, url, removedAt } = record;
    try {
      if (this.#stopped.aborted) return;
      await this.#fetch(record, user, site).catch((error: unknown) => {
        if (this.#stopped.aborted || !(error instanceof NotKept || isRequestError(error))) throw error;
        const reason = error instanceof NotKept ? error.reason : 'failed';
        this.#skipped.push({ source, url, reason, message: error.message });
        // The site lists it no more, so there is nothing to wait for.
        if (removedAt && reason !== 'failed' && reason !== 'too-large')
          store.keptFolders.markUnchanged(folder.path, identityOf(url), `removed ${removedAt}`);
      });
      progress.done++;
      onProgress();
    } catch (error) {
      if (!this.#stopped.aborted) this.#trouble.abort(error);
    }
  }

  async #fetch(record: FileRecord, user: object, site: string): Promise<void> {
    const { store, folder, progress, maxFileBytes, onProgress, onKept } = this.#options;
    const { url } = record;
    if (isRecording(new URL(url)) && !isFile(new URL(url))) throw new NotKept('viewer', 'It is a video player.');
    const latest = folder.versionsOf(record).at(-1);
    const wasHeld = !!latest && folder.holds(latest);
    // Where the record has changed, a validator that stayed the same must not hide it.
    const mayBeSame = wasHeld && latest.url === url && latest.revision === revisionOf(record);
    const headers = mayBeSame ? conditionsFrom(latest) : {};
    const reply = await this.#hosts.open(user, site, {
      url,
      headers,
      purpose: 'keep the file',
      raw: true,
      maxFileBytes,
    });
    if (mayBeSame && reply.status === 304) {
      reply.cancel();
      progress.held++;
      return;
    }
    const draft = folder.newDraft();
    const onBytes = (count: number): void => {
      progress.bytes += count;
      onProgress();
    };
    const file = await download(reply, { record, draft, maxFileBytes, onBytes })
      .then((whole) => folder.keep(record, whole))
      .finally(() => rm(draft, { force: true }));
    if (file && latest && file.sha256 !== latest.sha256) progress.amended++;
    else progress[wasHeld ? 'held' : 'added']++;
    if (!file) return store.keptFolders.markUnchanged(folder.path, identityOf(url), revisionOf(record));
    this.#sameBytes.add(file, true);
    onKept?.(file);
  }
}
