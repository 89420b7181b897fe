import type { Address } from '../../shared/model/address.ts';
import type { DateOrder } from '../page/dates.ts';
import { closest, type Element, textOf } from '../page/html.ts';
import type { Link } from '../page/links.ts';
import type { Page } from '../page/page.ts';
import { promiseOfPage } from '../page/topic.ts';
import {
  documentKindIn,
  introducesOtherDay,
  isMeetingPaper,
  kindsIn,
  namesArchive,
  namesMeeting,
  namesMeetingDay,
  namesOtherDay,
  subjectOf,
} from '../page/words.ts';
import { bodyAmong, bodyIn } from './body-names.ts';
import { dateOrderOf, yearPlaceIn } from './date-order.ts';
import { fileNameOf, folderOf } from './file-name.ts';
import { headingsOver, isHeading } from './headings.ts';
import { blockAround, isRow, Marks, type Piece, piecesOf } from './layout.ts';
import { NearbyDates } from './nearby-dates.ts';
import { dateOf } from './record-date.ts';
import { recordKindOf } from './record-kind.ts';
import { cellReader } from './tables.ts';
import { NEVER, type When, whenIn, whenInName } from './written-days.ts';

/** A link, read in its place on the page. */
export interface Entry {
  link: Link;
  label: string;
  /** The name of its file. */
  name: string;
  /** Its row's text and the headings over it, nearest first, and last the page's title. */
  context: string[];
  /** Its own words or its name give at least a month or a year. */
  saysWhen: boolean;
  record: Address;
}

const MOST_NEIGHBOURS = 6;
const LONGEST_LABEL = 20;
/** After these words, a number in an address is an id, though it may look like a year. */
const NOT_AN_ID = '(?<!\\b(?:view|node|media|file|download|page|id|index|article|event|folder)|doc|document)';
/** A year of its own in a path. With a month after it, it is the day of an upload. */
const YEAR_FOLDER = new RegExp(`${NOT_AN_ID}(?<!uploads|files)/((?:19|20)\\d\\d)/(?!\\d\\d?/)`, 'i');
/** The year that a page's address ends on, as `/minutes/2023/` and `?year=2023` do. */
const YEAR_OF_PAGE = new RegExp(`(?:${NOT_AN_ID}[/_-]|year=)((?:19|20)\\d\\d)(?:/?$|\\.\\w+$|&)`, 'i');
/** The line under a post's title, which says when it was put up. */
const BYLINE = /(?:entry|post|blog)[-_]+meta|posted-on|byline|submitted/i;
const DAY_ALONE = /^\d\d?(?:st|nd|rd|th)?$/;

function remembering<T>(read: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    if (!known.has(text)) known.set(text, read(text));
    return known.get(text) as T;
  };
}

/** A page, laid out once, that tells the record behind any of its links. */
export class RecordReader {
  readonly pieces: Piece[];
  readonly #page: Page;
  readonly #titles: string[];
  readonly #order: DateOrder | undefined;
  readonly #when: (text: string) => When;
  readonly #whenInName: (name: string) => When;
  readonly #body = remembering(bodyIn);
  readonly #subject = remembering(subjectOf);
  readonly #namesKind = remembering((text) => kindsIn(text).length > 0);
  readonly #namesMeetingDay = remembering(namesMeetingDay);
  readonly #cellOf: ReturnType<typeof cellReader>;
  readonly #headings: string[][];
  readonly #dates: NearbyDates;
  readonly #texts: Marks;

