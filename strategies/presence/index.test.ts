import { expect, test } from 'vitest';
import { html } from '#test/site';
import { triage, walkAll } from '#test/triage';
import { presence } from './imitation.ts';

test('a file is dated by its name and not its upload, and takes its kind from its folder', async () => {
  const { probe, origin } = await walkAll(presence(), '/board');
  expect(probe.addresses.at(-1)).toMatchObject({
    url: `${origin}/common/pages/GetFile.ashx?key=k11-3`,
    date: '2026-03-14',
    modified: '2026-06-03',
    kind: 'minutes',
    body: 'School Committee',
    size: 2048,
    foundOn: `${origin}/board`,
  });
  expect(probe.stoppedBy).toBe('unverified');
});

test('a list that the service refuses is a gap, and the other is kept', async () => {
  const { probe } = await walkAll(presence({ 20: [2, {}] }), '/board');
  expect(probe).toMatchObject({ count: 3, stoppedBy: 'failed-branch' });
});

test('a page that only writes of the script is not the product', async () => {
  const { top } = await triage({ '/': html(`<p>Call new ContentItemListUI('1', null, '[]', {"ContextId":9})`) });
  expect(top).toBeUndefined();
});

test("a page's lists are left to the product, and the pages beside and under it to the crawl", async () => {
  const papers = (name) => html(`<h1>Minutes</h1><a href="/${name}.pdf">May 5, 2026 Minutes</a>`);
  const pages = {
    '/': html('<a href="/board">Board</a><a href="/board-minutes">Minutes</a><a href="/board/archive">Archive</a>'),
    '/board-minutes': papers('a'),
    '/board/archive': papers('b'),
  };
  const product = presence();
  const site = (request) => pages[request.path] ?? product(request);
  const { report, paths, origin } = await walkAll(site, '/', { strategy: 'document-index' });
  expect(paths.sort()).toEqual(['/a.pdf', '/b.pdf']);
  expect(report.recognitions).toContainEqual(
    expect.objectContaining({ strategy: 'presence', scope: `${origin}/board` }),
  );
});
