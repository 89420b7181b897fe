import { type Document, isTag } from 'domhandler';
import { MiB } from '../../shared/limits.ts';
import { type Element, visit } from './html.ts';

export interface Link {
  /** Absolute http(s), without its fragment. Links with the same `href` share one object: do not change it. */
  url: URL;
  via: 'link' | 'frame' | 'refresh';
  element: Element;
}

/** Each relative link copies the base, so a small page could otherwise fill the heap. */
const MAX_RESOLVED = 64 * MiB;

const REFRESH = /^\s*[\d.]*\s*[;,\s]\s*(?:url\s*=\s*)?["']?([^"']+)/i;

function targetOf({ name, attribs }: Element): [string | undefined, Link['via']] | undefined {
  if (name === 'a' || name === 'area') return [attribs.href, 'link'];
  if (name === 'iframe' || name === 'frame' || name === 'embed') return [attribs.src ?? attribs['data-src'], 'frame'];
  if (name === 'object') return [attribs.data, 'frame'];
  if (name !== 'meta' || attribs['http-equiv']?.toLowerCase() !== 'refresh') return undefined;
  return [REFRESH.exec(attribs.content ?? '')?.[1], 'refresh'];
}

/** An http(s) address without its fragment, or nothing. */
export function resolveLink(href: string | undefined, base: string): URL | undefined {
  const url = href === undefined ? null : URL.parse(href, base);
  if (!url || (url.protocol !== 'http:' && url.protocol !== 'https:')) return undefined;
  if (href?.includes('#')) url.hash = '';
  return url;
}

/** One pass over a document: its base address, and every link, frame and refresh in order, and its forms. */
export function readLinks(document: Document, address: string): { base: string; links: Link[]; forms: Element[] } {
  const forms: Element[] = [];
  const found: { href: string; via: Link['via']; element: Element }[] = [];
  let baseHref: string | undefined;
  visit(document, (node) => {
    if (!isTag(node)) return true;
    if (node.name === 'base') baseHref ??= node.attribs.href;
    if (node.name === 'form') forms.push(node);
    const [href, via] = targetOf(node) ?? [];
    if (href !== undefined && via) found.push({ href, via, element: node });
    return node.name !== 'template';
  });
  const base = resolveLink(baseHref, address)?.href ?? address;
  if (base.length * found.length > MAX_RESOLVED) throw new Error("The page's links are too many for so long a base.");
  const resolved = new Map<string, URL | undefined>();
  const links: Link[] = [];
  for (const { href, via, element } of found) {
    if (!resolved.has(href)) resolved.set(href, resolveLink(href, base));
    const url = resolved.get(href);
    if (url) links.push({ url, via, element });
  }
  return { base, links, forms };
}
