import { createHash } from 'node:crypto';
import { createReadStream, existsSync, lstatSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { mkdir, realpath } from 'node:fs/promises';
import { join, posix } from 'node:path';
import type { FileRecord, KeptFile } from '../../../shared/model/kept-files.ts';
import { pause } from '../../authority/clock.ts';
import { tryLock } from '../../store/file-lock.ts';
import type { Download } from './download.ts';
import { appendToManifest, keysOf, readManifest } from './manifest.ts';
import { NotKept } from './not-kept.ts';
import { pathKey, stemFor, stemOfVersion } from './paths.ts';

/** Holds the lock, and the files that are under way. No kept file's path starts with a dot. */
const WORKING_FOLDER = '.leadline';
const LOCK_RETRY_MS = 250;

/** What a fetch needs to know of a line of the manifest. */
export interface Version extends Pick<KeptFile, 'url' | 'path' | 'sha256' | 'etag' | 'lastModified'> {
  line: number;
  revision: string;
}

/** It differs whenever the record has changed, and between two records that have had one address. */
export const revisionOf = ({ changedAt, firstSeen }: KeptFile['record']): string => changedAt ?? firstSeen;

async function sha256Of(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest('hex');
}

/** A folder of kept files, which one fetch at a time adds to. Nothing in it is ever replaced or deleted. */
export class KeptFolder {
  readonly path: string;
  readonly #drafts: string;
  readonly #unlock: () => void;
  readonly #versions = new Map<string, Version[]>();
  readonly #taken = new Set<string>();
  readonly #foundByFolder = new Map<string, Map<string, string>>();
  #lines = 0;
  #draftCount = 0;

  private constructor(path: string, unlock: () => void) {
    this.path = path;
    this.#drafts = join(path, WORKING_FOLDER, 'drafts');
    this.#unlock = unlock;
  }

  /** Makes the folder if need be, and waits while another fetch has it. Gives nothing if `signal` aborts first. */
  static async open(path: string, signal: AbortSignal, onWait: () => void): Promise<KeptFolder | undefined> {
    await mkdir(join(path, WORKING_FOLDER), { recursive: true });
    const real = await realpath(path);
    while (!signal.aborted) {
      const unlock = tryLock(join(real, WORKING_FOLDER, 'lock'));
      if (unlock) return new KeptFolder(real, unlock).#load();
      onWait();
      await pause(LOCK_RETRY_MS, signal);
    }
    return undefined;
  }

  /** Oldest first, whether or not their files are still there. */
  versionsOf(record: FileRecord): Version[] {
    const all = keysOf(record.url, record).flatMap((key) => this.#versions.get(key) ?? []);
    return [...new Set(all)].sort((a, b) => a.line - b.line);
  }

  holds({ path }: Version): boolean {
    return existsSync(join(this.path, path));
  }

  newDraft(): string {
    return join(this.#drafts, `${++this.#draftCount}.part`);
  }

  /** Moves a download into the folder, unless it has those bytes for this record already. Gives its manifest line. */
  async keep(record: FileRecord, download: Download): Promise<KeptFile | undefined> {
    const { url, id, source, title, date, period, body, kind, foundOn, firstSeen, changedAt, fields } = record;
    const { sha256, size, etag, lastModified, finalUrl } = download;
    const versions = this.versionsOf(record);
    const twin = versions.findLast((version) => version.sha256 === sha256);
    const wasHeld = !!twin && this.holds(twin);
    if (twin && !wasHeld) this.#move(download.draft, twin.path);
    if (wasHeld && twin === versions.at(-1) && twin.url === url) return undefined;
    const path = twin?.path ?? (await this.#place(download, this.#stemFor(record, download, versions)));
    const file: KeptFile = {
      url,
      path,
      sha256,
      size,
      fetchedAt: new Date().toISOString(),
      finalUrl: finalUrl === url ? undefined : finalUrl,
      etag,
      lastModified,
      record: { id, source, title, date, period, body, kind, foundOn, firstSeen, changedAt, fields },
    };
    appendToManifest(this.path, file);
    this.#index(file);
    return file;
  }

  close(): void {
    try {
      rmSync(this.#drafts, { recursive: true, force: true });
    } finally {
      this.#unlock();
    }
  }

  async #load(): Promise<this> {
    try {
      // What a killed fetch left half done.
      rmSync(this.#drafts, { recursive: true, force: true });
      mkdirSync(this.#drafts);
      for await (const file of readManifest(this.path)) this.#index(file);
      return this;
    } catch (error) {
      this.#unlock();
      throw error;
    }
  }

  #index({ url, path, sha256, etag, lastModified, record }: KeptFile): void {
    const version = { url, path, sha256, etag, lastModified, line: this.#lines++, revision: revisionOf(record) };
    for (const key of keysOf(url, record)) this.#versions.set(key, [...(this.#versions.get(key) ?? []), version]);
    this.#taken.add(pathKey(path));
  }

  /** An amendment goes beside the version before it, unless the address now holds another day's record. */
  #stemFor(record: FileRecord, { stem }: Download, versions: Version[]): string {
    const latest = versions.at(-1);
    if (!latest || (record.date && !latest.path.includes(record.date))) return stemFor(record, stem);
    return stemOfVersion(latest.path, new Set(versions.map(({ path }) => path)).size + 1);
  }

  /** Gives the first free path with this stem. A file there with the same bytes was kept just before a kill. */
  async #place({ draft, extension, sha256, size }: Download, stem: string): Promise<string> {
    for (let number = 1; ; number++) {
      const wanted = `${stem}${number > 1 ? ` (${number})` : ''}.${extension}`;
      if (this.#taken.has(pathKey(wanted))) continue;
      this.#taken.add(pathKey(wanted));
      this.#makeFolders(wanted);
      const path = this.#namesakeOf(wanted) ?? wanted;
      const there = lstatSync(join(this.path, path), { throwIfNoEntry: false });
      if (!there) this.#move(draft, path);
      if (!there || (there.isFile() && there.size === size && (await sha256Of(join(this.path, path))) === sha256))
        return path;
    }
  }

  /** A file that was there before this fetch, and that would be the same file on a disk that ignores case. */
  #namesakeOf(path: string): string | undefined {
    const folder = posix.dirname(path);
    let found = this.#foundByFolder.get(folder);
    if (!found) {
      const paths = readdirSync(join(this.path, folder)).map((name) => `${folder}/${name}`);
      found = new Map(paths.map((each) => [pathKey(each), each]));
      this.#foundByFolder.set(folder, found);
    }
    return found.get(pathKey(path));
  }

  #move(draft: string, path: string): void {
    this.#makeFolders(path);
    renameSync(draft, join(this.path, path));
  }

  /** One at a time, since a link among them would lead out of the folder. */
  #makeFolders(path: string): void {
    let folder = this.path;
    for (const part of path.split('/').slice(0, -1)) {
      folder = join(folder, part);
      const there = lstatSync(folder, { throwIfNoEntry: false });
      if (!there) mkdirSync(folder);
      else if (!there.isDirectory()) throw new NotKept('failed', `${folder} is a file or a link, and not a folder.`);
    }
  }
}
