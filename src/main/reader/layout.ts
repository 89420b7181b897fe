import { type AnyNode, isTag, isText } from 'domhandler';
import { documentOf } from '../page/documents.ts';
import { type Element, foldSpaces, INLINE, selectFirst, textOf, UNSEEN } from '../page/html.ts';
import { type Link, wordsOfLink } from '../page/links.ts';
import type { Page } from '../page/page.ts';
import { MONTHS, meetingStatusIn } from '../page/words.ts';
import { controlLink } from './controls.ts';

/** A run of pieces: those of one line, or of one element. `to` is past the last. */
export interface Span {
  from: number;
  to: number;
}

export interface Block extends Span {
  element: Element;
  parent: Block | undefined;
}

/** A link, or the text between links and line breaks. */
export interface Piece {
  at: number;
  text: string;
  line: Span;
  block: Block;
  link?: Link;
  document?: URL;
  /** The `datetime` of a `<time>` in it. */
  time?: string;
  /** All of its text is bold or underlined. */
  stressed: boolean;
  /** A rule across the page comes just before it. */
  afterRule: boolean;
}

const STRESS = new Set(['b', 'strong', 'u']);
const ALSO_INLINE = new Set(['time', 'img', 'label', 'nobr', 'wbr', 'big', 'ins', 'svg']);
const STRUCK = new Set(['del', 's', 'strike']);
const UNREAD = new Set(['option', 'svg', 'textarea', ...STRUCK]);
const [NAME, NUMBER] = [`(?:${MONTHS.flat().join('|')})\\.?`, '\\d\\d?\\.?'];
/** A date whose day and month are each set in a box of their own. */
const CALENDAR_TILE = new RegExp(`^(?:${NAME}\\n${NUMBER}|${NUMBER}\\n${NAME})$`, 'i');
const HAS_CONTENT = /[\p{L}\d]/u;

const POSTED = /publish|updated|modified|posted|created/i;

/** The day that a `<time>` marks, unless it is marked as the day of a posting. */
function timeOf(element: Element | undefined): string | undefined {
  const { datetime, class: classes = '', itemprop = '' } = element?.attribs ?? {};
  return POSTED.test(classes + itemprop) ? undefined : datetime?.slice(0, 'YYYY-MM-DD'.length);
}

/** Lays a page out as a reader meets it: pieces in order, each on a line and within nested blocks. */
class Typesetter {
  readonly pieces: Piece[] = [];
  readonly #links: Map<Element, Link>;
  readonly #page: Page;
  readonly #skips: (element: Element) => boolean;
  readonly #hasTimes: boolean;
  #line: Span = { from: 0, to: 0 };
  #text = '';
  #struck = '';
  #time: string | undefined;
  #stressed = true;
  #afterRule = false;
  #documentsLeft: number;

  constructor(page: Page, skips: (element: Element) => boolean, mostDocuments: number) {
    this.#documentsLeft = mostDocuments;
    this.#links = new Map(page.links.map((link) => [link.element, link]));
    this.#page = page;
    this.#hasTimes = page.mentions(/<time/i);
    this.#skips = skips;
  }

