import { expect, onTestFinished, test, vi } from 'vitest';
import { toLoopback } from '#test/authority';
import { plain, serve } from '#test/site';
import { scratchStore } from '#test/sources';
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
