import { type Fields, fieldsIn, type Key, readKey } from './data-fields.ts';
import { readDate } from './dates.ts';
import { documentAt, isFile, isNamedAsDocument } from './documents.ts';
import { parseHtml, select, textOf } from './html.ts';
import { wordsOfLink } from './links.ts';
import type { Page } from './page.ts';
import { dataInString } from './script-data.ts';
import { documentKindIn, isMeetingPaper } from './words.ts';

/** A document that data names, with the words of its own object. */
export interface DataFile {
  url: URL;
  title?: string;
  date?: string;
  modified?: string;
  /** The names over it, nearest first. */
  context: string[];
}

/** What a page's data holds, before it is read as records. */
export interface DataItems {
  files: DataFile[];
  /** Pages that it names, as a menu or a list of folders does. */
  links: { url: URL; label: string }[];
  /** Its dated rows that have a place for an agenda or minutes, filled or not. */
  meetings: { date: string; names: string[] }[];
  /** The HTML in its strings, in order, each piece under its object's title. */
  markup: string[];
  /** It says that it holds only a part of its list. */
  isPartial: boolean;
}

/** What the objects around a value say of it. */
interface Around {
  names: string[];
  /** The day of the nearest row that has one. */
  date?: string;
  /** It is an element of a list, or a wrapper's content there. */
  isRow: boolean;
  depth: number;
}

