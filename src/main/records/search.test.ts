import { expect, test } from 'vitest';
import { scratchStore } from '#test/sources';
import { paperSource } from '#test/weeks';
import { filterOptions, prepareQuery } from '../jobs/find-records.ts';
import { keepList } from '../sources/keep-list.ts';
import { countRecords, eachRecord } from './search.ts';

const ALDER = [
  {
    url: '/agendas-minutes/CityCouncilAgenda.pdf',
    date: '2026-03-04',
    body: 'City Council',
    kind: 'agenda',
    foundOn: 'https://alder.example/agendas-minutes',
  },
  { url: '/a/m.pdf', title: 'Réunion, approved', date: '2026-04-03', body: 'City Council', kind: 'minutes' },
  { url: '/a/b.pdf', title: 'FY2026 Adopted Budget', period: '2026', kind: 'budget', size: 512 },
  { url: '/a/z.pdf', title: 'Ordinance 07', period: '2025-12', body: 'Zoning Board' },
  { url: '/a/permit.pdf', title: '建筑许可证' },
];

function county() {
  const store = scratchStore();
  const alder = paperSource(store, 'alder', { Name: 'Cañon Falls', County: 'Kent' });
  const birch = paperSource(store, 'birch', { Name: 'Birch', County: 'Sussex' });
  alder.run(ALDER);
  birch.run([{ url: '/b/1.pdf', date: '2024-01-09', kind: 'agenda' }]);
  const query = (search, more) => prepareQuery(store, { search, where: [], ...more });
  function find(search, more) {
    const names = [...eachRecord(store, query(search, more), { batch: 2 })].map(({ url }) => /(\w+)\.pdf/.exec(url)[1]);
    expect(countRecords(store, query(search, more))).toBe(names.length);
    return names.join(' ');
  }
  return { store, alder, birch, query, find };
}

const where = (...typed) => ({
  where: typed
    .map((each) => each.split(/([=~])/))
    .map(([field, sign, text]) => ({ field, text, partly: sign === '~' })),
});

test("a search wants every word, in the fields shown and the analyst's columns, and gives the newest first", () => {
  const { find } = county();
  const searches = {
    '': 'm CityCouncilAgenda b z 1 permit',
    minutes: 'm',
    'AGEND sussex': '1',
    'canon reunion': 'm',
    'budget 2026': 'b',
    '2026-03': 'CityCouncilAgenda',
    '"council agenda"': 'CityCouncilAgenda',
    '"budget adopted"': '',
    'ordinance 7': 'z',
    许可: 'permit',
    'https://www.birch.example/b/1.pdf': '1',
    512: '',
  };
  expect(Object.fromEntries(Object.keys(searches).map((search) => [search, find(search)]))).toEqual(searches);
});

test("no search is read as the index's own language", () => {
  const { find } = county();
  const pieces = [
    '"',
    "'",
    '*',
    'OR',
    'NOT',
    'NEAR(',
    ')',
    '^',
    'words:',
    '§removed',
    '%00',
    '\0',
    '-',
    '{',
    '\ud800',
    ' ',
    'city',
  ];
  for (let seed = 1, round = 0; round < 300; round++) {
    const search = Array.from(
      { length: 4 },
      () => pieces[(seed = (seed * 48_271) % 2_147_483_647) % pieces.length],
    ).join('');
    expect(() => find(search), search).not.toThrow();
  }
  expect(find('budget OR minutes')).toBe('');
});

test('filters narrow by field, column and date, where a period counts as its first day', () => {
  const { find } = county();
  expect(find('', where('body=city council', 'kind=agenda', 'kind=budget'))).toBe('CityCouncilAgenda');
  expect(find('', where('body=', 'county=Kent'))).toBe('b permit');
  expect(find('', where('source=birch'))).toBe('1');
  expect(find('', where('body~zon'))).toBe('z');
  expect(find('', where('size=512'))).toBe('b');
  expect(find('', where('year=2026', 'year=2024'))).toBe('m CityCouncilAgenda b 1');
  expect(find('', { from: '2026-01-01', to: '2026-03' })).toBe('CityCouncilAgenda b');
  expect(find('', { from: '2025-12-02' })).toBe('m CityCouncilAgenda b');
  expect(find('', { to: '2025-12-01' })).toBe('z 1');
  expect(() => find('', where('source=cedar'))).toThrow('cedar');
  expect(() => find('', where('colour=red'))).toThrow('There is no field named "colour"');
});

test('a filter offers its values, counted under the other filters', () => {
  const { store, query } = county();
  const options = (field) =>
    filterOptions(store, 'records', query('', where('kind=agenda')), field).map(
      ({ label, count }) => `${label} ${count}`,
    );
  expect(options('kind')).toEqual(['No kind 2', 'agenda 2', 'budget 1', 'minutes 1']);
  expect(options('year')).toEqual(['2024 1', '2026 1']);
  expect(options('fields')).toContain('County: Sussex 1');
});

test('the index follows runs, lists, and Sources that go and come back', () => {
  const { store, alder, birch, find } = county();
  expect(find('kent budget')).toBe('b');
  alder.run([{ ...ALDER[0], date: '2023-01-01' }, ...ALDER.slice(1, 4)]);
  expect(find('')).toBe('m b z 1 CityCouncilAgenda permit');
  expect([find('', { state: 'removed' }), find('kent', { state: 'listed' })]).toEqual([
    'permit',
    'm b z CityCouncilAgenda',
  ]);

  keepList(store, [{ row: 2, addresses: [birch.site], fields: { Name: 'Birch', County: 'Essex' } }], 'birch.csv');
  expect([find('sussex'), find('essex')]).toEqual(['', '1']);

  const kept = store.sources.snapshot('birch');
  store.sources.remove('birch');
  expect(find('agenda')).toBe('CityCouncilAgenda');
  store.sources.restore(kept);
  expect(find('agenda')).toBe('1 CityCouncilAgenda');
});

test("a file that two Sources list is one record, and is found as either one's", () => {
  const { store, birch, find } = county();
  birch.run(['/b/1.pdf', { ...ALDER[2], url: 'https://alder.example/a/b.pdf' }]);
  for (const sources of [[], ['source=birch'], ['source=alder', 'source=birch']])
    expect(find('budget', where(...sources))).toBe('b');
  store.sources.remove('alder');
  expect(find('budget')).toBe('b');
});
