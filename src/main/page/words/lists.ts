import { detached } from '../detached.ts';

const LONGEST_READ = 400;

const toWords = (text: string): string =>
  text
    .normalize('NFD')
    .replace(/[\u0300-\u036f\u200b]/g, '')
    .replace(/[a-z](?=[A-Z\d])|[A-Z](?=[A-Z][a-z]{2}|\d)|\d(?=[A-Za-z])/g, '$& ')
    .toLowerCase()
    .replace(/[^a-z\dß]+/g, ' ')
    .trim();

/** A text is put to several lists, and a heading is for each link under it. */
const recent = new Map<string, string>();
const MOST_RECENT = 64;

/** Lower-case words without accents, one space apart. `BoardMinutes_2024` gives `board minutes 2024`. */
export function wordsOf(whole: string): string {
  const text = whole.slice(0, LONGEST_READ);
  const known = recent.get(text);
  if (known !== undefined) return known;
  if (recent.size === MOST_RECENT) recent.clear();
  const words = toWords(text);
  recent.set(detached(text), words);
  return words;
}

type Languages = [english: string, german: string, spanish: string, french: string];

/** A list is a pattern over `wordsOf` text. */
export const anyOf = (...lists: Languages): RegExp => new RegExp(`\\b(?:${lists.join('|')})\\b`);
export const onlyOneOf = (...lists: Languages): RegExp => new RegExp(`^(?:${lists.join('|')})$`);
