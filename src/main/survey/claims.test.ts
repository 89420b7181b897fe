import { describe, expect, test } from 'vitest';
import { html, plain, redirect, times } from '#test/site';
import { linksTo, page, surveyed } from '#test/survey';
import { DIRECTORY_WORDS, PARAMETER_WORDS } from '../../shared/model/survey-words.ts';

const themed = (title, main, status) => html(`<title>${title}</title><p>Welcome to Elm</p>${main}`, status);
const REAL = {
  '/': themed('Elm', '<p>News</p>'),
  '/robots.txt': plain(''),
  '/budget/': themed('Budget', '<p>2025</p>'),
};
const isWord = (path) => DIRECTORY_WORDS.some((word) => path.replaceAll('/', '') === word);
const sorry = (more = '') => themed('Elm', `<p>We looked everywhere for that one.</p>${more}`);
const lowering = (missing) => (path) => (/[A-Z]/.test(path) ? redirect(path.toLowerCase(), 301) : missing(path));

describe('only the real directory is found on a host that', () => {
  const HOSTS = {
    'redirects capitals to lower case': lowering(() => undefined),
    'does so, and answers 200 for what is missing': lowering(() => sorry()),
    'redirects hyphens to underscores': (path) => (path.includes('-') ? redirect(path.replaceAll('-', '_')) : sorry()),
    'gives every hyphenated name a page': (path) => (path.includes('-') ? themed('Story', 'Coming soon') : undefined),
    'redirects old names to dead pages': (path) => (isWord(path) ? redirect(`/old${path}`) : undefined),
    'redirects old names to its missing page': (path) => (isWord(path) ? redirect(`/old${path}`) : sorry()),
    'suggests pages for real words': (path) => sorry(isWord(path) ? `<p>Did you mean ${linksTo('/x')}?</p>` : ''),
    'does so in other words': (path) => sorry(isWord(path) ? `<h2>Related</h2>${linksTo('/x')}` : ''),
    'does so in place of another line': (path) =>
      themed('Elm', `<h1>Page not found</h1><p>${isWord(path) ? 'See our library' : 'Nothing is like it'}</p>`),
    'answers 404 only where it has nothing to suggest': (path) =>
      themed('Page not found', isWord(path) ? '<p>See our library</p>' : '', isWord(path) ? 200 : 404),
  };
  test.each(Object.entries(HOSTS))('%s', async (_, missing) => {
    const found = await surveyed(({ path }) => REAL[path] ?? missing(path), { directories: DIRECTORY_WORDS });
    expect(found).toMatchObject({ directories: ['/budget/'], crumbs: [], truncated: false });
  });
});

test('a redirect that ends in a real page is a finding', async () => {
  const site = ({ path }) => REAL[path] ?? lowering(() => undefined)(path);
  const { directories, paths } = await surveyed(site, { directories: ['Budget/', 'Minutes/'] });
  expect([directories, paths]).toEqual([['/Budget/'], ['/', '/Budget/', '/budget/']]);
});

test('a parameter that redirects to a dead page is no finding', async () => {
  const site = { '/': ({ query }) => (query.has('p') ? redirect('/post/2') : page('Home')) };
  expect((await surveyed(site, { parameters: ['p=2'] })).honoured).toEqual([]);
});

describe('a page sent at random is no finding', () => {
  const busyFor =
    (counts) =>
    ({ path }) =>
      REAL[path] ?? (counts[path]-- > 0 ? page('One moment') : undefined);

  test('though it comes twice for one address', async () => {
    const { directories, skips } = await surveyed(busyFor({ '/a/': 2 }), { directories: ['a/'] });
    expect([directories, skips]).toEqual([[], ['/a/ not-reproducible']]);
  });

  test('though it comes every time, if it came and went in an earlier batch', async () => {
    const { directories } = await surveyed(busyFor({ '/a/': 1, '/b.xml': 9 }), { directories: ['a/', 'b.xml'] });
    expect(directories).toEqual([]);
  });
});

describe('a host that starts to refuse ends the survey', () => {
  const refusingAfter = (welcome) => {
    let asked = 0;
    return ({ path }) => (++asked > welcome ? plain('Forbidden', 403) : REAL[path]);
  };
  const discovery = { directories: DIRECTORY_WORDS, parameters: PARAMETER_WORDS };

  test.each([
    ['after the crawl', 2, discovery],
    ['in the middle of a batch', 12, discovery],
    ['at a baseline', 2, { parameters: PARAMETER_WORDS }],
  ])('%s', async (_, welcome, options) => {
    const found = await surveyed(refusingAfter(welcome), options);
    expect(found).toMatchObject({ truncated: true, stoppedBy: 'blocked', directories: [], honoured: [] });
    expect(found.stoppedBecause).toMatch(/began to refuse/);
    expect([found.coverage.directories?.tried ?? 0, found.coverage.parameters.tried]).toEqual([0, 0]);
    expect(found.server.requests.length).toBeLessThan(welcome + 12);
  });

  test('but a few closed folders on an open host are findings', async () => {
    const closed = times(6, (n) => `closed${n}/`);
    const site = ({ path }) => REAL[path] ?? (closed.includes(path.slice(1)) ? plain('Forbidden', 403) : undefined);
    expect(await surveyed(site, { directories: closed })).toMatchObject({
      directories: closed.map((path) => `/${path}`),
    });
  });
});

test('an XHTML page is read, past a script that closes itself', async () => {
  const body = `<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><head><script src="a.js"/></head>
    <body>${linksTo('/clerk')}</body></html>`;
  const site = { '/': { status: 200, headers: { 'content-type': 'application/xhtml+xml' }, body }, '/clerk': page('') };
  expect(await surveyed(site)).toMatchObject({ paths: ['/', '/clerk'], truncated: false });
});

test('a seed that cannot be read for links is not complete', async () => {
  expect(await surveyed({ '/': plain(linksTo('/clerk')) })).toMatchObject({ truncated: true });
});

test('a robots.txt that answers 503 is said to be unreadable', async () => {
  const { stoppedBecause } = await surveyed({ '/': page(linksTo('/clerk')), '/robots.txt': plain('Busy', 503) });
  expect(stoppedBecause).toBe('Something was skipped because robots.txt could not be read (it answers 503).');
});
