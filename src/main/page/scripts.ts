import { type AnyNode, isTag } from 'domhandler';
import { KiB } from '../../shared/model/limits.ts';
import { documentOf } from './documents.ts';
import { type Element, sourceOf, textOf } from './html.ts';
import { mainContentOf } from './main-content.ts';
import type { Page } from './page.ts';
import { inlineScriptsOf } from './script-data.ts';
import { topicScoreOfPage } from './topic.ts';
import { TOPIC, topicScore } from './words.ts';

// What a page leaves to its scripts. None is ever run.

/** A quoted address with no `+` beside it, so that it is not still being assembled. JSON may escape its slashes. */
const WHOLE_ADDRESS = /(?<!\+\s{0,3})(["'])(https?:(?:\\?\/){2}[^"'\s<>{}`]{1,2000})\1(?!\s{0,3}\+)/g;
const ASSET = /\.(?:m?js|css|json|map|woff2?|ttf|ico|svg|png|jpe?g|gif|webp|xsd|dtd)$/i;

/** The whole addresses in a script or a handler, but for those of the page's own parts. */
export const addressesInScript = (source: string): URL[] =>
  source.includes('http')
    ? [...source.matchAll(WHOLE_ADDRESS)]
        .flatMap(([, , address = '']) => URL.parse(address.replaceAll('\\/', '/').replace(/#.*/, '')) ?? [])
        .filter(({ hostname, pathname }) => /\.\w/.test(hostname) && !ASSET.test(pathname))
    : [];

export const SCRIPT_REDIRECT = /\blocation(?:\.href)?\s*(?:=|\.(?:replace|assign)\s*\()\s*(["'])([^"'\s]+)\1/;
const LITTLE_TEXT = 200;

/** Where a page's scripts send its visitor, if they name one place and the page has no application of its own. */
export function scriptRedirectOf(page: Page): URL | undefined {
  if (!page.mentions(SCRIPT_REDIRECT) || page.first('form, iframe, frame')) return undefined;
  if (page.select('script[src]').some(({ attribs }) => page.resolve(attribs.src)?.origin === page.url.origin))
    return undefined;
  const source = [...page.select('script').map(sourceOf), page.first('body')?.attribs.onload].join('\n');
  // A script that sets a cookie first is a bot wall's test, which is not ours to pass.
  if (source.includes('.cookie')) return undefined;
  const targets = [...source.matchAll(new RegExp(SCRIPT_REDIRECT, 'g'))].map(([, , href]) => page.resolve(href));
  const named = new Set([...targets, ...page.links.map(({ url }) => url)].map((url) => url?.href));
  return named.size === 1 ? targets[0] : undefined;
}

const SMALL_PAGE = 16 * KiB;
const EMPTY_MOUNT = /id=["']?(?:root|app|__next|__nuxt)["']?[^<>]{0,200}>\s*<\//i;
/** Text after a tag of content, which rules a shell out before any tree is built. */
const SOME_TEXT =
  /<(?:main|article)\b[^]{0,500}?<(?:p|li|td|h[1-6]|a)\b[^<>]{0,300}>[^<]{20}|<p>[^<]{80}|<main\b[^]{0,1000}?<a /i;
const NEEDS_SCRIPT = /<noscript[^]{0,300}?javascript/i;

/** Whether a page has no content until a script fills it. */
function isScriptShell(page: Page): boolean {
  if (page.kind !== 'html' || !page.ok || !page.mentions(/<script/i)) return false;
  const saysSo = [/<app-root/i, EMPTY_MOUNT, NEEDS_SCRIPT].some((sign) => page.mentions(sign));
  if (!saysSo && (page.response.bytes.length > SMALL_PAGE || SOME_TEXT.test(page.text))) return false;
  const { furniture, links } = mainContentOf(page);
  const text = textOf(page.dom, (element) => element.name === 'noscript' || furniture.has(element));
  return saysSo ? text.length < LITTLE_TEXT : text.length < LITTLE_TEXT / 10 && !links.length;
}

const PLACE_FOR_A_LIST = ':is(div, ul, ol, tbody, table, section)[id]';
const MAY_BE_A_PLACE = /<(?:div|ul|ol|tbody|table|section)\b[^<>]{0,300}\sid\s{0,3}=/i;
const WAITING = /^(?:loading|please wait)\b[^.!]{0,40}[.…]*$/i;
const LIST_NAME = /list|doc|file|grid|table|result|record|meeting|archive|row|^(?:app|root)$/i;
const MOST_PLACES = 100;
/** A spinner and its words, with white space around them. */
const MOST_IN_A_PLACE = 5;

const isLeaf = (node: AnyNode): boolean => !isTag(node) || !node.children.some(isTag);

/** Themes leave many empty places, for a banner or a translator, so a place must say what it is for. */
function isWaiting(place: Element, page: Page): boolean {
  const { id = '' } = place.attribs;
  const text = textOf(place);
  if (text) return WAITING.test(text);
  if (topicScore(id) >= TOPIC.records) return true;
  const names = LIST_NAME.test(id) ? [`"${id}"`, `'${id}'`, `#${id}`] : [];
  return names.some((name) => inlineScriptsOf(page).some(({ source }) => source.includes(name)));
}

/** Whether a page of records links no document, and has a place for its list that a script is to fill. */
function awaitsItsList(page: Page): boolean {
  if (page.kind !== 'html' || !page.ok || !page.mentions(/<script/i) || topicScoreOfPage(page) < TOPIC.records)
    return false;
  if (!page.mentions(MAY_BE_A_PLACE)) return false;
  const places = page
    .select(PLACE_FOR_A_LIST)
    .filter(({ children }) => children.length <= MOST_IN_A_PLACE && children.every(isLeaf))
    .slice(0, MOST_PLACES)
    .filter((place) => isWaiting(place, page));
  if (!places.length || page.first('iframe:not(noscript *)')) return false;
  const { holds, links } = mainContentOf(page);
  return places.some(holds) && !links.some(documentOf);
}

const readNeed = (page: Page): boolean => isScriptShell(page) || awaitsItsList(page);

/** Whether what a page is for is missing until a script runs. */
export const needsScripts = (page: Page): boolean => page.derived(readNeed);
