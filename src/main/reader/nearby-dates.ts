import type { Element } from '../page/html.ts';
import { kindIn, namesMeeting } from '../page/words.ts';
import { isHeading, LOOKALIKE, levelOf } from './headings.ts';
import { type Block, blockAround, holds, isRow, Marks, type Piece, type Span } from './layout.ts';
import type { When } from './written-days.ts';

/** A longer text is prose, whose dates say nothing of the links around it. */
const LONGEST_CAPTION = 160;
const SENTENCE = /^(?:\S+ ){6,}\S*\w\w\.$/;
/** One meeting's page may date its own papers and the last meeting's. More make it a list of many. */
export const MOST_DATED_PAPERS = 3;

/** A text that opens with its date is a caption, however long it runs on. */
const isProse = (text: string): boolean =>
  !/^(?:\S+ ){0,2}\d/.test(text) && (text.length > LONGEST_CAPTION || SENTENCE.test(text));

export interface NearbyDate {
  piece: Piece;
  /** It is on the link's own line or row, and not merely above it. */
  beside: boolean;
}

/** Finds the piece of text that dates a link, by looking ever further out from it: its line, its row, its section. */
export class NearbyDates {
  /** Any piece with a day in it. */
  readonly #dated: Marks;
  /** Those that may date other lines: short, and no document's own label. */
  readonly #captions: Marks;
  /** Captions that name another day than the caption before. */
  readonly #changes: Marks;
  /** Dated pieces that are no document's label. */
  readonly #texts: Marks;
  readonly #documents: Marks;
  readonly #datedDocuments: Marks;
  /** Headings and rules. */
  readonly #breaks: Marks;
  /** The page says that it is about meetings, so a lone date on it is a meeting's. */
  readonly #isOfMeetings: boolean;
  readonly #whenOf: (piece: Piece) => When;
  readonly #dayOf: (piece: Piece) => string;
  readonly #captionIn = new Map<Element, Piece>();

