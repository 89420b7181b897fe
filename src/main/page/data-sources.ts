import { onOrigin } from '../authority/scope.ts';
import type { Page } from './page.ts';
import { inlineScriptsOf } from './script-data.ts';
import { TOPIC, topicScore } from './words.ts';

// The files on a page's own origin that its data comes from.

const MOST_OF_A_KIND = 6;
/** A quoted address with no `+` beside it, so that it is not still being assembled. */
const ADDRESS = /(?<!\+\s{0,3})(["'`])([^"'`\s<>{}]{2,500})\1(?!\s{0,3}\+)/.source;
const QUOTED = new RegExp(ADDRESS, 'g');
const CALLED = new RegExp(`(?:\\bfetch\\(|getJSON\\(|\\.get\\(|\\b(?:url|ajax)["']?\\s{0,3}:)\\s{0,9}${ADDRESS}`, 'g');
const JSON_NAME = /[^/]\.json(?:\?|$)/;
const WRITES = /["'](?:POST|PUT|DELETE|PATCH)["']/i;
/** How far from its address a call's other options lie. */
const CALL_LENGTH = 200;
const NOT_DATA = /manifest|locale|i18n|lottie|log-?(?:in|out|off)|sign-?(?:in|out)|delete|subscribe|track|oembed/i;
const LIBRARY =
  /jquery|bootstrap|polyfill|vendor|runtime|analytics|modernizr|react|angular|vue|chunk|\.axd|\/(?:wp-includes|plugins|_next|_nuxt|cdn-cgi)\//i;

function onItsOrigin(page: Page, addresses: (string | undefined)[]): URL[] {
  const urls = addresses.flatMap((address) => page.resolve(address?.replaceAll('\\/', '/')) ?? []);
  const local = urls.flatMap((url) => onOrigin(url, page.url) ?? []).filter(({ href }) => href !== page.url.href);
  return [...new Map(local.map((url) => [url.href, url])).values()];
}

const jsonFilesIn = (source: string): string[] =>
  source.includes('.json')
    ? [...source.matchAll(QUOTED)].flatMap(([, , address = '']) => (JSON_NAME.test(address) ? address : []))
    : [];

/** The addresses that a script reads from. A call that names another method than GET is none. */
const callsIn = (source: string): string[] =>
  [...source.matchAll(CALLED)].flatMap(({ 2: address = '', index }) => {
    const call = source.slice(Math.max(0, index - CALL_LENGTH), index + CALL_LENGTH);
    return /[/.]/.test(address) && !WRITES.test(call) ? address : [];
  });

const dataAt = (page: Page, addresses: string[]): URL[] =>
  onItsOrigin(
    page,
    addresses.filter((address) => !NOT_DATA.test(address)),
  );

/** The data that a script file names. It may serve a whole site, so a call counts only if its address names records. */
export const dataNamedBy = (source: string, page: Page): URL[] =>
  dataAt(page, [...jsonFilesIn(source), ...callsIn(source).filter((address) => topicScore(address) >= TOPIC.records)]);

const CALENDAR_HINTS = [/\.ics\b/i, /webcal:/i, /\/ical/i, /\?ical/i, /&ical/i, /;ical/i, /=ical/i];
const HREF = /href=["']?([^"'\s<>]{1,500})/gi;
const CALENDAR_ADDRESS = /^webcal:|\.ics(?:$|\?)|[/?&=]ical(?:endar)?(?:\.aspx\?.*feed=|\/?$|[=&?])/i;
/** An export of one event, which its own page lists already. */
const ONE_EVENT = /\/event\/|[?&](?:e|event_?)id=|outlook|format=ical/i;

/** The iCalendar feeds that a page links. A site may link one from every page, so this builds no tree. */
export function calendarsOf(page: Page): URL[] {
  if (page.kind !== 'html' || !CALENDAR_HINTS.some((hint) => page.mentions(hint))) return [];
  const addresses = [...page.text.matchAll(HREF)].flatMap(([, href = '']) => {
    const address = href.replace(/&(?:amp|#0?38);/g, '&');
    const isFeed = CALENDAR_ADDRESS.test(address) && !ONE_EVENT.test(address);
    return isFeed ? address.replace(/^webcal:/i, page.url.protocol) : [];
  });
  return onItsOrigin(page, addresses).slice(0, MOST_OF_A_KIND);
}

/**
 * The JSON files that a page's scripts name. Where the page waits for its list, so are the other addresses that they
 * read, or else its own script files, which may hold the list or name it.
 */
export function dataFilesOf(page: Page, isAwaited: boolean): URL[] {
  const sources = inlineScriptsOf(page).flatMap(({ attributes, source }) => (/json/i.test(attributes) ? [] : source));
  const files = sources.flatMap(jsonFilesIn);
  if (!isAwaited) return dataAt(page, files);
  const inAttributes = page
    .select('[data-src], [data-url], [data-source], [data-json]')
    .flatMap(({ attribs }) => Object.values(attribs).filter((value) => JSON_NAME.test(value)));
  const named = dataAt(page, [...files, ...sources.flatMap(callsIn), ...inAttributes]);
  if (named.length) return named;
  const scripts = page.select('script[src]').flatMap(({ attribs: { src = '' } }) => (LIBRARY.test(src) ? [] : src));
  return onItsOrigin(page, scripts).slice(-MOST_OF_A_KIND);
}
