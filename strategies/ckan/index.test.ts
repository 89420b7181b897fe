import { expect, test } from 'vitest';
import { except, html, ignoring, json } from '#test/site';
import { triage, walkAll } from '#test/triage';
import { ckanSite } from './imitation.ts';

const REFUSAL = json({ help: 'x', success: false, error: { __type: 'Search Error' } });

test.each(['/data/', '/data/fr/dataset/set-0001', '/data/api/3/action/package_search?q=001&start=3'])(
  'from %s, lists the whole mount past a silently lowered page size',
  async (seed) => {
    const { top, probe, origin } = await walkAll(ckanSite({ mount: '/data/' }), seed);
    expect(top.scope).toBe(`${origin}/data/`);
    expect(probe).toMatchObject({ count: 230, declaredTotal: 230, declaredUnit: 'data sets', truncated: false });
    expect(probe.addresses.slice(0, 2)).toEqual([
      { url: `${origin}/data/dataset/set-0000`, title: 'Set 0', date: '2025-03-14' },
      { url: `${origin}/data/dataset/set-0001`, title: 'Jeu 1', date: '2025-03-14' },
    ]);
  },
);

test('an error sent with 200 keeps the pages before it', async () => {
  const { probe } = await walkAll(except(ckanSite(), /start=200/, REFUSAL));
  expect(probe).toMatchObject({ count: 200, declaredTotal: 230, truncated: true, stoppedBy: 'failed-branch' });
});

test('a pager that stops advancing is noticed', async () => {
  const { probe } = await walkAll(ignoring(ckanSite(), 'start'));
  expect(probe).toMatchObject({ count: 100, stoppedBy: 'stalled' });
});

test("when only the seed's search answers, its total is called that, and the count is a floor", async () => {
  const { probe } = await walkAll(except(ckanSite(), /sort=/, REFUSAL), '/api/3/action/package_search?q=set-00');
  expect(probe).toMatchObject({ count: 100, declaredTotal: 100, truncated: true });
  expect(probe.declaredUnit).toBe("data sets that match the seed's query");
});

test('where robots.txt forbids the API, it is never asked, and the search pages are read', async () => {
  const { probe, server, codes } = await walkAll(ckanSite({ robots: 'User-agent: *\nDisallow: /api/' }));
  expect(probe).toMatchObject({ strategy: 'ckan', count: 230, truncated: true, stoppedBy: 'robots' });
  expect(probe.addresses[0].title).toBe('About set-0000');
  expect(codes).toContain('unconfirmed');
  expect(server.paths().filter((path) => path.startsWith('/api/'))).toEqual([]);
});

test('under a Crawl-delay, which its default robots.txt sets, the first turn goes to the catalogue', async () => {
  const robots = 'User-agent: *\nDisallow: /api/\nCrawl-delay: 0.01';
  const { server } = await triage(ckanSite({ robots, count: 5 }));
  expect(server.paths().filter((path) => !['/', '/robots.txt'].includes(path))[0]).toBe('/dataset/');
});

test('a generator tag without an API is not CKAN', async () => {
  const { report } = await triage(except(ckanSite(), /api/, html('<p>Home</p>')));
  expect(report.recognitions).toEqual([]);
});

test("a page that links to a portal's API gives a crumb to the portal", async () => {
  const link = '<p>Powered by ckan</p><a href="https://open.town.test/data/api/3/action/package_list">API</a>';
  const { report } = await triage({ '/': html(link) });
  expect(report.recognitions).toEqual([]);
  expect(report.crumbs[0]).toMatchObject({ url: 'https://open.town.test/data/', hint: 'CKAN' });
});
