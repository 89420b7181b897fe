import type { Address } from '../../shared/model/address.ts';
import type { Authority } from '../authority/authority.ts';
import { collect, type Fetched, type Request, type ResponseHead } from '../authority/messages.ts';
import { MAX_HOPS } from '../authority/requests.ts';
import { onOrigin } from '../authority/scope.ts';
import { documentAt, isFile } from '../page/documents.ts';
import { Page } from '../page/page.ts';
import { outageIn, standInFor } from '../page/stand-ins.ts';
import { Readers } from '../threads/readers.ts';
import type { AddressBatch } from './address-batch.ts';
import { LOOKAHEAD } from './frontier.ts';
import holdings from './holdings.task.ts';
import { type Held, NOTHING } from './page-holdings.ts';
import { Freshness, type PageMemory, validatorsOf } from './page-memory.ts';
import type { Tally } from './tally.ts';
import { haltAtWall, noteFailure, noteIfCut, noteStatus } from './trouble.ts';

export type ListedPage = Pick<Address, 'url' | 'modified'>;

export interface DocumentsOptions {
  authority: Authority;
  /** The walk's, so that a document which it listed is not listed again. */
  tally: Tally;
  forbids(url: string): boolean;
  memory: PageMemory;
  /** When the run that this one goes on from began. What has been read since is not asked for again. */
  resumesFrom?: number;
  onAddresses(batch: AddressBatch): void | Promise<void>;
  onProgress?(read: number, of: number): void;
}

/** What came of asking for a page: what it is known to hold, or else a response to read. */
type Outcome = { held: Held } | { response: Fetched; holds?: Promise<Held> } | { error: unknown };

/** One page may have changed though its date has not. */
const CHANCES = 2;
const MOVED = new Set([301, 308]);
const GONE = new Set([404, 410]);

const isMarkup = ({ headers }: ResponseHead): boolean => /html|text\/plain|^$/i.test(headers['content-type'] ?? '');

/** Reads a walk's pages, in their order, for the documents that they link or embed. */
class PageDocuments {
  downloads = 0;
  readonly #options: DocumentsOptions;
  readonly #readers = new Readers(holdings);
  readonly #abort = new AbortController();
  /** Documents outside any page's main content, each with the first page that has it. */
  readonly #others = new Map<string, string>();

  constructor(options: DocumentsOptions) {
    this.#options = options;
  }

