import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pageOf } from '#test/page';
import { field, linked, read } from '#test/reader';
import { times } from '#test/site';
import { recordsOn } from './records.ts';

const [kinds, bodies] = ['kind', 'body'].map(field);

const MARCH = '2024-03-05';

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
