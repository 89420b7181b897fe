import { expect, test } from 'vitest';
import { except, html } from '#test/site';
import { walkAll } from '#test/triage';
import { munibit } from './imitation.ts';

test('a file takes its body and kind from its categories, and a hidden one is left out', async () => {
  const { probe, paths } = await walkAll(munibit(2), '/agendasandminutes');
  expect(paths).toEqual(['/api/blob/viewBlob?rf=t&i=f0', '/api/blob/viewBlob?rf=t&i=f1']);
  expect(probe.addresses[1]).toMatchObject({ date: '2026-03-02', body: 'Planning Board', kind: 'agenda' });
});

test('categories that hold each other do not stop it', async () => {
  const loop = [{ catId: 'agendas', name: 'Agendas', parentId: 'agendas' }];
  expect((await walkAll(munibit(2, loop), '/agendasandminutes')).probe.count).toBe(2);
});

test('a page in place of the library is a gap, and no empty library', async () => {
  const { probe } = await walkAll(except(munibit(), /mwjs/, html('<p>Sorry')), '/agendasandminutes');
  expect(probe).toMatchObject({ count: 0, stoppedBy: 'failed-branch' });
});
