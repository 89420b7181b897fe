import { PROBE_LIMITS } from '../../../shared/model/limits.ts';
import { CRAWL } from '../../../shared/model/places.ts';
import type { Probe, Report } from '../../../shared/model/report.ts';
import type { Source } from '../../../shared/model/source.ts';
import { type InvestigateOptions, investigate } from '../../investigation/investigate.ts';
import { isFrontAddress } from '../../page/topic.ts';
import { decisionsWith } from '../../sources/drift.ts';
import type { Store } from '../../store/store.ts';

/** Best-first, so a page of records that the site still links is met long before this. */
const SEARCH = { maxRequests: 300, maxAddresses: 100_000, maxTime: 600 };

/** A redesign often moves files to another folder, and keeps their names. */
const nameOf = (url: string): string => url.slice(url.lastIndexOf('/', url.length - 2));

/** Whether a section's page is gone, or leads to the front page, which is how a renamed page answers. */
export function hasLostItsPage({ strategy, scope }: Source, { seed: { status, final } }: Report): boolean {
  if (strategy !== CRAWL || isFrontAddress(new URL(scope))) return false;
  return status === 404 || status === 410 || (status === 200 && isFrontAddress(new URL(final)));
}

/** The topmost page that is mostly of the `known` files. Where several such pages hang from one, it is that one. */
function pageOf(known: Set<string>, { addresses, offsite = [], crawl }: Probe): string | undefined {
  const listed = Map.groupBy([...addresses, ...offsite], ({ foundOn }) => foundOn);
  const holders = (crawl?.recordPages ?? []).filter(({ url, trail }) => {
    const files = listed.get(url) ?? [];
    return trail.length > 0 && files.filter((file) => known.has(nameOf(file.url))).length * 2 > files.length;
  });
  const depth = Math.min(...holders.map(({ trail }) => trail.length));
  const topmost = holders.filter(({ trail }) => trail.length === depth);
  const parents = new Set(topmost.map(({ trail }) => trail.at(-2)?.url));
  if (topmost.length === 1) return topmost[0]?.url;
  return parents.size === 1 ? [...parents][0] : undefined;
}

/** Looks from the front page for where a section's records are now, and has its Source start there. */
export async function followMovedPage(
  store: Store,
  source: Source,
  terms: InvestigateOptions,
): Promise<Source | undefined> {
  const known = new Set(store.records.ofSource(source.id).map(({ url }) => nameOf(url)));
  if (!known.size) return undefined;
  const front = new URL('/', source.site).href;
  const limits = { ...terms.limits, ...SEARCH, maxBytes: PROBE_LIMITS.maxBytes };
  const { probe } = (await investigate(front, { ...terms, limits, pinned: { scope: front } })).report;
  const site = probe && pageOf(known, probe);
  const current = store.sources.get(source.id);
  if (!site || !current) return undefined;
  const note = `${source.site} is gone, and its records are listed at ${site}, so the pin follows them.`;
  store.sources.update({ ...current, site, decisions: decisionsWith(current, current.strategy, 'accepted', note) });
  return store.sources.get(source.id);
}
