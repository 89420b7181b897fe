import { hash } from 'node:crypto';
import { html, pdf, times, xml } from './site.ts';

const FRONT = '<title>Town clerk</title><h1>Town clerk</h1>';

/** A page whose words are its own, so that the sample check takes no two for copies. */
const minutes = (path) => {
  const words = hash('sha512', path).replace(/\d/g, (digit) => 'ghijklmn  '[digit]);
  return html(`<title>${words.slice(0, 20)}</title><p>${words}</p>`);
};

/** A site with a sitemap, for `serve`. A test changes its fields while it is being served. */
export function changingSite(count = 10) {
  const site = {
    paths: times(count, (i) => `/minutes/${i}`),
    front: html(FRONT),
    /** Answers that take the place of the usual ones, by path. */
    instead: {},
    answer: (request) => {
      const { path, url } = request;
      const other = site.instead[path];
      if (other) return typeof other === 'function' ? other(request) : other;
      if (path === '/') return site.front;
      if (path === '/sitemap.xml') return sitemap(site.paths.map((each) => url.origin + each));
      if (path.startsWith('/minutes/')) return minutes(path);
      if (/^\/[\w-]+\.pdf$/.test(path) && site.front.body.includes(path.slice(1))) return pdf(path);
    },
  };
  return site;
}

export const sitemap = (urls) =>
  xml(`<urlset>${urls.map((url) => `<url><loc>${url}</loc><lastmod>2026-03-04</lastmod></url>`).join('')}</urlset>`);

export const sitemapIndex = (urls) =>
  xml(`<sitemapindex>${urls.map((url) => `<sitemap><loc>${url}</loc></sitemap>`).join('')}</sitemapindex>`);

/** A front page that the `listing` strategy recognises. */
export const folderListing = (names) =>
  html(
    `<html><head><title>Index of /</title></head><body><h1>Index of /</h1><hr><pre><a href="../">../</a>\n${names
      .map((name) => `<a href="${name}">${name}</a>   04-Mar-2026 10:00   1024\n`)
      .join('')}</pre><hr></body></html>`,
  );

export const linkingTo = (...urls) => html(FRONT + urls.map((url) => `<a href="${url}">More</a>`).join(''));

export const BOT_WALL = html('<title>Just a moment...</title>', 403, { 'cf-mitigated': 'challenge' });
export const PADDED_WALL = html(
  `<title>Just a moment...</title><div style="display: none">${'padding '.repeat(900)}</div>`,
  503,
);
