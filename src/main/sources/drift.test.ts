import { expect, onTestFinished, test } from 'vitest';
import { BOT_WALL, changingSite, folderListing, sitemap, sitemapIndex } from '#test/changing-site';
import { skipWaits } from '#test/clock';
import { except, html, plain, redirect } from '#test/site';
import { contextOf, pinned } from '#test/sources';
import { wordpressSite } from '../../../strategies/wordpress/imitation.ts';
import { decide } from '../jobs/decide.ts';
import { fullRun } from '../jobs/runs/run.ts';
import { acceptDrift, dismissDrift } from '../jobs/settle-drift.ts';
import { strategies } from '../registry/registry.ts';
import { recheck } from './drift.ts';

const UNPACED = { limits: { rps: 0 } };
const codes = (warnings) => warnings.map(({ code }) => code);
const pinOf = ({ warnings, drift, baseline, ...pin }) => pin;
const look = async ({ store, current }) => codes((await recheck(store, current())).found);

test('a site that is as it was, or has grown, has no drift', async () => {
  const watched = await pinned();
  expect(await look(watched)).toEqual([]);
  watched.site.paths.push('/minutes/new');
  expect(await look(watched)).toEqual([]);
  expect(watched.current()).toEqual({ ...watched.source, baseline: { count: 11, truncated: false } });
});

test.each([
  ['loses its sitemap', { instead: { '/sitemap.xml': plain('Gone', 404) } }, 'unrecognised', /no longer recognises/],
  ['gains a listing', { front: folderListing(['a.pdf']) }, 'outranked', /now answers: listing/],
  ['redirects elsewhere', { front: redirect('https://new.example/') }, 'redirected', /new\.example/],
  ['puts up a bot wall', { front: BOT_WALL }, 'blocked', /bot wall/],
  ['forbids everything', { front: html('No', 403), instead: { '/sitemap.xml': html('No', 403) } }, 'blocked', /403/],
  ['shrinks', { paths: ['/minutes/1'] }, 'collapsed', /from 10 pages to 1 page/],
  ['empties', { paths: [] }, 'collapsed', /gave no pages/],
  [
    'breaks its child sitemaps',
    { instead: { '/sitemap.xml': ({ url }) => sitemapIndex([`${url.origin}/lost.xml`]) } },
    'collapsed',
    /gave no pages/,
  ],
])('a site that %s is warned of, and its pin is unchanged', async (_, change, kind, message) => {
  const watched = await pinned();
  Object.assign(watched.site, change);
  expect(await look(watched)).toEqual([`drift-${kind}`]);
  expect(watched.current().warnings[0].message).toMatch(message);
  expect(pinOf(watched.current())).toEqual(pinOf(watched.source));
});

test('a robots.txt that now forbids the walk is a block', async () => {
  const watched = await pinned();
  watched.site.instead['/robots.txt'] = plain(
    `User-agent: *\nDisallow: /\nSitemap: ${watched.server.origin}/sitemap.xml`,
  );
  expect(await look(watched)).toEqual(['drift-blocked']);
});

test('a new Disallow over an undeclared sitemap is named as such, and offers nothing', async () => {
  const watched = await pinned();
  watched.site.instead['/robots.txt'] = plain('User-agent: *\nDisallow: /sitemap.xml');
  expect(await look(watched)).toEqual(['drift-blocked']);
  expect(watched.current().warnings[0].message).toMatch(/A rule in robots.txt now forbids/);
  expect(watched.current().drift.offer).toBeUndefined();
});

test('a robots.txt that now forbids everything is a block, also where one page lists it all', async () => {
  const site = Object.assign(changingSite(), { front: folderListing(['a.pdf', 'b.pdf']) });
  const { store, current } = await pinned({ site, strategy: 'listing' });
  site.instead['/robots.txt'] = plain('User-agent: *\nDisallow: /');
  expect((await recheck(store, current())).found).toMatchObject([{ code: 'drift-blocked' }]);
});

