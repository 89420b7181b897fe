import { expect, test } from 'vitest';
import { skipWaits } from '#test/clock';
import { anchors, crawledSite, papers, townPage } from '#test/crawled-site';
import { html, pdf, plain, redirect, times, xml } from '#test/site';
import { triage } from '#test/triage';
import { STYLES } from '../../../strategies/listing/imitation.ts';
import { urlset } from '../../../strategies/sitemap/imitation.ts';
import { keyOf } from '../../shared/model/recognitions.ts';

const LINKS = { '/parks': 'Parks', '/money': 'Finances', '/meet': 'Agendas &amp; Minutes' };

/** A town with a small sitemap, and the same menu on every page. */
const town = (menu = LINKS, others = {}) =>
  crawledSite({
    '/': townPage('Town', '<p>Welcome</p>', menu),
    '/meet': townPage('Council', papers('council'), menu),
    '/money': townPage('Money', '<a href="/node/7"><img src="/seal.png"></a>', menu),
    '/node/7': townPage('Board of Finance', papers('finance', 3), menu),
    '/parks': townPage('Parks', '', menu),
    '/sitemap.xml': xml(urlset(['/parks'])),
    ...others,
  });
const NO_SITEMAP = { '/sitemap.xml': undefined };
const keys = ({ report }) => report.recognitions.map(keyOf);
const crawled = ({ report }) =>
  report.ledger.filter(({ purpose }) => purpose === 'crawl').map(({ url }) => new URL(url).pathname);
const filler = (count, stem = 'news') => Object.fromEntries(times(count, (at) => [`/${stem}/${at}`, `Item ${at}`]));
const pagesFor = (links) => Object.fromEntries(Object.entries(links).map(([path, words]) => [path, townPage(words)]));

test('from a front page one answer covers the site, with the trail to each page of records', async () => {
  const result = await triage(town());
  const { top, origin, probe } = result;
  expect([keys(result), top.scope]).toEqual([['document-index', 'sitemap'], `${origin}/`]);
  expect(probe).toMatchObject({ count: 7, truncated: false, check: { state: 'passed' } });
  expect(probe.crawl.recordPages.map(({ records, trail }) => [records, trail.map(({ label }) => label)])).toEqual([
    [4, ['Agendas & Minutes']],
    [3, ['Finances', '']],
  ]);
  expect(top.evidence[0]).toMatchObject({
    what: '/ links "Agendas & Minutes" to /meet',
    excerpt: { match: '/meet">Agendas &amp; Minutes' },
  });
});

test.each([
  ['words', '<a href="/x">Procès-verbaux</a>'],
  ['alt text', '<a href="/x"><img src="/i.png" alt="Agendas"></a>'],
  ['a frame', '<iframe src="/x"></iframe>'],
  ['its address', '<a href="/x?show=minutes">More</a>'],
])('a link that promises records by %s goes before a hundred others', async (_, link) => {
  const others = filler(100);
  const pages = { ...pagesFor(others), '/': townPage('Town', link, others), '/x': townPage('Council', papers('x')) };
  const result = await triage(crawledSite(pages));
  expect([crawled(result)[0], result.probe.count]).toEqual(['/x', 4]);
});

test('a place in the markup that has paid goes before one that has not', async () => {
  const [idle, boards] = [filler(30), filler(12, 'b')];
  const front = html(
    `<div class="news"><ul>${anchors(idle)}</ul></div><div class="tiles"><ul>${anchors(boards)}</ul></div>`,
  );
  const lists = Object.keys(boards).map((path, at) => [path, townPage('Board', papers(`b${at}`))]);
  const { probe } = await triage(crawledSite({ ...pagesFor(idle), ...Object.fromEntries(lists), '/': front }));
  expect(probe.crawl.recordPages.length).toBeGreaterThanOrEqual(6);
});

