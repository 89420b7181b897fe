import { expect, test } from 'vitest';
import { except, html } from '#test/site';
import { triage, walkAll } from '#test/triage';
import { govAccess } from './imitation.ts';

test('an event has one address, its own day and its files, and the total confirms the count', async () => {
  const { probe, origin, top, server } = await walkAll(govAccess(), '/calendar');
  expect([probe.declaredTotal, probe.truncated, top.scope]).toEqual([45, false, `${origin}/calendar`]);
  expect(probe.addresses.slice(0, 3)).toMatchObject([
    { url: `${origin}/Home/Components/Calendar/Event/0/7`, date: '2024-04-01', body: 'Park Board' },
    { date: '2024-04-02' },
    { url: `${origin}/home/showpublisheddocument/90`, date: '2024-04-01', kind: 'minutes' },
  ]);
  expect(server.paths().filter((path) => path.includes('-sort'))).toEqual([]);
});

test("a leaf's breadcrumb leads to the other folders, and names its files' body and kind", async () => {
  const { probe } = await walkAll(govAccess(), '/parks/papers/-folder-3');
  expect(probe.truncated).toBe(false);
  expect(probe.addresses[0]).toMatchObject({ date: '2024-03-01', body: 'Park Board', kind: 'minutes' });
});

test('another page in place of the list is a gap', async () => {
  const { probe } = await walkAll(except(govAccess(), /npage-2/, html('<p>Sorry')), '/calendar/-toggle-all');
  expect(probe).toMatchObject({ count: 22, stoppedBy: 'failed-branch' });
});

test("a front page's few events are not recognised", async () => {
  expect((await triage(govAccess())).report.recognitions.filter(({ scope }) => !scope.includes('/calendar'))).toEqual(
    [],
  );
});

test('a month grid is read both ways, over empty months, and each event has its own day', async () => {
  const { probe, server } = await walkAll(govAccess(), '/months');
  expect(probe.addresses.map(({ date }) => date).sort()).toEqual([
    '2025-11-04',
    '2026-02-03',
    '2026-02-17',
    '2026-03-10',
    '2026-04-01',
  ]);
  expect([probe.addresses[0].body, probe.stoppedBy]).toEqual(['Park Board', 'window']);
  expect(server.paths().findLast((path) => path.includes('-cury-'))).toBe('/months/-curm-11/-cury-2024');
});
