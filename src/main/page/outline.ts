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
}

const LEAD_IN = 32;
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
        if (anchor && tagName === 'img')
          adapter.appendChild(anchor, adapter.createElement(tagName, html.NS.HTML, attrs));
        if (KEPT.has(tagName) && !open.template) {
          const element = adapter.createElement(tagName, html.NS.HTML, attrs);
          if (lastWords) adapter.insertText(flat, lastWords.slice(-LEAD_IN));
          lastWords = '';
          adapter.appendChild(flat, element);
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
        if ((tagName === 'template' || tagName === 'svg') && open[tagName]) open[tagName]--;
      },
      onCharacter: onText,
      onWhitespaceCharacter: onText,
      onNullCharacter: ignore,
      onComment: ignore,
      onDoctype: ignore,
      onEof: ignore,
    },
  );
  tokenizer.write(page.kind === 'html' ? page.text : '');
  const { links } = readLinks(flat.children.filter(isTag), page.url.href);
  return { title: foldSpaces(title ?? '').trim(), links, scripted: scripted.flat() };
}

/** Where a page points, from its tags alone, in half the time of its tree. */
export const outlineOf = (page: Page): Outline => page.derived(read);
