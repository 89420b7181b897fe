import { type Token, tokenizer, tokTypes } from 'acorn';
import type { Page } from './page.ts';

// The data that scripts hold. It is parsed, and never run.

export interface InlineScript {
  /** The opening tag's attributes, as written. */
  attributes: string;
  source: string;
}

/** Each part may end with the text, so an unclosed one is not searched for again. */
const SCRIPT_OR_COMMENT = /<!--[^]*?(?:-->|$)|<script\b([^>]*)(?:>|$)([^]*?)(?:<\/script|$)/gi;

const readScripts = ({ kind, text }: Page): InlineScript[] =>
  kind === 'html'
    ? [...text.matchAll(SCRIPT_OR_COMMENT)].flatMap(([, attributes = '', source]) =>
        source ? { attributes, source } : [],
      )
    : [];

/** It needs no tree. */
export const inlineScriptsOf = (page: Page): InlineScript[] => page.derived(readScripts);

/** The value of a text that is a JSON object or array. */
export function jsonIn(text: string): unknown {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The data in a string: JSON, or the numbered lines of JSON that Next streams. */
export const dataInString = (text: string): unknown =>
  /^[\da-f]{1,8}:/.test(text) && text.includes('\n')
    ? text.split('\n').map((line) => jsonIn(line.slice(line.indexOf(':') + 1)))
    : jsonIn(text);

const COLON = Symbol('colon');
const PLUS = Symbol('plus');
/** The dot of a method, or a template's gap. A string beside one, or beside a `+`, is still being assembled. */
const JOINT = Symbol('joint');
/** A word, as a key or a variable is, or any other token that is not data. */
class Code {
  readonly word: string | undefined;

  constructor(word?: string) {
    this.word = word;
  }
}

/** An open bracket. `parts` are the tokens and closed brackets since its last comma. */
interface Frame {
  value?: unknown[] | Record<string, unknown>;
  parts: unknown[];
}

const { braceL, braceR, bracketL, bracketR, parenL, parenR, dollarBraceL, comma, semi } = tokTypes;

function partOf(token: Token): unknown {
  const { type } = token;
  const value = 'value' in token ? token.value : undefined;
  if (type === tokTypes.string || type === tokTypes.num || type === tokTypes.template) return value;
  if (type === tokTypes._true || type === tokTypes._false) return type === tokTypes._true;
  if (type === tokTypes._null) return null;
  if (type === tokTypes.colon) return COLON;
  if (type === tokTypes.plusMin) return value === '+' ? PLUS : JOINT;
  if (type === tokTypes.dot || type === dollarBraceL || value === '+=') return JOINT;
  return new Code(type === tokTypes.name || type.keyword ? String(value) : undefined);
}

const joins = (part: unknown): boolean => part === PLUS || part === JOINT;

/** Two strings with a `+` between them are one. */
function addPart({ parts }: Frame, part: unknown): void {
  const [before, sign] = parts.slice(-2);
  if (typeof part === 'string' && typeof before === 'string' && sign === PLUS) parts.splice(-2, 2, before + part);
  else parts.push(part);
}

const isData = (part: unknown): boolean => !(part instanceof Code) && typeof part !== 'symbol';

/** Ends an element or a property. What is neither may still hold literals, which go to `loose`. */
function endItem({ value, parts }: Frame, loose: unknown[]): void {
  const [first, second, third] = parts;
  const key = first instanceof Code ? first.word : first;
  const isKey = typeof key === 'string' || typeof key === 'number';
  if (Array.isArray(value) && parts.length === 1 && isData(first)) value.push(first);
  else if (value && !Array.isArray(value) && parts.length === 3 && second === COLON && isData(third) && isKey)
    Reflect.set(value, key, third);
  else {
    parts.forEach((part, at) => {
      const isWhole = typeof part === 'string' && !joins(parts[at - 1]) && !joins(parts[at + 1]);
      if (isWhole || (part && typeof part === 'object' && isData(part))) loose.push(part);
    });
  }
  parts.length = 0;
}

/**
 * The strings, arrays and objects that a script writes out whole, in order. It folds tokens and builds no syntax tree,
 * so it is linear, and keeps what came before an error.
 */
export function literalsIn(source: string): unknown[] {
  const json = jsonIn(source);
  if (json) return [json];
  const loose: unknown[] = [];
  const outer: Frame[] = [];
  let frame: Frame = { parts: [] };
  const open = (value: Frame['value']): void => {
    outer.push(frame);
    frame = { value, parts: [] };
  };
  try {
    for (const token of tokenizer(source, { ecmaVersion: 'latest' })) {
      const { type } = token;
      if (type === tokTypes.backQuote) continue;
      if (type === braceL) open(Object.create(null));
      else if (type === bracketL) open([]);
      else if (type === parenL) open(undefined);
      else if (type === comma || type === semi) endItem(frame, loose);
      else if (type === braceR || type === bracketR || type === parenR) {
        endItem(frame, loose);
        const closed = frame.value ?? JOINT;
        frame = outer.pop() ?? { parts: [] };
        frame.parts.push(type === parenR ? new Code() : closed);
      } else {
        addPart(frame, partOf(token));
        if (type === dollarBraceL) open(undefined);
      }
    }
  } catch {
    // What follows the last good token is unknown, so that token is not known to stand whole.
    frame.parts.push(JOINT);
  }
  for (const { value, parts } of [...outer, frame]) endItem({ parts: [value ?? JOINT, new Code(), ...parts] }, loose);
  return loose;
}

/**
 * Nuxt's payload is a flat array whose containers hold indexes into it. An array that starts with a name, such as
 * `["Reactive", 3]`, wraps one value. Containers are shared, so the result may hold cycles.
 */
function unflatten(flat: unknown[]): unknown {
  const isWrapper = (entry: unknown): entry is unknown[] => Array.isArray(entry) && typeof entry[0] === 'string';
  const values = flat.map((entry) => {
    if (isWrapper(entry) && entry[0] === 'Date') return entry[1];
    if (Array.isArray(entry)) return [];
    return entry && typeof entry === 'object' ? Object.create(null) : entry;
  });
  flat.forEach((entry, at) => {
    const value = values[at];
    if (!value || typeof value !== 'object' || !entry || value === entry) return;
    for (const [key, index] of Object.entries(isWrapper(entry) ? entry.slice(1) : entry))
      if (typeof index === 'number') Reflect.set(value, key, values[index]);
  });
  return values[0];
}

/** The values in one of a page's scripts. A script that is a template holds markup, which is its one value. */
export function valuesIn({ attributes, source }: InlineScript): unknown[] {
  if (/type=["']?text\/(?:html|(?:x-|ng-)?template)/i.test(attributes)) return [source];
  const values = literalsIn(source);
  const [flat] = values;
  return /__NUXT_DATA__|data-nuxt-data/.test(attributes) && Array.isArray(flat) ? [unflatten(flat)] : values;
}
