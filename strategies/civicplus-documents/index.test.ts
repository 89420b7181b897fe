import { expect, test } from 'vitest';
import { except, html, withRobots } from '#test/site';
import { triage, walkAll } from '#test/triage';
import { documentCenter } from './imitation.ts';

test('a file takes its body and kind from its folders, and the count stays a floor', async () => {
  const { probe, origin, codes, server } = await walkAll(
    withRobots(documentCenter(), 'User-agent: *\nDisallow: /admin'),
    '/DocumentCenter',
  );
  expect(probe.addresses.find(({ url }) => url === `${origin}/DocumentCenter/View/21000/Paper-0`)).toMatchObject({
    title: 'March 5, 2024',
    date: '2024-03-05',
    modified: '2024-04-02',
    body: 'Town Council',
    kind: 'minutes',
  });
  expect([probe.stoppedBy, codes]).toEqual(['unverified', ['unverified-walk']]);
  expect(server.paths().filter((path) => /^\/(?:admin|antiforgery)/i.test(path))).toEqual([]);
  expect(server.paths().filter((path) => path.endsWith('React'))).toHaveLength(2);
});

test('where the calls answer only under a closed /admin, robots.txt is named as the cause', async () => {
  const site = except(documentCenter(), /^\/DocumentCenter\/Home/, undefined);
  const { probe, codes } = await walkAll(withRobots(site, 'User-agent: *\nDisallow: /admin'), '/DocumentCenter');
  expect([probe.stoppedBy, codes]).toEqual(['robots', expect.arrayContaining(['closed'])]);
});

test.each([{ token: 'abc-123' }, { cap: 25 }])('every file comes from a site with %j', async (options) => {
  expect((await walkAll(documentCenter(options), '/DocumentCenter')).probe.count).toBe(135);
});

test('a folder is a Source of its own', async () => {
  const { top, origin } = await triage(documentCenter(), '/DocumentCenter/Index/30');
  expect(top.scope).toBe(`${origin}/DocumentCenter/Index/30/`);
});

test("the site's own page in place of a listing is a gap, and no empty folder", async () => {
  const { probe } = await walkAll(
    except(documentCenter(), /_AjaxLoadingReact/, html('<title>Town</title>')),
    '/DocumentCenter',
  );
  expect(probe).toMatchObject({ count: 1, stoppedBy: 'failed-branch' });
});

test('another page at that address is not the product', async () => {
  expect(
    (await triage({ '/DocumentCenter': html('<h1>Document Center</h1>') }, '/DocumentCenter')).top,
  ).toBeUndefined();
});

test('a shell that sets no folder is known by its script', async () => {
  const shell = html('<script src="/Areas/DocumentCenter/Assets/Scripts/docCenterApp.js"></script>');
  expect((await walkAll(except(documentCenter(), /^\/DocumentCenter$/, shell), '/DocumentCenter')).probe.count).toBe(
    135,
  );
});
