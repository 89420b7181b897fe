import { closest, type Element, textOf } from '../page/html.ts';
import { type Link, wordsOfLink } from '../page/links.ts';
import type { Page } from '../page/page.ts';
import { introducesChange, introducesOtherDay, namesChange, namesMeetingDay, namesOtherDay } from '../page/words.ts';
import { fileNameOf } from './file-name.ts';
import { headingsOver, isHeading } from './headings.ts';
import { Marks, type Piece, piecesOf } from './layout.ts';
import type { LinkContext, NearbyPhrase } from './link-context.ts';
import { NearbyDates } from './nearby-dates.ts';
import { MOST_NEIGHBOURS, Neighbours } from './neighbours.ts';
import { isOfMeetings, type PagePhrases, pagePhrases } from './page-context.ts';
import { NO_PHRASE, type Phrase } from './phrases.ts';
import { cellReader } from './tables.ts';
import { unreadPartsOf } from './unread-parts.ts';
import { NEVER } from './written-days.ts';

const LONGEST_LABEL = 20;
/** The line under a post's title, which says when it was put up. */
const BYLINE = /(?:entry|post|blog)[-_]+meta|posted-on|byline|submitted/i;
const DAY_ALONE = /^\d\d?(?:st|nd|rd|th)?$/;
const PATH_AS_LABEL = /^[^\s/]*\/\S+\.\w{3,4}$/;
const NO_ADDRESS = { name: NO_PHRASE, folder: NO_PHRASE, datedFolder: NO_PHRASE };

/** What the dates in a column are: the record's, its file's last change, or neither. */
type DateRole = 'record' | 'change' | 'other';

/** A page, laid out once, that gives the context of any of its links. */
export class PageReader {
  readonly pieces: Piece[];
  readonly phrases: PagePhrases;
  readonly neighbours: Neighbours;
  readonly #page: Page;
  readonly #cellOf: ReturnType<typeof cellReader>;
  readonly #names: string[];
  readonly #said: Phrase[];
  readonly #headings: Phrase[][];
  readonly #dates: NearbyDates;
  readonly #columnRoles = new Map<string[], Map<string, DateRole>>();

  constructor(page: Page, mostDocuments: number) {
    this.#page = page;
    this.#cellOf = page.derived(cellReader);
    const pieces = piecesOf(page, unreadPartsOf(page), mostDocuments);
    this.pieces = pieces;
    this.#names = pieces.map(({ document, link }) => (document && link ? fileNameOf(document, link.element) : ''));
    this.phrases = pagePhrases(page, {
      texts: pieces.map(({ text }) => text),
      names: this.#names.filter(Boolean),
      files: pieces.flatMap(({ document }) => document ?? []),
      moreTexts: () => this.#menuTexts(),
    });
    this.#said = pieces.map((piece) => this.#read(piece));
    const saidBy = (piece: Piece): Phrase => this.saidBy(piece);
    this.#headings = headingsOver(page, pieces, new Marks(pieces, ({ link }) => !!link), saidBy, this.phrases.phraseOf);
    this.neighbours = new Neighbours(pieces, saidBy);
    this.#dates = new NearbyDates(pieces, (piece) => saidBy(piece).when, isOfMeetings(page));
  }

  /** What a piece says in its place. */
  saidBy({ at }: Piece): Phrase {
    return this.#said[at] ?? NO_PHRASE;
  }

  /** The context of a link, or of a text that is read as if it were one. */
  contextOf(piece: Piece): LinkContext {
    const { link, document, at } = piece;
    const { phraseOf, nameOf, addressOf, page } = this.phrases;
    const { heading: column = '', shared = [] } = this.#cellOf(link?.element ?? piece.block.element) ?? {};
    const row = this.neighbours.before(piece);
    const isIcon = !!link && !textOf(link.element);
    const { title = '', 'aria-label': spoken = title } = document && !isIcon ? (link?.element.attribs ?? {}) : {};
    const { name, folder, datedFolder } = document ? addressOf(document, this.#names[at] ?? '') : NO_ADDRESS;
    return {
      isFile: !!document,
      isIcon,
      label: this.#labelOf(piece, row),
      tooltip: nameOf(spoken),
      name,
      folder,
      datedFolder,
      nearby: link && this.#nearbyOf(piece, shared),
      row,
      remarks: document ? this.neighbours.remarksOn(piece) : [],
      rowYear: this.#yearBeside(piece, row),
      column: phraseOf(column),
      headings: this.#headings[at] ?? [],
      page,
    };
  }

  #menuTexts(): string[] {
    const laidOut = new Set<Link | undefined>(this.pieces.map(({ link }) => link));
    return this.#page.links.flatMap((link) => (laidOut.has(link) ? [] : wordsOfLink(link.element)));
  }

