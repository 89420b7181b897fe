import { expect, test } from 'vitest';
import { html, times } from '#test/site';
import { triage } from '#test/triage';

const PROSE = `<p>${'Welcome to the town. '.repeat(30)}</p>`;
const link = (href, words) => `<a href="${href}">${words}</a>`;
const look = async (body, pages = {}) =>
  (await triage({ '/': html(body), ...pages }, '/', { host: 'www.town.test' })).report;
const crumbsOf = async (...parts) => (await look(PROSE + parts.join(''))).crumbs;

test("a link's words outrank its host's many links, and are shown with the address that they lead to", async () => {
  const crumbs = await crumbsOf(
    ...times(40, (i) => link(`https://school-${i}.town.test/`, `School ${i}`).repeat(3)),
    link('https://portal.test/', 'Sign in'),
    link('https://portal.test/org/120', '<b>Meeting</b> Agendas &amp; Minutes'),
    link('https://books.test/', '<img src="b.png" alt="Budget">'),
  );
  expect(crumbs.slice(0, 3).map(({ url, words }) => [url, words])).toEqual([
    ['https://portal.test/org/120', 'Meeting Agendas & Minutes'],
    ['https://books.test/', 'Budget'],
    ['https://school-0.town.test/', 'School 0'],
  ]);
});

test.each([
  ['https://www.granicus.com/', 'Granicus'],
  ['https://connect.civicplus.com/referral', 'CivicPlus'],
  ['https://studio.test/', 'Website by Studio'],
  ['https://archive-video.granicus.com/town/1.mp4', 'Meeting agenda and video'],
])('%s is never the first crumb', async (href, words) => {
  const crumbs = await crumbsOf(link(href, words).repeat(5), link('https://www.facebook.com/town', 'Follow us'));
  expect(crumbs.map(({ url, relevance }) => [url, relevance])).toEqual([
    ['https://www.facebook.com/town', 'noise'],
    [href, 'noise'],
  ]);
});

test('a video call comes after any other host, though its words promise a meeting', async () => {
  const crumbs = await crumbsOf(
    link('https://us02web.zoom.us/j/81', 'Join the meeting'),
    link('https://b.test/', 'Pay'),
  );
  expect(crumbs.map(({ relevance }) => relevance)).toEqual(['other', 'noise']);
});

test('a credit counts too when it stands before the link', async () => {
  const crumbs = await crumbsOf(
    `Site designed by ${link('https://a.test/', 'Studio')}`,
    link('https://b.test/', 'Pay'),
  );
  expect(crumbs.map(({ relevance }) => relevance)).toEqual(['other', 'noise']);
});

test('whole addresses in scripts, handlers and data attributes are crumbs, and pieces and assets are not', async () => {
  const crumbs = await crumbsOf(
    `<button onclick="window.open('https://handler.test/a')">Go</button><div data-url="https://data.test/b"></div>`,
    `<a href="javascript:go('https://href.test/')">Go</a>`,
    `<script>show({"at":"https:\\/\\/json.test\\/c"}); go("https://piece.test/" + id); load("https://cdn.test/a.js"); (s ? 'https://ssl' : 'http://www') + '.a.test'</script>`,
  );
  expect(crumbs.map(({ url, via }) => `${via} ${url}`)).toEqual([
    'script https://data.test/b',
    'script https://handler.test/a',
    'script https://href.test/',
    'script https://json.test/c',
  ]);
});

test.each([
  ['wrong-address', '<script>window.location.href = "https://new.test/";</script>'],
  ['wrong-address', `<body onload="location.replace('https://new.test/')">${link('https://new.test/', 'Moved')}`],
  ['unrecognised', `<script>if (old) location = "https://new.test/"</script>${PROSE}`],
  ['unrecognised', '<script>if (old) location = "https://new.test/"</script><script src="/app.js"></script>'],
  ['unrecognised', '<script>location = fr ? "https://a.test/" : "https://b.test/"</script>'],
])('a page that may redirect by script is %s (%#)', async (outcome, body) => {
  const report = await look(body);
  expect(report.outcome).toBe(outcome);
  if (outcome === 'wrong-address') expect(report.crumbs[0].url).toBe('https://new.test/');
});

test("a script's redirect on the same host is followed, unless the script sets a cookie first", async () => {
  const pages = { '/home': html(PROSE) };
  expect((await look('<script>location = "/home"</script>', pages)).seed.final).toMatch(/\/home$/);
  expect((await look('<script>document.cookie = "a=1"; location = "/home"</script>', pages)).seed.final).toMatch(
    /\d\/$/,
  );
});

test.each([
  [true, '<title>Portal</title><div id="root"></div><script src="/app.js"></script>'],
  [
    true,
    `<nav>${link('/a', 'About')}</nav><noscript>Please enable JavaScript.</noscript><script src="/a.js"></script>`,
  ],
  [false, `<div id="app"></div>${PROSE}<script src="/app.js"></script>`],
  [false, `${link('/a', 'Enter')}<script src="/count.js"></script>`],
])('that only a script would fill the page is %s (%#)', async (isShell, body) => {
  expect((await look(body)).summary.includes('until a script fills it')).toBe(isShell);
});
