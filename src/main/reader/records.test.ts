import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pageOf } from '#test/page';
import { field, linked, read } from '#test/reader';
import { times } from '#test/site';
import { recordsOn } from './records.ts';

const [dates, kinds, bodies] = ['date', 'kind', 'body'].map(field);

const MARCH = '2024-03-05';
const APRIL = '2024-04-16';

test('a record has its title, date, body, kind and page', () => {
  expect(read('<h1>Board of Health meetings</h1><p>March 5, 2024 [Draft minutes|a]')).toEqual([
    {
      url: 'https://town.example/a.pdf',
      title: 'Draft minutes',
      date: MARCH,
      body: 'Board of Health',
      kind: 'minutes',
      foundOn: 'https://town.example/council/papers',
      reasons: {
        date: { rule: 'row', quote: 'March 5, 2024' },
        body: { rule: 'heading', quote: 'Board of Health meetings' },
        kind: { rule: 'link', quote: 'Draft minutes' },
      },
    },
  ]);
});

describe('dates', () => {
  test.each([
    ['the label', '[March 5th, 2024] [Minutes 4/16/24]'],
    ['the file name', '[Agenda|Agenda20240305] [Agenda|minutes_April-16-2024]'],
    ['the text before', 'March 5, 2024 [Agenda] April 16, 2024 [Agenda]'],
    ['the text after', '[Agenda] March 5, 2024<br>[Agenda] April 16, 2024'],
    ['the line above', 'March 5, 2024<br>[Agenda]<br>April 16, 2024<br>[Agenda]'],
    ['the line below', '<p>[Agenda]<p>March 5, 2024<p>[Agenda]<p>April 16, 2024'],
    ['the row', '<table><tr><td>3/5/2024<td>2/20/2024<td>[Agenda]<tr><td>[Agenda]<td>4/16/2024</table>'],
    ['a heading', '<h2>March 5, 2024</h2><h3>Papers</h3><ul><li>[A]</ul><h2>April 16, 2024</h2><ul><li>[B]</ul>'],
    ['a card', '<div><p>[Agenda]</p><p>March 5, 2024</p></div><div><p>[Agenda]</p><p>April 16, 2024</p></div>'],
    ['a tile', '<h2>2024</h2><div><div>Mar</div><div>5</div>[A]</div><div><div>16</div><div>Apr</div>[B]</div>'],
    ['a year above', '<h2>2025</h2><p>None yet<h2>2024</h2><h2>Agendas</h2><p>[March 5]<p>[April 16]'],
    ['a tab', '<a href="#t1">2024</a><a href="#t2">2023</a><div id="t1">[March 5] [April 16]</div><div id="t2"></div>'],
    [
      'a tab that has only its place',
      '<ul class="tabs"><li>2024<li>2023</ul><div><div>[March 5] [April 16]</div><div></div></div>',
    ],
    ['a name run together', '[Agenda|17AgendaMarch52024] [Agenda|April162024]'],
    ['a short year, day first', '<html lang="en-GB">[5 Mar 24] [16 April 24]'],
    [
      "the row and not an icon's stale words",
      '<table><tr><td>March 5, 2024<td>[<img alt="May 1, 2020">]<tr><td>April 16, 2024<td>[<img alt="May 1, 2020">]</table>',
    ],
    [
      'the column after a deadline',
      '<table><tr><th>Filing deadline (noon, Friday)<th>Day<th><tr><td>2/1/2024<td>3/5/2024<td>[A]<tr><td>4/1/2024<td>4/16/2024<td>[B]</table>',
    ],
    [
      "the meeting's column, after another",
      '<table><tr><th>Noticed<th>Meeting date<th><tr><td>2/1/2024<td>3/5/2024<td>[A]<tr><td>4/1/2024<td>4/16/2024<td>[B]</table>',
    ],
    ["a heading over an attachment's own", '<h2>March 5, 2024</h2>[Lease|lease-2024-07-01]<h2>April 16, 2024</h2>[B]'],
    ['the name, past a day of approval', '[Minutes approved at the May 7, 2024 meeting|2024-03-05] [April 16, 2024]'],
    ["a column's year", '<table><tr><th>2023<th>2024<tr><td><td>[March 5] [April 16]</table>'],
    ['a school year', '<h2>2023-24</h2>[March 5] [April 16]'],
    ['a year beside', '<p>[March 5], 2024<table><tr><td>2024<td>[April 16]</table>'],
    [
      'a long caption',
      `<p>March 5, 2024, ${'at the hall '.repeat(20)}<p>[A]<p>April 16, 2024, ${'online '.repeat(30)}<p>[B]`,
    ],
    ['an accented name', '[PDF|Sitzung_5._M%C3%A4rz_2024] [PDF|16-avril-2024]'],
    ['a folder', '[March 5|agendas/2024/a] [April 16|agendas/2024/b]'],
    ['six digits that the label bears out', '[March 5|240305] [April 16|041624]'],
    ['numbers set apart by spaces', '<p>[Agenda 3 5 24]<p>[Agenda|04 16 24 agenda]'],
    ['the first of two days', '[5–6 March 2024] <h2>2024</h2>[Agenda|April_16_17]'],
    ['a month before its days', '<h2>2024</h2><p>March: [5]<p>April: [16th]'],
    [
      'a tooltip',
      '<a href="/a.pdf" title="Minutes 2024-03-05">Open</a> <a href="/b.pdf" aria-label="April 16, 2024">Open</a>',
    ],
    [
      'the day that it was moved to',
      '<p>March 1, 2024 (moved to March 5, 2024) [A]<p>April 16, 2024, moved to Room 2 [B]',
    ],
    ['a label, past its day of posting', '<h2>2024</h2>[March 5 (posted 3/1/2024)] [April 16]'],
    ['a heading, past the day of a scan', '<h2>March 5, 2024</h2>[Minutes|Scan_20240701]<h2>April 16, 2024</h2>[B]'],
    [
      "a post's title, past its byline",
      '<article><h2>March 5, 2024</h2><p class="entry-meta">May 1, 2024<p>[A]</article>[April 16, 2024]',
    ],
    [
      'the row under a column of approvals',
      '<table><tr><th>Day<th>Approved<tr><td>March 5, 2024<td>[A]<tr><td>April 16, 2024<td>[B]</table>',
    ],
    [
      "a column's heading",
      '<table><tr><th><th>March 5, 2024<th>April 16, 2024<tr><td>Agenda<td>[PDF]<td>[PDF]</table>',
    ],
    ['a day under its month', '<h2>March 2024</h2><p>Tuesday 5 [Agenda]<h2>April 2024</h2>[16th - Agenda]'],
    ['numbers with loose marks', '<html lang="en-US"><p>03 / 05 / 2024 [Agenda]<p>04–16–2024 [Agenda]'],
    ['a name without its year, or its zero', '<html lang="en-US">[A|2024/03-05-agenda] [B|4162024]'],
    ['a plain line that names a year of papers', '<p>2024 Planning Commission Agendas<p>[March 5]<p>[April 16]'],
    ['the item that holds a list', '<ul><li><a href="/y">2024 meetings</a><ul><li>[March 5]<li>[April 16]</ul></ul>'],
    [
      "the line under a meeting's heading",
      '<h3>Meeting</h3><p>March 5, 2024<p>Hall<h4>Papers</h4>[A]<h3>Meeting</h3><p>April 16, 2024<p>Hall<h4>Papers</h4>[B]',
    ],
    ['a name of two days', '[A|march-5-6-2024] [B|April_16_17_2024]'],
    ['German', '<html lang="de">[Protokoll vom 5. März 2024] [Niederschrift 16.04.2024]'],
    ['Spanish', '<html lang="es">[Acta de 5 de marzo de 2024] <h2>2024</h2>[Pleno del 16 de abril]'],
    ['French', '<html lang="fr">[Séance du 05/03/2024] [Séance du mardi 16 avril 2024]'],
  ])('are read from %s', (_, markup) => expect(dates(markup)).toBe(`${MARCH}, ${APRIL}`));

  test('a date at the end of a paragraph of dated files heads the next', () => {
    expect(dates('<p>March 5, 2024<p>[Agenda 3/5/2024]<br>[A]<br><b>April 16, 2024</b><p>[B]')).toBe(
      `${MARCH}, ${MARCH}, ${APRIL}`,
    );
  });

  test("a year may come from the page's address", () => {
    expect(dates('[March 5]', 'https://town.example/minutes?year=2024')).toBe(MARCH);
  });

  test("December's minutes beside January's meeting are of the year before", () => {
    expect(dates('<p>January 9, 2024 [December 12 minutes]')).toBe('2023-12-12');
  });

  test('a year at the start of a line holds to its end', () => {
    expect(dates(`<p>2024: ${'[March 5] '.repeat(9)}`)).toBe(times(9, () => MARCH).join(', '));
  });

  test('a list shows whether its short years come first or last', () => {
    const days = `${MARCH}, ${APRIL}, 2023-12-19`;
    expect(dates('<html lang="de">[24-03-05] [24-04-16] [23-12-19]')).toBe(days);
    expect(dates('<html lang="en-US">[A|240305] [B|240416] [C|231219]')).toBe(days);
    expect(dates('<html lang="en-US">[Minutes 030524] [Minutes 041624] [Minutes 121923]')).toBe(days);
    expect(dates('<html lang="en-US">[05-07-24] [05-02-23] [05-03-22]')).toBe('2024-05-07, 2023-05-02, 2022-05-03');
  });

  test('a cell that spans rows dates them all', () => {
    expect(dates('<table><tr><td rowspan=2>March 5, 2024<td>[A]<tr><td>[B]<tr><td><td>[C]</table>')).toBe(
      `${MARCH}, ${MARCH}, -`,
    );
  });

  test.each([
    ['an upload folder', '[Agenda|wp-content/uploads/2024/03/agenda] [March 5|wp-content/uploads/2024/03/b]', '-, -'],
    ['the line before a misspelt one', '<p>March 5, 2024 [A]<p>Apirl 16, 2024 [B]', `${MARCH}, -`],
    ['a count under a month', '<h2>March 2024</h2>[2nd quarter] [3] [1st Tuesday]', '-, -, -'],
    ['a month alone', '[March 2024 minutes]', '-'],
    ['a day of change', '<p>[Bylaws] (updated March 5, 2024)', '-'],
    ["another item's date", '<ul><li>March 5, 2024 [Agenda]<li>[Bylaws]</ul>', `${MARCH}, -`],
    ["another section's date", '<h2>March 5, 2024</h2>[Agenda]<h2>Charter</h2>[Bylaws]', `${MARCH}, -`],
    ['a column of changes', '<table><tr><th>File<th>Last modified<tr><td>[Bylaws]<td>March 5, 2024</table>', '-'],
    ['a labelled day of posting', '<dl><dt>Posted:<dd>March 5, 2024</dl>[Bylaws]', '-'],
    ["the next link's date", '[March 5, 2024] [April 16, 2024] [Bylaws]', `${MARCH}, ${APRIL}, -`],
    ["an earlier meeting's date", 'March 5, 2024<br>[A]<br>[April 16, 2024 agenda]<br>[B]', `${MARCH}, ${APRIL}, -`],
    ['an id', '<a href="/DocumentCenter/View/101523">Bylaws</a> [A|110317_0123456789abcdef0123456789abcdef]', '-, -'],
    ['an id that looks like a year', '[March 5|DocumentCenter/View/1987/a] [April 16|media/2011/b]', '-, -'],
    ['a schedule', '<ul><li>March 5, 2024<li>April 16, 2024</ul>[Bylaws]', '-'],
    ['a remark', '<p>The next meeting is on March 5, 2024.<p>[January 2024 minutes]', '-'],
    ['the row of the meeting after', '<p>March 5, 2024 [Minutes of the previous meeting]', '-'],
    ["a year in another section's heading", '<h2>Welcome to 2025</h2><h2>Minutes</h2>[March 5]', '-'],
    ['a span of years that may begin in spring', '<html lang="en-GB"><h2>2023/24</h2>[10 May]', '-'],
    ["a month's number before its name", '<html lang="en-US">[Update|02-February-2024]', '-'],
    ['six digits that the label belies', '[2016 Code|code_102417]', '-'],
    ['a meeting of two days', '[Minutes|Sept_17_18]', '-'],
    ["a record's own number", '[Resolution 24-01-02] [Ordinance No. 2024-01-05]', '-, -'],
    ["a section's number", '<html lang="en-US">[Section 4.2.10] [Chapter 3-1-12]', '-, -'],
    ['a month and its short year', '<html lang="en-GB"><h2>2023/24</h2><p>[Sept 23]<p>[Minutes|Mar-24]', '-, -'],
    ['a fiscal year, which may begin in autumn', '<h2>FY24</h2>[October 10] [March 5]', `-, ${MARCH}`],
    ['a name that the label belies', '[March 2024 minutes|2024-07-12]', '-'],
    ['a column of postings', '<table><tr><th>Date added<th>File<tr><td>March 5, 2024<td>[Bylaws]</table>', '-'],
    ['a day that no calendar has', '[February 30, 2024]', '-'],
    ['numbers that read two ways', '<p>April 16, 2024<p>16 April 2024<p>[05/03/2024]', '-'],
  ])('are not guessed from %s', (_, markup, expected) => expect(dates(markup)).toBe(expected));

  test("the number that a page's address ends on is its year, unless it is its id", () => {
    expect(dates('[March 5]', 'https://town.example/minutes/2024')).toBe(MARCH);
    expect(dates('[March 5]', 'https://town.example/node/2024')).toBe('-');
  });

  test('where the day comes first, a number after the month is a day only if it is not the year', () => {
    const parish = 'https://parish.gov.uk/a';
    expect(dates('<p>5 March 2024 [Minutes Mar 24]', parish)).toBe(MARCH);
    expect(dates('<h2>2024</h2><p>[April 16]<p>[May 24th]', parish)).toBe(`${APRIL}, 2024-05-24`);
    expect(dates('<html lang="en-US"><h2>2024</h2>[May 24]')).toBe('2024-05-24');
  });

  test("day and month follow the page's other dates, then its country and language", () => {
    expect(dates('<html lang="en-US">[05/03/2024] [16/04/2024]')).toBe(`${MARCH}, ${APRIL}`);
    expect(dates('<html lang="en-US">[05/03/2024]', 'https://parish.gov.uk/a')).toBe(MARCH);
    expect(dates('<html lang="en-US">[03/05/2024]')).toBe(MARCH);
    expect(dates('<html lang="en">[03/05/2024]<footer>1 Main St, Elk, MN 55330</footer>')).toBe(MARCH);
  });

  test('any day survives the ways that the four languages write it', () => {
    const day = fc.date({ min: new Date('1995-01-01'), max: new Date('2025-01-01'), noInvalidDate: true });
    const locale = fc.constantFrom('en-US', 'en-GB', 'de-DE', 'es-ES', 'fr-FR');
    const property = fc.property(
      day,
      locale,
      fc.constantFrom('full', 'long', 'medium', 'short'),
      (date, lang, dateStyle) => {
        const written = date.toLocaleDateString(lang, { dateStyle, timeZone: 'UTC' });
        expect(dates(`<html lang="${lang}"><p>${written} [PDF]`), written).toBe(date.toISOString().slice(0, 10));
      },
    );
    fc.assert(property, { seed: 3, numRuns: 400 });
  });
});