  constructor(pieces: Piece[], whenOf: (piece: Piece) => When, isOfMeetings: boolean) {
    this.#isOfMeetings = isOfMeetings;
    this.#whenOf = whenOf;
    this.#dayOf = (piece) =>
      whenOf(piece)
        .days.map(({ month, day }) => `${month}/${day}`)
        .join();
    const isDated = (piece: Piece): boolean => whenOf(piece).days.length > 0;
    const isCaption = (piece: Piece): boolean => isDated(piece) && !piece.document && !isProse(piece.text);
    let last = '';
    this.#dated = new Marks(pieces, isDated);
    this.#captions = new Marks(pieces, isCaption);
    this.#changes = new Marks(pieces, (piece) => {
      const before = last;
      if (isCaption(piece)) last = this.#dayOf(piece);
      return last !== before;
    });
    this.#texts = new Marks(pieces, (piece) => !piece.document && isDated(piece));
    this.#documents = new Marks(pieces, ({ document }) => !!document);
    this.#datedDocuments = new Marks(pieces, (piece) => !!piece.document && isDated(piece));
    this.#breaks = new Marks(pieces, (piece) => piece.afterRule || isHeading(piece));
    for (const piece of pieces.filter(isCaption)) {
      const cell = blockAround(piece, ({ element }) => 'rowspan' in element.attribs)?.element;
      if (cell && !this.#captionIn.has(cell)) this.#captionIn.set(cell, piece);
    }
  }

  /** `shared` are the cells that reach down into the link's row. */
  of(link: Piece, shared: Element[]): NearbyDate | undefined {
    // Among several dated documents on a line, each date is that document's alone.
    const onLine = this.#nearest(
      link,
      link.line,
      this.#datedDocuments.count(link.line) > 1 ? this.#texts : this.#dated,
    );
    if (onLine) return { piece: onLine, beside: true };
    for (let block: Block | undefined = link.block; block; block = block.parent) {
      const { name } = block.element;
      const inRow = name === 'tr' ? this.#inRow(link, block, shared) : undefined;
      if (inRow) return { piece: inRow, beside: this.#hasOneDay(block) };
      if (!this.#captions.count(block)) continue;
      const piece = this.#nearest(link, block, this.#captions);
      if (piece && this.#governs(piece, link, block))
        return { piece: this.#inFull(piece, block), beside: isRow(block) };
      // A cell's own date may be a remark, and its row's the meeting's. A paragraph may end on the next one's.
      if (name !== 'td' && (piece || name !== 'p')) return undefined;
    }
    return undefined;
  }

  /** A card's tile leaves out the year, which the same day has further down. */
  #inFull(date: Piece, { to }: Span): Piece {
    const again = this.#captions.first({ from: date.at + 1, to });
    return again && !this.#whenOf(date).years.length && this.#dayOf(again) === this.#dayOf(date) ? again : date;
  }

  /** The date before the link, or the one after it where each date follows its documents. */
  #nearest(link: Piece, span: Span, dates: Marks): Piece | undefined {
    const before = dates.last({ from: span.from, to: link.at });
    const after = dates.first({ from: link.at + 1, to: span.to });
    const [first, last] = [dates.first(span), dates.last(span)];
    if (!first || !last) return undefined;
    // A card's title comes first, and links the meeting's page.
    if (!link.document && !before) return this.#hasOneDay(span) ? after : undefined;
    const opening = { from: span.from, to: first.at };
    // Documents that date themselves need none after them, so that one heads what follows.
    const opensWithDocument = this.#documents.count(opening) > 0 && !this.#datedDocuments.count(opening);
    const endsWithDate = !this.#documents.count({ from: last.at, to: span.to });
    return opensWithDocument && endsWithDate ? after : before;
  }

  /** The first date of the row: later ones are deadlines. A row of several meetings has documents between them. */
  #inRow(link: Piece, row: Block, shared: Element[]): Piece | undefined {
    const cellOf = (piece: Piece): Span => blockAround(piece, ({ parent }) => parent === row) ?? row;
    const own = cellOf(link);
    const left = { from: row.from, to: own.from };
    const nearest = this.#captions.last(left);
    const sinceDocument = nearest && this.#documents.last({ from: row.from, to: nearest.at });
    const piece =
      this.#captions.first({ from: sinceDocument?.at ?? row.from, to: own.from }) ??
      shared.map((cell) => this.#captionIn.get(cell)).find(Boolean) ??
      this.#captions.first({ from: own.to, to: row.to }) ??
      this.#dated.first(left);
    // In a table that lays out a page, the next cell is no part of the record.
    const isLayout = piece && holds(row, piece) && this.#dated.count(cellOf(piece)) > 2;
    return isLayout ? undefined : piece;
  }

  #hasOneDay(span: Span): boolean {
    const first = this.#captions.first(span);
    return !first || !this.#changes.count({ from: first.at + 1, to: span.to });
  }

  /** Whether a date elsewhere in a block is the link's too, and not that of another record or section. */
  #governs(date: Piece, link: Piece, block: Block): boolean {
    const branch = date.block === block ? date.line : blockAround(date, ({ parent }) => parent === block);
    if (!branch || !this.#hasOneDay(branch)) return false;
    const isItem = 'element' in branch && (branch as Block).element.name !== 'p';
    if (isItem && !holds(branch, link) && this.#documents.count(branch)) return false;
    if (date.at > link.at) return !this.#breaks.count({ from: link.at + 1, to: date.at + 1 });
    const isOneMeeting =
      this.#isOfMeetings && this.#hasOneDay(block) && this.#datedDocuments.count(block) <= MOST_DATED_PAPERS;
    if (isOneMeeting) return true;
    // Another day's agenda, or a remark on another day, has begun the next record. Earlier minutes have not.
    const last = this.#dated.last({ from: date.at, to: link.at }) ?? date;
    if (this.#dayOf(last) !== this.#dayOf(date) && (!last.document || kindIn(last.text) === 'agenda')) return false;
    // A date may have a title straight under it, and a heading any number of lesser ones.
    const between = this.#breaks.last({ from: date.at + 2, to: link.at + 1 });
    if (!between) return true;
    return !between.afterRule && (levelOf(between) ?? 0) > this.#levelOfDate(date);
  }

  /** A date straight under a meeting's heading is part of that heading. */
  #levelOfDate(date: Piece): number {
    const over = this.#breaks.last({ from: Math.max(date.at - 1, 0), to: date.at });
    const level = over && namesMeeting(over.text) ? levelOf(over) : undefined;
    return levelOf(date) ?? (level && level > 1 ? level : LOOKALIKE);
  }
}
