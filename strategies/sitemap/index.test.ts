import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { html, plain, times, xml } from '#test/site';
import { useThreads } from '#test/threads';
import { triage, walkAll } from '#test/triage';
import { threads } from '../../src/main/threads/pool.ts';
import { index, indexedSite, urlset } from './imitation.ts';
import { SitemapReader } from './reader.ts';
import task from './sitemap.task.ts';

const HOME = html('<title>Town</title>');
const at = (body) => ({ '/': HOME, '/sitemap.xml': ({ url }) => xml(body(url.origin)) });

test.each([
  ['a bare ampersand', () => urlset(['/v?id=4&copy=1&amp;x=2']), ['/v?id=4&copy=1&x=2']],
  ['CDATA and white space', () => `\n\n ${urlset([' <![CDATA[ /a&b ]]> '])}`, ['/a&b']],
  ['two layers of gzip', () => gzipSync(gzipSync(urlset(['/a']))), ['/a']],
  ['UTF-16', () => Buffer.from(`\ufeff${urlset(['/año'])}`, 'utf16le'), ['/a%C3%B1o']],
  ['a false UTF-16 declaration', () => urlset(['/a']).replace('UTF-8', 'utf-16'), ['/a']],
  ['a namespace prefix', () => '<s:urlset xmlns:s="x"><s:url><s:loc>/a</s:loc></s:url></s:urlset>', ['/a']],
  [
    'images',
    () => '<urlset><url><image:loc>/1.png</image:loc><image><loc>/2.png</loc></image><loc>/a</loc></url></urlset>',
    ['/a'],
  ],
  ['a text list', (origin) => `${origin}/a\r\n\r\n${origin}/b`, ['/a', '/b']],
  ['no entries', () => urlset([]), []],
])('reads %s', async (_, body, expected) => {
  const { paths, probe } = await triage(at(body));
  expect([paths, probe.truncated]).toEqual([expected, false]);
});

test('an index gives every page, with its date and the evidence', async () => {
  const { probe, top } = await triage(indexedSite());
  expect(probe).toMatchObject({ count: 120, truncated: false, check: { state: 'passed' } });
  expect(probe.addresses[0]).toMatchObject({ date: '2026-03-04', modified: '2026-03-04' });
  expect(top.evidence.map(({ what }) => what)).toEqual([
    'robots.txt declares a sitemap',
    '/maps/all.xml is a <sitemapindex> of 3 child sitemaps',
  ]);
});

test.each(['/sitemap_index.xml', '/sitemap-index.xml', '/wp-sitemap.xml'])('looks at %s', async (path) => {
  expect((await triage({ '/': HOME, [path]: xml(urlset(['/a'])) })).paths).toEqual(['/a']);
});

test('a host that serves its home page for everything has no sitemap', async () => {
  const { report, codes } = await triage(() => HOME);
  expect([report.outcome, codes]).toEqual(['unrecognised', ['soft-404']]);
});

test('a cut-off file keeps its closed entries, as a floor', async () => {
  const { paths, probe } = await triage(at(() => urlset(['/a', '/b', '/cut-here']).split('-here')[0]));
  expect([paths, probe.stoppedBy]).toEqual([['/a', '/b'], 'failed-branch']);
});

test('a cycle ends, and a child that is dead or no sitemap makes the count a floor', async () => {
  const site = {
    ...at(() => index(['/sitemap.xml', '/a.xml?p=1', '/a.xml?p=2', '/dead.xml', '/'])),
    '/a.xml': ({ query }) => xml(urlset([`/${query.get('p')}`])),
  };
  const { paths, probe, report } = await triage(site);
  expect([paths, probe.stoppedBecause]).toEqual([['/1', '/2'], '/dead.xml answers 404.']);
  expect(report.warnings.map(({ message }) => message)).toContain('/: It is not a sitemap.');
});

test('a probe abandons a large file, and a full walk reads it to the end', async () => {
  const site = at(() => urlset(times(20_000, (i) => `/page/${i}`)));
  const probed = await triage(site);
  expect(probed.probe).toMatchObject({ count: 500, stoppedBy: 'max-addresses' });
  expect(probed.report.usage.bytes).toBeLessThan(200_000);
  expect((await walkAll(site)).probe).toMatchObject({ count: 20_000, truncated: false });
  expect((await walkAll(site, '/', { limits: { maxParseBytes: 300_000 } })).probe.stoppedBy).toBe('max-parse-bytes');
});

