import { byPromise, type KnownCrumb } from '../../shared/model/crumbs.ts';
import { withoutWww } from '../../shared/model/host.ts';
import type { RememberedReport, Report } from '../../shared/model/report.ts';
import type { Store } from '../store/store.ts';

const PAGES_KEPT = 50;

/** Every host that a site has pointed to, most promising first. */
export function knownCrumbs(store: Store): KnownCrumb[] {
  return [...Map.groupBy(store.crumbs.all(), ({ crumb }) => withoutWww(crumb.host))]
    .flatMap(([host, rows]) => {
      const crumbs = rows.map(({ crumb }) => crumb);
      const [best] = crumbs.sort(byPromise);
      if (!best) return [];
      // Several looks at one site see the same links, so each site counts with the most that one look saw.
      const bySite = [...Map.groupBy(rows, ({ from }) => from).values()];
      return {
        ...best,
        links: bySite.reduce((sum, looks) => sum + Math.max(...looks.map(({ crumb }) => crumb.links)), 0),
        // The best crumb's page stays first: it is the one that leads to `url`.
        pages: [...new Set(crumbs.flatMap(({ pages }) => pages))].slice(0, PAGES_KEPT),
        sites: bySite.length,
        ...store.crumbs.standingOf(host),
      };
    })
    .sort(byPromise);
}

export const withStandings = <T extends Pick<Report, 'crumbs'>>(store: Store, found: T) => ({
  ...found,
  crumbs: found.crumbs.map((crumb) => ({ ...crumb, ...store.crumbs.standingOf(crumb.host) })),
});

export const remember = (store: Store, report: Report): RememberedReport => ({
  ...withStandings(store, report),
  rejections: report.seed.final ? store.crumbs.standingOf(new URL(report.seed.final).host).rejections : [],
});