test.each([
  ['the label before the name', '[Minutes|agenda] [Download|agenda-2]', 'minutes, agenda'],
  [
    'a column',
    '<table><tr><td>Date<td>Agenda<td>Minutes<tr><td>May 1<td>[PDF]<td>[<img>] [Slides]</table>',
    'agenda, minutes, -',
  ],
  [
    'a heading',
    '<b>Minutes</b><br><b>2024</b><br>[May 1]<br>[Bylaws]<h2>Agendas and minutes</h2>[May 2]',
    'minutes, -, -',
  ],
  ['the column before an icon', '<table><tr><th>Day<th>Agenda<tr><td>1<td>[<img alt="Minutes">]</table>', 'agenda'],
  ["no agenda that an attachment's file is named after", '[Handouts|after-agenda] [Open|Audit-Cmte]', '-, -'],
  ['the text after', '<p>[May 1] - Agenda<p>[May 1] - Minutes', 'agenda, minutes'],
  ['short forms', '[Min 5-1-24] [Agd 5-1-24] [PV] [ODJ] [Board papers]', 'minutes, agenda, minutes, agenda, packet'],
  [
    'no heading that a nearer one overrules',
    '<h1>Minutes and documents</h1><h2>Newsletters</h2>[May 1, 2024]<h2>Fire safety</h2>[Read]<h2>Lakeside</h2>[May 2, 2024]',
    '-, -, minutes',
  ],
  [
    'an ordinance',
    '[Ord 585 - Yards] [Ordinance Committee] [Financial statements] [Budget ordinance]',
    'resolution, -, report, budget',
  ],
  ['a folder', '[May 1|minutes/1] [Bylaws|minutes/2]', 'minutes, -'],
  ['a heading over their matters', '<h2>Opinions</h2>[State v. Doe] [Request form]', 'opinion, -'],
  ['the text before', '<p>Tagesordnung: [herunterladen]<p>Protokoll: [herunterladen]', 'agenda, minutes'],
])('kinds are read from %s', (_, markup, expected) => expect(kinds(markup)).toBe(expected));

