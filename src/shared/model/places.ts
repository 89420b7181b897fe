import type { Recognition, Report } from './report.ts';
import { seedKey } from './seed-address.ts';

/** The strategy that crawls a site or a section. Asked for by name, it answers on any page. */
export const CRAWL = 'document-index';

export const isRoot = (address: string): boolean => URL.parse('/', address)?.href === address;

const coversSite = ({ place, scope, verdict }: Recognition): boolean =>
  !place && verdict === 'collectable' && isRoot(scope);

/** A sitemap or a CMS behind a front page. It lists the site's pages, and the records are the documents on them. */
export const listsSitePages = ({ seed }: Report, recognition: Recognition): boolean =>
  coversSite(recognition) &&
  recognition.addressesAre === 'pages' &&
  recognition.keyed.kind !== 'product' &&
  [seedKey(seed.requested), seed.final].some(isRoot);

/** Whether its Source would read the whole site for its documents. */
export const readsSite = (report: Report, recognition: Recognition): boolean =>
  listsSitePages(report, recognition) || (recognition.strategy === CRAWL && coversSite(recognition));

/** Whether its Source would crawl, a site or a section, and so could leave pages out. */
export const crawlsIn = (report: Report, recognition: Recognition): boolean =>
  recognition.strategy === CRAWL || listsSitePages(report, recognition);

/** The recognition that stands for the site beside its products. */
function siteIn(report: Report): Recognition | undefined {
  const [best] = report.recognitions;
  const readers = report.recognitions.filter((each) => readsSite(report, each));
  if (best === readers[0]) return best;
  return readers.find(({ strategy }) => strategy === CRAWL) ?? (best?.place ? readers[0] : undefined);
}

/** The recognitions that together cover a host, one for each scope: the best, the site, and the products on it. */
export function placesIn(report: Report): Recognition[] {
  const site = siteIn(report);
  if (!site && !report.recognitions.some(({ place }) => place)) return [];
  return report.recognitions
    .filter((each, rank) => each.verdict === 'collectable' && (!rank || each.place || each === site))
    .filter((each, at, all) => at === all.findIndex(({ scope }) => scope === each.scope));
}

/** A page that answers, and on which nothing collects. The operator may still pin a crawl there. */
export const isUnclaimedPage = ({ seed: { status, kind }, outcome, recognitions }: Report): boolean =>
  outcome !== 'blocked' &&
  outcome !== 'unreachable' &&
  status === 200 &&
  kind === 'html' &&
  !recognitions.some(({ verdict }) => verdict === 'collectable');
