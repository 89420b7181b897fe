import { isTag, type ParentNode } from 'domhandler';
import type { Address } from '../../shared/model/address.ts';
import { documentOf, mayLinkDocuments } from '../page/documents.ts';
import { scriptedDocuments } from '../page/enclosures.ts';
import type { Link } from '../page/links.ts';
import { mainContentOf } from '../page/main-content.ts';
import type { Page } from '../page/page.ts';
import { recordsOn } from '../reader/records.ts';

/** The documents that a page links or embeds. */
export interface Held {
  /** Those of its main content. */
  records: Address[];
  /** Those of its menus and footers. */
  others: string[];
}

export const NOTHING: Held = { records: [], others: [] };

function isInMenu({ element }: Link, page: Page): boolean {
  const { furniture } = mainContentOf(page);
  for (let at: ParentNode | null = element; at && isTag(at); at = at.parent) {
    if (furniture.get(at) === 'menu') return true;
  }
  return false;
}

export function heldBy(page: Page): Held {
  if (!mayLinkDocuments(page)) return NOTHING;
  const links = page.links.filter(documentOf);
  // Most pages have only the site's own footer to show, and reading records costs more than all the rest.
  const mayHoldRecords =
    links.some((link) => !isInMenu(link, page)) || page.mentions(/<option\b/i) || scriptedDocuments(page).length > 0;
  const records = mayHoldRecords ? recordsOn(page) : [];
  const others = new Set(links.flatMap((link) => documentOf(link)?.href ?? []));
  for (const { url } of records) others.delete(url);
  return { records, others: [...others] };
}