  constructor(page: Page, skips: (element: Element) => boolean, mostDocuments: number) {
    this.#page = page;
    this.#cellOf = page.derived(cellReader);
    this.#titles = page.title.split(/ [|–—•·-] | :: /).slice(0, 2);
    this.pieces = piecesOf(page, skips, mostDocuments);
    const texts = this.pieces.map(({ text }) => text);
    const names = this.pieces.flatMap(({ document, link }) =>
      document && link ? fileNameOf(document, link.element) : [],
    );
    this.#order = dateOrderOf(page, texts) ?? dateOrderOf(page, names);
    const [inTexts, inNames] = [texts, names].map((list) => yearPlaceIn(list, this.#order));
    this.#when = remembering((text) => whenIn(text, this.#order, inTexts));
    this.#whenInName = remembering((name) => whenInName(name, this.#order, inNames ?? inTexts));
    const whens = this.pieces.map((piece) => this.#whenOf(piece));
    const whenOf = ({ at }: Piece): When => whens[at] ?? NEVER;
    this.#headings = headingsOver(page, this.pieces, new Marks(this.pieces, ({ link }) => !!link), whenOf);
    this.#texts = new Marks(this.pieces, ({ document }) => !document);
    this.#dates = new NearbyDates(this.pieces, whenOf, promiseOfPage(page) >= 2);
  }

  entryOf(piece: Piece, link: Link): Entry {
    const url = piece.document ?? link.url;
    const { text: label } = piece;
    const name = piece.document ? fileNameOf(url, link.element) : '';
    const { heading: column = '', shared = [] } = this.#cellOf(link.element) ?? {};
    const nearby = this.#dates.of(piece, shared);
    const neighbours = this.#neighboursOf(piece);
    const above = [column, ...(this.#headings[piece.at] ?? []), ...this.#titles];
    const context = [...neighbours, ...above];

    // An icon's words are unseen, so they are often copied from row to row and never mended.
    const isIcon = !textOf(link.element);
    const said = isIcon && nearby?.beside ? NEVER : this.#when(this.#withMonth(label, neighbours));
    // Where an address says nothing, the file's name may be in the link's tooltip or words.
    const { title: tooltip = '', 'aria-label': spoken = tooltip } = isIcon ? {} : link.element.attribs;
    const names = piece.document ? [name, spoken, said === NEVER && !isIcon ? label : ''] : [];
    const named = names.map(this.#whenInName).find((when) => when !== NEVER) ?? NEVER;
    const folder = piece.document ? folderOf(url) : '';
    const nearest = context.find(this.#namesKind) ?? '';
    const kind =
      (isIcon && documentKindIn(column)) ||
      recordKindOf({ label, isDated: said.days.length > 0, column, names: [name, spoken], nearest, folder });
    const isOfEarlierMeeting = kind === 'minutes' && namesArchive(label);
    const { pathname, search } = this.#page.url;
    const years = [YEAR_FOLDER.exec(url.pathname), YEAR_OF_PAGE.exec(pathname + search)].map((year) => year?.[1] ?? '');
    const date = dateOf({
      label: said,
      name: named,
      nearby: nearby && !isOfEarlierMeeting ? this.#when(nearby.piece.text) : NEVER,
      isBeside: !!nearby?.beside,
      isHeading: !!nearby && isHeading(nearby.piece),
      kind,
      order: this.#order,
      around: [...this.#yearsBeside(piece, neighbours), ...above, ...years].map(this.#when),
    });

    // Any other label may name a body that it is about, or addressed to.
    const isBodysPage = !piece.document && this.#subject(label) === this.#subject(this.#body(label) ?? '');
    const namesItsBody = isMeetingPaper(kind) || namesMeeting(label) || isBodysPage;
    const body = bodyAmong([namesItsBody ? label : '', nearby?.piece.text ?? '', ...context].map(this.#body));
    const title = this.#subject(label) || said !== NEVER ? label : name || label;
    const record = { url: url.href, title: title || undefined, date, body, kind, foundOn: this.#page.url.href };
    return { link, label, name, context, saysWhen: said !== NEVER || named !== NEVER, record };
  }

  /** The record of a file that has no place on the page. */
  recordOfFile(url: URL): Address {
    const name = fileNameOf(url);
    const kind = documentKindIn(name);
    const date = dateOf({ label: NEVER, name: this.#whenInName(name), nearby: NEVER, kind, around: [] });
    return { url: url.href, title: name || undefined, date, kind, foundOn: this.#page.url.href };
  }

  /** A date in another day's column, in a byline, or after a label such as "Posted:", is not a record's. */
  #whenOf({ text, at, block, document }: Piece): When {
    const when = this.#when(text);
    if (document || !when.days.length) return when;
    const before = this.pieces[at - 1];
    const isLabelled =
      before &&
      !before.link &&
      before.text.length <= LONGEST_LABEL &&
      introducesOtherDay(before.text) &&
      closest(before.block.element, 'tr') === closest(block.element, 'tr');
    const isByline = [block, block.parent].some(
      (each) => each && each.to - each.from <= MOST_NEIGHBOURS && BYLINE.test(each.element.attribs.class ?? ''),
    );
    return isLabelled || isByline || this.#isInOtherColumn(block.element) ? NEVER : when;
  }

  /** Its column is headed "Modified", or another is headed "Meeting date". */
  #isInOtherColumn(element: Element): boolean {
    const { heading, headings = [] } = this.#cellOf(element) ?? {};
    if (!heading || this.#namesMeetingDay(heading)) return false;
    return namesOtherDay(heading) || headings.some(this.#namesMeetingDay);
  }

  /** In "January: 9, 23" each number is a day. */
  #withMonth(label: string, neighbours: string[]): string {
    const month = DAY_ALONE.test(label) && neighbours.find((text) => this.#when(text).month && !subjectOf(text));
    return month ? month.replace(/(\p{L}+):?/u, `$1 ${label}`) : label;
  }

  /** A year in a cell of its own, just after the link, or at the start of its line. */
  #yearsBeside({ at, line }: Piece, neighbours: string[]): string[] {
    const after = at + 1 < line.to ? (this.pieces[at + 1]?.text ?? '') : '';
    return [after, ...neighbours, this.pieces[line.from]?.text ?? ''].filter((text) => /^\W*\d{4}\W*$/.test(text));
  }

  /** The text before a link on its line or in its row, nearest first. A bare link that opens its row has the text after it. */
  #neighboursOf(piece: Piece): string[] {
    const row = blockAround(
      piece,
      (block) => isRow(block) && this.#texts.count({ from: block.from, to: piece.at }) > 0,
    );
    const { from } = row && piece.at - row.from <= MOST_NEIGHBOURS ? row : piece.line;
    const before = this.pieces.slice(Math.max(from, piece.at - MOST_NEIGHBOURS), piece.at);
    const own = blockAround(piece, ({ from, to }) => to - from > 1);
    const { from: start, to } = piece.line.to - piece.line.from === 1 && own && isRow(own) ? own : piece.line;
    const isAlone =
      start === piece.at && !this.#subject(piece.text) && this.#texts.count({ from: start + 1, to }) === to - start - 1;
    const after = isAlone ? this.pieces.slice(start + 1, Math.min(to, start + MOST_NEIGHBOURS)) : [];
    return [...after, ...before.reverse()].flatMap(({ text, document }) => (document ? [] : [text]));
  }
}
