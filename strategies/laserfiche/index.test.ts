import { expect, test } from 'vitest';
import { except, html } from '#test/site';
import { triage, walkAll } from '#test/triage';
import { webLink, webLink9 } from './imitation.ts';

test('the totals of all folders confirm the count, under a smaller page size too', async () => {
  const { probe, origin, top } = await walkAll(webLink({ cap: 36 }), '/WebLink/');
  expect(probe).toMatchObject({ count: 231, declaredTotal: 234, truncated: false });
  expect(top.scope).toBe(`${origin}/WebLink/Browse.aspx?id=1&dbid=0&repo=Town`);
  expect(probe.addresses.slice(0, 2)).toMatchObject([
    { url: `${origin}/WebLink/ElectronicFile.aspx?docid=2&dbid=0&repo=Town`, title: 'Charter' },
    {
      url: `${origin}/WebLink/DocView.aspx?id=100&dbid=0&repo=Town`,
      date: '2024-03-05',
      modified: '2024-04-22',
      kind: 'minutes',
      body: 'Harbour Commission',
    },
  ]);
});

test('a folder that the repository refuses is a gap, and no empty folder', async () => {
  const folders = { 1: ['Records', [{ entryId: 5, name: 'Closed', type: 0 }]] };
  expect((await walkAll(webLink({ folders }), '/WebLink/')).probe).toMatchObject({
    count: 0,
    stoppedBy: 'failed-branch',
  });
});

test('a Browse.aspx whose listing does not answer is another product', async () => {
  expect((await triage({ '/Browse.aspx': html('<p>Shop') }, '/Browse.aspx?dbid=0')).top).toBeUndefined();
});

test('a shortcut to a folder is followed, once, and the path above the seed names its files', async () => {
  const shortcut = (entryId, shortcutTargetId) => ({
    entryId,
    name: 'Link',
    type: -1,
    targetType: 0,
    shortcutTargetId,
  });
  const folders = {
    5: ['2024', [shortcut(6, 7)]],
    7: ['2025', [shortcut(8, 5), { entryId: 9, name: 'Minutes', type: -2 }], '\\Harbour Commission\\2025'],
  };
  const { probe } = await walkAll(webLink({ folders }), '/WebLink/Browse.aspx?id=5');
  expect(probe).toMatchObject({ addresses: [{ title: 'Minutes', body: 'Harbour Commission' }], truncated: false });
});

test('its own shell stands when the listing fails', async () => {
  const { top, probe } = await walkAll(except(webLink(), /Listing/, undefined), '/WebLink/');
  expect([top.strategy, probe.stoppedBy]).toEqual(['laserfiche', 'failed-branch']);
});

test("a library's search by database is no hint, even where a POST fails", async () => {
  const site = ({ path, method }) =>
    method === 'POST' ? html('Error', 500) : path === '/Search.aspx' ? html('<p>Journals') : undefined;
  expect((await triage(site, '/Search.aspx?dbid=3')).top).toBeUndefined();
});

test('version 9 is whole only with its subfolders and later pages', async () => {
  const { probe, origin } = await walkAll(webLink9(), '/Public/0/fol/1/Row1.aspx');
  expect(probe).toMatchObject({ count: 231, declaredTotal: 233, truncated: false });
  expect(probe.addresses[1]).toMatchObject({
    url: `${origin}/Public/0/edoc/100/2024-03-05.pdf`,
    title: '2024-03-05',
    kind: 'minutes',
    body: 'Harbour Commission',
  });
  const signIn = except(webLink9(), /fol\/11\//, html('<p>Sign in'));
  expect((await walkAll(signIn, '/Public/0/fol/1/Row1.aspx')).probe).toMatchObject({ count: 1, truncated: true });
});

test("where the top folder is refused, the server's reason is given and the linked folders are read", async () => {
  const folders = { 5: ['Agendas', [{ entryId: 9, name: 'May', type: -2 }]] };
  const front = html('<a href="Browse.aspx?id=5&dbid=0&repo=Town">Agendas</a>', 200, { 'set-cookie': 'a=1' });
  const { probe, report } = await walkAll(except(webLink({ folders }), /^\/WebLink\/$/, front), '/WebLink/');
  expect(probe).toMatchObject({ count: 1, stoppedBy: 'failed-branch' });
  expect(JSON.stringify(report)).toContain('would not list folder 1: Entry not found. [9001]');
});
