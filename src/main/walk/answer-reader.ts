import type { Address, ListedMeeting } from '../../shared/model/address.ts';
import type { Recognition } from '../../shared/model/report.ts';
import type { Authority } from '../authority/authority.ts';
import {
  collect,
  Denied,
  isPost,
  type Reply,
  type Request,
  RequestFailed,
  type ResponseHead,
} from '../authority/messages.ts';
import { MAX_HOPS, redirected } from '../authority/requests.ts';
import { Page } from '../page/page.ts';
import { standInFor } from '../page/stand-ins.ts';
import { pageAddress } from './address.ts';
import type { AddressBatch } from './address-batch.ts';
import type { Frontier, Refusal } from './frontier.ts';
import { type Job, requestOf } from './job.ts';
import type { KeptEntry } from './journal.ts';
import { nextHop } from './redirects.ts';
import type { Rereading } from './rereading.ts';
import { HarvestSummary, type Resumption, trailOf } from './resumption.ts';
import type { Harvest, Step } from './step.ts';
import type { Tally } from './tally.ts';
import { CutOff, haltAtWall, noteFailure, noteIfCut, noteLimit, noteStatus, noteTooLarge, pathOf } from './trouble.ts';

/** A response is made a page only when it is read: a promise that has waited long would keep the page's tree alive. */
export type Arrived = { page: Page } | KeptEntry['content'] | { reply: Reply } | { error: unknown };

interface Context {
  authority: Authority;
  recognition: Pick<Recognition, 'addressesAre' | 'evidence' | 'scope'>;
  tally: Tally;
  frontier: Frontier<Job, Arrived>;
  resumption: Resumption | undefined;
  rereading: Rereading | undefined;
  onAddresses(batch: AddressBatch): void | Promise<void>;
  onMeetings?(meetings: ListedMeeting[]): void;
}

type StreamStep = Extract<Step, { stream: unknown }>;

const accepts = (step: Step, { status }: ResponseHead): boolean =>
  (status >= 200 && status < 300) || (step.accept?.includes(status) ?? false);

const contentOf = ({ units = [], addresses = [], files = [] }: Harvest): string =>
  [...units, ...[...addresses, ...files].map(({ url }) => url)].join('\n');

const isCutOff = ({ incomplete }: Harvest): boolean => incomplete?.reason === 'failed-branch';

/** Why a page that gave nothing is no proof that it holds nothing, if it is not. */
function standInFrom({ step, request }: Job, page: Page, harvest: Harvest): string | undefined {
  const isBarren = !harvest.next && !harvest.children?.length && !contentOf(harvest);
  return isBarren || page.url.pathname === '/'
    ? standInFor(new URL(requestOf(step).url, request.url), page)
    : undefined;
}

function hasTimedOut(arrived: Arrived): boolean {
  const failure = 'error' in arrived ? arrived.error : 'response' in arrived && arrived.response.broken;
  return failure instanceof RequestFailed && failure.cause === 'timeout';
}

/** Downloads as much of a reply as its step needs before it can be read. */
export async function receive(step: Step, asked: Promise<Reply>): Promise<Arrived> {
  try {
    const reply = await asked;
    return 'stream' in step && accepts(step, reply) ? { reply } : { response: await collect(reply) };
  } catch (error) {
    return { error };
  }
}

/** Has each answer read by its step, and books what comes of it: addresses, further steps, or a gap. */
export class AnswerReader {
  readonly #context: Context;

  constructor(context: Context) {
    this.#context = context;
  }

