import { stringify as toToml } from 'smol-toml';
import type { ExportedSource } from '../../../shared/model/source.ts';
import { describeShare } from '../../../shared/wording/format.ts';
import type { Store } from '../../store/store.ts';
import { collectorsOf, commentsOn, type Fit, type Format, filesOf, isCrawl } from './format.ts';

/** From a page of a sitemap, Centinel takes only files on the same host that are named so, and only so many. */
const TAKEN_NAME = /[^/]\.(?:pdf|docx?|xlsx?|pptx?|rtf|od[tsp]|epub|csv)$/i;
const TAKEN_FROM_A_PAGE = 25;
const CLOSING_YEAR = /(?<=\w)[-_/]?(?:19|20)\d\d$/;

interface Plan extends Fit {
  strategy?: string;
  /** Centinel collects the addresses that hold any of these. */
  matches?: string[];
  comment?: string;
}

const off = (why: string): Plan => ({ carried: false, why: `Switched off, because ${why}`, comment: `off: ${why}` });

/** Without the host, which a sitemap may spell otherwise, and without a year, so that next year's page matches too. */
function matchFor(page: string): string {
  const { pathname, search } = new URL(page);
  return (pathname + search).replace(/(?<=.)\/$/, '').replace(CLOSING_YEAR, '');
}

/** A crawl may have had its list of pages from a CMS or a feed, which stands for a sitemap only if there is one. */
function lacksSitemap(store: Store, { id }: ExportedSource): boolean {
  const { seedId } = store.sources.localFacts(id);
  const investigationId = seedId && store.seeds.get(seedId)?.investigationId;
  const report = investigationId ? store.investigations.report(investigationId) : undefined;
  return !!report && !report.recognitions.some((each) => collectorsOf(each).centinel === 'sitemap');
}

/** Centinel has no crawl, but its sitemap walk finds a crawl's records where the sitemap lists their pages. */
function throughSitemap(store: Store, source: ExportedSource): Plan {
  const { id, strategy } = source;
  if (!isCrawl(source)) return off(`Centinel cannot read ${strategy}`);
  const crawl = store.runs
    .newestFirst(id)
    .map((run) => ('crawl' in run ? run.crawl : undefined))
    .find(Boolean);
  if (!crawl) return off('no run has crawled the site yet');
  const pages = new Set(crawl.recordPages.flatMap(({ url, inSitemap }) => (inSitemap ? url : [])));
  if (!pages.size || lacksSitemap(store, source)) return off('no sitemap lists its pages of records');
  const records = filesOf(store, id).filter(({ category }) => category === 'record');
  const taken = records.filter(
    ({ url, offsite, foundOn = '' }) => pages.has(foundOn) && !offsite && TAKEN_NAME.test(new URL(url).pathname),
  );
  if (!taken.length) return off('Centinel takes no file from another host, or without an extension');
  const byPage = Map.groupBy(taken, ({ foundOn = '' }) => foundOn);
  const reach = byPage.values().reduce((sum, { length }) => sum + Math.min(length, TAKEN_FROM_A_PAGE), 0);
  return {
    carried: true,
    why: reach < records.length ? 'Centinel will reach only some of the records, as each block says' : undefined,
    strategy: 'sitemap',
    matches: [...new Set(byPage.keys().map(matchFor))].sort(),
    comment: `reach: ${reach < records.length ? 'at most ' : ''}${describeShare(reach, records.length, 'record')}`,
  };
}

function planFor(store: Store, source: ExportedSource): Plan {
  const { scope } = source;
  const matches = scope === new URL('/', scope).href ? undefined : [scope];
  const strategy = collectorsOf(source).centinel;
  const crawled = throughSitemap(store, source);
  if (!strategy) return { matches, ...crawled };
  // A sitemap's Source lists its pages too, so Centinel is given all of them.
  return { ...(crawled.carried && crawled), carried: true, strategy, matches };
}

/** A block that Centinel cannot run is switched off, since it would walk the whole sitemap and collect something else. */
function blockFor(store: Store, source: ExportedSource): string {
  const { id, site } = source;
  const { carried, strategy, matches, comment } = planFor(store, source);
  const block = toToml({ source: [{ id, site, strategy, enabled: carried ? undefined : false, matches }] });
  return [block.trimEnd(), ...commentsOn(source, comment ? [comment] : []), ''].join('\n');
}

export const centinel: Format = {
  fit: planFor,
  write: (store, sources) => [{ text: [sources.map((source) => blockFor(store, source)).join('\n')] }],
};
