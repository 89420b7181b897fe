import type { Request, ResponseHead } from '../authority/messages.ts';
import { withoutSession } from './address.ts';
import { type Job, requestOf } from './job.ts';
import type { HarvestSummary } from './resumption.ts';
import type { Harvest } from './step.ts';

/** A page's number or an offset. A token or a key keeps its place whatever is deleted. */
const POSITION = /(?<=[=/:"_,-])\d{1,7}(?=[&/,}"]|%2C|\.[a-z]{3,4}"|$)/gi;
const LARGEST_PAGE = 2000;

const positionsIn = ({ url, json }: Request): string => JSON.stringify([url, json]).match(POSITION)?.join() ?? '';

const anew = (request: Request): Request => ({
  ...request,
  headers: { ...request.headers, 'cache-control': 'no-cache' },
  purpose: 'see whether records have shifted',
});

function listOf({ units = [], addresses = [], files = [], children = [] }: Harvest): string[] {
  const listed = [...addresses, ...files, ...children.map(requestOf)];
  return units.length ? units : listed.map(({ url }) => withoutSession(url));
}

/**
 * The pages that a run has turned by number. When a record is deleted on the way, another slides onto a page already
 * read, and no total need show it. So the first page of each pager is read again at the end. If one has changed, or the
 * run lacks something that the last one had, so are the others, and the pages that a journal replayed.
 */
export class Rereading {
  readonly #lacksEarlier: () => boolean;
  readonly #firsts: Job[] = [];
  readonly #others: Job[] = [];
  #changed = false;

  constructor(lacksEarlier: () => boolean) {
    this.#lacksEarlier = lacksEarlier;
  }

  /** `job` gave `harvest`. A form is never sent again: its state has moved on. */
  note(job: Job, harvest: Harvest, replayed = false): void {
    const { step, request } = job;
    const next = harvest.next && requestOf(harvest.next);
    if (request.form || !('read' in step)) return;
    const turns = !!next && !next.form && positionsIn(next) !== positionsIn(request);
    const list = turns || replayed ? listOf(harvest) : [];
    const [first, last] = [list[0], list.at(-1)];
    if (first === undefined || last === undefined) return;
    const read: typeof step.read = (page) => {
      const { addresses, files, children, units } = step.read(page);
      const now = listOf({ addresses, files, children, units });
      // Addresses that are signed anew on every visit would be listed twice.
      if (!now.includes(first) && !now.includes(last)) return {};
      this.#changed ||= now.at(-1) !== last;
      return { addresses, files, children, units };
    };
    const again = anew(request);
    (turns && job.previous === undefined ? this.#firsts : this.#others).push({
      step: { request: again, read },
      request: again,
      depth: job.depth,
      listedOn: job.listedOn,
      hops: 0,
    });
  }

  /** A small file that is made on request, as a CMS makes the parts of its sitemap, is a page by another name. */
  noteStream(
    { step, request, depth }: Job,
    { headers }: ResponseHead,
    { count, addressesAlone }: HarvestSummary,
  ): void {
    if (!addressesAlone || count > LARGEST_PAGE || headers.etag || headers['last-modified']) return;
    this.#others.push({ step, request: anew(request), depth, hops: 0 });
  }

  /** What is to be read again, once all else has been. */
  due(): Job[] {
    if (this.#firsts.length) return this.#firsts.splice(0);
    return this.#others.length && (this.#changed || this.#lacksEarlier()) ? this.#others.splice(0) : [];
  }
}