test('a refused robots.txt hides the sitemap that it declares, which is no drift', async () => {
  skipWaits();
  const site = changingSite();
  site.instead = {
    '/robots.txt': ({ url }) => plain(`Sitemap: ${url.origin}/map.xml`),
    '/map.xml': ({ url }) => sitemap(site.paths.map((path) => url.origin + path)),
    '/sitemap.xml': plain('Not found', 404),
  };
  const { store, current } = await pinned({ site });
  site.instead['/robots.txt'] = plain('Forbidden', 403);
  expect(await recheck(store, current())).toMatchObject({ found: [], doubt: expect.stringContaining('robots.txt') });
});

const BAD_GATEWAY = plain('Bad gateway', 502);

test.each([
  ['its API answers 502', /wp-json/, BAD_GATEWAY],
  ['its API never answers', /wp-json/, 'handled'],
  ['its front page answers 502', /^\/$/, BAD_GATEWAY],
  ['robots.txt answers 502', /robots/, BAD_GATEWAY],
  ['it asks for a long Crawl-delay', /robots/, plain('User-agent: *\nCrawl-delay: 60')],
])('a WordPress site with a sitemap has no drift on a day when %s', async (_, pattern, answer) => {
  skipWaits();
  const [wordpress, mapped] = [wordpressSite(), changingSite()];
  const calm = (request) => wordpress(request) ?? mapped.answer(request);
  let today = calm;
  const { store, current } = await pinned({ site: { answer: (request) => today(request) }, strategy: 'wordpress' });
  const before = current();
  today = except(calm, pattern, answer);
  const looked = await recheck(store, before, answer === 'handled' ? { limits: { timeout: 0.3 } } : {});
  expect(looked).toMatchObject({ found: [], doubt: expect.any(String) });
  expect(current()).toEqual(before);
});

test('a pin follows a newer version of its strategy that finds the same site, and records that', async () => {
  const watched = await pinned();
  const strategy = strategies.find(({ name }) => name === 'sitemap');
  const version = strategy.version++;
  onTestFinished(() => void Object.assign(strategy, { version }));
  expect(await look(watched)).toEqual([]);
  expect(watched.current()).toMatchObject({ strategyVersion: version + 1, warnings: [] });
  expect(watched.current().decisions.at(-1).note).toMatch(/so the pin follows it/);
});

test('a version that this strategy never had is warned of, and accepting pins it', async () => {
  const watched = await pinned();
  watched.store.sources.update({ ...watched.source, strategyVersion: 0 });
  expect(await look(watched)).toEqual(['drift-version']);
  expect(watched.current().strategyVersion).toBe(0);
  await acceptDrift(contextOf(watched.store), 'clerk');
  const accepted = watched.store.sources.get('clerk');
  expect(accepted).toMatchObject({ strategyVersion: watched.source.strategyVersion, warnings: [] });
  expect(await look(watched)).toEqual([]);
});

test('a folder that moves within its host is warned of', async () => {
  const site = Object.assign(changingSite(), { front: folderListing(['a.pdf']) });
  const watched = await pinned({ site, strategy: 'listing' });
  site.instead['/files/'] = html(site.front.body.replaceAll('Index of /', 'Index of /files/'));
  site.front = redirect('/files/');
  expect(await look(watched)).toEqual(['drift-redirected']);
  await expect(acceptDrift(contextOf(watched.store), 'clerk')).rejects.toThrow(/serious warning.*status 404/);
  await acceptDrift(contextOf(watched.store), 'clerk', { despiteWarnings: true });
  const { scope } = watched.store.sources.get('clerk');
  expect(scope).toBe(`${watched.server.origin}/files/`);
});

test('a wall that has lifted leaves no warning', async () => {
  const watched = await pinned();
  const { site, store, current } = watched;
  const { front } = site;
  site.front = BOT_WALL;
  await look(watched);
  site.front = front;
  expect(await look(watched)).toEqual([]);
  expect([current().drift, current().warnings]).toEqual([undefined, []]);
  expect((await fullRun(store, current(), UNPACED)).warnings).toEqual([]);
});

