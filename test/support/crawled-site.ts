import { hash } from 'node:crypto';
import { html, pdf, times } from './site.ts';

/** Links, from a table of addresses to words. */
export const anchors = (links) =>
  Object.entries(links)
    .map(([href, words]) => `<li><a href="${href}">${String(words)}</a>`)
    .join('');

/** `count` sets of minutes, whose files are named after `board`. */
export const papers = (board, count = 4, year = 2024, host = '') =>
  `<ul>${times(count, (at) => `<li><a href="${host}/f/${board}-${at}.pdf">Minutes, May ${at + 1}, ${year}</a>`).join('')}</ul>`;

export const townPage = (title, main = '', menu = {}) =>
  html(`<title>${title}</title><nav><ul>${anchors(menu)}</ul></nav><main><h1>${title}</h1>${main}</main>`);

/** A site from `pageAt(request)` or a table by path, with an ETag on each page, and a file for any PDF. */
export const crawledSite = (pages) => (request) => {
  const { path, headers } = request;
  const page = typeof pages === 'function' ? pages(request) : pages[path];
  if (!page) return path.endsWith('.pdf') ? pdf(`The paper called ${path.split('').join(' ')}`) : undefined;
  if (page.status !== 200) return page;
  const etag = `"${hash('sha1', page.body)}"`;
  return headers['if-none-match'] === etag
    ? { status: 304, headers: {} }
    : { ...page, headers: { ...page.headers, etag } };
};
