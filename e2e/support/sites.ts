import { html, pdf, plain, times, xml } from '../../test/support/site.ts';

const WORDS = ['budget', 'harbour', 'zoning', 'library', 'transit', 'water', 'parks'];
const prose = (n) => times(60, (i) => WORDS[(n * i + Math.floor(n / 7) * i * i + n) % 7]).join(' ');

/** A site whose sitemap lists `count` pages, half in each of two folders. */
export const sitemapSite =
  (count, { front = '<title>Town</title>', robots = '', page, folders = ['notices', 'minutes'] } = {}) =>
  ({ path, url: { origin } }) => {
    if (path === '/') return html(front);
    if (path === '/robots.txt') return plain(`${robots}\nSitemap: ${origin}/sitemap.xml\n`);
    if (path === '/sitemap.xml') {
      const entry = (n) =>
        `<url><loc>${origin}/${folders[n % 2]}/item-${n}</loc><lastmod>${2020 + (n % 3)}-01-15</lastmod></url>`;
      return xml(
        `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${times(count, entry).join('')}</urlset>`,
      );
    }
    const n = Number(/item-(\d+)$/.exec(path)?.[1]);
    return n >= 0
      ? html(page ?? `<title>Item ${n}</title><p>${prose(n)}</p><a href="/files/${n}.pdf">PDF</a>`)
      : undefined;
  };

/** An nginx folder index of `count` files. */
export const listingSite =
  (count) =>
  ({ path }) => {
    if (path.endsWith('.pdf')) return pdf(path.repeat(3) + prose(path.length + path.charCodeAt(6)));
    const row = (n) => `<a href="file-${n}.pdf">file-${n}.pdf</a>      15-Jan-2024 10:00     2048\n`;
    const index = `<html><head><title>Index of /</title></head><body><h1>Index of /</h1><hr><pre><a href="../">../</a>\n${times(count, row).join('')}</pre><hr></body></html>`;
    return path === '/' ? html(index) : undefined;
  };

/** A folder index that has a sitemap too, as its runner-up. */
export const twoWaySite = (files, pages) => (request) => listingSite(files)(request) ?? sitemapSite(pages)(request);

/** Holds every answer of `site` until `release` is called. */
export function held(site) {
  const gate = Promise.withResolvers();
  return { site: (request) => gate.promise.then(() => site(request)), release: gate.resolve };
}
