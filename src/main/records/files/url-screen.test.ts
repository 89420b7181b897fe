import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { toLoopback } from '#test/authority';
import { plain, serve } from '#test/site';
import { scratchStore } from '#test/sources';
import { parseRobots } from '../../authority/robots.ts';
import { robotsFilter } from './robots-filter.ts';
import { UrlScreen } from './url-screen.ts';

const RULES = 'User-agent: *\nDisallow: /private/';

async function screened(store, ...list) {
  const screen = await UrlScreen.of(store, list, { resolve: toLoopback });
  return { urls: list.flatMap((listed) => screen.pass(listed)), notes: screen.notes.join('\n') };
}

test("a public site's private addresses are left out unasked, and a private site's are not", async () => {
  const { origin, port, requests } = await serve({});
  const store = scratchStore();
  const urls = [
    `${origin}/a.pdf`,
    `http://localhost:${port}/a.pdf`,
    `http://[::1]:${port}/a.pdf`,
    `http://files.example.org:${port}/a.pdf`,
  ];
  expect(await screened(store, { site: 'https://town.example.org/', urls })).toEqual({
    urls: [],
    notes: expect.stringMatching(/^Left out 4 addresses .* private/),
  });
  expect(requests).toEqual([]);
  const both = [
    { site: 'https://town.example/', urls: [`${origin}/theirs.pdf`] },
    { site: `${origin}/`, urls: [`${origin}/ours.pdf`] },
  ];
  expect((await screened(store, ...both)).urls).toEqual([`${origin}/ours.pdf`]);
});

test("each host's robots.txt is asked for once a day, its last copy outlasts an outage, and leave overrides it", async () => {
  const site = { '/robots.txt': plain(RULES) };
  const { origin, paths } = await serve(site);
  const store = scratchStore();
  const listed = { site: 'http://localhost/', urls: [`${origin}/open.pdf`, `${origin}/private/a.pdf`] };
  const obeyed = { urls: [`${origin}/open.pdf`], notes: `Left out 1 address that robots.txt forbids, on ${origin}.` };
  expect([await screened(store, listed), await screened(store, listed)]).toEqual([obeyed, obeyed]);
  expect(paths()).toEqual(['/robots.txt']);

  vi.setSystemTime(Date.now() + 2 * 24 * 3600_000);
  onTestFinished(() => void vi.useRealTimers());
  site['/robots.txt'] = plain('', 500);
  expect(await screened(store, listed)).toEqual(obeyed);
  expect(await screened(scratchStore(), listed)).toEqual({
    urls: listed.urls,
    notes: expect.stringMatching(/^Not checked/),
  });
  store.grants.give(origin, { ignoreRobots: true });
  expect(await screened(store, listed)).toEqual({ urls: listed.urls, notes: '' });
});

test('the quick filter of a long list agrees with the parser of robots.txt', () => {
  const origin = 'https://town.example';
  const textOf = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 4 }).map((parts) => parts.join(''));
  const pieces = ['/', 'a', 'B', '.pdf', '?', 'x=1', '%61', '%2F', '%', 'é', '~', '%7e', ' ', '+', '('];
  const rule = fc.tuple(
    fc.constantFrom('Disallow: /', 'disallow :', 'Allow: /', '# Disallow: /'),
    textOf(...pieces, '*', '$'),
  );
  fc.assert(
    fc.property(fc.array(rule, { maxLength: 3 }), fc.array(textOf(...pieces), { minLength: 30 }), (rules, paths) => {
      const text = ['User-agent: *', ...rules.map((parts) => parts.join(''))].join('\n');
      const urls = paths.map((path) => new URL(`${origin}/${path}`).href);
      expect(robotsFilter(origin, text)(urls)).toEqual(
        urls.filter((url) => parseRobots(origin, text).allows(new URL(url))),
      );
    }),
    { seed: 24, numRuns: 400 },
  );
});
