import type { Document } from 'domhandler';
import { once } from '../../shared/model/once.ts';
import type { ContentKind, Evidence } from '../../shared/model/report.ts';
import type { Fetched } from '../authority/messages.ts';
import { contentKindOf, decodeText } from './content.ts';
import { type Element, elementsOf, matcher, parseHtml, textOf } from './html.ts';
import { type Link, readLinks, resolveLink } from './links.ts';
import { Mentions } from './mentions.ts';

const CONTEXT = 80;
const LONGEST_MATCH = 240;
/** XHTML may close these in their start tag. An HTML parser would take the rest of the page for their text. */
const SELF_CLOSED = /<(script|style|title|textarea|iframe)\b([^<>]*)\/>/g;

function excerptOf(text: string, needle: string | RegExp): Pick<Evidence, 'excerpt' | 'offset'> {
  const found = typeof needle === 'string' ? { index: text.indexOf(needle), 0: needle } : needle.exec(text);
  const [offset, length] = found && found.index >= 0 ? [found.index, Math.min(found[0].length, LONGEST_MATCH)] : [0, 0];
  const end = offset + length;
  const excerpt = {
    before: text.slice(Math.max(0, offset - CONTEXT), offset),
    match: text.slice(offset, end),
    after: text.slice(end, end + CONTEXT),
  };
  return { offset, excerpt };
}

/** A response, decoded and parsed on first use. Test `mentions` before the tree: most pages then need no parse. */
export class Page {
  readonly url: URL;
  readonly status: number;
  /** Names are lower case. */
  readonly headers: Record<string, string>;
  /** The body is only a start: it reached a size cap or broke off. */
  readonly cut: boolean;
  readonly response: Fetched;

  constructor(response: Fetched) {
    this.response = response;
    this.url = new URL(response.url);
    this.status = response.status;
    this.headers = response.headers;
    this.cut = response.cut;
  }

  readonly #kind = once(() => contentKindOf(this.response.bytes, this.headers['content-type']));
  readonly #text = once(() => decodeText(this.response.bytes, this.headers['content-type']));
  readonly #mentions = once(() => new Mentions(this.text));
  readonly #dom = once(() => parseHtml(this.kind === 'html' ? this.#markup : ''));
  readonly #elements = once(() => elementsOf(this.dom));
  readonly #title = once(() => textOf(this.first('title:not(svg *)')));
  readonly #links = once(() => readLinks(this.#elements(), this.url.href));
  readonly #base = once(() => (this.kind === 'html' && this.mentions(/<base\s/i) ? this.#links().base : this.url.href));
  readonly #json = once((): unknown => {
    try {
      return this.kind === 'json' ? JSON.parse(this.text) : undefined;
    } catch {
      return undefined;
    }
  });
  readonly #derived = new Map<unknown, unknown>();

  get ok(): boolean {
    return this.status >= 200 && this.status < 300;
  }

  get kind(): ContentKind {
    return this.#kind();
  }

  get text(): string {
    return this.#text();
  }

  /** Empty unless the body is HTML. */
  get dom(): Document {
    return this.#dom();
  }

  /** Nothing unless the body is whole, valid JSON. */
  get json(): unknown {
    return this.#json();
  }

  get title(): string {
    return this.#title();
  }

  /** Links, frames and refreshes, resolved against `<base>`. */
  get links(): Link[] {
    return this.#links().links;
  }

  get forms(): Element[] {
    return this.#links().forms;
  }

  /** What `read` makes of this page, worked out once. In a WeakMap it would outlive every quick collection. */
  derived<T>(read: (page: Page) => T): T {
    if (!this.#derived.has(read)) this.#derived.set(read, read(this));
    return this.#derived.get(read) as T;
  }

  /** For a page that will long outlive what was derived from it. */
  forgetDerived(): void {
    this.#derived.clear();
  }

  /** A cheap hint on the raw text. It proves nothing: a page can mention anything. */
  mentions(needle: string | RegExp): boolean {
    return this.#mentions().has(needle);
  }

  select(selector: string): Element[] {
    return this.#elements().filter(matcher(selector));
  }

  first(selector: string): Element | undefined {
    return this.#elements().find(matcher(selector));
  }

  /** An http(s) address without its fragment, honouring `<base>`. */
  resolve(href: string | undefined): URL | undefined {
    return resolveLink(href, this.#base());
  }

  /** Evidence from the body. `needle` finds the bytes to highlight, so it must match the source as it is written. */
  quote(what: string, needle: string | RegExp): Evidence {
    return { ...this.#cite(what, 'body'), ...excerptOf(this.text, needle) };
  }

  quoteHeader(what: string, name: string, needle: string | RegExp = /.+/): Evidence {
    const { excerpt } = excerptOf(this.headers[name] ?? '', needle);
    return { ...this.#cite(what, 'header'), excerpt: { ...excerpt, before: `${name}: ${excerpt.before}` } };
  }

  quoteUrl(what: string, needle: string | RegExp): Evidence {
    return { ...this.#cite(what, 'url'), excerpt: excerptOf(this.url.href, needle).excerpt };
  }

  get #markup(): string {
    return /xhtml/i.test(this.headers['content-type'] ?? '')
      ? this.text.replace(SELF_CLOSED, '<$1$2></$1>')
      : this.text;
  }

  #cite(what: string, part: Evidence['part']): Omit<Evidence, 'excerpt'> {
    return { what, url: this.url.href, request: this.response.request, part };
  }
}