test.each([
  [
    '<h1>Board of Trustees</h1>[Budget and Finance Committee Agenda] [Board Agenda] [Committee Agenda]',
    'Budget and Finance Committee, Board of Trustees, -',
  ],
  ['<table><tr><td>May 1, 2024<td>Regular Planning Commission Meeting<td>[Agenda]</table>', 'Planning Commission'],
  ['[Public Safety Committee minutes] [Emergency Board meeting]', 'Public Safety Committee, -'],
  [
    '[Audit, Risk and Finance Committee agenda] [Signed Town Council Workshop Minutes] [Parks Board-Cancelled meeting]',
    'Audit, Risk and Finance Committee, Town Council, Parks Board',
  ],
  ['<h2>About the Tree Board</h2>[A]<h2>Bau- und Umweltausschuss</h2>[B]', 'Tree Board, Bau- und Umweltausschuss'],
  ['<table><tr><td>Tree Board<td><ul><li>[Agenda]</ul></table>', 'Tree Board'],
  ['<h2>Board members</h2>[Letter to the Arts Council]', '-'],
  [
    '<h2>Sitzungen des Bauausschusses</h2>[A]<h2>Conseil municipal du 5 mars</h2>[B]<h2>Actas de la Junta de Gobierno Local</h2>[C]',
    'Bauausschuss, Conseil municipal, Junta de Gobierno Local',
  ],
])('a body is named only as the page names it: %s', (markup, expected) => expect(bodies(markup)).toBe(expected));

