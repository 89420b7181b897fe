import { documentAt } from '../page/documents.ts';
import { type Element, selectFirst } from '../page/html.ts';
import type { Link } from '../page/links.ts';
import type { Page } from '../page/page.ts';

const HOLDERS = ['data-href', 'data-url', 'data-link', 'data-file', 'data-downloadurl'];
const LEADS_SOMEWHERE = /^(?!#|javascript:)./i;
/** A whole string that is opened as it stands, or has a path. A bare name may yet be given its folder. */
const OPENED =
  /(?:(?:\bopen\(|\blocation(?:\.href)?\s?=)\s?['"]|\(\s?['"](?=[^'"]{0,500}\/))([^'"]{1,1000})['"](?!\s?\+)/;

/** The document that a script would open for a button, a row, an option or a link to nowhere. */
export function controlLink(element: Element, page: Page): Link | undefined {
  const { name, attribs } = element;
  const { href = '', onclick = '' } = attribs;
  const isControl = href || onclick || name === 'option' || HOLDERS.some((holder) => holder in attribs);
  if (!isControl || LEADS_SOMEWHERE.test(href)) return undefined;
  const written = [
    name === 'option' ? attribs.value : undefined,
    ...HOLDERS.map((holder) => attribs[holder]),
    OPENED.exec(href + onclick)?.[1],
  ];
  const url = written.map((each) => (each ? page.resolve(each) : undefined)).find((each) => each && documentAt(each));
  return url && !selectFirst(element, 'a[href]') ? { url, via: 'link', element } : undefined;
}
