import { expect, test } from 'vitest';
import { skipWaits } from '#test/clock';
import { html, pdf, plain, redirect, times, xml } from '#test/site';
import { triage } from '#test/triage';
import { STYLES } from '../../../strategies/listing/imitation.ts';
import { urlset } from '../../../strategies/sitemap/imitation.ts';
import { keyOf } from '../../shared/model/recognitions.ts';

const menu = (links) =>
  `<nav>${Object.keys(links)
    .map((href) => `<a href="${href}">${links[href]}</a>`)
    .join('')}</nav>`;
const index = (kind, host = '') =>
  `<main><h1>${kind}</h1><ul>${times(6, (i) => `<li><a href="${host}/f/${kind}-${i}.pdf">${kind}, May ${i + 1}, 2024</a>`).join('')}</ul></main>`;
const LINKS = { '/parks': 'Parks', '/money': 'Budget', '/meet': 'Agendas &amp; Minutes' };

/** A town with a small sitemap, and the same menu on every page. */
function town(links = LINKS, others = {}) {
  const pages = {
    '/': html(`${menu(links)}<p>Welcome</p>`),
    '/meet': html(menu(links) + index('Agenda')),
    '/money': html(menu(links) + index('Budget')),
    '/parks': html('<p>Our parks</p>'),
    '/sitemap.xml': xml(urlset(['/parks'])),
    ...others,
  };
  return ({ path }) => pages[path] ?? (path.endsWith('.pdf') ? pdf(path.slice(1)) : undefined);
}
const keys = ({ report }) => report.recognitions.map(keyOf);
const followed = ({ report }) =>
  report.ledger.filter(({ purpose }) => purpose.includes('promises')).map(({ url }) => new URL(url).pathname);

test('the records behind the front page come before its sitemap, each place with its trail', async () => {
  const result = await triage(town());
  expect(keys(result)).toEqual(['document-index@/meet', 'document-index@/money', 'sitemap']);
  const { top, origin, probe, report } = result;
  expect(top).toMatchObject({ scope: `${origin}/meet`, place: `${origin}/meet` });
  expect(top.evidence[0]).toMatchObject({
    what: 'The seed\'s link "Agendas & Minutes" leads to /meet',
    excerpt: { match: 'href="/meet">Agendas &amp; Minutes' },
  });
  expect([keyOf(probe), probe.count, probe.check.state]).toEqual(['document-index@/meet', 6, 'passed']);
  expect(report.summary).toMatch(/at \/meet: 6 documents/);
});

test('each place is rejected or named by its own key', async () => {
  const probed = async (options) => keyOf((await triage(town(), '/', options)).probe);
  expect(await probed({ rejected: ['document-index@/meet'] })).toBe('document-index@/money');
  expect(await probed({ strategy: 'document-index@/money' })).toBe('document-index@/money');
  expect(await probed({ strategy: 'document-index' })).toBe('document-index@/meet');
  expect(keys(await triage(town(), '/', { strategy: 'sitemap' })), 'the others stay on show').toHaveLength(3);
});

test("a place's walk starts at that place", async () => {
  const pages = {
    '/pub/': html(STYLES.nginx('/pub/', ['a.pdf', 'old/'])),
    '/pub/old/': html(STYLES.nginx('/pub/old/', ['b.pdf'])),
  };
  const result = await triage(town({ '/pub/': 'Ordinances' }, pages));
  expect([keys(result)[0], result.paths]).toEqual(['listing@/pub/', ['/pub/a.pdf', '/pub/old/b.pdf']]);
});

test('a page that only links its years is recognised by what lies behind them', async () => {
  const years = [2023, 2024, 2025];
  const pages = Object.fromEntries(years.map((year) => [`/meet/${year}`, html(index(`Agenda-${year}`))]));
  const tabs = `<h1>Agendas</h1><main>${years.map((year) => `<a href="/meet/${year}">${year}</a>`).join(' ')}</main>`;
  const result = await triage(town({ '/meet': 'Agendas' }, { ...pages, '/meet': html(tabs) }));
  expect([keys(result)[0], result.probe.count]).toEqual(['document-index@/meet', 18]);
});