test('a body has one spelling on a page', () => {
  const names = ['PARKS & TRAILS COMMITTEE', 'Parks and Trails Committee Mtg', 'Park and Trail Cmte', 'Parks Board'];
  expect(bodies(names.map((name) => `[${name} agenda]`).join(''))).toBe(
    `${'Parks and Trails Committee, '.repeat(3)}Parks Board`,
  );
});

test('a file that is linked twice is one record, and one that a viewer or a drop-down shows is a record too', () => {
  const records = read(`[<img>|a] <p>[Agenda|a]<iframe src="/viewer.html?file=/b.pdf"></iframe>
    <select><option value="/c.pdf">May minutes</select><footer>[Privacy|e]</footer>`);
  expect(records.map(({ url, title }) => [url.slice(-5), title])).toEqual([
    ['a.pdf', 'Agenda'],
    ['b.pdf', 'b'],
    ['c.pdf', 'May minutes'],
  ]);
});

test.each([
  `<a href="#" onclick="window.open('a.pdf'); return false">Minutes</a>`,
  `<a href="javascript:show('/council/a.pdf')">Minutes</a>`,
  `<button onclick="location.href='a.pdf'">Minutes</button>`,
  '<table><tr data-href="a.pdf"><td>Minutes</table>',
  '<a href="#" data-downloadurl="a.pdf">Minutes</a>',
  '<select><option data-url="a.pdf">Minutes</select>',
])('%s opens a record', (control) => {
  expect(read(control)).toMatchObject([{ url: 'https://town.example/council/a.pdf', kind: 'minutes' }]);
});