  #labelOf(piece: Piece, row: Phrase[]): Phrase {
    const { phraseOf, nameOf } = this.phrases;
    const label = this.saidBy(piece);
    const { text, when } = label;
    // In "January: 9, 23" each number is a day.
    const month = DAY_ALONE.test(text) && row.find((other) => other.when.month && !other.words.subject);
    if (month) return { ...label, when: phraseOf(month.text.replace(/(\p{L}+):?/u, `$1 ${text}`)).when };
    if (!piece.document || when.days.length || when.changed) return label;
    // A label may be the file's name, or its whole address.
    if (PATH_AS_LABEL.test(text)) return { ...nameOf(text.slice(text.lastIndexOf('/') + 1)), text };
    return when === NEVER && /\d/.test(text) && !this.#names[piece.at]?.includes(text)
      ? { ...label, when: nameOf(text).when }
      : label;
  }

  #nearbyOf(link: Piece, shared: Element[]): NearbyPhrase | undefined {
    const { piece, beside } = this.#dates.of(link, shared) ?? {};
    if (!piece) return undefined;
    const above = isHeading(piece) ? 'heading' : 'above';
    const inRow = piece.time ? 'time' : 'row';
    return { ...this.saidBy(piece), rule: beside ? inRow : above };
  }

  #read(piece: Piece): Phrase {
    const written = this.phrases.phraseOf(piece.text);
    const phrase = piece.time ? this.#withTime(written, piece.time) : written;
    if (piece.document || !phrase.when.days.length) return phrase;
    const role = this.#roleOf(piece);
    if (role === 'record') return phrase;
    return { ...phrase, when: role === 'change' ? { ...NEVER, changed: phrase.when.days } : NEVER };
  }

  /** A `<time>` gives the year and the order that its text leaves open. Where they differ, it is in another time zone. */
  #withTime(phrase: Phrase, time: string): Phrase {
    const { when } = this.phrases.phraseOf(time);
    const [marked] = when.days;
    const { days } = phrase.when;
    const isSame = ({ month, day }: { month: number; day: number }): boolean =>
      (month === marked?.month && day === marked.day) || (day === marked?.month && month === marked.day);
    const isUsable = days.length ? days.some(isSame) : !phrase.when.changed && !namesOtherDay(phrase.text);
    return marked && isUsable ? { ...phrase, when } : phrase;
  }

  /** A date in another day's column, in a byline, or after a label such as "Posted:", is not a record's. */
  #roleOf({ at, block }: Piece): DateRole {
    const before = this.pieces[at - 1];
    const isLabelled =
      before &&
      !before.link &&
      before.text.length <= LONGEST_LABEL &&
      introducesOtherDay(before.text) &&
      closest(before.block.element, 'tr') === closest(block.element, 'tr');
    if (isLabelled) return introducesChange(before.text) ? 'change' : 'other';
    const isByline = [block, block.parent].some(
      (each) => each && each.to - each.from <= MOST_NEIGHBOURS && BYLINE.test(each.element.attribs.class ?? ''),
    );
    return isByline ? 'other' : this.#roleOfColumn(block.element);
  }

  #roleOfColumn(element: Element): DateRole {
    const { heading, headings = [] } = this.#cellOf(element) ?? {};
    if (!heading) return 'record';
    const roles = this.#columnRoles.get(headings) ?? new Map<string, DateRole>();
    const role = roles.get(heading) ?? roleOfHeading(heading, headings);
    this.#columnRoles.set(headings, roles.set(heading, role));
    return role;
  }

  /** A year in a cell of its own, just after the link, or at the start of its line. */
  #yearBeside({ at, line }: Piece, row: Phrase[]): Phrase {
    const after = at + 1 < line.to ? this.#said[at + 1] : undefined;
    const beside = [after, ...row, line.from < at ? this.#said[line.from] : undefined];
    const isYear = ({ when, words }: Phrase): boolean =>
      when.years.length > 0 && !when.days.length && !when.month && !words.subject;
    return beside.find((phrase) => phrase && isYear(phrase)) ?? NO_PHRASE;
  }
}

function roleOfHeading(heading: string, headings: string[]): DateRole {
  if (namesMeetingDay(heading)) return 'record';
  if (namesChange(heading)) return 'change';
  return namesOtherDay(heading) || headings.some(namesMeetingDay) ? 'other' : 'record';
}

const readWhole = (page: Page): PageReader => new PageReader(page, Number.POSITIVE_INFINITY);

/** The reader of a page, as far as the link of its `mostDocuments`th document. */
export const readerOf = (page: Page, mostDocuments = Number.POSITIVE_INFINITY): PageReader =>
  mostDocuments > page.links.length ? page.derived(readWhole) : new PageReader(page, mostDocuments);
