import { decodeIfValid } from './percent.ts';

export const MAX_SEARCH_LENGTH = 1000;

function decodeEscapes(escapes: string): string {
  const utf8 = decodeIfValid(escapes);
  // Older servers escape Latin-1.
  return (utf8 === escapes ? unescape(escapes) : utf8).replaceAll('\n', ' ');
}

export const withoutEscapes = (text: string): string => text.replace(/(?:%[\da-f]{2})+/gi, decodeEscapes);

/** One spelling for every case, accent and percent-encoding of a text. It keeps its lines. */
export const folded = (text: string): string =>
  withoutEscapes(text)
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase()
    .replaceAll('ς', 'σ');

/** The words of a search, all of which must be found. Words between quotes are one term. */
export const termsOf = (search: string): string[] =>
  [...search.matchAll(/["“]([^"”]*)["”]?|[^\s"“]+/g)].flatMap(([word, quoted = word]) => quoted.trim() || []);