test('a name is read from before "download", and an id is none', () => {
  const icons = ['/document/minutes-2024-03-05/download', 'https://drive.google.com/file/d/1a240305b/view'];
  const records = read(icons.map((href) => `<p><a href="${href}"><img></a>`).join(''));
  expect(records.map(({ title, date }) => [title, date])).toEqual([
    ['minutes-2024-03-05', MARCH],
    [undefined, undefined],
  ]);
});

test("an icon font's word is no part of a title", () => {
  expect(read('[<i class="material-icons">picture_as_pdf</i> Bylaws]')[0].title).toBe('Bylaws');
});

test('an address that a handler has yet to complete is not listed', () => {
  expect(read(`<b onclick="show('a.pdf')">Minutes</b><b onclick="open('/b.pdf' + key)">Agenda</b>`)).toEqual([]);
});

test('a list that is mostly files is no menu on a page of records, though it is marked as one', () => {
  const lists =
    '<nav>[Agenda] [Agenda] <a href="/old">Older</a></nav><nav><a href="/">Home</a>[Minutes]</nav><footer>[Packet]</footer>';
  expect([kinds(`<title>Meetings</title>${lists}`), kinds(`<title>Parks</title>${lists}`)]).toEqual([
    'agenda, agenda',
    '',
  ]);
});

