import { blockAround, isRow, Marks, type Piece, type Span } from './layout.ts';
import type { Phrase } from './phrases.ts';

export const MOST_NEIGHBOURS = 6;
/** A row with more pieces lays out a page, or lists several meetings. */
export const MOST_IN_ONE_ROW = 16;

/** Finds the texts that share a line or a row with a piece. */
export class Neighbours {
  readonly #pieces: Piece[];
  readonly #saidBy: (piece: Piece) => Phrase;
  readonly #texts: Marks;
  readonly #dated: Marks;

  constructor(pieces: Piece[], saidBy: (piece: Piece) => Phrase) {
    this.#pieces = pieces;
    this.#saidBy = saidBy;
    this.#texts = new Marks(pieces, ({ document }) => !document);
    this.#dated = new Marks(pieces, (piece) => !piece.document && saidBy(piece).when.days.length > 0);
  }

  /** The text before a link on its line or in its row, nearest first. A bare link that opens its row has the text after it. */
  before(piece: Piece): Phrase[] {
    const row = blockAround(
      piece,
      (block) => isRow(block) && this.#texts.count({ from: block.from, to: piece.at }) > 0,
    );
    const { from } = row && piece.at - row.from <= MOST_NEIGHBOURS ? row : piece.line;
    const before = this.#pieces.slice(Math.max(from, piece.at - MOST_NEIGHBOURS), piece.at);
    const own = blockAround(piece, ({ from, to }) => to - from > 1);
    const { from: start, to } = piece.line.to - piece.line.from === 1 && own && isRow(own) ? own : piece.line;
    const isAlone =
      start === piece.at &&
      !this.#saidBy(piece).words.subject &&
      this.#texts.count({ from: start + 1, to }) === to - start - 1;
    const after = isAlone ? this.#pieces.slice(start + 1, Math.min(to, start + MOST_NEIGHBOURS)) : [];
    return this.#textsOf([...after, ...before.reverse()]);
  }

  /** The whole row of a file that is alone in it, and else the text between it and the next file of its row. */
  remarksOn(file: Piece): Phrase[] {
    const { from, to } = this.rowOf(file);
    const isAlone = this.#texts.count({ from, to }) === to - from - 1 && to - from <= MOST_IN_ONE_ROW;
    const after = this.#pieces.slice(file.at + 1, Math.min(to, file.at + 1 + MOST_NEIGHBOURS));
    const end = after.findIndex(({ document }) => document);
    if (end >= 0) after.length = end;
    return this.#textsOf(isAlone ? [...after, ...this.#pieces.slice(from, file.at)] : after);
  }

  /** The table row, list item or card that a piece shares with no second date, or else its line. */
  rowOf(piece: Piece): Span {
    let row: Span = piece.line;
    for (let block = piece.block; block.parent && block.to - block.from <= MOST_IN_ONE_ROW; block = block.parent) {
      const { name } = block.element;
      if (name === 'tr' && this.#dated.count(block) <= 2) return block;
      if (this.#dated.count(block) > 1 || name === 'ul' || name === 'ol') break;
      if (name === 'li' || name === 'article') return block;
      if (isRow(block) || name === 'p') row = block;
    }
    return row;
  }

  #textsOf(pieces: Piece[]): Phrase[] {
    return pieces.filter(({ document }) => !document).map(this.#saidBy);
  }
}