test("three links at most, and many boards' agendas do not crowd out the budget", async () => {
  const boards = Object.fromEntries(times(10, (i) => [`/board-${i}`, `Board ${i} agendas`]));
  const result = await triage(town({ ...boards, ...LINKS }));
  expect(followed(result)).toEqual(['/meet', '/money', '/board-0']);
});

test.each(['Sitzungsprotokolle', 'Actas del pleno', 'Procès-verbaux', 'Comptes rendus', 'Public Notices'])(
  '"%s" promises records',
  async (words) => expect(followed(await triage(town({ '/meet': words })))).toEqual(['/meet']),
);

test('a page with no such link costs nothing more', async () => {
  const idle = {
    '/a': 'Report a pothole',
    '/b': 'Notice of road works',
    '/c': 'Ten minutes with the mayor',
    '/d.pdf': 'Budget',
  };
  const [some, none] = [await triage(town({ ...idle, '/e': 'Request public records' })), await triage(town({}))];
  expect(some.report.usage.requests).toBe(none.report.usage.requests);
});

test('a link that names only a body is followed when nothing better is linked or recognised', async () => {
  const links = { '/tax': 'Council Tax', '/jobs': 'Job Board', '/parks': 'Parks Committee', '/meet': 'City Council' };
  const bare = { '/sitemap.xml': undefined };
  const result = await triage(town(links, bare));
  expect([followed(result), keys(result)]).toEqual([['/meet', '/parks'], ['document-index@/meet']]);
  expect(followed(await triage(town({ ...links, '/money': 'Budget' }, bare)))).toEqual(['/money']);
  expect(followed(await triage(town(links)))).toEqual([]);
});

test('an inner page that lists records is taken for itself, and a look at a Source keeps to its page', async () => {
  expect(keys(await triage(town(), '/money'))).toEqual(['document-index', 'sitemap']);
  expect(keys(await triage(town(), '/', { frontDoor: false }))).toEqual(['sitemap']);
});

test('a link that fails or is forbidden is said to be unchecked, and one that leaves is a crumb', async () => {
  const result = await triage(
    town(
      { ...LINKS, '/go': 'Public notices' },
      {
        '/meet': plain('Oops', 500),
        '/robots.txt': plain('User-agent: *\nDisallow: /money'),
        '/go': redirect('https://notices.test/town'),
      },
    ),
  );
  expect(result.report.warnings.map(({ message }) => message)).toEqual([
    'The link "Agendas & Minutes" went unchecked. /meet answers 500.',
    'The link "Budget" went unchecked. robots.txt forbids /money.',
  ]);
  expect(result.report.crumbs[0]).toMatchObject({ url: 'https://notices.test/town', words: 'Public notices' });
});

test("a vendor's portal that only the inner page shows is a crumb", async () => {
  const inner = html('<iframe src="https://town.legistar.com/Calendar.aspx"></iframe>');
  const { report } = await triage(town({ '/meet': 'Agendas' }, { '/meet': inner }));
  expect(report.crumbs[0].host).toBe('town.legistar.com');
});

test('records that are all on another host are not nothing', async () => {
  const { report } = await triage(town({ '/meet': 'Agendas' }, { '/meet': html(index('Agenda', 'https://cdn.test')) }));
  expect(report.summary).toContain('6 documents, all on other hosts');
  expect(report.next).toContain('promote it');
});

test('where turns or requests are few, the walk comes first', async () => {
  skipWaits();
  const slow = await triage(town(LINKS, { '/robots.txt': plain('User-agent: *\nCrawl-delay: 10') }));
  const poor = await triage(town(), '/', { limits: { maxRequests: 10 } });
  for (const result of [slow, poor]) expect([followed(result), result.probe.count]).toEqual([[], 1]);
});

test('a sitemap is not promoted unwarned while the page that might outrank it is down', async () => {
  const doubts = async (links) =>
    (await triage(town(links, { '/meet': plain('Error', 500) }))).report.warnings.filter(({ serious }) => serious);
  expect(await doubts({ '/meet': 'Agendas' })).toMatchObject([{ code: 'not-looked' }]);
  expect(await doubts(LINKS)).toEqual([]);
});

test("where a site's pages come first, the advice names its page of records", async () => {
  const { report } = await triage(town(), '/', { strategy: 'sitemap' });
  expect(report.next).toContain('document-index@/meet');
});
