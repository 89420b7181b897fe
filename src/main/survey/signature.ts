import { createHash } from 'node:crypto';
import { type AnyNode, isTag, isText } from 'domhandler';
import { foldSpaces, INLINE, UNSEEN, visit } from '../page/html.ts';
import type { Page } from '../page/page.ts';
import { withoutClocks } from '../page/volatile.ts';
import { scrub } from './marker.ts';
import { mediaType } from './page-summary.ts';

/** A response without what changes by itself, and without any random value of ours. */
export interface Signature {
  /** The status and the media type. */
  head: string;
  /** What a reader sees, a block a line. */
  text: string;
}

/** Banners, tips and the weather rotate here, and no directory or parameter is told by them. */
const FURNITURE = new Set(['nav', 'aside', 'footer']);
const FURNITURE_ROLES = new Set(['banner', 'navigation', 'complementary', 'contentinfo']);

const ESCAPE = /%(?:25)*[\da-f]{2}/gi;

/** Scripts, hidden fields and the queries of links are left out: that is where nonces and view state live. */
function visibleText(page: Page): string {
  const main = page.first('main, [role=main]');
  const body = page.first('body');
  const parts = [page.title, '\n'];
  const targets = new Map(page.links.map(({ element, url }) => [element, url]));
  visit(main ?? page.dom, (node: AnyNode) => {
    if (isText(node)) parts.push(foldSpaces(node.data), ' ');
    if (!isTag(node)) return true;
    const { name, attribs } = node;
    if (FURNITURE.has(name) || FURNITURE_ROLES.has(attribs.role ?? '')) return false;
    const target = targets.get(node);
    parts.push(INLINE.has(name) ? ' ' : '\n');
    // A relative link on a missing page resolves under the address that was asked for, so links count as written.
    if (target) parts.push(`<${(attribs.href ?? target.pathname).replace(/[?#;].*/s, '')}> `);
    return !UNSEEN.has(name) && !(name === 'header' && node.parent === body);
  });
  return parts.join('');
}

function contentOf(page: Page): string {
  const { location, bytes } = page.response;
  if (location) return location.replace(/[?&]/g, '\n');
  if (page.cut) return '';
  if (page.kind === 'html') return visibleText(page);
  if (page.kind === 'binary' || page.kind === 'pdf') {
    // In letters, so that it is not taken for a token that changes by itself.
    return createHash('sha256').update(bytes).digest('base64').replace(/\d/g, '');
  }
  return page.kind === 'text' ? page.text : page.text.replace(/(?<=[}>])/g, '\n');
}

export function signatureOf(page: Page): Signature {
  const lines = withoutClocks(scrub(contentOf(page).replace(ESCAPE, ' '), ' ')).split('\n');
  const text = lines.flatMap((line) => line.trim() || []).join('\n');
  return { head: `${page.status} ${page.response.location ? '' : mediaType(page.headers)}`, text };
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

/** An echo as sites mangle it: whole, escaped, cut at each letter outside ASCII, without its accents, or read as Latin-1. */
const spellingsOf = (echo: string): string[] => [
  echo,
  encodeURI(echo),
  echo.replace(/[^ -~]/g, ' '),
  echo.normalize('NFD').replace(/\p{M}/gu, ''),
  Buffer.from(echo).toString('latin1'),
];

/** A line without its numbers and ids. */
const templateOf = (line: string): string =>
  line
    .split(' ')
    .filter((word) => !/\d|^[a-f]{6,}$/.test(word))
    .join(' ');

/**
 * Tells whether responses are alike, for one candidate. The candidate's own words are left out of every response, its
 * controls included, so that an echo in any spelling is no difference. A line whose numbers differ between responses
 * that should be the same, such as a visitor count, is compared without its numbers.
 */
export class Likeness {
  readonly #echo: Set<string>;
  /** These are taken out of longer words too, since a page may join an echo to anything. */
  readonly #longEchoes: string[];
  readonly #restless = new Set<string>();
  readonly #lines = new Map<Signature, string[]>();
  /** By line, since the responses share most of theirs. */
  readonly #ownWords = new Map<string, string>();

  constructor(echo: string, twins: Signature[][]) {
    this.#echo = new Set(spellingsOf(echo).flatMap(wordsOf));
    const whole = [echo, encodeURI(echo).replace(ESCAPE, ' ')].map((each) => each.toLowerCase().replace(/\/$/, ''));
    this.#longEchoes = [...whole, ...this.#echo]
      .filter((word) => /\D{3}/.test(word))
      .sort((a, b) => b.length - a.length);
    for (const group of twins) {
      const sets = group.map((signature) => new Set(this.#withoutEcho(signature)));
      for (const line of sets.flatMap((set) => [...set])) {
        if (!sets.every((set) => set.has(line))) this.#restless.add(templateOf(line));
      }
    }
  }

  alike(first: Signature, ...others: Signature[]): boolean {
    const key = this.linesOf(first).join('\n');
    return others.every((other) => other.head === first.head && this.linesOf(other).join('\n') === key);
  }

  /** The lines that are compared, as lower-case words. */
  linesOf(signature: Signature): string[] {
    return this.#steady(signature).filter(Boolean);
  }

  /** The lines of `signature`, from the first that `other` does not have in the same place. */
  parting(signature: Signature, other: Signature): string[] {
    const theirs = this.linesOf(other);
    let at = 0;
    const first = this.#steady(signature).findIndex((line) => line && line !== theirs[at++]);
    return first < 0 ? [] : signature.text.split('\n').slice(first);
  }

  #steady(signature: Signature): string[] {
    const lines = this.#withoutEcho(signature);
    if (!this.#restless.size) return lines;
    return lines.map((line) => (this.#restless.has(templateOf(line)) ? templateOf(line) : line));
  }

  #withoutEcho(signature: Signature): string[] {
    const known = this.#lines.get(signature);
    if (known) return known;
    const text = this.#longEchoes.reduce((rest, echo) => rest.replaceAll(echo, ' '), signature.text.toLowerCase());
    const lines = text.split('\n').map((line) => this.#ownWordsOf(line));
    this.#lines.set(signature, lines);
    return lines;
  }

  #ownWordsOf(line: string): string {
    const known = this.#ownWords.get(line);
    if (known !== undefined) return known;
    const words = wordsOf(line)
      .filter((word) => !this.#echo.has(word))
      .join(' ');
    this.#ownWords.set(line, words);
    return words;
  }
}