const DEEPEST = 100;
const MOST_NAMES = 6;
const LONGEST_ADDRESS = 2000;
const LONGEST_CELL = 1000;
const ADDRESS_KEY = /(?:url|uri|href|link|src|download)$/;
const PAGE_KEY = /^(?:url|href|link|path|to)$/;
const PICTURE_KEY = /thumb|preview|icon|image|logo/;
const PATH = /^(?:https?:\/\/|\.{0,2}\/|[\w.~%-]+\/)[^\n"]*$/;
const PLACEHOLDER = /[{}<>]|%7B|%[sd](?![\da-f])|[=?&]$/i;
const MARKUP = /<(?:a|iframe|embed|object|h[1-6]|p|li|tr)[\s>]/i;
const LINK_MARKUP = /<a\s/i;
const PDF_TYPE = /^(?:application\/|\.)?pdf$/i;
const MORE_KEY = /^(?:has (?:more|next)|next (?:page|cursor))/;
const PAGES_KEY = /^(?:total pages|last page)$/;
const TOTAL_KEY = /^(?:total(?: count| items| results| records)?|records total)$/;
/** Apptegy's folders page through another origin, and do not say how much is left. */
const PAGED_ELSEWHERE = 'folders and documents';

const escaped = (text: string): string => text.replace(/[&<]/g, (sign) => `&#${sign.charCodeAt(0)};`);

type Entries = [Key, unknown][];

function saysThereIsMore(entries: Entries): boolean {
  const longest = entries.reduce((most, [, value]) => Math.max(most, Array.isArray(value) ? value.length : 0), 0);
  return entries.some(([{ words }, value]) => {
    if (words === PAGED_ELSEWHERE || (value && MORE_KEY.test(words))) return true;
    if (words === 'next') return longest > 0 && typeof value === 'string' && !!value;
    return PAGES_KEY.test(words) ? Number(value) > 1 : longest > 0 && TOTAL_KEY.test(words) && Number(value) > longest;
  });
}

const isShortText = (value: unknown): value is string => typeof value === 'string' && value.length < LONGEST_CELL;
const isDay = (text: string): boolean => !!(readDate(text, 'month-first') ?? readDate(text, 'day-first'));

/** A table's row may be an array of its cells. */
function fieldsOfCells(cells: unknown[]): Fields {
  const words = cells
    .filter(isShortText)
    .filter((text) => !/<|^(?:https?:|\.{0,2}\/)/.test(text) && !isNamedAsDocument(text));
  if (words.length > MOST_NAMES) return { groups: [] };
  const date = words.find(isDay);
  return { date, groups: words.filter((text) => text !== date) };
}

/** Whether an object gives a document's type or its name, and so is of a file whatever its address looks like. */
const describesFile = (entries: Entries): boolean =>
  entries.some(
    ([, value]) => isShortText(value) && (PDF_TYPE.test(value) || (isNamedAsDocument(value) && !value.includes('/'))),
  );

/** A key such as `minutesUrl` or `2024` says something of its value. */
const labelsOf = ({ words, kind }: Key): string[] => (kind || /^\d{4}\b/.test(words) ? [words] : []);

/** Goes once through each value of a page's data. */
class Collector {
  readonly items: DataItems = { files: [], links: [], meetings: [], markup: [], isPartial: false };
  readonly #seen = new Set<object>();
  readonly #keys = new Map<string, Key>();
  readonly #page: Page;

  constructor(page: Page) {
    this.#page = page;
  }

  visit(value: object, around: Around): void {
    if (around.depth > DEEPEST || this.#seen.has(value)) return;
    this.#seen.add(value);
    const isArray = Array.isArray(value);
    const entries: Entries = Object.entries(value).map(([key, each]) => [this.#keyOf(isArray ? '' : key), each]);
    const own = isArray ? fieldsOfCells(around.isRow ? value : []) : fieldsIn(entries);
    const names = [...own.groups, ...around.names].slice(0, MOST_NAMES);
    // The date of an object that is no row of a list is a page's own, and says nothing of what the page holds.
    const rowDate = around.isRow ? own.date : undefined;
    const below = {
      date: rowDate ?? around.date,
      isRow: isArray || (around.isRow && !own.date),
      depth: around.depth + 1,
    };
    this.items.isPartial ||= saysThereIsMore(entries);
    if (rowDate && entries.some(([{ kind }]) => isMeetingPaper(kind)))
      this.items.meetings.push({ date: rowDate, names: [own.title ?? '', ...names] });
    this.#addAddresses(entries, { ...own, date: own.date ?? around.date }, names);
    for (const [key, each] of entries) {
      const inner = typeof each === 'string' ? dataInString(each) : each;
      if (inner && typeof inner === 'object')
        this.visit(inner, { ...below, names: [...labelsOf(key), ...(own.title ? [own.title] : []), ...names] });
      else if (typeof each === 'string' && MARKUP.test(each))
        this.#addMarkup(each, { ...own, date: rowDate }, [...labelsOf(key), ...names]);
    }
  }

  #keyOf(key: string): Key {
    const known = this.#keys.get(key) ?? readKey(key);
    this.#keys.set(key, known);
    return known;
  }

  /** A bare name is no address unless its key says so: a script would put a folder before it. */
  #addressIn({ words, role }: Key, text: unknown): URL | undefined {
    if (typeof text !== 'string' || text.length > LONGEST_ADDRESS || role === 'title' || role === 'date')
      return undefined;
    const isAddress = PATH.test(text) || (ADDRESS_KEY.test(words) && text.includes('.'));
    return isAddress && !PICTURE_KEY.test(words) && !PLACEHOLDER.test(text) ? this.#page.resolve(text) : undefined;
  }

  #addAddresses(entries: Entries, { title, date, modified }: Fields, names: string[]): void {
    const addresses = entries.flatMap(([key, value]) => {
      const url = this.#addressIn(key, value);
      return url ? { key, url, file: documentAt(url) } : [];
    });
    const bare = addresses.filter(({ url, file }) => !file && !isFile(url) && !url.pathname.endsWith('/'));
    const vouched = addresses.every(({ file }) => !file) && bare.find(({ key }) => ADDRESS_KEY.test(key.words));
    if (vouched && describesFile(entries)) vouched.file = vouched.url;
    // One object may give several addresses for one file, such as its path and its whole address.
    const listed = new Set<string>();
    for (const { key, url, file } of addresses) {
      if (!file) {
        // It may yet prove to be a file, which these words then describe.
        const label = [title, key.kind, date?.replace(/T\d.*/, '')].filter(Boolean).join(' – ');
        const isLink = key.kind ?? (title && PAGE_KEY.test(key.words));
        if (isLink && !isFile(url)) this.items.links.push({ url, label });
        continue;
      }
      const identity =
        key.words && isNamedAsDocument(file.pathname) ? `${key.kind} ${file.pathname.split('/').at(-1)}` : file.href;
      if (listed.has(identity)) continue;
      listed.add(identity);
      // Under a key such as `agendaUrl`, the object's title is the meeting's, and its files share it.
      const isShared = title && key.kind && documentKindIn(title) !== key.kind;
      const context = [...labelsOf(key), ...names];
      this.items.files.push({
        url: file,
        title: isShared ? `${title} – ${key.kind}` : (title ?? names.slice(0, 1).find(documentKindIn)),
        date,
        modified,
        context,
      });
    }
  }

  /** A dated row's cell of links is read with its row. Any other markup is laid out as a page is. */
  #addMarkup(markup: string, { title, date }: Fields, names: string[]): void {
    const cell = date && markup.length < LONGEST_CELL && LINK_MARKUP.test(markup) ? parseHtml(markup) : undefined;
    if (!cell || /\p{L}/u.test(textOf(cell, ({ name }) => name === 'a'))) {
      this.items.markup.push(title ? `<section><h2>${escaped(title)}</h2>${markup}</section>` : markup);
      return;
    }
    for (const link of select(cell, 'a[href]')) {
      const url = this.#page.resolve(link.attribs.href);
      const [file, label] = [url && documentAt(url), wordsOfLink(link)];
      if (file) this.items.files.push({ url: file, title: label, date, context: title ? [title, ...names] : names });
      else if (url) this.items.links.push({ url, label });
    }
  }
}

/** The documents, pages and markup in some values. Addresses are resolved against `page`, as its scripts would. */
export function itemsIn(values: unknown[], page: Page): DataItems {
  const collector = new Collector(page);
  for (const value of values) collector.visit({ '': value }, { names: [], isRow: false, depth: 0 });
  return collector.items;
}
