import { compile, selectAll, selectOne } from 'css-select';
import { type AnyNode, type Document, Element, hasChildren, isTag, isText, type ParentNode } from 'domhandler';
import { Parser } from 'parse5';
import { adapter } from 'parse5-htmlparser2-tree-adapter';
import { formatNumber } from '../../shared/format.ts';
import { StridingTokenizer } from './striding-tokenizer.ts';

export type { Element };

/** Browsers stop nesting at 512 too. Beyond it the standard's algorithm turns quadratic. */
const MAX_DEPTH = 512;
const MAX_ELEMENTS = 400_000;

/** Parses as the HTML standard says. Throws on markup so deep or so large that no real page looks like it. */
export function parseHtml(text: string): Document {
  let depth = 0;
  let elements = 0;
  const treeAdapter: typeof adapter = {
    ...adapter,
    // The stock adapter adds two namespace tables to each element, which only a serialiser reads.
    createElement(name, namespace, attributes) {
      if (++elements > MAX_ELEMENTS) throw new Error(`The page has over ${formatNumber(MAX_ELEMENTS)} elements.`);
      const attribs: Record<string, string> = {};
      for (const attribute of attributes) attribs[attribute.name] = attribute.value;
      const element = new Element(name, attribs, []);
      element.namespace = namespace;
      return element;
    },
    adoptAttributes(element, attributes) {
      for (const { name, value } of attributes) element.attribs[name] ??= value;
    },
    onItemPush() {
      if (++depth > MAX_DEPTH) throw new Error(`The page nests elements over ${MAX_DEPTH} deep.`);
    },
    onItemPop() {
      depth--;
    },
  };
  const parser = new Parser({ treeAdapter, scriptingEnabled: false });
  parser.tokenizer = new StridingTokenizer(parser.options, parser);
  parser.tokenizer.write(text, true);
  return parser.document;
}

const compiled = new Map<string, (node: AnyNode) => boolean>();

function matcher(selector: string): (node: AnyNode) => boolean {
  const known = compiled.get(selector) ?? compile<AnyNode, Element>(selector);
  // A selector may hold a site's text, so the cache must not grow without end.
  if (compiled.size < 1000) compiled.set(selector, known);
  return known;
}

export const select = (root: ParentNode, selector: string): Element[] =>
  selectAll<AnyNode, Element>(matcher(selector), root.children);

export const selectFirst = (root: ParentNode, selector: string): Element | undefined =>
  selectOne<AnyNode, Element>(matcher(selector), root.children) ?? undefined;

/** The element itself, or its nearest ancestor, that matches. */
export function closest(element: Element, selector: string): Element | undefined {
  const matches = matcher(selector);
  for (let at: ParentNode | null = element; at && isTag(at); at = at.parent) if (matches(at)) return at;
  return undefined;
}

/** Visits nodes in document order. Returning false skips a node's children. */
export function visit(node: AnyNode, enter: (node: AnyNode) => boolean): void {
  if (enter(node) && hasChildren(node)) for (const child of node.children) visit(child, enter);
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
  return parts.join('').replace(/\s+/g, ' ').trim();
}

/** The source of a `<script>` or `<style>`. */
export const sourceOf = (element: Element): string =>
  element.children.map((node) => (isText(node) ? node.data : '')).join('');

/** The text of a snippet of markup, such as a title that an API gives as HTML. */
export const plainText = (markup: string | undefined): string | undefined =>
  markup && /[<&]/.test(markup) ? textOf(parseHtml(markup)) : markup;
