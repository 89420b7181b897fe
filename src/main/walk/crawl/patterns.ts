const ORIGIN = /^\w+:\/\/[^/]*/;
const ID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{16,}|(?<!%[\da-f]?)\d+/gi;

/** An address's path, and its query without the question mark. */
export function partsOf(url: string): { path: string; query: string } {
  const rest = url.replace(ORIGIN, '');
  const at = rest.indexOf('?');
  return at < 0 ? { path: rest, query: '' } : { path: rest.slice(0, at), query: rest.slice(at + 1) };
}

export const keysIn = (query: string): string[] =>
  query ? [...new Set(query.split('&').map((parameter) => parameter.split('=', 1)[0] ?? ''))].sort() : [];

/** An address's path with a star for each number or id. Addresses that share one are made by one template. */
export const familyOf = (url: string): string => partsOf(url).path.replace(ID, '*');

/**
 * For an address that names something by its id: what stays the same from one such thing to the next. A name that
 * follows the id is left out, so `/download/41/may` and `/download/42/june` share a route.
 */
export function routeOf(url: string): string | undefined {
  const { query } = partsOf(url);
  const family = familyOf(url);
  if (!query && !family.includes('*')) return undefined;
  return family.replace(/(?<=\/\*\/)[^/*]+\/?$/, '*') + (query && `?${keysIn(query).join('&')}`);
}
