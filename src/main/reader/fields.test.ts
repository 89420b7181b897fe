import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pageOf } from '#test/page';
import { field, read } from '#test/reader';
import { bestSpellings } from './body-names.ts';
import { readRecords } from './data-records.ts';
import { mergeRecords } from './merge.ts';
import { resolve } from './resolver.ts';

const [dates, periods, bodies, statuses] = ['date', 'period', 'body', 'meetingStatus'].map(field);
const [US, AU] = ['<html lang="en-US">', '<html lang="en-AU">'];

describe('the resolver', () => {
  const vote = (value, rule, weight) => ({ value, rule, quote: `${rule} says ${value}`, weight });

  test('prefers two witnesses to a stronger one, and keeps the rival', () => {
    expect(resolve([vote('a', 'link', 5), vote('b', 'row', 4), vote('b', 'file-name', 3)])).toEqual({
      value: 'b',
      reason: { rule: 'row', quote: 'row says b', rivals: [{ value: 'a', rule: 'link', quote: 'link says a' }] },
    });
  });

  test('hears a witness once, and gives nothing on a tie', () => {
    expect(resolve([vote('a', 'link', 5), vote('b', 'row', 4), vote('b', 'row', 4)]).value).toBe('a');
    expect(resolve([vote('a', 'row', 4), vote('b', 'row', 4)])).toBeUndefined();
  });
});

test.each([
  ['a <time>', '<p><time datetime="2024-03-05T19:00">Tuesday</time> [Agenda]', '2024-03-05'],
  ['a <time> in the link', '<p>[Agenda, <time datetime="2024-03-05">5/3</time>]', '2024-03-05'],
  [
    'the text, where <time> is in another zone',
    '<p><time datetime="2024-03-06T01:00Z">March 5, 2024</time> [A]',
    '2024-03-05',
  ],
  ['no <time> of a posting', '<p><time class="published" datetime="2024-03-05">Tuesday</time> [Agenda]', '-'],
  ["a meeting's folder", '[Lease|meetings/2024-03-05/lease] [Lease|uploads/2024/03/05/lease]', '2024-03-05, -'],
  [
    "the title of a meeting's page",
    '<title>Council meeting, March 5, 2024</title>[Agenda] [Lease]',
    '2024-03-05, 2024-03-05',
  ],
  ['a month run into a name', '[PDF|boardminutesjan_5_2017] [PDF|TCAug72015]', '2017-01-05, 2015-08-07'],
  ['the name, where a row has its year wrong', '<p>January 9, 2023 [Agenda|agenda-2024-01-09]', '2024-01-09'],
  [
    'the row, where the heading has its year',
    '<h2>2024</h2><p>January 9, 2024 [Agenda|agenda-2023-01-09]',
    '2024-01-09',
  ],
  ['the name and the heading, against the link', '<h2>2024</h2>[January 9, 2023|agenda-2024-01-09]', '2024-01-09'],
  ['the row and the name, against the link', '<p>May 7, 2024 [Agenda April 2, 2024|2024-05-07]', '2024-05-07'],
  [
    "the heading over an attachment's number",
    `${AU}<h2>13 May 2025</h2>[Attachment 8.1.12] [8.2.10 Trees]`,
    '2025-05-13, 2025-05-13',
  ],
  ["no outline's number", `${AU}<p>[8.1.9 Noise]<p>[8.1.12 Trees]`, '-, -'],
  ['no fraction', '<h2>2025</h2>[1/2 cent sales tax] [3/4" meters] [24/7 hotline] [9/11 memorial]', '-, -, -, -'],
  [
    'two numbers before a paper',
    `${US}<h2>2025</h2>[1/2 Agenda] [3/4 Council meeting] [5/14 Parks Board]`,
    '2025-01-02, 2025-03-04, 2025-05-14',
  ],
  [
    "no item's number",
    '<h2>2025</h2>[Item 3 March minutes] [A|Item_4_May_2025] [Item 3 March 5, 2025]',
    '-, -, 2025-03-05',
  ],
  [
    "the page's year, and not a title's",
    '<h1>2025 papers</h1><h2>18 November</h2>[Annual Report 2024-25]',
    '2025-11-18',
  ],
  ['no other cell, where its line gives a month', '<table><tr><td>May 2010 [Agenda]<td>October 29, 2010</table>', '-'],
  ['no founding day', '<h1>Founded February 16th 1842</h1><h2>2009</h2>[Minutes]', '-'],
  ['no span of years', `${AU}[Orders|2012-2013/orders]`, '-'],
  ['no id among ids', '[March 5|item/1874/a] [April 16|item/2019/b]', '-, -'],
  [
    "no year that is a heading's matter",
    '<h2>Committee on the 2028 Games and their legacy for schools</h2>[March 5]',
    '-',
  ],
])('a date is read from %s', (_, markup, expected) => expect(dates(markup)).toBe(expected));

