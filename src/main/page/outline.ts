import { isTag } from 'domhandler';
import { html, type Token, TokenizerMode } from 'parse5';
import { type Element, foldSpaces, INLINE } from './html.ts';
import { type Link, readLinks } from './links.ts';
import type { Page } from './page.ts';
import { addressesInScript } from './scripts.ts';
import { StridingTokenizer } from './striding-tokenizer.ts';
import { freshAdapter } from './tree.ts';

const KEPT = new Set(['a', 'area', 'base', 'embed', 'frame', 'iframe', 'meta', 'object']);

/** Elements whose content is not markup. The tree builder would tell the tokenizer so. */
const TEXT_ONLY = new Map([
  ['script', TokenizerMode.SCRIPT_DATA],
  ['plaintext', TokenizerMode.PLAINTEXT],
  ...['title', 'textarea'].map((name) => [name, TokenizerMode.RCDATA] as const),
  ...['style', 'iframe', 'xmp', 'noembed', 'noframes'].map((name) => [name, TokenizerMode.RAWTEXT] as const),
]);

export interface Outline {
  title: string;
  /** Each holds its words, and follows the few that lead up to it. */
  links: Link[];
  /** Whole addresses in scripts, handlers and data attributes. */
  scripted: URL[];
  /** Its few longest texts outside links. */
  passages: string[];
}

/** Their end tags are never left out, so their nesting can be told without a tree. */
const CONTAINERS = new Set('div nav ul ol table header footer main section aside article form'.split(' '));
const DEEPEST_PLACE = 12;
const FIRST_NAME = /[a-z_-]{1,24}/i;
const PASSAGES = 3;
const LEAD_IN = 32;

/** The containers that are open, from the outermost. */
class Containers {
  readonly #open: { name: string; attributes: Token.Attribute[]; place?: string }[] = [];

  open(name: string, attributes: Token.Attribute[]): void {
    this.#open.push({ name, attributes });
  }

  close(name: string): void {
    if (this.#open.at(-1)?.name === name) this.#open.pop();
  }

  placeAt(depth = Math.min(this.#open.length, DEEPEST_PLACE) - 1): string {
    const container = this.#open[depth];
    if (!container) return '';
    const named = container.place ?? container.attributes.find(({ name }) => name === 'class' || name === 'id')?.value;
    container.place ??= `${this.placeAt(depth - 1)}/${container.name}.${FIRST_NAME.exec(named ?? '')?.[0] ?? ''}`;
    return container.place;
  }
}

function keepLongest(passages: string[], text: string): void {
  if (text.length <= (passages[PASSAGES - 1]?.length ?? 0)) return;
  passages[Math.min(passages.length, PASSAGES - 1)] = text;
  passages.sort((a, b) => b.length - a.length);
}

const SCRIPTED_ATTRIBUTE = /^(?:on|data-|href$)/;

function addressesIn(attributes: Token.Attribute[]): URL[] {
  return attributes.flatMap(({ name, value }) => {
    if (!value.includes('http') || !SCRIPTED_ATTRIBUTE.test(name)) return [];
    return addressesInScript(name.startsWith('data-') && value.startsWith('http') ? `"${value}"` : value);
  });
}

function read(page: Page): Outline {
  const adapter = freshAdapter(page.text.length);
  const flat = adapter.createDocument();
  const open = { template: 0, svg: 0 };
  const scripted: URL[][] = [];
  const containers = new Containers();
  const places = new Map<Element, string>();
  const passages: string[] = [];
  let title: string | undefined;
  let script = '';
  let lastWords = '';
  /** The element whose content is not markup, while one is open. */
  let within: string | undefined;
  let anchor: Element | undefined;
  const onText = ({ chars }: Token.CharacterToken): void => {
    if (within === 'title') title += chars;
    else if (within === 'script') script += chars;
    else if (within) return;
    else if (anchor) adapter.insertText(anchor, chars);
    else lastWords = chars.length > LEAD_IN ? chars : lastWords.slice(-LEAD_IN) + chars;
  };
  const ignore = (): void => {};
  const tokenizer: StridingTokenizer = new StridingTokenizer(
    {},
    {
      onStartTag({ tagName, attrs, selfClosing }) {
        if (attrs.some(({ value }) => value.includes('//'))) scripted.push(addressesIn(attrs));
        if (anchor && !INLINE.has(tagName)) adapter.insertText(anchor, ' ');
        if (CONTAINERS.has(tagName)) containers.open(tagName, attrs);
        if (anchor && (tagName === 'img' || (tagName !== 'a' && attrs.some(({ value }) => value.includes('pdf')))))
          adapter.appendChild(anchor, adapter.createElement(tagName, html.NS.HTML, attrs));
        if (KEPT.has(tagName) && !open.template) {
          const element = adapter.createElement(tagName, html.NS.HTML, attrs);
          if (lastWords) adapter.insertText(flat, lastWords.slice(-LEAD_IN));
          lastWords = '';
          adapter.appendChild(flat, element);
          places.set(element, containers.placeAt());
          if (tagName === 'a') anchor = element;
        }
        if (tagName === 'template' || (tagName === 'svg' && !selfClosing)) open[tagName]++;
        const mode = TEXT_ONLY.get(tagName);
        if (mode === undefined || (open.svg && selfClosing)) return;
        tokenizer.state = mode;
        within = tagName === 'title' && (title !== undefined || open.svg) ? 'another title' : tagName;
        if (within === 'title') title = '';
      },
      onEndTag({ tagName }) {
        if (within === 'script') scripted.push(addressesInScript(script));
        script = '';
        within = undefined;
        if (tagName === 'a') anchor = undefined;
        containers.close(tagName);
        if ((tagName === 'template' || tagName === 'svg') && open[tagName]) open[tagName]--;
      },
      onCharacter(token) {
        onText(token);
        if (!within && !anchor) keepLongest(passages, token.chars);
      },
      onWhitespaceCharacter: onText,
      onNullCharacter: ignore,
      onComment: ignore,
      onDoctype: ignore,
      onEof: ignore,
    },
  );
  tokenizer.write(page.kind === 'html' ? page.text : '');
  const { links } = readLinks(flat.children.filter(isTag), page.url.href);
  for (const link of links) link.place = places.get(link.element);
  return { title: foldSpaces(title ?? '').trim(), links, scripted: scripted.flat(), passages };
}

/** Where a page points, from its tags alone, in half the time of its tree. */
export const outlineOf = (page: Page): Outline => page.derived(read);
