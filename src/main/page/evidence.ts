import type { Evidence } from '../../shared/model/report.ts';
import type { Page } from './page.ts';

const SHORTEST_NEEDLE = 4;

/** An address as a page's source spells it: whole, or else the last stretch of it that is not escaped or left out there. */
export function needleFor(page: Page, address: string): string {
  const { pathname, search } = new URL(address);
  const stretches = (pathname + search).split(/%..|[/?&]/).filter((stretch) => stretch.length >= SHORTEST_NEEDLE);
  return [pathname + search, ...stretches.reverse()].find((stretch) => page.text.includes(stretch)) ?? '';
}

/** One link of a trail, as evidence. */
export function quoteLink(page: Page, address: string, label: string): Evidence {
  const { pathname, search } = new URL(address);
  const written = RegExp.escape(needleFor(page, address));
  const link = written ? new RegExp(`${written}(?:[^<>]{0,300}>[^<]{0,80})?`) : label || '<a';
  return page.quote(`${page.url.pathname} links ${label ? `"${label}" to ` : ''}${pathname}${search}`, link);
}
