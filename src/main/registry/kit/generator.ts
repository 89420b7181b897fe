import type { Evidence } from '../../../shared/report.ts';
import type { Page } from '../page.ts';

/** The page's `<meta name="generator">` that starts with this product's name, as the product spells it. */
export function generatorTag(page: Page, product: string): { content: string; evidence: Evidence } | undefined {
  if (page.kind !== 'html' || !page.mentions(product)) return undefined;
  const content = page
    .select('meta[name=generator i]')
    .map(({ attribs }) => attribs.content ?? '')
    .find((each) => each.startsWith(product));
  if (!content) return undefined;
  const needle = page.mentions(content) ? content : product;
  return { content, evidence: page.quote(`The generator tag says ${content.slice(0, 60)}`, needle) };
}
