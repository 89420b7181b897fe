import { MiB } from '../../shared/model/limits.ts';
import { detached } from './detached.ts';
import { type Element, selectFirst, textOf } from './html.ts';

export interface Link {
  /** Absolute http(s), without its fragment. Links with the same `href` share one object: do not change it. */
  url: URL;
  via: 'link' | 'frame' | 'refresh';
  element: Element;
  /** In an outline: the containers around it, by tag and first class. */
  place?: string;
}

/** Each relative link copies the base, so a small page could otherwise fill the heap. */
const MAX_RESOLVED = 64 * MiB;

const REFRESH = /^\s*[\d.]*\s*[;,\s]\s*(?:url\s*=\s*)?["']?([^"']+)/i;

/** The address in a Refresh header, or in the `content` of its meta element. */
export const refreshTarget = (value = ''): string | undefined => REFRESH.exec(value)?.[1];

function targetOf({ name, attribs }: Element): [string | undefined, Link['via']] | undefined {
  if (name === 'a' || name === 'area') return [attribs.href, 'link'];
  if (name === 'iframe' || name === 'frame' || name === 'embed') return [attribs.src ?? attribs['data-src'], 'frame'];
  if (name === 'object') return [attribs.data, 'frame'];
  if (name !== 'meta' || attribs['http-equiv']?.toLowerCase() !== 'refresh') return undefined;
  return [refreshTarget(attribs.content), 'refresh'];
}

/** An icon font draws a word such as `picture_as_pdf` as a picture. */
const isGlyph = ({ attribs }: Element): boolean => /material-(?:icons|symbols)/.test(attribs.class ?? '');

/** What a link says: its text, or else its label, or its picture's. */
export const wordsOfLink = (link: Element): string =>
  textOf(link, isGlyph) ||
  (link.attribs['aria-label'] ?? link.attribs.title ?? selectFirst(link, 'img')?.attribs.alt ?? '').trim();

/** An http(s) address without its fragment, or nothing. */
export function resolveLink(href: string | undefined, base: string): URL | undefined {
  const url = href === undefined ? null : URL.parse(href, base);
  if (!url || (url.protocol !== 'http:' && url.protocol !== 'https:')) return undefined;
  if (href?.includes('#')) url.hash = '';
  return url;
}

const MAX_REMEMBERED = 20_000;
const LONGEST_REMEMBERED = 256;
const FROM_THE_ROOT = /^(?:\/|https?:\/\/)/;

/** A site's pages repeat its menus, so links that do not depend on the page's own path are resolved once for a site. */
const remembered = { count: 0, bySite: new Map<string, Map<string, URL>>() };

function resolverFor(base: string): (href: string) => URL | undefined {
  if (remembered.count > MAX_REMEMBERED) Object.assign(remembered, { count: 0, bySite: new Map() });
  const root = base.slice(0, base.indexOf('/', 'https://'.length));
  // A list of hosts reads one page of most, which is not worth remembering.
  const site = remembered.bySite.get(root);
  if (!site) remembered.bySite.set(detached(root), new Map());
  remembered.count++;
  const own = new Map<string, URL>();
  return (written) => {
    // Links to parts of one page are one link. After a space the fragment stays, or the space would be trimmed.
    const hash = written.indexOf('#');
    const href = hash > 0 && written.charCodeAt(hash - 1) > 0x20 ? written.slice(0, hash) : written;
    const known = site?.get(href) ?? own.get(href);
    if (known) return known;
    const url = resolveLink(href, base);
    const lasts =
      site && href.length < LONGEST_REMEMBERED && remembered.count <= MAX_REMEMBERED && FROM_THE_ROOT.test(href);
    if (lasts) remembered.count++;
    if (url && lasts) site.set(detached(href), url);
    else if (url) own.set(href, url);
    return url;
  };
}

/** One pass over a document's elements: its base address, and every link, frame and refresh in order, and its forms. */
export function readLinks(elements: Element[], address: string): { base: string; links: Link[]; forms: Element[] } {
  const forms: Element[] = [];
  const found: { href: string; via: Link['via']; element: Element }[] = [];
  let baseHref: string | undefined;
  for (const node of elements) {
    if (node.name === 'base') baseHref ??= node.attribs.href;
    if (node.name === 'form') forms.push(node);
    const target = targetOf(node);
    if (target?.[0] !== undefined) found.push({ href: target[0], via: target[1], element: node });
  }
  const base = resolveLink(baseHref, address)?.href ?? address;
  if (base.length * found.length > MAX_RESOLVED) throw new Error("The page's links are too many for so long a base.");
  const resolve = resolverFor(base);
  const links: Link[] = [];
  for (const { href, via, element } of found) {
    const url = resolve(href);
    if (url) links.push({ url, via, element });
  }
  return { base, links, forms };
}
