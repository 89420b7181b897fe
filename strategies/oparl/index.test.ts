import { expect, test } from 'vitest';
import { html, json } from '#test/site';
import { triage, walkAll } from '#test/triage';
import { API, examples, oparlApi } from './imitation.ts';

test.each(examples[0].seeds)("%s gives the system's scope and its totals", async (seed) => {
  const { top, probe, origin } = await walkAll(oparlApi(), seed);
  expect(top.scope).toBe(`${origin}${API}/system`);
  expect(probe).toMatchObject({ truncated: false, declaredTotal: 37, declaredUnit: 'meetings, papers' });
  expect(probe.addresses).toContainEqual({
    url: `${origin}/files/i1-3.pdf`,
    title: 'Rat – Anlage',
    date: '2003-04-05',
    size: 9,
  });
});

test('a seed inside one of several bodies stays there', async () => {
  const { top, probe, origin } = await walkAll(oparlApi({ bodies: 2 }), `${API}/meeting/2-0`);
  expect([top.scope, probe.count]).toEqual([`${origin}${API}/body/2`, 61]);
});

test.each([
  ['an error with status 200', () => json({ type: 'https://schema.oparl.org/1.1/Error' }), 'failed-branch'],
  ['a list that ends early', () => json({ data: [] }), 'declared-total'],
  ['a page number that is ignored', (request) => oparlApi()({ ...request, query: new URLSearchParams() }), 'stalled'],
])('%s keeps the first pages', async (_name, later, stoppedBy) => {
  const { probe } = await walkAll(
    (request) => (request.query.has('page') ? later : oparlApi())(request),
    `${API}/system`,
  );
  expect(probe).toMatchObject({ count: 30, stoppedBy });
});

test('a list whose body does not answer is read to its end, and is no total', async () => {
  const { probe } = await walkAll(
    (request) => (request.path.endsWith('/body/1') ? undefined : oparlApi()(request)),
    `${API}/body/1/meeting`,
  );
  expect([probe.count, probe.stoppedBy, probe.declaredTotal]).toEqual([50, 'window', undefined]);
});

test('a page about the API is a crumb, and JSON that only names the standard is nothing', async () => {
  const { top, report } = await triage({ '/': html(`<a href="https://ris.town.test${API}/system">OParl</a>`) });
  expect([top, report.crumbs[0]]).toMatchObject([
    undefined,
    { url: `https://ris.town.test${API}/system`, hint: 'OParl' },
  ]);
  expect(
    (await triage({ '/': json({ id: '1', type: 'dataset', see: 'https://schema.oparl.org/1.1/System' }) })).top,
  ).toBeUndefined();
});
