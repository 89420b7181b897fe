import { hostOf, spellingsOf } from '../../shared/model/host.ts';
import type { Crawler } from '../../shared/model/host-detail.ts';
import { CRAWL } from '../../shared/model/places.ts';
import { Refusal } from '../../shared/model/refusal.ts';
import type { Source } from '../../shared/model/source.ts';
import type { UndoStep } from '../../shared/model/undo.ts';
import { hostNameOf, plural, shortenOn } from '../../shared/wording/format.ts';
import { sourceNamed } from '../sources/pin.ts';
import { seedNumbered } from '../sources/results.ts';
import type { Store } from '../store/store.ts';
import type { JobContext } from './context.ts';

type Owner = Crawler['owner'];

const crawls = ({ strategy, documents }: Source): boolean => strategy === CRAWL || !!documents;

/** Fewer pages give fewer files, and that is no collapse. So the next run's count is held against nothing. */
const countedAfresh = ({ strategy }: Pick<Source, 'strategy'>): Pick<Source, 'baseline'> =>
  strategy === CRAWL ? { baseline: { count: 0, truncated: true } } : {};

export const leftOutBy = (store: Store, owner: Owner): string[] =>
  (typeof owner === 'string' ? store.sources.get(owner) : store.seeds.requestOf(owner))?.leftOut ?? [];

export function setLeftOut(store: Store, owner: Owner, pages: string[], leftOut: boolean): void {
  const others = leftOutBy(store, owner).filter((page) => !pages.includes(page));
  const all = leftOut ? [...others, ...pages] : others;
  const change = { leftOut: all.length ? all : undefined };
  if (typeof owner === 'number') return store.seeds.setRequest(owner, { ...store.seeds.requestOf(owner), ...change });
  const source = store.sources.get(owner);
  if (source) store.sources.update({ ...source, ...change, ...(leftOut && countedAfresh(source)) });
}

function startOf(store: Store, owner: Owner): string {
  if (typeof owner === 'number') return seedNumbered(store, owner).address;
  const source = sourceNamed(store, owner);
  if (!crawls(source)) throw new Refusal(`"${owner}" crawls no pages, so none can be left out.`);
  return source.site;
}

/** Takes a whole address, or a path on the site. */
function pageOn(start: string, typed: string): string {
  const url = /^(?:\/|https?:)/i.test(typed) ? URL.parse(typed, start) : null;
  if (!url || url.username || url.password || !spellingsOf(hostOf(start)).includes(url.host))
    throw new Refusal(`Give a page on ${hostOf(start)}, as a whole address or as a path that starts with "/".`);
  url.hash = '';
  return url.href;
}

/** Leaves pages out of a crawl, or takes them back in, as one step. It gives none when that stood already. */
export function leaveOut({ store }: JobContext, owner: Owner, typed: string[], leftOut: boolean): UndoStep | null {
  return store.write(() => {
    const start = startOf(store, owner);
    const before = leftOutBy(store, owner);
    const named = new Set(typed.map((each) => pageOn(start, each)));
    if (leftOut && named.has(start)) throw new Refusal('The crawl starts from that page, so it cannot be left out.');
    const pages = [...named].filter((page) => before.includes(page) !== leftOut);
    const [first, second] = pages;
    if (!first) return null;
    setLeftOut(store, owner, pages, leftOut);
    const which = second ? plural(pages.length, 'page') : shortenOn(new URL(first).origin, first);
    const whose = typeof owner === 'string' ? owner : hostNameOf(start);
    const what = leftOut ? `Left ${which} out of ${whose}.` : `Took ${which} back into ${whose}.`;
    return store.undoSteps.add(what, [{ of: 'left out', owner, pages, leftOut: !leftOut }]);
  });
}
