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
