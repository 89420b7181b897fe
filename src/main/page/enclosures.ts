import { itemsIn } from './data-items.ts';
import { documentOf, mayNameDocuments } from './documents.ts';
import { closest } from './html.ts';
import type { Page } from './page.ts';
import { inlineScriptsOf, valuesIn } from './script-data.ts';

/** The documents that a page's scripts name as whole literals, as a viewer's script does. */
function scriptedDocuments(page: Page): URL[] {
  const scripts = inlineScriptsOf(page).filter(({ source }) => mayNameDocuments(source));
  return itemsIn(scripts.flatMap(valuesIn), page).files.map(({ url }) => url);
}

/** The documents that a page links, embeds, shows in a viewer, or names in a script. */
export function enclosuresOf(page: Page): string[] {
  const linked = page.links.flatMap((link) => {
    const { url, via, element } = link;
    const embedded = via === 'frame' && !closest(element, 'noscript') && url.origin === page.url.origin;
    return documentOf(link) ?? (embedded ? url : []);
  });
  return [...new Set([...linked, ...scriptedDocuments(page)].map(({ href }) => href))];
}
