import fc from 'fast-check';
import { expect, test } from 'vitest';
import { field } from '#test/reader';
import { times } from '#test/site';

const dates = field('date');

const MARCH = '2024-03-05';
const APRIL = '2024-04-16';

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
  ["a column's heading", '<table><tr><th><th>March 5, 2024<th>April 16, 2024<tr><td>Agenda<td>[PDF]<td>[PDF]</table>'],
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
