import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { html, plain, times, xml } from '#test/site';
import { triage } from '#test/triage';
import { urlset } from '../../../strategies/sitemap/imitation.ts';
import { sourceOf, textOf } from '../page/html.ts';
import { Page } from '../page/page.ts';
import { toHar } from './har.ts';
import { htmlReport } from './html-report.ts';

const parsed = (source) =>
  new Page({
    url: 'http://report.test/',
    status: 200,
    headers: { 'content-type': 'text/html' },
    bytes: Buffer.from(source),
  });

const site = (pages) => (request) =>
  ({
    '/': html('<title>Town</title><a href="http://records.localhost/a">Records</a>', 200, {
      'set-cookie': 'id=secret',
    }),
    '/robots.txt': plain(
      `User-agent: *\nDisallow: /private\nSitemap: ${request.url.origin}/map.xml?v=1\nSitemap: ${request.url.origin}/private.xml`,
    ),
    '/map.xml': xml(urlset(times(pages, (i) => `/book/${i}`))),
  })[request.path] ?? (request.path.startsWith('/book/') ? html('<title>Expired</title>') : undefined);

/** `value` with every string replaced, but for those that are the vocabulary's own words. */
const everyString = (value, text) =>
  JSON.parse(JSON.stringify(value), (key, each) =>
    typeof each === 'string' && !['outcome', 'part', 'state', 'verdict', 'relevance'].includes(key) ? text : each,
  );

describe('the HTML report', () => {
  test('holds the verdict, highlighted evidence, warnings, samples, addresses, crumbs and ledger', async () => {
    const { report } = await triage(site(75));
    const decision = { strategy: 'sitemap', verdict: 'rejected', note: 'Only menus', at: report.startedAt };
    const page = parsed(htmlReport({ ...report, decisions: [decision] }));
    const texts = (selector) => page.select(selector).map((element) => textOf(element));
    expect(texts('h2')).toEqual(['Pages', 'Addresses', 'Evidence', 'Samples', 'Crumbs', 'Ledger']);
    expect(texts('mark')).toEqual(report.recognitions[0].evidence.map(({ excerpt }) => excerpt.match));
    expect(texts('.note.serious')).toEqual([expect.stringContaining('copies of one page ("Expired")')]);
    expect(texts('q')).toEqual(['Only menus']);
    expect(texts('.ledger tbody tr')).toHaveLength(report.ledger.length);
    expect(texts('.ledger')[0]).toContain('robots.txt forbids /private.xml');
    const links = page.links.map(({ url }) => url.href);
    for (const { url } of [...report.probe.addresses, ...report.crumbs]) expect(links).toContain(url);
  });

  test('never shows a floor as a total', async () => {
    const { report } = await triage(site(600));
    const text = textOf(parsed(htmlReport([report, report])).dom);
    expect(text.match(/.{9}500 pages/g)).toEqual(times(8, () => 'at least 500 pages'));
  });

  test('counts the files of a host that keeps them all offsite', async () => {
    const { report } = await triage(site(3));
    const { addresses } = report.probe;
    const probe = { ...report.probe, count: 0, addresses: [], offsite: addresses, offsiteCount: 3, truncated: true };
    const page = parsed(htmlReport({ ...report, probe }));
    expect(textOf(page.first('.figures'))).toContain('at least 3 offsite files');
    expect(textOf(page.dom)).toContain('The probe found at least 3 offsite files.');
  });

  test('its policy allows its own style and nothing else', async () => {
    const page = parsed(htmlReport((await triage({})).report));
    const hash = createHash('sha256')
      .update(sourceOf(page.first('style')))
      .digest('base64');
    expect(page.first('meta[http-equiv=Content-Security-Policy]').attribs.content).toBe(
      `default-src 'none'; style-src 'sha256-${hash}'; base-uri 'none'; form-action 'none'`,
    );
  });

  test('whatever a site says stays text', async () => {
    const { report } = await triage(site(3));
    const attacks = [
      '<script>',
      '"',
      "'",
      '><img src=x>',
      '</title>',
      '</pre>',
      ' onclick=x ',
      'javascript:x',
      'http://a.test/',
      '\u202e',
      '\u001b',
      '<!--',
    ];
    const text = fc
      .array(fc.oneof(fc.constantFrom(...attacks), fc.string()), { minLength: 1 })
      .map((all) => all.join(''));
    const property = fc.property(text, (hostile) => {
      const source = htmlReport(everyString(report, hostile));
      const page = parsed(source);
      expect(page.select('script, img, [onclick], [style], a:not([href^=http])')).toEqual([]);
      expect(page.first('footer')).toBeDefined();
      expect(source.includes('\u202e') || source.includes('\u001b')).toBe(false);
    });
    fc.assert(property, { seed: 8, numRuns: 150 });
  });
});

describe('HAR', () => {
  test('lists exactly the requests that the host saw, and no cookie', async () => {
    const { report, server, origin } = await triage(site(5));
    expect(server.requests.some(({ headers }) => headers.cookie === 'id=secret')).toBe(true);
    const { log } = toHar(report, (_, request) => (request === 0 ? 'the seed' : undefined));
    expect(log.entries.map(({ request }) => request.url).sort()).toEqual(
      server.requests.map(({ url }) => url.href).sort(),
    );
    expect(JSON.stringify(log)).not.toContain('secret');
    expect(log.pages[0].comment).toContain(`Denied ${origin}/private.xml`);
    expect(log.entries[0].response).toMatchObject({
      status: 200,
      content: { text: 'the seed', mimeType: 'text/html; charset=utf-8' },
    });
    expect(log.entries.flatMap(({ request }) => request.queryString)).toEqual([{ name: 'v', value: '1' }]);
    for (const { time, timings, pageref } of log.entries) {
      expect([time, pageref]).toEqual([timings.send + timings.wait + timings.receive, log.pages[0].id]);
      expect(Math.min(timings.wait, timings.receive)).toBeGreaterThanOrEqual(0);
    }
  });

  test('a request that failed has status 0, and its cause', async () => {
    const { report } = await triage(({ response }) => (response.destroy(), 'handled'));
    expect(toHar(report).log.entries[0].response).toMatchObject({ status: 0, comment: report.failure.message });
  });
});
