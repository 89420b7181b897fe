import type { CrawlSummary } from '../../../shared/model/extent.ts';
import { decodeIfValid } from '../../../shared/model/percent.ts';
import { SeenSet } from '../seen-set.ts';
import type { KnownPage } from './page-cache.ts';
import { familyOf, keysIn, partsOf } from './patterns.ts';

/** A pattern is dropped once so many of its pages in a row have led to nothing new: a calendar's year each way. */
const BARREN_SAMPLES = 24;
/** No finite site needs a longer chain of look-alike addresses to reach a page, but for a pager, which keeps paying. */
const LONG_CHAIN = 24;
const YEARS_AHEAD = 2;

/** A month, a day or a Unix time. Five to seven bare digits are far more often an id, as in `/node/20115`. */
const DATE =
  /(?<!\d)((?:19|20)\d\d)(?:[-/_.](?:0?[1-9]|1[0-2])(?:[-/_.]?[0-3]\d)?|(?:0[1-9]|1[0-2])[-/_.]?[0-3]\d)(?!\d)|(?<!\d)1\d{9}(?:\d{3})?(?!\d)/;
const CALENDAR = /[ck]alend|\bcal\b|month|\bweek|\bda(?:y|te)\b|\byear\b|\bcur[my]\b/i;
const VIEW_KEY =
  /sort|order|search|filter|facet|keyword|query|^(?:s|q|f|c|dir|tags?|per_?page|limit|display)(?:$|%5B|\[)/i;
const TOOL_KEY =
  /print|share|replyto|redirect|return|destination|lang(?:uage)?$|^(?:next|back|ref|referer|action|theme)$/i;
const TOOL_PATH =
  /\/(?:wp-admin|wp-login|admin|administrator|cdn-cgi|log-?(?:in|on|out)|sign-?(?:in|out)|user|users|register|account|myaccount|cart|search|print|feed|rss)(?:[/.]|$)/i;
const ONE_NUMBER = /^[^&=]*=\d{1,9}$/;

/** Sign-ins, searches and the like, which robots.txt commonly forbids and which hold no record of their own. */
export function isTool(url: string): boolean {
  const { path, query } = partsOf(url);
  return TOOL_PATH.test(path) || keysIn(query).some((key) => TOOL_KEY.test(key) || VIEW_KEY.test(key));
}

const isCalendar = (url: string): boolean => {
  const { path, query } = partsOf(url);
  return DATE.test(`${path}?${query}`) || (CALENDAR.test(`${path} ${query}`) && /\d/.test(path + query));
};

function repeatsItself(path: string): boolean {
  const folders = path.split('/').slice(1, -1);
  return folders.length - new Set(folders).size >= 3;
}

/** Text without its numbers and without what its page's own query holds, which a search page only repeats. */
function wordsIn(text: string, url: string): string {
  const echoes = partsOf(url)
    .query.split(/[&=]/)
    .filter((part) => part.length > 2);
  const own = echoes.reduce((rest, echo) => rest.replaceAll(decodeIfValid(echo.replaceAll('+', ' ')), ''), text);
  return own.replace(/\P{L}+/gu, '');
}

/** What a sampled page showed. */
export interface Sample {
  hasNewFiles: boolean;
  /** The words of its links to pages that are new, and of another family. */
  labels: string[];
  /** Its title and its longest passages. */
  passages: string[];
}

/**
 * Tells calendars, searches, sortings and self-repeating paths by their addresses, and judges them by what they give.
 * Their links are read for as long as they lead to something new, and are parked when they do not.
 */
export class Traps<Step> {
  readonly #paths = new SeenSet();
  readonly #words = new SeenSet();
  readonly #patterns = new Map<string, { sampled: number; barren: number; parked: Step[] }>();
  readonly #lastYear = new Date().getFullYear() + YEARS_AHEAD;

  /** Says that a path is known, so that any query on it is another view of that page. */
  meet(url: string): boolean {
    return this.#paths.add(partsOf(url).path);
  }

  /** The patterns that a new link is a sample of. Most links are of none, and are always read. */
  patternsOf(link: KnownPage, from: KnownPage | undefined, isFromCopy: boolean): string[] | undefined {
    const { url, chain = 0 } = link;
    const { path, query } = partsOf(url);
    const family = familyOf(url);
    const keys = keysIn(query);
    const isNewPath = this.meet(url);
    const isLongChainOfPosts = chain >= LONG_CHAIN && !!from && family !== familyOf(from.url);
    if (isFromCopy || isLongChainOfPosts || repeatsItself(path))
      return [`${path.slice(0, path.indexOf('/', 1) + 1) || '/'}…`];
    const tools = keys.filter((key) => TOOL_KEY.test(key));
    if (tools.length) return [`*?${tools.join('&')}`];
    const pattern = query ? `${family}?…` : family;
    const isView = keys.some((key) => VIEW_KEY.test(key));
    const isEndless = chain >= LONG_CHAIN || ((chain > 0 || !!from?.samples) && isCalendar(url));
    if (isView || isEndless) return [pattern];
    // A token that is new on each visit makes every page a trap of its own, so its name is judged across them too.
    const isVariant = query && !isNewPath && !(ONE_NUMBER.test(query) && !DATE.test(query));
    return isVariant ? [pattern, `*?${keys.join('&')}`] : undefined;
  }

  /** Parks a step whose pattern has been dropped, and says whether it did. */
  park({ url, samples = [] }: KnownPage, step: Step): boolean {
    const isFarOff = Number(DATE.exec(partsOf(url).path + partsOf(url).query)?.[1]) > this.#lastYear;
    const dropped = samples
      .map((name) => this.#pattern(name))
      .find(({ barren }) => isFarOff || barren >= BARREN_SAMPLES);
    dropped?.parked.push(step);
    return !!dropped;
  }

  /** Counts a page among its patterns' samples, and says whether it gave anything new. */
  judge({ url, samples = [] }: KnownPage, { hasNewFiles, labels, passages }: Sample): boolean {
    // A calendar or a search has other words on each page, and only where it leads counts.
    const isGenerated = isCalendar(url) || keysIn(partsOf(url).query).some((key) => key !== 'q' && VIEW_KEY.test(key));
    const texts = isGenerated ? labels : [...labels, ...passages];
    const isNew = texts.filter((text) => this.#words.add(wordsIn(text, url))).length > 0 || hasNewFiles;
    for (const name of samples) {
      const pattern = this.#pattern(name);
      pattern.sampled++;
      pattern.barren++;
    }
    return isNew;
  }

  /** Opens the patterns of a page that led to something new, and gives the steps that were parked under them. */
  reopen({ samples = [] }: KnownPage): Step[] {
    return samples.flatMap((name) => {
      const pattern = this.#pattern(name);
      pattern.barren = 0;
      return pattern.parked.splice(0);
    });
  }

  get dropped(): CrawlSummary['dropped'] {
    return [...this.#patterns]
      .filter(([, { parked }]) => parked.length)
      .map(([pattern, { sampled, parked }]) => ({ pattern, sampled, skipped: parked.length }))
      .sort((a, b) => b.skipped - a.skipped);
  }

  #pattern(name: string) {
    const pattern = this.#patterns.get(name) ?? { sampled: 0, barren: 0, parked: [] };
    this.#patterns.set(name, pattern);
    return pattern;
  }
}
