import { compile } from 'css-select';
import { type AnyNode, type Document, type Element, isTag, isText, type ParentNode } from 'domhandler';
import { Parser } from 'parse5';
import { StridingTokenizer } from './striding-tokenizer.ts';
import { freshAdapter } from './tree.ts';

export type { Element };

/** Parses as the HTML standard says. Throws on markup so deep or so large that no real page looks like it. */
export function parseHtml(text: string): Document {
  const parser = new Parser({ treeAdapter: freshAdapter(text.length), scriptingEnabled: false });
  parser.tokenizer = new StridingTokenizer(parser.options, parser);
  parser.tokenizer.write(text, true);
  return parser.document;
}

const compiled = new Map<string, (node: AnyNode) => boolean>();

export function matcher(selector: string): (node: AnyNode) => boolean {
  const known = compiled.get(selector) ?? compile<AnyNode, Element>(selector);
  // A selector may hold a site's text, so the cache must not grow without end.
  if (compiled.size < 1000) compiled.set(selector, known);
  return known;
}

// css-select's own search takes several times as long as `visit`.
function search(root: ParentNode, selector: string, most: number): Element[] {
  const matches = matcher(selector);
  const found: Element[] = [];
  visit(root, (node) => {
    if (node === root) return true;
    if (found.length >= most || !isTag(node)) return false;
    if (matches(node)) found.push(node);
    return node.name !== 'template';
  });
  return found;
}

/** The elements of a document in order, but for those in templates. Searching a list is twice as quick as a tree. */
export function elementsOf({ children }: ParentNode, found: Element[] = []): Element[] {
  for (const node of children) {
    if (!isTag(node)) continue;
    found.push(node);
    if (node.name !== 'template') elementsOf(node, found);
  }
  return found;
}

export const select = (root: ParentNode, selector: string): Element[] =>
  search(root, selector, Number.POSITIVE_INFINITY);

export const selectFirst = (root: ParentNode, selector: string): Element | undefined => search(root, selector, 1)[0];

/** The element itself, or its nearest ancestor, that matches a selector or passes a test. */
export function closest(element: Element, wanted: string | ((each: Element) => boolean)): Element | undefined {
  const matches = typeof wanted === 'string' ? matcher(wanted) : wanted;
  for (let at: ParentNode | null = element; at && isTag(at); at = at.parent) if (matches(at)) return at;
  return undefined;
}

/** Visits nodes in document order. Returning false skips a node's children. */
export function visit(node: AnyNode, enter: (node: AnyNode) => boolean): void {
  if (!enter(node) || !('children' in node)) return;
  for (let child = node.children[0] ?? null; child; child = child.next) visit(child, enter);
}

export const UNSEEN = new Set(['script', 'style', 'template', 'head', 'iframe']);
export const INLINE = new Set([
  'a',
  'b',
  'i',
  'u',
  'em',
  'strong',
  'span',
  'font',
  'small',
  'sub',
  'sup',
  'abbr',
  'mark',
]);

/** Each run of white space as one space. A lone space is not matched, which makes prose ten times faster. */
export const foldSpaces = (text: string): string => text.replace(/[^\S ]\s*| \s+/g, ' ');

/** The text that a reader sees in a node, with white space folded. `skip` leaves whole elements out. */
export function textOf(root: AnyNode | undefined, skip?: (element: Element) => boolean): string {
  const parts: string[] = [];
  if (!root) return '';
  visit(root, (node) => {
    if (isText(node)) parts.push(node.data);
    if (!isTag(node)) return true;
    if (!INLINE.has(node.name)) parts.push(' ');
    return !UNSEEN.has(node.name) && !skip?.(node);
  });
  return foldSpaces(parts.join('')).trim();
}

/** The source of a `<script>` or `<style>`. */
export const sourceOf = (element: Element): string =>
  element.children.map((node) => (isText(node) ? node.data : '')).join('');

/** The text of a snippet of markup, such as a title that an API gives as HTML. */
export const plainText = (markup: string | undefined): string | undefined =>
  markup && /[<&]/.test(markup) ? textOf(parseHtml(markup)) : markup;
