// A second thread loads this file, so it takes only the part of the kit that it needs.
import { localName, XmlStream } from '#kit/xml-stream';

type Form = 'urlset' | 'sitemapindex' | 'rss' | 'feed' | 'text';

/** The entries that one piece completes. Lists of strings cross between threads far faster than objects do. */
interface Entries {
  urls: string[];
  /** One for each of `urls`. */
  dates: (string | undefined)[];
  sitemaps: string[];
}

export interface ParsedSitemap extends Entries {
  /** Known once the first element or line has been read. Nothing means that it is no sitemap, so far. */
  form: Form | undefined;
  /** Whether it has shown itself to be something else, such as a home page served for every address. */
  rejected: boolean;
  complete: boolean;
}

/** An entry's element, how deep it sits, and its children that hold the address and the date. */
interface Shape {
  entry: string;
  depth: number;
  link: string;
  date: string;
}

/** By the root's name. */
const SHAPES = new Map<string, Shape>([
  ['urlset', { entry: 'url', depth: 2, link: 'loc', date: 'lastmod' }],
  ['sitemapindex', { entry: 'sitemap', depth: 2, link: 'loc', date: 'lastmod' }],
  ['rss', { entry: 'item', depth: 3, link: 'link', date: '' }],
  ['feed', { entry: 'entry', depth: 2, link: 'link', date: 'updated' }],
]);
const ADDRESS_LINE = /^https?:\/\/\S+$/i;
/** Databases write `0000-00-00` or `0001-01-01` where they have no day. */
const DAY = /^[12]\d{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])/;
const LONGEST_LINE = 64 * 1024;

/** An entry's link shares its prefix, which `image:loc` does not. */
function entryNamed(name: string, { entry, link }: Shape) {
  const local = localName(name);
  const prefix = name.slice(0, -local.length);
  return { name, wanted: local === entry, link: prefix + link };
}

/** Reads one sitemap piece by piece, in any of its forms. It goes by the root element, never by name or type. */
export class SitemapReader {
  #entries: Entries = { urls: [], dates: [], sitemaps: [] };
  #syntax: 'xml' | 'text' | 'neither' | undefined;
  #partLine = '';
  #sawLine = false;
  #shape: Shape | undefined;
  /** The element at an entry's depth, as written, and what follows from its name. */
  #entry = { name: '', wanted: false, link: '' };
  #inLink = false;
  #url = '';
  #date: string | undefined;

  readonly #xml = new XmlStream({
    open: (depth, name, attributes) => {
      if (depth === 1) this.#shape ??= SHAPES.get(localName(name));
      const shape = this.#shape;
      if (!shape) return false;
      if (depth === shape.depth) {
        if (name !== this.#entry.name) this.#entry = entryNamed(name, shape);
        this.#url = '';
        this.#date = undefined;
      }
      if (depth !== shape.depth + 1) return false;
      this.#inLink = name === this.#entry.link;
      if (!this.#inLink) return localName(name) === shape.date;
      if (attributes.href && (attributes.rel ?? 'alternate') === 'alternate') this.#url ||= attributes.href;
      return true;
    },
    close: (depth, written) => {
      const text = written && written.trim();
      if (text && this.#inLink) this.#url ||= text;
      else if (text) this.#date = DAY.test(text) ? text.slice(0, 10) : undefined;
      if (depth !== this.#shape?.depth || !this.#entry.wanted || !this.#url) return;
      if (this.#shape.entry === 'sitemap') this.#entries.sitemaps.push(this.#url);
      else this.#addPage(this.#url, this.#date);
    },
  });

  read(text: string, last = false): ParsedSitemap {
    const start = this.#syntax ? '' : text.trimStart();
    if (start) this.#syntax = start.startsWith('<') ? 'xml' : 'text';
    if (this.#syntax === 'xml') this.#xml.write(start || text);
    if (this.#syntax === 'text') this.#readLines(last ? `${text}\n` : text);
    const entries = this.#entries;
    this.#entries = { urls: [], dates: [], sitemaps: [] };
    const { root, complete } = this.#xml;
    if (this.#syntax === 'text') {
      return { ...entries, form: this.#sawLine ? 'text' : undefined, rejected: false, complete: true };
    }
    const rejected = this.#syntax === 'neither' || (root !== undefined && !this.#shape);
    return { ...entries, form: this.#shape && (root as Form), rejected, complete };
  }

  #addPage(url: string, date?: string): void {
    this.#entries.urls.push(url);
    this.#entries.dates.push(date);
  }

  #readLines(text: string): void {
    const lines = (this.#partLine + text).split(/[\r\n]+/);
    this.#partLine = lines.pop() ?? '';
    if (this.#partLine.length > LONGEST_LINE) this.#syntax = 'neither';
    for (const line of lines.map((each) => each.trim()).filter((each) => each && !each.startsWith('#'))) {
      if (!this.#sawLine && !ADDRESS_LINE.test(line)) {
        this.#syntax = 'neither';
        return;
      }
      this.#sawLine = true;
      if (/^https?:/i.test(line)) this.#addPage(line);
    }
  }
}