test("one mistyped date does not flip a page's day order, nor leave it open", () => {
  const list = (...days) => days.map((day) => `<p>${day} [Agenda] [Minutes ${day}]`).join('');
  expect(dates(US + list('01/07/2025', '02/04/2025', '13/03/2025', '04/01/2025'))).toMatch(/^2025-01-07.*2025-04-01$/);
  expect(dates(list('01/14/2025', '02/18/2025', '13/03/2025', '04/01/2025'))).toMatch(/2025-04-01$/);
  expect(dates(list('03/13/2025', '04/01/2025'), 'https://parish.gov.uk/a')).toMatch(/2025-01-04$/);
  // Here the list bears the one date out.
  expect(dates(US + list('07/01/2025', '04/02/2025', '13/03/2025', '01/04/2025', '06/05/2025'))).toMatch(/^2025-01-07/);
});

test.each([
  ['[FY2026 Adopted Budget] [FY 2024-25 budget] [FY23 audit] [Accounts 2021/22]', '2026, 2025, 2023, 2021'],
  [
    '[March 2024 minutes] [Minutes|2020_02] [Agenda|202511-agenda] [Minutes 7-2018]',
    '2024-03, 2020-02, 2025-11, 2018-07',
  ],
  ['<h2>2024</h2>[March minutes] [Annual report] [Dog licence]', '2024-03, 2024, -'],
  ['<p>January 9, 2024 [December minutes]', '2023-12'],
  ['<table><tr><th>Month<th>Minutes<tr><td>May 2021<td>[PDF]</table>', '2021-05'],
  ['[Resolution 2024-05] [Minutes|minutes/2019/a] [Minutes|uploads/2019/04/a]', '2024, 2019, -'],
  ['[Ordinance 1987] [Form 1990] [Notice No. 2011] [Vision 2090] [Report|View/2019/a]', '-, -, -, -, -'],
  ['[Report|r/1874] [Report|r/2019] [Report on 2000 Main Street]', '-, -, -'],
  ['[March 5, 2024 minutes]', '-'],
])('a month or a year alone is a period: %s', (markup, expected) => expect(periods(markup)).toBe(expected));

