import type { Authority } from '../authority/authority.ts';
import type { Request } from '../authority/messages.ts';
import type { Robots } from '../authority/robots.ts';
import { onOrigin } from '../authority/scope.ts';
import { Page } from '../page/page.ts';
import type { Start } from '../walk/walk.ts';
import type { Lookups } from './lookups.ts';
import type { Seed } from './strategy.ts';

export type SeedBundle = Omit<Seed, 'claimed'> & Start & { crawlScope: string };

export function bundleSeed(
  page: Page,
  robots: Robots,
  authority: Authority,
  lookups: Lookups,
  crawlScope?: string,
): SeedBundle {
  const robotsPage = robots.response && new Page(robots.response);
  // A crawl offers many pages, whose trees must not all stay in memory.
  lookups.remember({ url: page.url.href }, crawlScope ? page : new Page(page.response));
  if (robotsPage && crawlScope) lookups.pages.push(robotsPage);
  const local = (asked: Request | string): Request | undefined => {
    const request = typeof asked === 'string' ? { url: asked } : asked;
    const url = page.resolve(request.url);
    const here = url && onOrigin(url, page.url);
    return here && { ...request, url: here.href };
  };
  return {
    page,
    crawlScope: crawlScope ?? page.url.href,
    robots: robotsPage && { page: robotsPage, sitemaps: robots.sitemaps, crawlDelay: robots.crawlDelay },
    async ask(asked) {
      const request = local(asked);
      return request && lookups.ask(request);
    },
    doubtAbout(asked) {
      const request = local(asked);
      return request && lookups.doubtAbout(request);
    },
    forbids(href) {
      const url = URL.parse(href, page.url.href);
      const here = url && onOrigin(url, page.url);
      return !!here && !authority.permits(robots, here);
    },
    known: (request) => lookups.known(request),
    cutShort: lookups.cutShort,
  };
}
