import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pageOf } from '#test/page';
import { Page } from '../page/page.ts';
import { literalsIn } from '../page/script-data.ts';
import { dataIn, dataOn } from './page-data.ts';

const ORIGIN = 'https://town.example';
const withScript = (source, attributes = '') =>
  pageOf(`<title>Town Council</title><main><div id="app"></div></main><script ${attributes}>${source}</script>`);
const replyOf = (text) => new Page({ url: `${ORIGIN}/data`, status: 200, headers: {}, bytes: Buffer.from(text) });
const brief = ({ records }) => records.map(({ url, date, kind }) => [url.replace(ORIGIN, ''), date, kind]);
const pathsOf = (urls) => urls.map(({ href }) => href.slice(ORIGIN.length));

const ROWS = [
  { title: 'Regular Meeting', meetingDate: '2026-03-10T19:00:00', agendaUrl: '/f/1.pdf', minutes: { url: '/f/2.pdf' } },
  { title: 'Work Session', createdDate: '2026-01-01', date: 'April 14, 2026', agendaUrl: '/f/3.pdf', minutes: null },
];
const READ = [
  ['/f/1.pdf', '2026-03-10', 'agenda'],
  ['/f/2.pdf', '2026-03-10', 'minutes'],
  ['/f/3.pdf', '2026-04-14', 'agenda'],
];

/** Nuxt's flat form of a value. */
function flatten(value, flat = []) {
  const at = flat.push(value) - 1;
  if (value && typeof value === 'object') {
    const entries = Object.entries(value).map(([key, each]) => [key, flatten(each, flat).at]);
    flat[at] = Array.isArray(value) ? entries.map(([, index]) => index) : Object.fromEntries(entries);
  }
  return { at, flat };
}

test.each([
  ['a literal', `$(function () { var data = ${JSON.stringify(ROWS)}; grid(data) })`],
  ['a literal with bare keys', `grid({ rows: ${JSON.stringify(ROWS).replace(/"(\w+)":/g, '$1:')}, onClick() {} })`],
  ['a literal before an error', `var data = ${JSON.stringify(ROWS)}\nalert('unclosed`],
  ['JSON in a string', `window.state = JSON.parse(${JSON.stringify(JSON.stringify({ rows: ROWS }))});`],
  ['Next', JSON.stringify({ props: { page: { date: '2020-01-01', rows: ROWS } } }), 'id="__NEXT_DATA__"'],
  ['Nuxt', JSON.stringify(flatten({ data: ROWS }, [['ShallowReactive', 1]]).flat), 'id="__NUXT_DATA__"'],
])('%s gives records, dated by their own rows', (_, source, attributes) => {
  const data = dataOn(withScript(source, attributes));
  expect(brief(data)).toEqual(READ);
  expect(data).toMatchObject({ isEmpty: false, isPartial: false });
  expect(data.records[0]).toMatchObject({ body: 'Town Council', foundOn: `${ORIGIN}/council/papers` });
});

test.each([
  ['short keys', '[{ d: "March 4, 2025", t: "Agenda", f: "/a.pdf" }]'],
  ['milliseconds', '[{ MeetingDate: "/Date(1741114800000)/", AgendaFile: "/a.pdf" }]'],
  ['wrappers', '[{ fields: { title: "Agenda", date: "2025-03-04", file: { fields: { url: "/a.pdf" } } } }]'],
  ['joined strings', `'<li><a href="/a.pdf">' + 'March 4, 2025 Agenda' + '</a>'`],
  ["Next's stream", `push([1, ${JSON.stringify('5:{"rows":[{"date":"2025-03-04","agenda":"/a.pdf"}]}\n')}])`],
])('a record is read through %s', (_, literal) => {
  expect(brief(dataOn(withScript(`x = ${literal}`)))).toEqual([['/a.pdf', '2025-03-04', 'agenda']]);
});

