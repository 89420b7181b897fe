import { html, times, xml } from '#test/site';

/** Each format's feed of the notices with these numbers, all of 14 March 2025. */
export const FORMATS = {
  rss: (ids, origin, next) =>
    `<rss version="2.0"><channel><link>${origin}/</link>${next}${ids.map((id) => `<item><title><![CDATA[Roads &amp; paths ${id}]]></title><link>${origin}/notices/${id}</link><pubDate>Fri, 14 Mar 2025 23:05:00 -0800</pubDate></item>`).join('')}</channel></rss>`,
  atom: (ids, origin, next) =>
    `<feed xmlns="http://www.w3.org/2005/Atom">${next}${ids.map((id) => `<entry><title>Roads &amp; paths ${id}</title><link rel="replies" href="${origin}/replies/${id}"/><link href="/notices/${id}"/><updated>2026-01-01T00:00:00Z</updated><published>2025-03-14T09:05:00Z</published></entry>`).join('')}</feed>`,
  rdf: (ids, origin, next) =>
    `<rdf:RDF xmlns="http://purl.org/rss/1.0/"><channel>${next}</channel>${ids.map((id) => `<item><title>Roads &amp; paths ${id}</title><link>${origin}/notices/${id}</link><dc:date>2025-03-14</dc:date></item>`).join('')}</rdf:RDF>`,
};

/** A feed of ten items a page, which the front page names after a feed of comments. */
export const feedSite =
  (format = 'rss', pages = 3) =>
  ({ path, query, url: { origin } }) => {
    if (path.startsWith('/notices/')) return html(`<h1>Notice ${path.slice(9)}</h1>`);
    const named = (href) => `<link rel="alternate" type="application/rss+xml" href="${href}">`;
    if (path === '/') return html(`${named('/comments/feed/')}${named('/news.xml')}<h1>Town</h1>`);
    if (path !== '/news.xml' && path !== '/comments/feed/') return undefined;
    const page = Number(query.get('page'));
    const next = page < pages - 1 ? `<atom:link rel="next" href="${origin}${path}?page=${page + 1}"/>` : '';
    return xml(
      FORMATS[format](
        times(10, (index) => page * 10 + index),
        origin,
        next,
      ),
    );
  };

export const examples = Object.keys(FORMATS).map((format) => ({
  site: () => feedSite(format),
  seeds: ['/', '/news.xml'],
  count: 30,
}));

export const sized = (size) => ({ site: feedSite('rss', size / 10) });