  async begin(start: () => Harvest, seed: Page, cutShort: readonly Page[]): Promise<void> {
    const { recognition, resumption, rereading } = this.#context;
    const { url, kind, response } = seed;
    const request = { url: url.href };
    // Evidence from another response means that the first harvest may come from there.
    const fromSeed = recognition.evidence.every((each) => each.request === response.request);
    const first = this.#attempt(start, request);
    if (!first) return;
    // A front page or a file may be only a hint. An inner page that is the scope is the list itself.
    const isList = kind !== 'pdf' && (fromSeed || (recognition.scope === url.href && url.href !== `${url.origin}/`));
    if (isList) this.#noteIfCut(request, seed);
    for (const page of cutShort) {
      const isQuoted = recognition.evidence.some((each) => each.request === page.response.request);
      if (isQuoted) this.#noteIfCut({ url: page.url.href }, page);
    }
    resumption?.begin(first);
    const place = { request, depth: 0, listedOn: fromSeed && kind === 'html' ? url.href : undefined };
    // A seed that is a pager's first page can be read as its second is.
    if (fromSeed && first.next) rereading?.note({ ...place, step: first.next, hops: 0 }, first);
    await this.#commit(first, place);
  }

  async read(job: Job, arrived: Arrived): Promise<void> {
    const { tally, resumption, rereading } = this.#context;
    const { step, request } = job;
    if (step.ifTimedOut && hasTimedOut(arrived)) return this.#commit(step.ifTimedOut(), job);
    if ('error' in arrived) return noteFailure(tally, request, arrived.error);
    if ('addresses' in arrived) return this.#replayStream(job, arrived.addresses);
    if ('reply' in arrived) return 'stream' in step ? this.#readStream(job, arrived.reply, step) : undefined;
    const page = 'page' in arrived ? arrived.page : new Page(arrived.response);
    const { response } = page;
    if (haltAtWall(tally, request, page)) return;
    if (!('read' in step) || !accepts(step, response)) return this.#turnedAway(job, response);
    this.#noteIfCut(request, page);
    const harvest = this.#attempt(() => step.read(page), request);
    if (!harvest) return;
    const standIn = standInFrom(job, page, harvest);
    if (standIn) harvest.incomplete = { reason: 'failed-branch', message: standIn };
    if (resumption && !page.cut) {
      const summary = new HarvestSummary().add(harvest);
      if (!resumption.confirm(job, summary)) return;
      if (page.ok && !isCutOff(harvest)) resumption.keepResponse(job, response, harvest, summary);
    }
    rereading?.note(job, harvest, resumption?.holds(job));
    const url = page.url.href;
    const ownAddress = page.kind === 'html' ? url : undefined;
    // What a POST gives has no address of its own, and shows on the page that sent it.
    const listedOn = isPost(request) ? job.listedOn : ownAddress;
    await this.#commit(harvest, { ...job, request: { ...request, url }, listedOn });
  }

