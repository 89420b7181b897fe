import { gzipSync } from 'node:zlib';
import { html, plain, times, xml } from '#test/site';

const NAMESPACE = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"';

export const urlset = (locs) =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<urlset ${NAMESPACE}>${locs.map((loc) => `<url><loc>${loc}</loc><lastmod>2026-03-04T10:00:00Z</lastmod></url>`).join('\n')}</urlset>`;

export const index = (locs) =>
  `<sitemapindex ${NAMESPACE}>${locs.map((loc) => `<sitemap><loc>${loc}</loc></sitemap>`).join('')}</sitemapindex>`;

/** A site whose robots.txt declares an index of gzipped sitemaps, each naming pages that answer. */
export const indexedSite =
  ({ files = 3, each = 40 } = {}) =>
  ({ path, url: { origin } }) => {
    const [, file] = /^\/maps\/(\d+)\.xml\.gz$/.exec(path) ?? [];
    if (file) return xml(gzipSync(urlset(times(each, (i) => `${origin}/notices/${file}-${i}`))));
    if (path === '/maps/all.xml') return xml(index(times(files, (i) => `${origin}/maps/${i}.xml.gz`)));
    if (path === '/robots.txt') return plain(`Sitemap: ${origin}/maps/all.xml\n`);
    if (path.startsWith('/notices/')) return html(`<title>Notice</title><p>Notice number ${path.slice(9)}</p>`);
    return path === '/' ? html('<title>Town</title><p>Welcome</p>') : undefined;
  };

export const examples = [{ site: indexedSite, seeds: ['/', '/maps/all.xml', '/notices/0-1'], count: 120 }];

export const sized = (size) => ({ site: indexedSite({ files: size / 100, each: 100 }) });
