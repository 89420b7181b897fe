import { expect, test } from 'vitest';
import { countRows, yearSpans } from './record-counts.ts';
import { filterRows } from './record-filter.ts';

const paths = (rows, search, ...where) => filterRows(rows, { search, where }).map(({ url }) => url);

test('a search finds a word in any case, normal form or encoding, however it was typed', () => {
  const spellings = ['Été', 'Été'.normalize('NFD'), '%C3%89t%C3%A9', '%c3%89t%c3%a9', 'E%CC%81te%CC%81', '%C9t%E9'];
  const urls = spellings.map((spelling) => `/p/${spelling}-2024`);
  const rows = ['/%0A/100%', ...urls, '/p/Hiver'].map((url) => ({ url }));
  for (const typed of ['été', 'ete', 'ÉTÉ-2024', ...spellings]) expect(paths(rows, typed)).toEqual(urls);
  expect(paths(rows, '100%')).toEqual(['/%0A/100%']);
});

const ROWS = [
  { url: '/a', date: '2024-03-05', body: 'Council', kind: 'agenda', fields: { County: 'Kent', Id: '007' } },
  { url: '/b', date: '2021-03-09', body: 'Youth Council', kind: 'minutes', fields: { County: 'Kenton', Id: '7' } },
  {
    url: '/c',
    period: '2019',
    foundOn: '/agendas-minutes',
    size: 5120,
    offsite: true,
    fields: { County: 'Kent; Sussex' },
  },
];

test.each([
  ['2024-03', ['/a']],
  ['council', ['/a', '/b']],
  ['minutes', ['/b']],
  ['council 2021', ['/b']],
  ['agenda kent', ['/a']],
  ['sussex 2019', ['/c']],
  ['council youth', ['/b']],
  ['"council youth"', []],
  ['5120', []],
])("a search for %s wants each word, in the fields shown or the analyst's columns", (search, expected) =>
  expect(paths(ROWS, search)).toEqual(expected),
);

test.each([
  [['body=council'], ['/a']],
  [['body~council'], ['/a', '/b']],
  [['body='], ['/c']],
  [['year=2021'], ['/b']],
  [['year=2019'], ['/c']],
  [['date=2024-03'], ['/a']],
  [['offsite=yes'], ['/c']],
  [['fields.County=kent'], ['/a', '/c']],
  [['fields.Id=007'], ['/a']],
  [
    ['kind=agenda', 'kind=minutes'],
    ['/a', '/b'],
  ],
  [['kind=agenda', 'year=2021'], []],
])('%j', (typed, expected) => {
  const where = typed
    .map((each) => each.split(/([=~])/))
    .map(([field, sign, text]) => ({ field, text, partly: sign === '~' }));
  expect(paths(ROWS, '', ...where)).toEqual(expected);
});

test('the years between two records show as a gap', () => {
  expect(yearSpans(countRows(ROWS, 'year'))).toEqual([
    { from: 2019, to: 2019, count: 1 },
    { from: 2020, to: 2020, count: 0 },
    { from: 2021, to: 2021, count: 1 },
    { from: 2022, to: 2023, count: 0 },
    { from: 2024, to: 2024, count: 1 },
  ]);
});
