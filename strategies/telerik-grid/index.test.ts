import { expect, test } from 'vitest';
import { radGrid, webForm } from '#test/rad-grid';
import { html, times } from '#test/site';
import { triage, walkAll } from '#test/triage';
import { gridSite } from './imitation.ts';

test.each(['numbers', 'buttons'])('a pager of %s is turned past page 10 to the declared total', async (pager) => {
  const { probe, top, origin } = await walkAll(gridSite({ pager }), '/app/Default.aspx');
  expect(probe).toMatchObject({ count: 125, declaredTotal: 125, declaredUnit: 'rows', truncated: false });
  expect(probe.addresses[0]).toMatchObject({ title: '3/4/2024 Case 0', date: '2024-03-04' });
  expect(top.scope).toBe(`${origin}/app/`);
});

test('two grids on one page are both read, and their totals add up', async () => {
  const { probe } = await walkAll(gridSite({ grids: { open: 25, closed: 31 } }), '/app/');
  expect(probe).toMatchObject({ count: 56, declaredTotal: 56, truncated: false });
});

test.each([
  ['numbers', 'sticks', (number) => Math.min(number, 3), 'stalled'],
  ['buttons', 'sticks', (number) => Math.min(number, 3), 'stalled'],
  ['numbers', 'starts over', (number) => (number > 3 ? 1 : number), 'stalled'],
  ['numbers', 'answers an error with 200', (number) => number <= 3 && number, 'failed-branch'],
])('a pager of %s that %s keeps what was found', async (pager, _, turn, stoppedBy) => {
  const { probe } = await walkAll(gridSite({ pager, turn }), '/app/');
  expect(probe).toMatchObject({ count: 30, truncated: true, stoppedBy });
});

test('a total of exactly 1,000 is taken for a cap', async () => {
  const { probe } = await walkAll(gridSite({ grids: { cases: 1000 }, pager: 'buttons' }), '/app/');
  expect(probe).toMatchObject({ count: 1000, declaredTotal: 1000, stoppedBy: 'server-cap' });
});

test.each([
  ['a script alone', '<script src="Telerik.Web.UI.WebResource.axd"></script><style>.rgMasterTable {}</style>'],
  ['an empty grid', radGrid('cases', [])],
  [
    'rows that lead nowhere',
    radGrid(
      'fees',
      times(30, (n) => `<td>Fee ${n}`),
    ),
  ],
])('%s is not recognised', async (_, body) => {
  expect((await triage({ '/': html(webForm('./', {}, body)) })).report.outcome).toBe('unrecognised');
});