test('a row with no paper yet is a meeting, and an address that shows no file is a link', () => {
  const rows = [
    { date: '2025-03-04', agenda: null },
    { date: '2025-02-04', agenda: '/get?id=3', minutes: '/a.pdf' },
  ];
  expect(dataOn(withScript(JSON.stringify(rows)))).toMatchObject({
    meetings: [{ date: '2025-03-04', body: 'Town Council' }, { date: '2025-02-04' }],
    links: [{ label: 'agenda – 2025-02-04' }],
  });
});

test('markup in strings is read as one page, with its headings and links', () => {
  const nodes = ['<h2>2025 Minutes</h2>', '<p><a href="/a.pdf">May 6</a></p>', '<a href="/older">Older</a>'];
  const data = dataOn(withScript(`var nodes = ${JSON.stringify(nodes.map((html) => ({ content: { html } })))}`));
  expect(brief(data)).toEqual([['/a.pdf', '2025-05-06', 'minutes']]);
  expect(data.links).toMatchObject([{ url: { pathname: '/older' }, label: 'Older' }]);
});

test('rows that are arrays of cells give their dates', () => {
  const data = dataOn(
    withScript(`t([['May 6, 2025', '<a href="/a.pdf">Agenda</a>'], ['May 7, 2025', 'Minutes', '/b.pdf']])`),
  );
  expect(brief(data)).toEqual([
    ['/a.pdf', '2025-05-06', 'agenda'],
    ['/b.pdf', '2025-05-07', 'minutes'],
  ]);
});

test("a time in UTC never moves a meeting to the next day, and an upload's day is no date", () => {
  const rows = [
    { title: 'February 24, 2026', url: '/a.pdf', date: '2026-02-25T00:00:00Z' },
    { title: 'Agenda', url: '/b.pdf', date: '2026-02-25T01:30:00Z' },
    { title: 'Agenda', url: '/c.pdf', uploadDate: '2026-02-20', updatedAt: '2026-02-21T10:00:00Z' },
  ];
  const { records } = dataOn(withScript(JSON.stringify(rows)));
  expect(records.map(({ date }) => date)).toEqual(['2026-02-24', undefined, undefined]);
  expect(records[2].modified).toBe('2026-02-21');
});

test("a folder's state gives its folders as links, and may be only a part", () => {
  const foldersAndDocuments = [
    { folder_name: '2025', url: '/documents/board/2025/7', isFolder: true },
    { file_name: 'Agenda May 6, 2025.pdf', url: 'https://files.example/x9' },
  ];
  const data = dataOn(withScript(JSON.stringify(flatten({ foldersAndDocuments }).flat), 'id="__NUXT_DATA__"'));
  expect(brief(data)).toEqual([['https://files.example/x9', '2025-05-06', 'agenda']]);
  expect(data).toMatchObject({ links: [{ label: '2025' }], isPartial: true });
});

test('an address that a script still assembles, or that a comment hides, is no record', () => {
  const source = 'var a = [{ url: base + "/a.pdf" }, { url: `/${year}/b.pdf` }, { name: "c", file: "c.pdf" }]';
  expect(dataOn(withScript(source))).toMatchObject({ records: [], isEmpty: true });
  expect(dataOn(pageOf('<!-- <script>show("/a.pdf")</script> -->')).records).toEqual([]);
});

test('data that holds itself ends', () => {
  expect(brief(dataOn(withScript('[{"self":0,"url":1},"/a.pdf"]', 'id="__NUXT_DATA__"')))).toHaveLength(1);
});

test('a page names its own JSON, and never a call that writes or another origin', () => {
  const source = `fetch('/data/list.json?v=2'); fetch('https://other.example/x.json'); load('/manifest.json');
    $.getJSON('/api/rows');${' '.repeat(200)}$.ajax({ type: 'POST', url: '/api/save' })`;
  expect(pathsOf(dataOn(withScript(source)).sources)).toEqual(['/data/list.json?v=2', '/api/rows']);
});

