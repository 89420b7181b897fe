import { expect, test } from 'vitest';
import { except, html } from '#test/site';
import { triage, walkAll } from '#test/triage';
import { fileDownload } from './imitation.ts';

test.each(['default', 'tree'])('every page of every category is read under the %s theme', async (theme) => {
  const { probe } = await walkAll(fileDownload({ theme }), '/board/');
  expect([probe.count, probe.stoppedBy]).toEqual([24, 'unverified']);
  expect(probe.addresses.at(-1)).toMatchObject({
    date: '2026-05-23',
    modified: '2026-06-01',
    kind: 'minutes',
    body: 'Water Board',
    size: 4096,
  });
});

test("WordPress's bare 0 is a gap, and no empty category", async () => {
  const { probe } = await walkAll(except(fileDownload(), /files\.display.*id=8/, html('0')), '/board/');
  expect(probe).toMatchObject({ count: 1, stoppedBy: 'failed-branch' });
});

test("the plug-in's styles on a page with no list are no hint", async () => {
  expect((await triage({ '/': html('<style>.wpfd-content { margin: 0 }</style><p>Hello') })).top).toBeUndefined();
});