test('a warning outlasts the change, and is in every run, until it is dismissed', async () => {
  const watched = await pinned();
  const { site, store, current } = watched;
  site.instead['/sitemap.xml'] = html('Gone', 404);
  await look(watched);
  site.instead = {};
  expect(await look(watched)).toEqual([]);
  expect(current().drift.summary).toMatch(/agrees with the pin again/);
  expect(codes((await fullRun(store, current(), UNPACED)).warnings)).toEqual(['drift-unrecognised']);

  dismissDrift(contextOf(store), 'clerk', 'It was a bad day');
  expect(current()).not.toHaveProperty('drift');
  expect(current()).toMatchObject({
    warnings: [],
    decisions: [{}, { verdict: 'dismissed', note: 'It was a bad day' }],
  });
  site.front = BOT_WALL;
  expect(await look(watched)).toEqual(['drift-blocked']);
  await expect(acceptDrift(contextOf(store), 'clerk')).rejects.toThrow('no new recognition to accept');
});

test('a more specific strategy that was dismissed, or passed over at promotion, is no news', async () => {
  const watched = await pinned();
  watched.site.front = folderListing(['a.pdf']);
  await look(watched);
  expect(await fullRun(watched.store, watched.current(), UNPACED)).toMatchObject({ strategy: 'sitemap', count: 10 });
  dismissDrift(contextOf(watched.store), 'clerk');
  expect(await look(watched)).toEqual([]);

  const chosen = await pinned({ site: watched.site });
  expect(await look(chosen)).toEqual([]);
  decide(contextOf(chosen.store), chosen.seedId, { strategy: 'listing', verdict: 'rejected', note: 'Only scans' });
  expect(chosen.current().decisions.at(-1)).toMatchObject({ strategy: 'listing', note: 'Only scans' });
});

test('a collapse is measured from the latest run, and a probe that a limit stopped is no collapse', async () => {
  const watched = await pinned({ site: changingSite(2000) });
  const { site, store, current } = watched;
  await fullRun(store, current(), UNPACED);
  expect(await look(watched)).toEqual([]);
  site.paths = site.paths.slice(0, 900);
  expect(codes((await fullRun(store, current(), UNPACED)).warnings)).toEqual(['drift-collapsed']);
  await acceptDrift(contextOf(store), 'clerk');
  expect((await fullRun(store, current(), UNPACED)).warnings).toEqual([]);
});

test('a dismissed collapse is quiet, and a later one is not', async () => {
  const watched = await pinned();
  const { site, store } = watched;
  const { paths } = site;
  site.paths = paths.slice(0, 1);
  await look(watched);
  dismissDrift(contextOf(store), 'clerk');
  expect(await look(watched)).toEqual([]);
  site.paths = paths;
  await look(watched);
  site.paths = paths.slice(0, 1);
  expect(await look(watched)).toEqual(['drift-collapsed']);
});

test('a blocked, unreachable or emptied site is never a run of zero', async () => {
  const { site, server, store, current } = await pinned();
  const run = () => fullRun(store, current(), UNPACED);
  site.paths = [];
  expect(await run()).toMatchObject({ count: 0, truncated: true, stoppedBy: 'unverified' });
  await expect(acceptDrift(contextOf(store), 'clerk')).rejects.toThrow('no new recognition');
  dismissDrift(contextOf(store), 'clerk');
  expect(await run()).toMatchObject({ count: 0, truncated: true });

  site.front = BOT_WALL;
  const blocked = await run();
  server.close();
  for (const failed of [blocked, await run()]) {
    expect(failed.state).toBe('failed');
    expect(store.runs.get(failed.id)).not.toHaveProperty('count');
  }
  expect(store.sources.rows()).toMatchObject([{ unreachable: true }]);
});

test("a Source that a public site's crumb named never reaches a private address", async () => {
  const { server, store, source } = await pinned({ request: { ledBy: 'https://www.example.gov/links' } });
  const before = server.requests.length;
  expect(await recheck(store, source)).toMatchObject({
    outcome: 'unreachable',
    summary: expect.stringMatching(/private address/),
  });
  expect(await fullRun(store, source)).toMatchObject({ state: 'failed' });
  expect(server.requests).toHaveLength(before);
});

test('a grant and its warning travel with every run', async () => {
  const site = Object.assign(changingSite(), { instead: { '/robots.txt': plain('User-agent: *\nDisallow: /') } });
  const { store, source } = await pinned({ site, request: { grants: { ignoreRobots: true } } });
  const run = await fullRun(store, source, UNPACED);
  expect(run).toMatchObject({ count: 10, truncated: false, warnings: [{ code: 'robots-overridden' }] });
});
