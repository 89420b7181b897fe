import type { StoredRecord } from '../../../shared/model/record-history.ts';
import type { ExportedSource } from '../../../shared/model/source.ts';
import { formatDay, jsonLine } from '../../../shared/wording/format.ts';
import type { Store } from '../../store/store.ts';
import { CARRIED, type Fit, type Format, filesOf, screened, urlsOf } from './format.ts';

/** The protocol allows 50,000 addresses and 50 MB in a file. So many of the longest stay within both. */
const URLS_IN_A_SITEMAP = 20_000;
const LONGEST_LOCATION = 2047;
const SITEMAP_HEAD =
  '<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n';

export const NO_FILES: Fit = { carried: false, why: 'Left out, because no run has listed a file yet' };

function countsOf(store: Store, { id }: ExportedSource): { all: number; offsite: number } {
  const { records, files, offsite } = store.tallies.reader()([id]);
  return { all: records + files, offsite };
}

export const hasFiles = (store: Store, source: ExportedSource): boolean => countsOf(store, source).all > 0;

/** A browser leaves some characters in an address that the schema's `anyURI` does not take. */
const locationOf = (url: string): string =>
  url
    .replace(/[[\]\\^`{|}<>" ]|%(?![\da-f]{2})/gi, (character, at: number) =>
      at < url.indexOf('/', 'https://'.length) ? character : encodeURIComponent(character),
    )
    .replaceAll('&', '&amp;')
    .replaceAll("'", '&apos;');

function entryFor({ url, modified, changedAt }: StoredRecord): string[] {
  const location = locationOf(url);
  if (location.length > LONGEST_LOCATION) return [];
  const lastmod = [modified ?? '', formatDay(changedAt ?? '')].sort().at(-1);
  return [`  <url><loc>${location}</loc>${lastmod ? `<lastmod>${lastmod}</lastmod>` : ''}</url>\n`];
}

const ownFilesOf = (store: Store, id: string): StoredRecord[] => filesOf(store, id).filter(({ offsite }) => !offsite);

/** A sitemap speaks for one host, so each Source has its own, without its offsite files. */
export const sitemap: Format = {
  fit(store, source) {
    const { all, offsite } = countsOf(store, source);
    if (!all) return NO_FILES;
    if (all === offsite) return { carried: false, why: 'Left out, because all their files are on other hosts' };
    return offsite ? { carried: true, why: 'Without their files on other hosts, which JSON Lines has' } : CARRIED;
  },
  addresses: (store, { id, site }) => ({ site, urls: urlsOf(ownFilesOf(store, id)) }),
  *write(store, sources, screen) {
    for (const { id, site } of sources) {
      const entries = screened(screen, site, ownFilesOf(store, id)).flatMap(entryFor);
      for (let part = 1; entries.length; part++) {
        const text = [SITEMAP_HEAD, entries.splice(0, URLS_IN_A_SITEMAP).join(''), '</urlset>\n'];
        yield { name: part > 1 ? `${id}.${part}.xml` : `${id}.xml`, text };
      }
    }
  },
};

export const jsonLines: Format = {
  fit: (store, source) => (hasFiles(store, source) ? CARRIED : NO_FILES),
  addresses: (store, { id, site }) => ({ site, urls: urlsOf(filesOf(store, id)) }),
  write(store, sources, screen) {
    const linesOf = ({ id: source, site, fields }: ExportedSource): string =>
      screened(screen, site, filesOf(store, source))
        .map(({ url, title, date, period, modified, size, body, kind, foundOn, offsite }) =>
          jsonLine({ source, url, title, date, period, modified, size, body, kind, foundOn, offsite, fields }),
        )
        .join('');
    return [{ text: sources.values().map(linesOf) }];
  },
};