test("a sidebar's papers belong to a page of meetings, and to no other", () => {
  const sidebar = '<aside>[Agenda] [Dog licence]</aside>';
  expect([kinds(`<title>Council meeting</title>${sidebar}`), kinds(`<title>Parks</title>${sidebar}`)]).toEqual([
    'agenda',
    '',
  ]);
});

test("a card's footer, and a wrapper that is named for its sidebar, are content", () => {
  expect(kinds('<title>Meetings</title><div class="card"><footer>[Agenda]</footer></div>')).toBe('agenda');
  expect(kinds('<div class="right-sidebar"><h1>Clerk</h1>[Agenda]</div>')).toBe('agenda');
});

test('a sidebar that holds a whole archive is read on any page', () => {
  expect(read(`<title>Parks</title><aside>${'[Minutes]'.repeat(8)}</aside>`)).toHaveLength(8);
});

test.each([
  ['one line', (link) => `${link} `],
  ['rows', (link) => `<table><tr><td rowspan=9999 colspan=9999>May 1, 2024<td>${link}</table>`],
  ['headings', (link, index) => `<h${1 + (index % 6)}>${1900 + (index % 99)}</h${1 + (index % 6)}>${link}`],
  ['tabs', (link, index) => `<a href="#t${index}">Tab</a><div id="t${index}">${link}</div>`],
])('5,000 links in %s are all read', (_, place) => {
  expect(read(times(5000, (index) => place('[Agenda]', index)).join(''))).toHaveLength(5000);
});

test('any jumble of markup gives each document once, and only days that exist', () => {
  const bits = fc.constantFrom(
    ...'<table> <tr> <td> <th> </table> <ul> <li> </ul> <h2> </h2> <b> <br> <hr> <div> </div> <p>'.split(' '),
    '<td rowspan=-1 colspan=x>',
    '[Agenda]',
    '[31.02.24|%E0%A4%A]',
    '[|999999]',
    ' May 31 ',
    ' 2024 ',
    ' 13/13/13 ',
  );
  const property = fc.property(fc.array(bits, { maxLength: 60 }), (parts) => {
    const page = pageOf(linked(`<body>${parts.join('')}`));
    const records = recordsOn(page);
    expect(records.map(({ url }) => url).sort()).toEqual([...new Set(page.links.map(({ url }) => url.href))].sort());
    for (const { date } of records) if (date) expect(new Date(date).toISOString().slice(0, 10)).toBe(date);
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});
