import { type Fields, fieldsIn, type Key, readKey } from './data-fields.ts';
import { readDate } from './dates.ts';
import { documentAt, isFile, isNamedAsDocument } from './documents.ts';
import { parseHtml, select, textOf } from './html.ts';
import { wordsOfLink } from './links.ts';
import type { Page } from './page.ts';
import { jsonIn } from './script-data.ts';
import { documentKindIn } from './words.ts';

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

function saysThereIsMore(entries: [Key, unknown][]): boolean {
  const longest = entries.reduce((most, [, value]) => Math.max(most, Array.isArray(value) ? value.length : 0), 0);
  return entries.some(([{ words }, value]) => {
    if (words === PAGED_ELSEWHERE || (value && MORE_KEY.test(words))) return true;
    if (words === 'next') return longest > 0 && typeof value === 'string' && !!value;
    return PAGES_KEY.test(words) ? Number(value) > 1 : longest > 0 && TOTAL_KEY.test(words) && Number(value) > longest;
  });
}

/** A table's row may be an array of its cells. */
function fieldsOfCells(cells: unknown[]): Fields {
  const texts = cells.filter((cell): cell is string => typeof cell === 'string' && cell.length < LONGEST_CELL);
  const words = texts.filter(
    (text) => !MARKUP.test(text) && (!PATH.test(text) || readDate(text, 'month-first')) && !isNamedAsDocument(text),
  );
  const isRow = words.length <= MOST_NAMES;
  const date = isRow ? words.find((text) => readDate(text, 'month-first') ?? readDate(text, 'day-first')) : undefined;
  return { date, groups: isRow ? words.filter((text) => text !== date) : [] };
}

/** Goes once through each value of a page's data. */
class Collector {
  readonly items: DataItems = { files: [], links: [], markup: [], isPartial: false };
  readonly #seen = new Set<object>();
  readonly #keys = new Map<string, Key>();
  readonly #page: Page;

  constructor(page: Page) {
    this.#page = page;
  }

  visit(value: unknown, around: Around): void {
    if (!value || typeof value !== 'object' || around.depth > DEEPEST || this.#seen.has(value)) return;
    this.#seen.add(value);
    const isArray = Array.isArray(value);
    const entries = Object.entries(value).map(([key, each]): [Key, unknown] => [this.#keyOf(isArray ? '' : key), each]);
    const own = isArray ? fieldsOfCells(around.isRow ? value : []) : fieldsIn(entries);
    this.items.isPartial ||= saysThereIsMore(entries);
    const names = [...own.groups, ...around.names].slice(0, MOST_NAMES);
    // The date of an object that is no row of a list is a page's own, and says nothing of what the page holds.
    const date = (around.isRow && own.date) || around.date;
    const saysFile = entries.some(
      ([, each]) =>
        typeof each === 'string' &&
        each.length < LONGEST_CELL &&
        (PDF_TYPE.test(each) || (isNamedAsDocument(each) && !each.includes('/'))),
    );
    const named = new Set<string>();
    for (const [key, each] of entries) {
      // A key such as `minutesUrl` or `2024` says something of its value.
      const label = documentKindIn(key.words) || /^\d{4}\b/.test(key.words) ? [key.words] : [];
      const inner = typeof each === 'string' ? jsonIn(each) : each;
      if (inner && typeof inner === 'object') {
        const over = [...label, ...(own.title ? [own.title] : []), ...names];
        this.visit(inner, { names: over, date, isRow: isArray, depth: around.depth + 1 });
      } else if (typeof each === 'string' && MARKUP.test(each)) {
        this.#addMarkup(each, { ...own, date: around.isRow ? own.date : undefined }, [...label, ...names]);
      } else if (typeof each === 'string') {
        const url = this.#addressIn(key, each);
        const isVouched = url && saysFile && ADDRESS_KEY.test(key.words) && !isFile(url) && !url.pathname.endsWith('/');
        const file = url && (documentAt(url) ?? (isVouched && !named.size ? url : undefined));
        if (file) this.#addFile(file, { ...own, date: own.date ?? date }, [label, names], named);
        else if (url && own.title && PAGE_KEY.test(key.words) && !isFile(url))
          this.items.links.push({ url, label: own.title });
      }
    }
  }

  #keyOf(key: string): Key {
    const known = this.#keys.get(key) ?? readKey(key);
    this.#keys.set(key, known);
    return known;
  }

  /** A bare name is no address unless its key says so: a script would put a folder before it. */
  #addressIn({ words, role }: Key, text: string): URL | undefined {
    if (text.length > LONGEST_ADDRESS || role === 'title' || role === 'date' || PICTURE_KEY.test(words))
      return undefined;
    const isAddress = PATH.test(text) || (ADDRESS_KEY.test(words) && text.includes('.'));
    return isAddress && !PLACEHOLDER.test(text) ? this.#page.resolve(text) : undefined;
  }

  /** `named` holds the names of the object's files so far, since it may give several addresses for one. */
  #addFile(
    url: URL,
    { title, date, modified }: Fields,
    [label, names]: [string[], string[]],
    named: Set<string>,
  ): void {
    const name = `${label.join()} ${url.pathname.split('/').at(-1)}${isNamedAsDocument(url.pathname) ? '' : url.search}`;
    if (named.has(name)) return;
    named.add(name);
    // Under a key such as `agendaUrl`, the object's title is the meeting's, and its files share it.
    const kind = documentKindIn(label.join());
    const isShared = title && kind && documentKindIn(title) !== kind;
    this.items.files.push({
      url,
      title: isShared ? `${title} – ${kind}` : title,
      date,
      modified,
      context: [...label, ...names],
    });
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