test.each([
  ['<h2>No Planning Commission meeting in July</h2>[Notice]', 'Planning Commission'],
  ['<p>That Council:</p><p>[Council agenda]<h2>Featured Council Meetings</h2>[Council minutes]', 'Council, Council'],
  ['<h2>Tree Board<br>Regular open meeting</h2>[Agenda]', 'Tree Board'],
  ['<h2>Teleconference Council Meeting</h2>[Agenda]', 'Council'],
  ['<nav><a href="/c">Town Council</a></nav>[Council agenda]', 'Town Council'],
  [
    '<h1>Planning Commission</h1>[Agenda]<h2>Zoning Hearing Board</h2>[Agenda]',
    'Planning Commission, Zoning Hearing Board',
  ],
  ['<h1>Planning Commission</h1>[Agenda] [ZBA agenda] [Minutes|zba_2024]', 'Planning Commission, ZBA, ZBA'],
  [
    '<h1>Planning Commission and Zoning Board of Appeals</h1>[Agenda] [Agenda|PC-1] [Agenda|zoning-board-of-appeals]',
    '-, Planning Commission, Zoning Board of Appeals',
  ],
  ['<title>Planning Commission</title><h2>Zoning Board</h2><h3>2024</h3>[Minutes]', 'Zoning Board'],
  [
    '<nav><a href="/z">Zoning Appeals Board</a></nav><h1>Planning Commission</h1><h2>Zoning Appeals</h2>[Minutes]<h2>Meeting minutes</h2>[Minutes]',
    'Zoning Appeals Board, Planning Commission',
  ],
  [
    '<h1>Town Council</h1><p>Staff told the Arts Commission that its grant for murals downtown would end soon [Memo]',
    'Town Council',
  ],
])('a body is a name that the site uses as one: %s', (markup, expected) => expect(bodies(markup)).toBe(expected));

test('a body has one spelling across a site, and bodies that are alike stay apart', () => {
  const same = [
    ['Elkton City Council', 'CITY COUNCIL', 'Council'],
    ['Zoning Board of Appeals', 'ZBA'],
    ['Human Resources Committee', 'HR Committee'],
    ['Finance Committee'],
    ['Budget and Finance Committee', 'Budget & Finance Cmte'],
    ['Board'],
  ];
  const spellings = bestSpellings(same.flat(), 'www.elkton.gov');
  for (const names of same) for (const name of names) expect(spellings.get(name)).toBe(names[0]);
});

test.each([
  ['<table><tr><td>May 1, 2024<td>[Agenda]<td>CANCELLED<tr><td>May 8, 2024<td>[Agenda]<td></table>', 'cancelled, -'],
  ['<p>May 1, 2024 Special Meeting [Agenda] [Minutes]', 'special, special'],
  ['<p>[May 1, 2024] (special, cancelled)<br>[May 8, 2024]', 'cancelled, -'],
  ['<p>May 1, 2024 [Notice of cancellation]', 'cancelled'],
  ['<p>May 1, 2024 [Special use permit] [Cancellation of lease] [Special Education Committee agenda]', '-, -, -'],
  ['<p>May 1, 2024 Special Events Committee meeting [Agenda]<p>May 2, 2024 [Agenda] No meeting minutes yet', '-, -'],
  ['<h2>Regular and special meetings</h2><p>May 1, 2024 [Agenda]', '-'],
  ['<p>May 1, 2024, cancelled [April 3, 2024 minutes]', '-'],
  ['<p>May 1, 2024 [Agenda] Public hearing on the cancelled paving contract', '-'],
  ['<html lang="de"><p>5. März 2024 Sondersitzung [A]<p>6. März 2024 (abgesagt) [B]', 'special, cancelled'],
])("a meeting's status is read from %s", (markup, expected) => expect(statuses(markup)).toBe(expected));

test.each([
  ['[Agenda (PDF, 120 KB)]', { size: 122_880 }],
  ['<p>[Agenda] 1,5 Mo [Minutes] 3 KB', { size: 1_572_864 }],
  ['<p>[Agenda] [Minutes] 3 KB', {}],
  ['<p>March 2, 2026 [Agenda] Amended 3/4/2026', { date: '2026-03-02', modified: '2026-03-04' }],
  ['<p>[March 2, 2026 agenda (revised March 4, 2026)]', { date: '2026-03-02', modified: '2026-03-04' }],
  ['<h2>March 2, 2026</h2><p>[Agenda] <i>Amended 3/4/2026</i>', { date: '2026-03-02', modified: '2026-03-04' }],
  ['<p>[Agenda - amended 3/4/2026|agenda-2026-03-09]', { date: '2026-03-09', modified: '2026-03-04' }],
  ['<p>[Amended agenda 3/4/2026]', { date: '2026-03-04' }],
  ['<p>[Amended 3/4/2026 agenda]', { date: '2026-03-04' }],
  ['<p>[Agenda] Posted 3/4/2026', {}],
  [
    '<table><tr><th>Meeting date<th>File<th>Size<th>Last modified<tr><td>May 14, 2025<td>[Agenda]<td>1,200 KB<td>05/10/2025</table>',
    { date: '2025-05-14', modified: '2025-05-10', size: 1_228_800 },
  ],
  [
    '<table><tr><th>Updated<th>Size<th>File<tr><td>05/10/2025<td>12 kB<td>[Agenda]</table>',
    { modified: '2025-05-10', size: 12_288 },
  ],
])('a size and a day of change are read from %s', (markup, expected) => {
  const [{ date, modified, size }] = read(US + markup);
  expect({ date, modified, size }).toEqual(expected);
});

