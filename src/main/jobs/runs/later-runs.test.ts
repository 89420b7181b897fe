import { expect, onTestFinished, test, vi } from 'vitest';
import { anchors, crawledSite, papers, townPage } from '#test/crawled-site';
import { runnable } from '#test/runs';
import { pdf, plain, redirect, times, xml } from '#test/site';

const WEEK_MS = 7 * 24 * 3600_000;
const THIS_YEAR = new Date().getFullYear();

/** A Source of `pages`. `week` moves the clock and runs it, and gives the run with the pages that it `asked` for. */
async function source(pages, options) {
  const town = await runnable(crawledSite(pages), { strategy: 'document-index', ...options });
  const realNow = Date.now;
  let weeks = 0;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => realNow() + weeks * WEEK_MS);
  onTestFinished(() => clock.mockRestore());
  async function week(choices) {
    const run = await town.run(choices);
    weeks++;
    const asked = run.requests.filter(({ path }) => path in pages);
    return {
      ...run,
      asked: asked.map(({ path }) => path),
      downloads: asked.filter(({ headers }) => !headers['if-none-match']).length,
    };
  }
  return { ...town, week };
}

function largeSite() {
  const news = Object.fromEntries(times(280, (at) => [`/news/${at}`, 'Item']));
  return {
    ...Object.fromEntries(Object.keys(news).map((path) => [path, townPage(path)])),
    '/': townPage('Town', '', { '/news': 'News', '/about': 'About' }),
    '/news': townPage('News', anchors(news)),
    '/about': townPage('About', anchors({ '/council': 'Council', '/old': 'History' })),
    '/council': townPage('Council', papers('now', 4, THIS_YEAR)),
    '/old': townPage('History', papers('old', 4, 2011)),
  };
}

test('a small site is asked whole each time, conditionally', async () => {
  const pages = {
    '/': townPage('Town', '', { '/a': 'A', '/b': 'B' }),
    '/a': townPage('A', papers('a')),
    '/b': townPage('B'),
  };
  const { week } = await source(pages);
  await week();
  pages['/b'] = townPage('B', papers('b', 1));
  const later = await week();
  expect([later.asked.sort(), later.downloads, later.count, later.truncated]).toEqual([['/', '/a', '/b'], 1, 5, false]);
  expect((await week({ restart: true })).downloads).toBe(3);
});

test('of a large site a quiet week asks for under a third, always for recent records, and for each page within eight weeks', async () => {
  const pages = largeSite();
  const { week } = await source(pages);
  await week();
  const seen = new Set();
  for (let weeks = 0; weeks < 8; weeks++) {
    const { asked, count, truncated } = await week();
    expect([count, truncated, asked.length < 285 / 3]).toEqual([8, false, true]);
    expect(asked).toEqual(expect.arrayContaining(['/', '/about', '/council']));
    for (const path of asked) seen.add(path);
  }
  expect(seen.size).toBe(285);
});

test("a sitemap's date brings a page forward, and a file that has left one page is looked for on the others", async () => {
  const pages = largeSite();
  const sitemap = (day) => xml(`<urlset><url><loc>/news/279</loc><lastmod>${day}</lastmod></url></urlset>`);
  pages['/sitemap.xml'] = sitemap('2011-01-01');
  const { week } = await source(pages);
  await week();
  pages['/sitemap.xml'] = sitemap(new Date(Date.now()).toISOString().slice(0, 10));
  pages['/news/279'] = townPage('Notice', papers('new', 1));
  pages['/council'] = townPage('Council', papers('next', 1, THIS_YEAR));
  pages['/old'] = townPage('History', papers('old', 4, 2011) + papers('now', 4, THIS_YEAR));
  expect(await week()).toMatchObject({ count: 10, truncated: false });
});

