import { expect, test } from 'vitest';
import { skipWaits } from '#test/clock';
import { html, withRobots } from '#test/site';
import { triage, walkAll } from '#test/triage';
import { drive, HOST, robots } from './imitation.ts';

test('files take fields from their folders, and a native document is offsite', async () => {
  const { probe, origin, top } = await walkAll(drive(), '/drive/folders/top', { host: HOST });
  expect(top.scope).toBe(`${origin}/embeddedfolderview?id=top`);
  expect(probe.addresses.slice(1, 3)).toMatchObject([
    {
      url: `${origin}/file/d/agendas-0/view`,
      date: '2025-01-14',
      modified: '2025-01-21',
      kind: 'agenda',
      body: 'City Council',
    },
    { date: '2025-02-14' },
  ]);
  expect(probe.addresses[2].modified).toBeUndefined();
  expect([probe.offsite.map(({ url }) => url), probe.stoppedBy]).toEqual([
    ['https://docs.google.com/document/d/draft/edit'],
    'unverified',
  ]);
});

test('a folder that is not public is a gap', async () => {
  const site = drive({ top: { name: 'Top', folders: ['private'], files: 2 } });
  expect((await walkAll(site, '/embeddedfolderview?id=top', { host: HOST })).probe).toMatchObject({
    count: 2,
    stoppedBy: 'failed-branch',
  });
});

test("a town's link to a folder is a crumb to the page that robots.txt allows", async () => {
  const { report } = await triage({
    '/': html(`<a href="https://${HOST}/drive/folders/1aB-c?usp=sharing&resourcekey=k">Our files</a>`),
  });
  expect(report.crumbs[0]).toMatchObject({
    url: `https://${HOST}/drive/folders/1aB-c?resourcekey=k`,
    hint: 'Google Drive',
  });
});

test('under the stock robots.txt, the usual pages give the same files, and say where one is full', async () => {
  skipWaits();
  const look = (site) =>
    walkAll(withRobots(site, robots), '/drive/folders/top', { host: HOST, limits: { maxTime: 3600 } });
  const { probe, server } = await look(drive());
  expect(probe).toMatchObject({ count: 7, offsite: [{ url: 'https://docs.google.com/document/d/draft/edit' }] });
  expect(probe.addresses[1]).toMatchObject({ date: '2025-01-14', kind: 'agenda', body: 'City Council' });
  expect(server.paths()).not.toContain('/embeddedfolderview');
  const full = await look(drive({ top: { name: 'Top', folders: [], files: 70 } }));
  expect(full.probe).toMatchObject({ count: 50, stoppedBy: 'server-cap' });
});