test('it keeps to 25 requests, names the promising links that it left, and is a floor', async () => {
  const menu = Object.fromEntries(times(40, (at) => [`/board-${at}`, `Board ${at} agendas`]));
  const lists = Object.keys(menu).map((path, at) => [path, townPage('Agendas', papers(`b${at}`))]);
  const { probe, server } = await triage(town(menu, Object.fromEntries(lists)));
  expect(server.requests.length).toBeLessThanOrEqual(25);
  expect(probe).toMatchObject({ stoppedBy: 'max-requests', check: { state: 'passed' } });
  expect(probe.crawl.unreadCount).toBe(40 - probe.crawl.recordPages.length);
  expect(probe.crawl.unread[0]).toMatchObject({ label: expect.stringContaining('agendas'), promising: true });
});

test('a site that goes on past the probe is not nothing, and one that was read whole is', async () => {
  const look = (count) => triage(town(filler(count), { ...pagesFor(filler(count)), ...NO_SITEMAP }));
  const [large, small] = [await look(60), await look(5)];
  expect([keys(large), large.codes, large.report.usage.requests >= 21]).toEqual([
    ['document-index'],
    ['no-records-yet'],
    true,
  ]);
  expect(small.report.outcome).toBe('unrecognised');
});

test("the sitemap's addresses lead to a page that nothing links", async () => {
  const pages = {
    '/sitemap.xml': xml(urlset(['/parks', '/old/minutes'])),
    '/old/minutes': townPage('Old', papers('old')),
  };
  expect((await triage(town({}, pages))).probe).toMatchObject({ strategy: 'document-index', count: 4 });
});

test('a list of dated files is an index in any language', async () => {
  const rows = times(6, (at) => `<li><a href="/f/${at}.pdf">Pöytäkirja 2024-0${at + 1}-15</a>`).join('');
  expect((await triage(town({ '/k': 'Kokoukset' }, { '/k': townPage('Kokoukset', rows) }))).probe.count).toBe(6);
});

test("links that share a document's route are documents, and are not each asked for", async () => {
  const rows = times(40, (at) => `<tr><td>May ${(at % 28) + 1}, 2024<td><a href="/get/${at}/paper-${at}">Minutes</a>`);
  const pages = {
    '/': townPage('Town', '', { '/meet': 'Minutes' }),
    '/meet': townPage('Minutes', `<table>${rows.join('')}</table>`),
  };
  const { probe, origin } = await triage(
    crawledSite(({ path }) => (path.startsWith('/get/') ? pdf(path) : pages[path])),
  );
  expect(probe).toMatchObject({ count: 40, truncated: false });
  expect(probe.addresses.find(({ url }) => url.endsWith('paper-30'))).toMatchObject({
    date: '2024-05-03',
    foundOn: `${origin}/meet`,
  });
});

test('a file that two pages list has the same fields whichever is read first', async () => {
  const bare = townPage('Links', `<a href="/f/council-0.pdf">Download</a>${papers('other', 3)}`);
  const fieldsBy = async (menu) =>
    (await triage(town(menu, { '/links': bare }))).probe.addresses.find(({ url }) => url.endsWith('council-0.pdf'));
  for (const menu of [
    { '/links': 'Agendas', '/meet': 'B' },
    { '/links': 'A', '/meet': 'Agendas' },
  ])
    expect(await fieldsBy(menu)).toMatchObject({ date: '2024-05-01', kind: 'minutes' });
});

test('a product on the way is a recognition of its own, and its pages are left to it', async () => {
  const pages = {
    '/pub/': html(STYLES.nginx('/pub/', ['a.pdf', 'old/'])),
    '/pub/old/': html(STYLES.nginx('/pub/old/', ['b.pdf'])),
  };
  const site = town({ ...LINKS, '/pub/': 'Ordinances' }, pages);
  const result = await triage(site);
  expect([keys(result), result.paths]).toEqual([
    ['listing@/pub/', 'document-index', 'sitemap'],
    ['/pub/a.pdf', '/pub/old/b.pdf'],
  ]);
  expect((await triage(site, '/', { strategy: 'document-index' })).probe).toMatchObject({ count: 7, truncated: false });
});