test('large files, which a second thread reads, give what small ones would', async () => {
  useThreads(new URL('./sitemap.task.ts', import.meta.url));
  threads.expect(task);
  await expect.poll(() => threads.idlest(task), { timeout: 20_000 }).toBeDefined();
  const pages = (file) => times(30_000, (i) => `/${file}/año-${i}`);
  const site = {
    ...at(() => index(['/a.xml', '/b.xml', '/c.xml', '/deep.xml'])),
    '/a.xml': xml(urlset(pages('a'))),
    '/b.xml': xml(gzipSync(urlset(pages('b')))),
    '/c.xml': xml(urlset(['/c', '/cut-here']).split('-here')[0]),
    '/deep.xml': xml(`<urlset>${'<url>'.repeat(100)}`),
  };
  const { paths, probe, report } = await walkAll(site);
  expect(paths).toEqual([...pages('a'), ...pages('b'), '/c'].map(encodeURI));
  expect(probe.addresses.at(-1).date).toBe('2026-03-04');
  expect(probe.stoppedBecause).toBe('/c.xml is cut off before its end.');
  expect(report.warnings).toContainEqual({ code: 'failed-branch', message: expect.stringMatching(/deep.xml.*depth/) });
});

test('a feed counts as a sitemap only where it is declared as one, and is a window', async () => {
  const feed = xml('<rss><channel><link>/</link><item><link>/news/1</link></item></channel></rss>');
  const { paths, probe } = await triage({ '/': HOME, '/robots.txt': plain('Sitemap: /rss'), '/rss': feed });
  expect([paths, probe.stoppedBy]).toEqual([['/news/1'], 'window']);
});

test('where robots.txt forbids its own sitemap, the recognition shows and the probe says why it stopped', async () => {
  const { top, probe, server } = await triage({
    '/': HOME,
    '/robots.txt': plain('User-agent: *\nDisallow: /\nSitemap: /map.xml'),
  });
  expect([top.warnings[0].code, probe.stoppedBy, server.requests.length]).toEqual(['unconfirmed', 'robots', 2]);
});

test('the reader gives the same entries wherever the text is split', () => {
  const locs = fc.array(fc.webUrl({ withQueryParameters: true }), { minLength: 1, maxLength: 6 });
  const property = fc.property(locs, fc.boolean(), fc.array(fc.nat(600)), (urls, asText, cuts) => {
    const text = asText ? urls.join('\r\n') : urlset(urls.map((url) => url.replaceAll('&', '&amp;')));
    const edges = [0, ...cuts.toSorted((a, b) => a - b), text.length + 600];
    const reader = new SitemapReader();
    const readings = edges.slice(1).map((end, i) => reader.read(text.slice(edges[i], end), i === cuts.length));
    expect([readings.flatMap((reading) => reading.urls), readings.at(-1).complete]).toEqual([urls, true]);
  });
  fc.assert(property, { seed: 11, numRuns: 300 });
});

test('broken XML never makes the reader invent an address', () => {
  const piece = fc.constantFrom(
    '<url>',
    '</url>',
    '<loc>',
    '</loc>',
    '/a',
    '<![CDATA[',
    ']]>',
    '<!--',
    '&',
    '&#x0;',
    '<',
    '</urlset>',
    '<x y="',
  );
  const property = fc.property(fc.array(piece, { maxLength: 25 }), (pieces) => {
    const { urls } = new SitemapReader().read(`<urlset>${pieces.join('')}`);
    expect(urls.length).toBeLessThanOrEqual(pieces.filter((each) => each === '<loc>').length);
  });
  fc.assert(property, { seed: 11, numRuns: 2000 });
});

test('a Sitemap line, a child and a page may each lack their scheme', async () => {
  const site = ({ path, url: { host } }) =>
    ({
      '/': HOME,
      '/robots.txt': plain(`Sitemap: ${host}/seo/all.xml`),
      '/seo/all.xml': xml(index([`${host}/seo/a.xml`])),
      '/seo/a.xml': xml(urlset([`${host}/pool`, 'library'])),
    })[path];
  expect((await triage(site)).paths).toEqual(['/pool', '/seo/library']);
});

test('a sitemap that is sent with 404 is read, and an empty one is not believed', async () => {
  const site = {
    '/': HOME,
    '/wp-sitemap.xml': xml(index(['/pages.xml']), 404),
    '/pages.xml': xml(urlset(['/a']), 404),
  };
  expect((await triage(site)).probe).toMatchObject({ count: 1, truncated: false });
  expect((await triage(({ path }) => (path === '/' ? HOME : xml(urlset([]), 404)))).top).toBeUndefined();
});

test.each(['0000-00-00', '0001-01-01T00:00:00', '2024-31-12'])('%s is no day of change', (written) => {
  const text = `<urlset><url><loc>/a</loc><lastmod>${written}</lastmod></url></urlset>`;
  expect(new SitemapReader().read(text, true).dates).toEqual([undefined]);
});
