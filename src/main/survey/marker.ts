import { randomBytes } from 'node:crypto';

/** Starts every random value, so that one is known on sight: by us in an echo, and by a site's keeper in a log. */
const MARKER = 'llprobe';
const MARKED = new RegExp(`${MARKER}[\\da-f]{0,12}`, 'gi');

/** One lower-case word, which survives a site that splits, folds or escapes what it echoes. */
export const randomValue = (): string => MARKER + randomBytes(6).toString('hex');

export const holdsMarker = (text: string): boolean => text.search(MARKED) >= 0;

export const scrub = (text: string, placeholder = '{random}'): string => text.replace(MARKED, placeholder);

/** A name that cannot exist, with the capitals, punctuation and words of `word`. Hosts treat each of those specially. */
export function lookalikeOf(word: string): string {
  const value = randomValue();
  if (!/^\p{Lu}/u.test(word)) return value + word;
  return (/\p{Ll}/u.test(word) ? `L${value.slice(1)}` : value.toUpperCase()) + word;
}