test('a new year needs no operator, and last year is still asked for once nothing links it', async () => {
  const pages = {
    '/': redirect('/home-2025'),
    '/home-2025': townPage('Town', anchors({ '/2025': 'Minutes' })),
    '/2025': townPage('Minutes', papers('a')),
  };
  const { week } = await source(pages);
  await week();
  Object.assign(pages, {
    '/': redirect('/home-2026'),
    '/home-2025': plain('Gone', 404),
    '/home-2026': townPage('Town', anchors({ '/2026': 'Minutes' })),
    '/2026': townPage('Minutes', papers('b', 1)),
  });
  expect(await week()).toMatchObject({ count: 5, truncated: false });
});

test.each([
  ['is gone', plain('Not found', 404)],
  ['leads to the front page', redirect('/')],
])("a section whose page %s follows its records to their new page, and takes no neighbour's", async (_, answer) => {
  const front = (path) => townPage('County', '', { [path]: 'Oak', '/elm': 'Elm minutes' });
  const pages = { '/': front('/oak'), '/oak': townPage('Oak', papers('oak')), '/elm': townPage('Elm', papers('elm')) };
  const town = await source(pages, { seed: '/oak' });
  await town.week();
  Object.assign(pages, { '/': front('/towns/oak'), '/oak': answer, '/towns/oak': townPage('Oak', papers('oak', 5)) });
  expect(await town.week()).toMatchObject({ count: 5, truncated: false });
  expect(town.source()).toMatchObject({ site: `${town.origin}/towns/oak`, scope: `${town.origin}/oak` });
  expect(town.source().drift).toBeUndefined();
});

test('a page that is left out is not read, nor what only it leads to, until it is taken back', async () => {
  const pages = {
    '/': townPage('Town', '', { '/a': 'A', '/b': 'B' }),
    '/a': townPage('A', papers('a') + anchors({ '/a/old': 'Old', '/shared': 'Shared' })),
    '/a/old': townPage('Old', papers('old')),
    '/b': townPage('B', anchors({ '/shared': 'Shared' })),
    '/shared': townPage('Shared', papers('shared', 1)),
  };
  const town = await source(pages);
  const leaveOut = (leftOut) => town.store().sources.update({ ...town.source(), leftOut });
  await town.week();
  leaveOut([`${town.origin}/a`]);
  expect((await town.week()).paths).toEqual(['/f/shared-0.pdf']);
  leaveOut(undefined);
  expect((await town.week()).count).toBe(9);
});

test('a page that has lost all its files makes a floor, and is read afresh once it recovers', async () => {
  const whole = townPage('Minutes', papers('a'));
  const pages = { '/': townPage('Town', papers('front', 1), { '/a': 'Minutes' }), '/a': whole };
  const { week } = await source(pages);
  await week();
  pages['/a'] = townPage('Minutes', '<p>Prosím přihlaste se.</p>');
  expect(await week()).toMatchObject({
    stoppedBecause: '/a lists none of its 4 files, and may be an error or a sign-in.',
  });
  pages['/a'] = whole;
  expect(await week()).toMatchObject({ count: 5, truncated: false });
});

test("a dead link on a file's route is no file in any week, until it answers", async () => {
  const rows = (count) =>
    anchors(Object.fromEntries(times(count, (at) => [`/get/${at}`, `Minutes, May ${at + 1}, 2024`])));
  const files = Object.fromEntries(times(4, (at) => [`/get/${at + 1}`, pdf(`Paper ${at}`)]));
  const pages = { ...files, '/': townPage('Minutes', rows(5)) };
  const { week } = await source(pages);
  expect([(await week()).count, (await week()).count]).toEqual([4, 4]);
  pages['/get/0'] = pdf('At last');
  expect((await week()).count).toBe(5);
});

test('after a kill, a crawl goes on from its page cache', async () => {
  const pages = largeSite();
  const { kill, run } = await source(pages);
  expect(await kill((_, sent) => sent === 200)).toMatchObject({ truncated: true });
  const resumed = await run();
  expect(resumed).toMatchObject({ count: 8, truncated: false, resumed: true });
  expect(resumed.requests.filter(({ path }) => path in pages).length).toBeLessThan(140);
});
