import { type Address, XmlStream } from '#kit';

export type Form = 'urlset' | 'sitemapindex' | 'rss' | 'feed' | 'text';

export interface Entries {
  pages: Address[];
  sitemaps: string[];
}

/** For each XML root: the entry's element, how deep it sits, and its children that hold the address and the date. */
const SHAPES = new Map([
  ['urlset', { entry: 'url', depth: 2, link: 'loc', date: 'lastmod' }],
  ['sitemapindex', { entry: 'sitemap', depth: 2, link: 'loc', date: 'lastmod' }],
  ['rss', { entry: 'item', depth: 3, link: 'link', date: '' }],
  ['feed', { entry: 'entry', depth: 2, link: 'link', date: 'updated' }],
]);
const ADDRESS_LINE = /^https?:\/\/\S+$/i;
const DAY = /^\d{4}-\d\d-\d\d/;
const LONGEST_LINE = 64 * 1024;

/** Reads one sitemap piece by piece, in any of its forms. It goes by the root element, never by name or type. */
export class SitemapReader {
  #entries: Entries = { pages: [], sitemaps: [] };
  #syntax: 'xml' | 'text' | 'neither' | undefined;
  #partLine = '';
  #sawLine = false;
  #shape: ReturnType<typeof SHAPES.get>;
  #linkName = '';
  #url = '';
  #date: string | undefined;

  readonly #xml = new XmlStream({
    open: (path, name, attributes) => {
      if (path.length === 1) this.#shape ??= SHAPES.get(path[0] ?? '');
      const shape = this.#shape;
      if (!shape) return false;
      const local = path[path.length - 1];
      if (path.length === shape.depth) {
        // The link shares its entry's prefix, which `image:loc` does not.
        this.#linkName = name === local ? shape.link : name.replace(/[^:]+$/, shape.link);
        this.#url = '';
        this.#date = undefined;
      }
      if (path.length !== shape.depth + 1) return false;
      if (name !== this.#linkName) return local === shape.date;
      if (attributes.href && (attributes.rel ?? 'alternate') === 'alternate') this.#url ||= attributes.href;
      return true;
    },
    close: (path, text) => {
      const shape = this.#shape;
      const local = path[path.length - 1];
      if (text && local === shape?.link) this.#url ||= text;
      else if (text) this.#date = DAY.test(text) ? text.slice(0, 10) : undefined;
      if (path.length !== shape?.depth || local !== shape.entry || !this.#url) return;
      if (local === 'sitemap') this.#entries.sitemaps.push(this.#url);
      else this.#entries.pages.push({ url: this.#url, date: this.#date });
    },
  });

  /** Known once the first element or line has been read. Nothing means that it is no sitemap, so far. */
  get form(): Form | undefined {
    if (this.#syntax === 'text') return this.#sawLine ? 'text' : undefined;
    return this.#shape && (this.#xml.root as Form);
  }

  /** Whether it has shown itself to be something else, such as a home page served for every address. */
  get rejected(): boolean {
    return this.#syntax === 'neither' || (this.#xml.root !== undefined && !this.#shape);
  }

  get complete(): boolean {
    return this.#syntax === 'text' || this.#xml.complete;
  }

  /** Gives the entries that this piece completes. `last` says that the file ends here, whole. */
  read(text: string, last = false): Entries {
    const start = this.#syntax ? '' : text.trimStart();
    if (start) this.#syntax = start.startsWith('<') ? 'xml' : 'text';
    if (this.#syntax === 'xml') this.#xml.write(start || text);
    if (this.#syntax === 'text') this.#readLines(last ? `${text}\n` : text);
    const entries = this.#entries;
    this.#entries = { pages: [], sitemaps: [] };
    return entries;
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
      if (/^https?:/i.test(line)) this.#entries.pages.push({ url: line });
    }
  }
}
