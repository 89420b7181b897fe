import { MiB } from '../../shared/model/limits.ts';
import type { Skip, SurveySeed } from '../../shared/model/survey.ts';
import { messageOf } from '../../shared/wording/format.ts';
import type { Fetched } from '../authority/messages.ts';
import { onOrigin } from '../authority/scope.ts';
import { challengeHeader, detectWall, WALL_LINKS } from '../page/bot-walls.ts';
import type { Link } from '../page/links.ts';
import { Page } from '../page/page.ts';
import { recogniseOffline } from '../registry/recognise.ts';
import { pageAddress } from '../walk/address.ts';
import { MAX_ADDRESS, shown } from './addresses.ts';
import { type PageForm, readForms } from './forms.ts';

/** Characters of distinct addresses taken from one page. */
const MAX_LINK_TEXT = MiB;
/** Links of one page to other hosts, and those that can never be followed. */
const MAX_STRAYS = 1000;
const MAX_TITLE = 200;
const HTML_TYPES = ['text/html', 'application/xhtml+xml'];

/** All that a survey keeps of one response. It is plain data, so that another thread can make it. */
export interface PageSummary {
  title?: string;
  /** Distinct addresses on the page's own origin. */
  links: string[];
  elsewhere: [url: string, via: Link['via']][];
  forms: PageForm[];
  seeds: SurveySeed[];
  /** Why the page, or some link on it, was left out. */
  skipped: Skip[];
  /** The vendor of the bot wall that answered. */
  wall?: string;
}

export const mediaType = (headers: Record<string, string>): string =>
  (headers['content-type'] ?? '').replace(/;.*/, '').trim().toLowerCase().slice(0, 100);

export const titleOf = (page: Page): string | undefined => page.title.slice(0, MAX_TITLE) || undefined;

/** A server's own listing of a folder. Its queries only sort it, and it takes no other. */
export const isListing = ({ seeds }: PageSummary): boolean =>
  seeds.some(({ keyed }) => keyed.kind === 'server-default');

function sortLinks(page: Page, reading: PageSummary): void {
  const here = new Set<string>();
  const prefix = `${page.url.origin}/`;
  const resorted = isListing(reading) ? `${page.url.origin}${page.url.pathname}?` : undefined;
  let room = MAX_LINK_TEXT;
  for (const { url, via } of page.links) {
    const local = url.href.startsWith(prefix) ? url : onOrigin(url, page.url);
    const address = pageAddress((local ?? url).href);
    if (here.has(address) || (resorted && address.startsWith(resorted))) continue;
    room -= Math.min(address.length, MAX_ADDRESS);
    if (room < 0) {
      reading.skipped.push({ url: page.url.href, reason: 'max-addresses', detail: 'Only its first links were read.' });
      break;
    }
    if (address.length > MAX_ADDRESS || (!local && (url.username || url.password))) {
      if (reading.skipped.length < MAX_STRAYS) reading.skipped.push({ url: shown(url), reason: 'out-of-scope' });
    } else if (local) here.add(address);
    else if (reading.elsewhere.length < MAX_STRAYS) reading.elsewhere.push([address, via]);
  }
  reading.links = [...here];
}

async function seedsOn(page: Page): Promise<SurveySeed[]> {
  return (await recogniseOffline(page)).map(({ strategy, keyed, verdict, scope, target, evidence }) => ({
    url: target ?? page.url.href,
    strategy,
    keyed,
    verdict,
    scope,
    what: evidence[0]?.what.slice(0, 2 * MAX_TITLE) ?? '',
  }));
}

/** Why a response is not read for links, if it is not. A page is parsed whole or not at all. */
function whyUnread({ status, cut, broken, headers }: Fetched): Omit<Skip, 'url'> | undefined {
  const detail = `It answers ${status}.`;
  if (status === 429) return { reason: 'rate-limited', detail };
  if (status === 401 || status === 403) return { reason: 'denied', detail };
  if (status >= 300) return { reason: status >= 500 ? 'failed' : 'http-status', detail };
  if (!HTML_TYPES.includes(mediaType(headers))) return { reason: 'not-html', detail: mediaType(headers) || undefined };
  if (broken) return { reason: 'failed', detail: broken.message };
  if (status === 206) return { reason: 'failed', detail: 'The host sent only a part of it.' };
  return cut ? { reason: 'max-parse-bytes' } : undefined;
}

/** Reads a response for links and forms, and offers it to the recognisers. */
export async function read(response: Fetched): Promise<PageSummary> {
  const { url } = response;
  const reading: PageSummary = { links: [], elsewhere: [], forms: [], seeds: [], skipped: [] };
  const unread = whyUnread(response);
  if (response.cut) return { ...reading, skipped: [{ url, reason: 'max-parse-bytes', ...unread }] };
  const page = new Page(response);
  try {
    const mayBeWall = unread || page.links.length < WALL_LINKS || challengeHeader(page.headers);
    const wall = mayBeWall ? detectWall(page)?.name : undefined;
    if (wall) return { ...reading, wall, skipped: [{ url, reason: 'blocked', detail: wall }] };
    if (page.ok) reading.seeds = await seedsOn(page);
    if (unread) return { ...reading, skipped: [{ url, ...unread }] };
    const { forms, cut } = readForms(page);
    if (cut) reading.skipped.push({ url, reason: 'max-addresses', detail: 'Some forms or controls were left out.' });
    sortLinks(page, reading);
    return { ...reading, forms, title: titleOf(page) };
  } catch (error) {
    return { ...reading, seeds: [], skipped: [{ url, reason: 'unparsable', detail: messageOf(error) }] };
  }
}