  async read(pages: ListedPage[]): Promise<void> {
    const { authority, tally, resumesFrom } = this.#options;
    const sent: Promise<Outcome>[] = [];
    try {
      const freshness = new Freshness(pages.length, resumesFrom, await this.#heedsValidators(pages));
      for (const [at, page] of pages.entries()) {
        this.#options.onProgress?.(at, pages.length);
        const window = pages.slice(at + sent.length, at + authority.limits.concurrency * LOOKAHEAD);
        sent.push(...window.map((ahead) => this.#ask(ahead, freshness)));
        const outcome = await sent.shift();
        if (outcome && 'response' in outcome && !authority.limits.rps)
          this.#readers.expect((pages.length - at) * outcome.response.bytes.length);
        const { records, others } = (outcome && (await this.#settle(page, outcome))) ?? NOTHING;
        await this.#list(records, page.url);
        for (const url of others) if (!this.#others.has(url)) this.#others.set(url, page.url);
        if (authority.stopped) noteFailure(tally, page, authority.stopped);
        if (tally.halted) return;
      }
      // Last, so that a menu's bare link does not hide what a page of records says of the same file.
      for (const [url, page] of this.#others) await this.#list([{ url }], page);
    } finally {
      this.#abort.abort();
    }
  }

  /** Some servers send validators and never answer 304. Asking for pages that should be unchanged tells. */
  async #heedsValidators(pages: ListedPage[]): Promise<boolean> {
    const { authority, memory } = this.#options;
    let ignored = 0;
    for (const { url, modified } of pages) {
      const last = modified ? memory.get(url) : undefined;
      if (!last || last.modified !== modified || !Object.keys(last.validators).length) continue;
      const request = { url, headers: last.validators, purpose: 'see whether the host heeds validators', prefix: 0 };
      const response = await authority.follow(request, this.#abort.signal).catch(() => undefined);
      if (response?.status !== 200) return true;
      if (++ignored === CHANCES) return false;
    }
    return true;
  }

  async #ask(listed: ListedPage, freshness: Freshness): Promise<Outcome> {
    const { url, modified } = listed;
    const { authority, memory } = this.#options;
    const last = memory.get(url);
    const need = last ? freshness.need(last, modified) : 'download';
    if (last && need === 'nothing' && !this.#options.forbids(url)) return { held: last };
    let request: Request = {
      url,
      purpose: 'read a page for its documents',
      raw: true,
      headers: need === 'ask' ? last?.validators : undefined,
    };
    try {
      for (let hops = 0; ; hops++) {
        const reply = await authority.open(request, this.#abort.signal);
        const { status, location } = reply;
        if (status === 200 && !isMarkup(reply)) {
          reply.cancel();
          return { held: this.#remember(listed, reply, NOTHING) };
        }
        const response = await collect(reply);
        if (last && status === 304) {
          memory.set(url, { ...last, modified, checkedAt: Date.now() });
          return { held: last };
        }
        if (!location || hops === MAX_HOPS) return this.#startReading(response);
        const target = new URL(location);
        const here = onOrigin(target, new URL(url));
        if (!here || isFile(here)) {
          const document = documentAt(target);
          // For the time being, it is kept behind another host's sign-in or notice.
          if (!document && last?.records.length && !MOVED.has(status)) return { response };
          return {
            held: this.#remember(listed, reply, { records: document ? [{ url: document.href }] : [], others: [] }),
          };
        }
        request = { ...request, url: location };
      }
    } catch (error) {
      return { error };
    }
  }

  #startReading(response: Fetched): Outcome {
    const holds = new Page(response).ok ? this.#readers.read(response) : undefined;
    // A failure is met in the page's turn, or never if the run stops first.
    holds?.catch(() => {});
    return { response, holds };
  }

  async #settle(listed: ListedPage, outcome: Outcome): Promise<Held | undefined> {
    const { tally, authority } = this.#options;
    if ('held' in outcome) return outcome.held;
    if ('error' in outcome) return noteFailure(tally, listed, outcome.error);
    const { response, holds } = outcome;
    const page = new Page(response);
    this.downloads++;
    if (haltAtWall(tally, listed, page) || GONE.has(page.status)) return undefined;
    if (!holds) return noteStatus(tally, listed, page.status);
    noteIfCut(tally, listed, page, authority.limits.maxParseBytes);
    try {
      const held = await holds;
      const standIn = this.#standIn(listed, page, held);
      if (standIn) tally.gap('failed-branch', standIn);
      return page.cut || standIn ? held : this.#remember(listed, response, held);
    } catch (error) {
      return noteFailure(tally, listed, error);
    }
  }

  /** Among a site's pages, some always lead to a sign-in. That tells only of one that has lost its records. */
  #standIn({ url }: ListedPage, page: Page, { records }: Held): string | undefined {
    const had = this.#options.memory.get(url)?.records ?? [];
    const lostAll = had.length && !had.some((earlier) => records.some((record) => record.url === earlier.url));
    return lostAll ? standInFor(new URL(url), page) : outageIn(page);
  }

  #remember({ url, modified }: ListedPage, head: ResponseHead, held: Held): Held {
    const now = Date.now();
    this.#options.memory.set(url, { ...held, modified, validators: validatorsOf(head), readAt: now, checkedAt: now });
    return held;
  }

  async #list(files: Address[], page: string): Promise<void> {
    for (const batch of this.#options.tally.take({ files }, page, page)) await this.#options.onAddresses(batch);
  }
}

/** Gives how many pages had to be downloaded. */
export async function readPagesForDocuments(pages: ListedPage[], options: DocumentsOptions): Promise<number> {
  const reader = new PageDocuments(options);
  await reader.read(pages);
  return reader.downloads;
}