  read(node: AnyNode, block: Block, stressed: boolean): void {
    if (!this.#documentsLeft) return;
    if (isText(node)) {
      this.#text += node.data;
      if (!stressed && HAS_CONTENT.test(node.data)) this.#stressed = false;
    }
    if (!isTag(node) || this.#skips(node)) return;
    const link = controlLink(node, this.#page) ?? this.#links.get(node);
    const document = link && documentOf(link);
    // A link within the page, such as an accordion's, is text like any other.
    if (link && (document || (node.name === 'a' && !node.attribs.href?.startsWith('#')))) {
      this.#readLink(link, document, block, stressed);
    } else if (UNSEEN.has(node.name) || UNREAD.has(node.name)) {
      this.#text += ' ';
      if (STRUCK.has(node.name)) this.#struck = textOf(node);
    } else if (INLINE.has(node.name) || ALSO_INLINE.has(node.name)) {
      // Spans that have classes are laid out apart. Those without may split a word.
      const gap = node.attribs.class && !node.attribs.style ? ' ' : '';
      this.#text += gap;
      if (node.name === 'time') this.#time ??= timeOf(node);
      for (const child of node.children) this.read(child, block, stressed || STRESS.has(node.name));
      this.#text += gap;
    } else {
      this.#readBlock(node, block, stressed);
    }
  }

  #readBlock(element: Element, parent: Block, stressed: boolean): void {
    this.#breakLine(parent);
    this.#afterRule ||= element.name === 'hr';
    const block = { element, parent, from: this.pieces.length, to: 0 };
    for (const child of element.children) this.read(child, block, stressed);
    this.#breakLine(block);
    block.to = this.pieces.length;
  }

  #readLink(link: Link, document: URL | undefined, block: Block, stressed: boolean): void {
    const { element } = link;
    const text = wordsOfLink(element);
    // Editors leave line breaks just inside a link's ends.
    const breaks = (node: AnyNode | undefined): boolean => !!node && isTag(node) && node.name === 'br';
    if (breaks(element.children[0]) || element.name === 'tr' || element.name === 'option') this.#breakLine(block);
    this.#flush(block);
    const last = this.pieces.at(-1);
    const time = this.#hasTimes ? timeOf(selectFirst(element, 'time')) : undefined;
    // They also split one link in two. A button that repeats the link is no part of its words.
    const isSplit = last?.line === this.#line && last.link?.url === link.url && !element.attribs.class;
    if (isSplit) last.text = `${last.text} ${text}`.trim();
    else if (text || document) this.#add({ text, block, link, document, stressed, time });
    if (breaks(element.children.at(-1))) this.#breakLine(block);
  }

  #flush(block: Block): void {
    if (!this.#text && !this.#time) return;
    const seen = foldSpaces(this.#text.replaceAll('\u200b', '')).trim();
    // A day that is struck out gives way to the one after it, but is still the day that was cancelled.
    const isCalledOff = this.#struck && !/\d/.test(seen) && meetingStatusIn(seen) === 'cancelled';
    const text = isCalledOff ? `${this.#struck} ${seen}` : seen;
    this.#struck = '';
    const last = this.pieces.at(-1);
    if (last && !last.link && CALENDAR_TILE.test(`${last.text}\n${text}`)) last.text += ` ${text}`;
    else if (HAS_CONTENT.test(text)) this.#add({ text, block, stressed: this.#stressed, time: this.#time });
    this.#time = undefined;
    this.#text = '';
    this.#stressed = true;
  }

  #add({ text, block, link, document, time, stressed }: Omit<Piece, 'at' | 'line' | 'afterRule'>): void {
    const [at, line, afterRule] = [this.pieces.length, this.#line, this.#afterRule];
    line.to = this.pieces.push({ at, text, line, block, link, document, time, stressed, afterRule });
    this.#afterRule = false;
    if (document) this.#documentsLeft--;
  }

  #breakLine(block: Block): void {
    this.#flush(block);
    if (this.#line.to > this.#line.from) this.#line = { from: this.pieces.length, to: this.pieces.length };
  }
}

/** As far as the link of its `mostDocuments`th document. */
export function piecesOf(page: Page, skips: (element: Element) => boolean, mostDocuments: number): Piece[] {
  const element = page.first('html');
  if (!element) return [];
  const typesetter = new Typesetter(page, skips, mostDocuments);
  const root: Block = { element, parent: undefined, from: 0, to: 0 };
  for (const child of element.children) typesetter.read(child, root, false);
  root.to = typesetter.pieces.length;
  return typesetter.pieces;
}

export const holds = ({ from, to }: Span, { at }: Piece): boolean => at >= from && at < to;

const MOST_IN_A_ROW = 4;

/** A table's row, a list's item, or any box so small that it is laid out as one. */
export const isRow = ({ element, from, to }: Block): boolean =>
  element.name === 'tr' || element.name === 'li' || (element.name === 'div' && to - from <= MOST_IN_A_ROW);

/** The nearest block around a piece that passes the test. */
export function blockAround(piece: Piece, test: (block: Block) => boolean): Block | undefined {
  let block: Block | undefined = piece.block;
  while (block && !test(block)) block = block.parent;
  return block;
}

/** Finds the nearest piece of some sort on either side of any other, at once. */
export class Marks {
  readonly #marked: Piece[];
  /** How many marked pieces come before each place. */
  readonly #before = [0];

  constructor(pieces: Piece[], isMarked: (piece: Piece) => boolean) {
    this.#marked = [];
    for (const piece of pieces) this.#before.push(isMarked(piece) ? this.#marked.push(piece) : this.#marked.length);
  }

  count({ from, to }: Span): number {
    return (this.#before[to] ?? 0) - (this.#before[from] ?? 0);
  }

  first(span: Span): Piece | undefined {
    return this.count(span) > 0 ? this.#marked[this.#before[span.from] ?? 0] : undefined;
  }

  last(span: Span): Piece | undefined {
    return this.count(span) > 0 ? this.#marked[(this.#before[span.to] ?? 0) - 1] : undefined;
  }
}
