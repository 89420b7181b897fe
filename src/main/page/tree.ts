import { type ChildNode, Element, type ParentNode, Text } from 'domhandler';
import type { html } from 'parse5';
import { adapter } from 'parse5-htmlparser2-tree-adapter';
import { MiB } from '../../shared/model/limits.ts';
import { formatNumber } from '../../shared/wording/format.ts';

/** Browsers stop nesting at 512 too. Beyond it the standard's algorithm turns quadratic. */
const MAX_DEPTH = 512;
const MAX_ELEMENTS = 400_000;
/** The standard copies an unclosed link or font into each later block, attributes and all. */
const MAX_ATTRIBUTE_GROWTH = 8;

// domhandler's nodes with only the fields that are read. Its own constructors, three classes deep, cost more than parsing.
class LightElement {
  parent = null;
  prev = null;
  next = null;
  children = [];
  type: string;
  name: string;
  attribs: Record<string, string>;
  namespace: html.NS;

  constructor(name: string, attribs: Record<string, string>, namespace: html.NS) {
    this.type = name === 'script' || name === 'style' ? name : 'tag';
    this.name = name;
    this.attribs = attribs;
    this.namespace = namespace;
  }
}
Object.setPrototypeOf(LightElement.prototype, Element.prototype);

class LightText {
  parent = null;
  prev = null;
  next = null;
  type = 'text';
  data: string;

  constructor(data: string) {
    this.data = data;
  }
}
Object.setPrototypeOf(LightText.prototype, Text.prototype);

const lastChild = ({ children }: ParentNode): ChildNode | undefined =>
  children.length ? children[children.length - 1] : undefined;

function appendChild(parent: ParentNode, node: ChildNode): void {
  const last = lastChild(parent);
  node.parent = parent;
  if (last) {
    last.next = node;
    node.prev = last;
    parent.children.push(node);
  } else {
    // Most elements have one child, and a first push would make room for seventeen.
    parent.children = [node];
  }
}

// Parsing is synchronous, so one adapter serves every page, and the engine can specialise parse5 for it.
let depth = 0;
let elements = 0;
let attributeRoom = 0;

const guarded: typeof adapter = {
  ...adapter,
  appendChild,
  createElement(name, namespace, attributes) {
    if (++elements > MAX_ELEMENTS) throw new Error(`The page has over ${formatNumber(MAX_ELEMENTS)} elements.`);
    const attribs: Record<string, string> = {};
    for (const attribute of attributes) {
      attribs[attribute.name] = attribute.value;
      attributeRoom -= attribute.name.length + attribute.value.length;
    }
    if (attributeRoom < 0)
      throw new Error('The page leaves long tags open, which would be repeated too often to read.');
    return new LightElement(name, attribs, namespace) as unknown as Element;
  },
  insertText(parent, text) {
    const last = lastChild(parent);
    if (last?.type === 'text') last.data += text;
    else appendChild(parent, new LightText(text) as unknown as Text);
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

/** The adapter for one parse. It throws on markup so deep or so large that no real page looks like it. */
export function freshAdapter(textLength: number): typeof adapter {
  attributeRoom = MAX_ATTRIBUTE_GROWTH * textLength + MiB;
  depth = 0;
  elements = 0;
  return guarded;
}