describe('a file that is listed twice', () => {
  const listing = fc
    .tuple(
      fc.constantFrom('', 'March 5, 2024', 'April 16, 2024 Tree Board', 'May 2024', 'Cancelled'),
      fc.constantFrom(
        'Agenda',
        'Minutes',
        'Download',
        '<img alt="Packet">',
        'April 16, 2024',
        'Arts Board agenda (2 MB)',
      ),
    )
    .map(([row, label]) => `<ul><li>${row} [${label}|same]</ul>`);
  const listings = fc.array(listing, { minLength: 2, maxLength: 4 });

  test('has the same fields in either order on a page', () => {
    const property = fc.property(listings, (parts) => {
      expect(read(parts.join(''))).toEqual(read(parts.toReversed().join('')));
    });
    fc.assert(property, { seed: 5, numRuns: 200 });
  });

  test('has the same fields whichever page is read first', () => {
    const property = fc.property(listings, (parts) => {
      const records = parts.map((part, at) => read(part, `https://town.example/p${at}`)[0]);
      expect(mergeRecords(records)).toEqual(mergeRecords(records.toReversed()));
    });
    fc.assert(property, { seed: 6, numRuns: 100 });
  });

  test('takes each field from the listing that has it, and none that they dispute', () => {
    const parts = ['<p>March 5, 2024 [Download|same]', '<h2>Tree Board</h2>[Minutes|same]'];
    const whole = { date: '2024-03-05', kind: 'minutes', body: 'Tree Board' };
    expect(read(parts.join('<hr>'))).toMatchObject([whole]);
    expect(mergeRecords(parts.flatMap((part) => read(part)))).toMatchObject(whole);
    expect(dates('<p>March 5, 2024 [A|same]<p>April 16, 2024 [A|same]')).toBe('-');
  });
});

test("a script's objects are read by the same finders", () => {
  const items = [
    { url: 'https://town.example/1.pdf', title: 'Agenda', date: '05/03/2024', context: ['Tree Board'] },
    { url: 'https://town.example/2.pdf', title: 'Special meeting', date: '16/04/2024', context: ['Minutes'] },
    { url: 'https://town.example/3.pdf', title: 'FY25 Budget' },
    { url: 'no address' },
  ];
  expect(readRecords(items, pageOf(''))).toMatchObject([
    { date: '2024-03-05', kind: 'agenda', body: 'Tree Board', reasons: { date: { rule: 'data' } } },
    { date: '2024-04-16', kind: 'minutes', meetingStatus: 'special' },
    { period: '2025', kind: 'budget' },
  ]);
});

test('where days come first, a month and the last two digits of last year name no day', () => {
  const list = '<h2>2026</h2><p><a href="/Agenda-Nov25.pdf">Agenda</a>';
  expect([dates(AU + list), periods(AU + list)]).toEqual(['-', '2025-11']);
  expect(dates(US + list)).toBe('2026-11-25');
});

test.each(['Click here', 'Cliquez ici !', 'Hier klicken', 'Descargar aquí'])('"%s" is no title', (words) => {
  expect(field('title')(`<p><a href="/Budget-2024.pdf">${words}</a>`)).toBe('Budget-2024');
});