  async #replayStream(job: Job, batches: Iterable<Address[]>): Promise<void> {
    const { tally, resumption } = this.#context;
    const from = tally.count;
    const summary = new HarvestSummary();
    for (const addresses of batches) {
      await this.#commit({ addresses }, { ...job, listedOn: undefined });
      summary.add({ addresses });
    }
    // This run will take the place of the one that the entry points to.
    if (summary.count && !tally.halted) resumption?.keepStream(job, { from, to: tally.count }, summary);
  }

  async #readStream(job: Job, reply: Reply, step: StreamStep): Promise<void> {
    const { tally, authority, resumption, rereading } = this.#context;
    const from = tally.count;
    const { summary, cut, trouble } = await this.#drain(job, step, reply);
    if (tally.halted) return;
    if (!trouble) {
      if (job.trail) rereading?.noteStream(job, reply, summary);
      if (cut) noteTooLarge(tally, job.request, authority.limits.maxParseBytes);
      else if (resumption?.confirm(job, summary)) resumption.keepStream(job, { from, to: tally.count }, summary);
      return;
    }
    // With no length to go by, only its reader can tell that a body was cut. It may well be so at its source.
    const doubted = !(trouble instanceof Denied) && !cut && !reply.headers['content-length'] && !job.doubted;
    const failure = trouble instanceof RequestFailed ? trouble : doubted && new RequestFailed('reset', trouble.message);
    if (!failure) return noteFailure(tally, job.request, trouble);
    const again = reply.resend(failure).then((resent) => resent ?? Promise.reject(trouble));
    await this.read({ ...job, doubted: job.doubted || failure !== trouble }, await receive(step, again));
  }

  async #drain(
    job: Job,
    step: StreamStep,
    reply: Reply,
  ): Promise<{ summary: HarvestSummary; cut: boolean; trouble?: Error }> {
    const harvests = step.stream(reply)[Symbol.asyncIterator]();
    const summary = new HarvestSummary();
    let trouble: Error | undefined;
    try {
      while (!this.#context.tally.halted) {
        // Only the strategy's errors fail a branch. The consumer's, such as a full disk, end the walk.
        const next = await harvests.next().catch((error: Error) => void (trouble = error));
        if (!next || next.done) break;
        const { incomplete, ...rest } = next.value;
        if (isCutOff(next.value)) trouble = new CutOff(incomplete?.message);
        const harvest = trouble ? rest : next.value;
        await this.#commit(harvest, { ...job, listedOn: undefined });
        summary.add(harvest);
      }
      return { summary, cut: reply.cut, trouble };
    } finally {
      reply.cancel();
      await harvests.return?.();
    }
  }

  #noteIfCut(request: Request, page: Page): void {
    const { tally, authority } = this.#context;
    noteIfCut(tally, request, page, authority.limits.maxParseBytes);
  }

  #attempt(read: () => Harvest, request: Request): Harvest | undefined {
    try {
      return read();
    } catch (error) {
      return noteFailure(this.#context.tally, request, error);
    }
  }

  async #commit(
    harvest: Harvest,
    { request, depth, previous, listedOn, trail }: Omit<Job, 'step' | 'hops'>,
  ): Promise<void> {
    const { tally, recognition, resumption } = this.#context;
    const { addresses = [], files = [], children = [], next } = harvest;
    const content = previous || next ? contentOf(harvest) : undefined;
    if (previous && content === previous) {
      return tally.gap('stalled', `The pager stopped advancing: ${pathOf(request)} repeats the page before it.`);
    }
    // A document is a record's file, whichever host keeps it.
    const sorted =
      recognition.addressesAre === 'documents'
        ? { ...harvest, addresses: [], files: addresses.concat(files) }
        : harvest;
    for (const batch of tally.take(sorted, request.url, listedOn)) await this.#context.onAddresses(batch);
    if (harvest.meetings?.length) this.#context.onMeetings?.(harvest.meetings);
    for (const child of children) {
      this.#queue(child, request.url, {
        depth: depth + 1,
        listedOn,
        trail: resumption && trailOf(child, trail, 'child'),
      });
    }
    if (!next) return;
    const place = { depth, listedOn, previous: content, trail: resumption && trailOf(next, trail, 'next') };
    if (this.#queue(next, request.url, place) === 'repeat') {
      tally.gap('stalled', `The pager stopped advancing: ${pathOf(request)} leads to a page already read.`);
    }
  }

  #queue(step: Step, page: string, place: Omit<Job, 'step' | 'request' | 'hops'>): Refusal | undefined {
    const { tally, frontier, authority } = this.#context;
    const asked = requestOf(step);
    const url = tally.localise(asked.url, page);
    if (!url) {
      tally.gap('failed-branch', `${asked.url.slice(0, 200)} is on another host, and was not read.`);
      return undefined;
    }
    const key = JSON.stringify([pageAddress(url), asked.form, asked.json]);
    const refusal = frontier.add(key, { step, request: { purpose: 'walk', ...asked, url }, hops: 0, ...place });
    if (refusal && refusal !== 'repeat') noteLimit(tally, refusal, authority.limits);
    return refusal;
  }

  #turnedAway(job: Job, { status, location }: ResponseHead): void {
    const { tally, frontier } = this.#context;
    const { request, hops } = job;
    if (!location) return noteStatus(tally, request, status);
    const hop = nextHop(request.url, location, hops);
    if ('to' in hop) return frontier.requeue({ ...job, request: redirected(request, status, hop.to), hops: hops + 1 });
    tally.crumb(location, request.url);
    const how = hop.end === 'loop' ? `over ${MAX_HOPS} times` : 'away from this origin';
    tally.gap('failed-branch', `${pathOf(request)} redirects ${how}.`, request.url);
  }
}
