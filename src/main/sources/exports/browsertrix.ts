import { withoutWww } from '../../../shared/model/host.ts';
import type { StoredRecord } from '../../../shared/model/record-history.ts';
import type { ExportedSource } from '../../../shared/model/source.ts';
import { jsonLine } from '../../../shared/wording/format.ts';
import type { UrlScreen } from '../../records/files/url-screen.ts';
import type { Store } from '../../store/store.ts';
import { CARRIED, collectorsOf, commentsOn, type Format, filesOf, isCrawl, screened, urlsOf } from './format.ts';
import { hasFiles, NO_FILES } from './record-lists.ts';

interface Seed {
  url: string;
  scopeType: 'page' | 'prefix' | 'custom';
  include?: string[];
  depth?: number;
  sitemap?: true;
}

const SCRIPT = /^(?:php|as[hp]x?|jsp|cfm|cgi|html?)$/i;

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
const onHost = ({ host }: URL): string => `^https?://(?:www\\.)?${escaped(withoutWww(host))}`;

/** Matches a file and those that will be posted beside it: by its extension, or else by the route that serves it. */
function patternFor(address: string): string {
  const url = new URL(address);
  const extension = /[^/]\.([a-z]\w{1,3})$/i.exec(url.pathname)?.[1];
  if (extension && !SCRIPT.test(extension)) return `${onHost(url)}/[^?]*\\.${extension}(?:\\?|$)`;
  // The route ends before the first part that names this file alone.
  const route = /^[\w%./~-]*?\/(?=[^/]*\d)/.exec(url.pathname)?.[0];
  return onHost(url) + (route ? escaped(route) : `${escaped(url.pathname)}${url.search ? '\\?' : '$'}`);
}

/** A folder or a sitemap that Browsertrix can walk by itself. */
function walkedSeed(source: ExportedSource): Seed | undefined {
  const { site, scope } = source;
  const standard = collectorsOf(source).centinel;
  if (standard === 'listing') return { url: scope, scopeType: 'prefix' };
  if (standard !== 'sitemap') return undefined;
  const url = new URL(scope);
  return { url: site, scopeType: 'custom', include: [onHost(url) + escaped(url.pathname)], sitemap: true };
}

/**
 * A crawl's pages of records are seeds, each with a scope that takes its files and no other page. A product's lists
 * need paging or calls that a browser would not make, so there each file is a seed.
 */
function seedsOf(source: ExportedSource, files: StoredRecord[]): Seed[] {
  const walked = !(isCrawl(source) && files.length) && walkedSeed(source);
  if (walked) return [walked];
  return [...Map.groupBy(files, ({ foundOn }) => (isCrawl(source) ? foundOn : undefined))].flatMap(
    ([page, listed]): Seed[] => {
      if (!page) return listed.map(({ url }) => ({ url, scopeType: 'page' }));
      const include = [...new Set(urlsOf(listed).map(patternFor))].sort();
      return [{ url: page, scopeType: 'custom', include, depth: 1 }];
    },
  );
}

function* configuration(store: Store, sources: ExportedSource[], screen: UrlScreen): Generator<string> {
  yield 'useRobots: true\nseeds:\n';
  for (const source of sources) {
    const seeds = seedsOf(source, screened(screen, source.site, filesOf(store, source.id)));
    if (!seeds.length) continue;
    yield commentsOn(source, [source.id])
      .map((line) => `  ${line}\n`)
      .join('');
    // JSON is YAML too.
    yield seeds.map((seed) => `  - ${jsonLine(seed)}`).join('');
  }
}

export const browsertrix: Format = {
  fit: (store, source) => (walkedSeed(source) || hasFiles(store, source) ? CARRIED : NO_FILES),
  addresses: (store, { id, site }) => ({ site, urls: urlsOf(filesOf(store, id)) }),
  write: (store, sources, screen) => [{ text: configuration(store, sources, screen) }],
};
