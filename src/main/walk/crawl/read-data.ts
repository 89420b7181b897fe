import { crc32 } from 'node:zlib';
import { Page } from '../../page/page.ts';
import { dataIn } from '../../reader/page-data.ts';
import type { NamingPage } from './page-cache.ts';
import type { PageReading } from './page-reading.ts';
import { linksIn, listIn, ONLY_A_PART } from './scripted.ts';

/** The page that named a file, as far as the crawl keeps it. */
function standInFor({ url, title }: NamingPage): Page {
  const bytes = Buffer.from(`<title>${title.replaceAll('<', '&lt;')}</title>`);
  return new Page({
    request: 0,
    url,
    status: 200,
    headers: { 'content-type': 'text/html; charset=utf-8' },
    bytes,
    cut: false,
  });
}

/** Reads a JSON file, script or calendar as if it were a page. It is then cached and asked for again as one is. */
export function readData(reply: Page, namedBy: NamingPage, heldFiles: boolean): PageReading {
  const page = standInFor(namedBy);
  const data = dataIn(reply, page);
  const { files = [], records = [], isIndex = false } = data ? listIn(data, page) : {};
  const links = data ? linksIn(data, page) : [];
  const isLost = !data && (heldFiles || reply.kind === 'json');
  return {
    title: namedBy.title,
    files: isIndex || records.length ? (data?.records ?? []) : files,
    menuFiles: [],
    meetings: data?.meetings ?? [],
    outOfReach: data?.isPartial ? ONLY_A_PART : undefined,
    awaits: links.flatMap(({ url, dataFor }) => (dataFor ? url : [])),
    links,
    elsewhere: [],
    records: records.length,
    listsRecords: isIndex,
    promisesRecords: false,
    passages: [],
    fingerprint: crc32(reply.response.bytes),
    outage: isLost ? `${reply.url.pathname} does not answer with whole data.` : undefined,
    mayStandIn: false,
  };
}