test("an inner page covers its section, and never a neighbour's records through a common menu", async () => {
  const menu = `<table><tr><td>${anchors({ '/county': 'Agendas and Minutes', '/towns/oak': 'Oak' })}</table>`;
  const page = (title, main) => html(`<title>${title}</title>${menu}<div>${main}</div>`);
  const site = crawledSite({
    '/': page('Kent County', 'Welcome'),
    '/county': page('County minutes', papers('county')),
    '/towns/oak': page('Oak', anchors({ '/towns/oak/clerk': 'Clerk', '/node/9': 'Minutes' })),
    '/towns/oak/clerk': page('Clerk', papers('clerk', 3)),
    '/node/9': page('Minutes', papers('oak') + anchors({ '/node/8': 'Click here' })),
    '/node/8': page('Older', papers('older', 2)),
    '/towns/elm': page('Elm', 'The clerk keeps minutes on paper.'),
  });
  const oak = await triage(site, '/towns/oak');
  expect([oak.probe.count, oak.paths.filter((path) => path.includes('county'))]).toEqual([9, []]);
  expect((await triage(site, '/towns/elm')).report.outcome).toBe('unrecognised');
});

test('a dead link is a warning, a page that fails or is forbidden is a gap, and one that leaves is a crumb', async () => {
  const pages = {
    '/parks': plain('No', 403),
    '/robots.txt': plain('User-agent: *\nDisallow: /money\nDisallow: /wp-admin/'),
    '/go': redirect('https://notices.test/town'),
  };
  const menu = { ...LINKS, '/go': 'Public notices', '/gone': 'Old news', '/wp-admin/': 'Log in' };
  const { probe, report, codes } = await triage(town(menu, pages));
  expect(probe.gaps.map(({ message }) => message).sort()).toEqual([
    '/parks answers 403.',
    'robots.txt forbids /money.',
  ]);
  expect([probe.count, probe.crawl.deadLinkCount, codes.includes('dead-links')]).toEqual([4, 1, true]);
  expect(report.warnings.filter(({ serious }) => serious)).toEqual([]);
  expect(report.crumbs[0]).toMatchObject({ url: 'https://notices.test/town', words: 'Public notices' });
});

test('a page of agendas that is down is named, and the site is not called nothing', async () => {
  const down = { '/meet': plain('Error', 500) };
  const [bare, mapped] = [
    await triage(town({ '/meet': 'Agendas' }, { ...down, ...NO_SITEMAP })),
    await triage(town({ '/meet': 'Agendas' }, down)),
  ];
  expect([keys(bare), bare.probe.stoppedBecause]).toEqual([['document-index'], '/meet answers 500.']);
  expect(mapped.report.warnings).toMatchObject([{ message: 'The link "Agendas" went unchecked. /meet answers 500.' }]);
});

test("a vendor's portal that only an inner page shows is a crumb", async () => {
  const inner = html('<iframe src="https://town.legistar.com/Calendar.aspx"></iframe>');
  const { report } = await triage(town({ '/meet': 'Agendas' }, { '/meet': inner }));
  expect(report.crumbs[0].host).toBe('town.legistar.com');
});

test('records that are all on another host are not nothing', async () => {
  const elsewhere = townPage('Council', papers('council', 6, 2024, 'https://cdn.test'));
  const { report } = await triage(town({ '/meet': 'Agendas' }, { '/meet': elsewhere }));
  expect(report.summary).toContain('6 documents, all on other hosts');
});

test('a look at a Source of another strategy does not crawl, and under a Crawl-delay the walk comes first', async () => {
  expect(crawled(await triage(town(), '/', { strategy: 'sitemap', pinned: { scope: 'http://town.test/' } }))).toEqual(
    [],
  );
  skipWaits();
  const slow = await triage(town(LINKS, { '/robots.txt': plain('User-agent: *\nCrawl-delay: 10') }));
  expect([crawled(slow), slow.probe.count]).toEqual([[], 1]);
});

test('the order in which pages arrive changes nothing', async () => {
  const menu = { ...filler(30), ...LINKS };
  const look = async (delay) => {
    const result = await triage(town(menu, pagesFor(filler(30))), '/', { delay });
    return [crawled(result), result.paths];
  };
  expect(await look(({ path }) => (path.length * 7) % 25)).toEqual(await look(() => 0));
});
