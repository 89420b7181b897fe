import type { Address } from '../../../shared/model/address.ts';
import { onOrigin } from '../../authority/scope.ts';
import { isFile } from '../../page/documents.ts';
import { outlineOf } from '../../page/outline.ts';
import type { Page } from '../../page/page.ts';
import { needsScripts } from '../../page/scripts.ts';
import { isFrontPage, topicScoreOfPage } from '../../page/topic.ts';
import { isMeetingPaper, namesHandout, TOPIC } from '../../page/words.ts';
import type { PageData } from '../../reader/page-data.ts';
import { pageAddress } from '../address.ts';
import { filesOf, type KnownPage } from './page-cache.ts';
import type { PageLink } from './page-reading.ts';
import { LEAST_ON_A_FRONT_PAGE, LEAST_RECORDS } from './relevance.ts';

// What a crawl makes of the data that a page leaves to its scripts.

const LONGEST_LABEL = 120;

export const ONLY_A_PART = 'holds only a part of its list, and a script fetches the rest';
export const NEEDS_SCRIPTS = 'is empty until a script fills it, and Leadline runs no scripts';

/** The documents in a page's data that belong to it, and those of them that are known for records. */
export interface ScriptedList {
  files: Address[];
  records: Address[];
  isIndex: boolean;
}

export function listIn({ records: found }: PageData, page: Page): ScriptedList {
  if (!found.length) return { files: [], records: [], isIndex: false };
  const isPromised = !isFrontPage(page) && topicScoreOfPage(page) >= TOPIC.records;
  const records = found.filter(({ kind, date, period, body, title = '' }) => {
    const isTimed = !!(date ?? period);
    return isMeetingPaper(kind)
      ? isTimed || isPromised
      : isTimed && !namesHandout(title) && (!!(kind ?? body) || isPromised);
  });
  const least = isFrontPage(page) ? LEAST_ON_A_FRONT_PAGE : LEAST_RECORDS;
  const isIndex = records.length >= least || (isPromised && records.length > 0 && needsScripts(page));
  // A script may hold any of a site's files, so beside other content only its papers count. A viewer's names its one.
  const isThePage = isIndex || found.length === 1 || needsScripts(page);
  return { files: isThePage ? found : found.filter(({ kind }) => isMeetingPaper(kind)), records, isIndex };
}

/** The links on the page's own origin that its data gives: pages, and the files that hold more data. */
export function linksIn({ links, sources }: PageData, page: Page): PageLink[] {
  const pages = links.flatMap(({ url, label }) => {
    const local = !isFile(url) && onOrigin(url, page.url);
    return local
      ? { url: pageAddress(local.href), label: label.slice(0, LONGEST_LABEL), place: 'script', inContent: true }
      : [];
  });
  if (!sources.length) return pages;
  const dataFor = { url: page.url.href, title: outlineOf(page).title.slice(0, LONGEST_LABEL) };
  const files = sources.map(({ href, pathname }) => {
    const label = pathname.split('/').findLast(Boolean)?.slice(0, LONGEST_LABEL) ?? '';
    return { url: pageAddress(href), label, place: 'data', dataFor };
  });
  return [...files, ...pages];
}

/** Whether a page is still empty once the files that it waits for, and those that they name, have been read. */
export function staysEmpty({ content }: KnownPage, known: Map<string, KnownPage>): boolean {
  if (!content?.awaits) return false;
  const sources = new Set(content.awaits);
  for (const url of sources) {
    const source = known.get(url);
    if (source && (filesOf(source).length || source.content?.meetings.length)) return false;
    for (const further of source?.content?.awaits ?? []) sources.add(further);
  }
  return true;
}
