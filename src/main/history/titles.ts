import { withoutCounters } from '../page/volatile.ts';

/** What a link says of itself and not of its record: its size, how often it was fetched, how long it has been there. */
const ASIDES = [
  /\b\d[\d.,]{0,12} ?(?:[kmg]i?[bo]|bytes?)\b/gi,
  /\b\d[\d.,]{0,12} ?downloads?\b|\bdownload(?:s|ed)[ :]{0,3}\d[\d.,]*(?: times?)?/gi,
  /\b(?:\d{1,4}|an?) (?:minute|hour|day|week|month|year)s? ago\b/gi,
  /[([*]new!?[)\]*]|\bnew!/gi,
];

/** A title's words and numbers, without case, accents, punctuation or counters. */
export function wordsOf(title = ''): string[] {
  let text = withoutCounters(title.normalize('NFKD'));
  for (const aside of ASIDES) text = text.replace(aside, ' ');
  return (
    text
      .toLowerCase()
      .replace(/\p{M}/gu, '')
      .match(/\p{L}+|\p{N}+/gu) ?? []
  );
}

const isNumber = (word: string): boolean => /^\d+$/.test(word);

/** How one title became another. */
export interface TitleEdit {
  /** The words that left and came, with each number as `#`. One edit made to many titles has one pattern. */
  pattern: string;
  /** Where one number grew and nothing else changed: the word after it, or its place at the end. */
  counter?: string;
}

/** Nothing where the two say the same. */
export function editBetween(before: string, after: string): TitleEdit | undefined {
  if (before === after) return undefined;
  const [old, now] = [wordsOf(before), wordsOf(after)];
  if (old.join('') === now.join('')) return undefined;
  const only = (words: string[], others: string[]): string =>
    words.flatMap((word) => (others.includes(word) ? [] : word.replace(/^\d+$/, '#'))).join(' ');
  const pattern = `${only(old, now)} > ${only(now, old)}`;

  const [at = 0, ...more] = old.flatMap((word, index) => (word === now[index] ? [] : index));
  const [from = '', to = ''] = [old[at], now[at]];
  const grew = old.length === now.length && !more.length && isNumber(from) && Number(to) > Number(from);
  return { pattern, counter: grew ? `# ${now[at + 1]?.replace(/^\d+$/, '#') ?? ''}` : undefined };
}
