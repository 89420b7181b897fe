import type * as Library from 'fast-xml-parser';
import type { Page } from '../../page/page.ts';
import { type Parsed, unexpectedAnswer, wholeValue } from './breaks.ts';
import { localName } from './xml-stream.ts';

/** An element as the parser gives it: its content under its name, and its attributes under `:@`. Or else a text. */
type XmlNode = Record<string, XmlNode[]> & { ':@'?: Record<string, string>; '#text'?: string };

const isElement = (node: XmlNode): boolean => !('#text' in node);

/** An element. Names, its attributes' too, are in lower case; `name` has lost its namespace prefix. */
export class XmlElement {
  readonly name: string;
  readonly attributes: Record<string, string>;
  readonly children: XmlElement[];
  /** As written, without that of its children. */
  readonly rawText: string;

  constructor(node: XmlNode) {
    const [name = ''] = Object.keys(node);
    const content = node[name] ?? [];
    this.name = localName(name);
    this.attributes = node[':@'] ?? {};
    this.children = content.filter(isElement).map((child) => new XmlElement(child));
    this.rawText = content.map((child) => child['#text'] ?? '').join('');
  }

  get text(): string {
    return this.rawText.trim();
  }

  /** Every element at this path of names below this one. */
  all(...path: string[]): XmlElement[] {
    return path.reduce<XmlElement[]>(
      (parents, name) => parents.flatMap(({ children }) => children.filter((child) => child.name === name)),
      [this],
    );
  }

  /** The text of the first element at this path that has any. */
  textAt(...path: string[]): string | undefined {
    return this.all(...path).find(({ text }) => text)?.text;
  }
}

/** A tree costs some hundred times the bytes of `<a/>`, so the cap on a body's size is not enough. */
const MAX_TAGS = 500_000;
const MAX_DEPTH = 64;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

/** Characters and XML's own five entities. One that the document declares stays as written, and so does `&copy=1`. */
const decode = (text: string): string =>
  text.replace(/&(?:(amp|lt|gt|quot|apos)|#(\d{1,7}|x[\da-fA-F]{1,6}));/g, (written, name: string, code: string) => {
    const point = Number(`0${code}`);
    return ENTITIES[name] ?? (point > 0 && point <= 0x10ffff ? String.fromCodePoint(point) : written);
  });

const ignore = (): void => undefined;
const lowerCase = (name: string): string => name.toLowerCase();

const OPTIONS: Library.X2jOptions = {
  preserveOrder: true,
  captureMetaData: true,
  ignoreAttributes: false,
  attributeNamePrefix: '',
  ignorePiTags: true,
  parseTagValue: false,
  trimValues: false,
  jPath: false,
  transformTagName: lowerCase,
  transformAttributeName: lowerCase,
  entityDecoder: {
    decode,
    addInputEntities: ignore,
    setExternalEntities: ignore,
    setXmlVersion: ignore,
    reset: ignore,
  },
};

const MARKUP =
  /<!\[CDATA\[[^]*?(?:\]\]>|$)|<!--[^]*?(?:-->|$)|<\?[^<>]*\?>|<(\/?)([a-z_][\w.:-]*)(?![\w.:-])(?:[^<>"']|"[^<"]*"|'[^<']*')*>|</gi;

/**
 * The parser takes any end tag for that of the open element, and refuses markup that does not end. Products write
 * stray end tags and bare `<`, and replies break off anywhere, so those are put right first.
 */
function balanced(text: string): string {
  const open: string[] = [];
  let count = 0;
  return text.replace(MARKUP, (markup, ends: string, name?: string) => {
    if (++count > MAX_TAGS || open.length > MAX_DEPTH) throw new Error('The XML has too many tags, or is too deep.');
    if (markup === '<') return '&lt;';
    if (!name) return /(?:\]\]|--|\?)>$/.test(markup) ? markup : '';
    if (!ends && !markup.endsWith('/>')) open.push(name.toLowerCase());
    if (!ends) return markup;
    const at = open.lastIndexOf(name.toLowerCase());
    return at < 0 ? '' : markup.repeat(open.splice(at).length);
  });
}

/** Drops the record that the break falls in. Records are the children of the outermost element that repeats one. */
function dropUnfinished(node: XmlNode, isOpen: (node: XmlNode) => boolean): boolean {
  const [content = []] = Object.values<XmlNode[]>(node);
  const children = content.filter(isElement);
  const open = children.find(isOpen);
  const repeats = new Set(children.map((child) => Object.keys(child)[0])).size < children.length;
  if (repeats && open) content.splice(content.indexOf(open));
  return repeats || (!!open && dropUnfinished(open, isOpen));
}

function parse(text: string): Parsed<XmlElement> {
  // Required here, so that a probe that reads no such XML never loads it.
  const { XMLParser }: typeof Library = require('fast-xml-parser');
  const [root = {}]: XmlNode[] = new XMLParser(OPTIONS).parse(balanced(text));
  if (!isElement(root)) throw new Error('The XML does not start with a whole tag.');
  const place = XMLParser.getMetaDataSymbol() as symbol;
  const isOpen = (node: XmlNode): boolean => Reflect.get(node, place)?.endIndex === undefined;
  if (!isOpen(root)) return { value: new XmlElement(root), state: 'whole' };
  const state = dropUnfinished(root, isOpen) ? 'some-records' : 'no-records';
  return { value: new XmlElement(root), state };
}

const ROOT_WITHIN = 4096;
/** What may come before the root, and then its name. */
const PROLOG = /^(?:\s|<\?[^>]*>|<!--(?:[^-]|-(?!->))*-->|<!DOCTYPE[^[>]*(?:\[[^\]]*\]\s*)?>)*(?=<([\w.:-]+)[\s/>])/i;

const prologOf = ({ text }: Page): string[] => PROLOG.exec(text.slice(0, ROOT_WITHIN)) ?? [];
const readTree = (page: Page): Parsed<XmlElement> => parse(page.text.slice(prologOf(page)[0]?.length));

function treeOf(page: Page | undefined, roots: string[]): Parsed<XmlElement> | undefined {
  // XML without a declaration passes for HTML when its server calls it that.
  if (page?.kind !== 'xml' && page?.kind !== 'html') return undefined;
  // A sitemap of many megabytes must not become a tree only to be turned down.
  const [, name = ''] = prologOf(page);
  return roots.includes(localName(name.toLowerCase())) ? page.derived(readTree) : undefined;
}

/** The page's root element, if it is XML with one of these roots, even if cut off. For recognising. */
export const matchXml = (page: Page | undefined, ...roots: string[]): XmlElement | undefined =>
  treeOf(page, roots)?.value;

/** The page's root element. Anything else, or XML that ends early, fails the branch and never reads as empty. */
export function readXml(page: Page, ...roots: string[]): XmlElement {
  const tree = treeOf(page, roots);
  if (!tree) throw unexpectedAnswer(page);
  return wholeValue(page, tree);
}