test("an empty page's own script file may name its data", () => {
  const page = pageOf(
    '<h1>Agendas</h1><ul id="x"><li>Loading…</ul><script src="/jquery.js"></script><script src="/a.js"></script>',
  );
  expect(pathsOf(dataOn(page).sources)).toEqual(['/a.js']);
  expect(pathsOf(dataIn(replyOf('fetch("rows.json").then(draw)'), page).sources)).toEqual(['/council/rows.json']);
});

test('a JSON file gives its records, and says when it is one page of several', () => {
  const read = (value) => dataIn(replyOf(JSON.stringify(value)), withScript(''));
  expect(brief(read(ROWS))).toEqual(READ);
  expect([2, 9].map((total) => read({ total, rows: ROWS }).isPartial)).toEqual([false, true]);
  expect(dataIn(replyOf('[{"url":"/a.pdf"},{"u'), withScript(''))).toBeUndefined();
});

test.each([
  [true, '<h1>Agendas</h1><p>All our papers are below.</p><div id="doc-list"></div><script>draw("#doc-list")</script>'],
  [true, `<div id="app"></div><script>window.s = JSON.parse('{"menu":[{"name":"Home","url":"/home"}]}')</script>`],
  [false, `<div id="app"></div><script>window.s = JSON.parse('{"html":"<p>Welcome to our school"}')</script>`],
  [false, '<h1>Agendas</h1><p>There are no agendas so far.</p><div id="banner"></div><script>draw("#banner")</script>'],
  [false, '<h1>Agendas</h1><a href="/a.pdf">May</a><div id="doc-list"></div><script>draw("#doc-list")</script>'],
])('isEmpty is %s for %s', (isEmpty, markup) => {
  expect(dataOn(pageOf(markup, `${ORIGIN}/page`)).isEmpty).toBe(isEmpty);
});

test("a calendar gives its meetings in its own time zone, with their attachments and their descriptions' files", () => {
  const page = pageOf('<a href="webcal://town.example/all.ics">Subscribe</a><a href="/event/7/?ical=1">Add</a>');
  expect(pathsOf(dataOn(page).sources)).toEqual(['/all.ics']);
  const lines = `BEGIN:VCALENDAR|X-WR-TIMEZONE:America/Denver
    BEGIN:VEVENT|SUMMARY:Planning Commission|DTSTART:20260311T010000Z|ATTACH;FILENAME="Agenda: final":${ORIGIN}/get/1
    DESCRIPTION:Room 2\\nMinutes: ${ORIGIN}/2.pdf|BEGIN:VALARM|ATTACH:${ORIGIN}/bell|END:VALARM|END:VEVENT
    BEGIN:VEVENT|SUMMARY:Town Council|DTSTART;VALUE=DATE:20260312|STATUS:CANCELLED|END:VEVENT
    BEGIN:VEVENT|SUMMARY:Egg hunt|DTSTART:20260401|ATTACH:${ORIGIN}/flyer.pdf|END:VEVENT|END:VCALENDAR`;
  const data = dataIn(replyOf(lines.replace(/\||\n +/g, '\r\n')), page);
  expect(data.meetings).toMatchObject([
    { date: '2026-03-10', body: 'Planning Commission' },
    { date: '2026-03-12', body: 'Town Council', status: 'cancelled' },
  ]);
  expect(brief(data)).toEqual([
    ['/get/1', '2026-03-10', 'agenda'],
    ['/2.pdf', '2026-03-10', 'minutes'],
  ]);
});

test('any JSON that a script assigns is read back as it was', () => {
  const value = fc.letrec((tie) => ({
    any: fc.oneof({ maxDepth: 4 }, fc.string(), fc.nat(), fc.boolean(), fc.constant(null), tie('list'), tie('object')),
    list: fc.array(tie('any')),
    object: fc.dictionary(fc.string(), tie('any')),
  })).list;
  const isKept = (data) => JSON.stringify(literalsIn(`var x = ${JSON.stringify(data)};`)) === JSON.stringify([data]);
  fc.assert(fc.property(value, isKept), { seed: 25 });
});
