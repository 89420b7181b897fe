import { describe, expect, test } from 'vitest';
import { html, json, pdf, plain, times, withRobots } from '#test/site';
import { triage, walkAll } from '#test/triage';

const ROWS = times(4, (n) => ({ title: 'Town Council', date: `2026-03-1${n}`, agenda: `/files/${n}.pdf` }));
const script = (body) => ({ status: 200, headers: { 'content-type': 'text/javascript' }, body });
const FRONT = html('<title>Town</title><main><p>Welcome to our town.</p><a href="/agendas">Agendas</a></main>');
const waiting = (tail) => html(`<title>Agendas</title><h1>Agendas</h1><div id="list">Loading…</div>${tail}`);
const siteOf = (routes) => (request) =>
  request.path.endsWith('.pdf') ? pdf(btoa(request.path.repeat(9))) : { '/': FRONT, ...routes }[request.path];

describe.each(['/', '/agendas'])('from %s', (seed) => {
  test.each([
    ['a literal', { '/agendas': waiting(`<script>draw(${JSON.stringify(ROWS)})</script>`) }],
    [
      'a JSON file',
      { '/agendas': waiting('<script>fetch("/data/rows.json")</script>'), '/data/rows.json': json(ROWS) },
    ],
    ['a call', { '/agendas': waiting('<script>$.getJSON("/api/list?sort=date")</script>'), '/api/list': json(ROWS) }],
    [
      "a script file's literal",
      { '/agendas': waiting('<script src="/a.js"></script>'), '/a.js': script(`var a = ${JSON.stringify(ROWS)}`) },
    ],
    [
      "a script file's JSON",
      {
        '/agendas': waiting('<script src="/a.js"></script>'),
        '/a.js': script('fetch("/r.json")'),
        '/r.json': json(ROWS),
      },
    ],
  ])('%s makes an index that is whole', async (_, routes) => {
    const { top, probe, origin, codes } = await triage(siteOf(routes), seed);
    expect([top.strategy, probe.count, probe.truncated, codes]).toEqual(['document-index', 4, false, []]);
    expect(probe.addresses[3]).toMatchObject({
      date: '2026-03-13',
      kind: 'agenda',
      body: 'Town Council',
      foundOn: `${origin}/agendas`,
    });
    for (const { excerpt } of top.evidence) expect(excerpt.match).not.toBe('');
  });
});

test.each([
  ['is on another origin', '<script src="https://widgets.example/list.js"></script>', {}],
  ['is missing', '<script>fetch("/r.json")</script>', {}],
  ['holds no file', '<script>fetch("/r.json")</script>', { '/r.json': json({ ids: [1, 2] }) }],
])('a page whose data %s says that it needs scripts, and its site is not whole', async (_, tail, routes) => {
  const site = siteOf({ '/agendas': waiting(tail), ...routes });
  const { probe } = await walkAll(site, '/', { strategy: 'document-index' });
  expect(probe).toMatchObject({ truncated: true, stoppedBecause: expect.stringContaining('until a script fills it') });
  expect((await triage(site, '/agendas')).codes).toContain('script-only');
});

test.each([
  ['is one page of several', json({ total: 40, rows: ROWS })],
  ['breaks off', { ...json(ROWS), body: JSON.stringify(ROWS).slice(0, -30) }],
  ['fails', plain('Error', 500)],
])('data that %s makes a floor', async (_, answer) => {
  const site = siteOf({ '/agendas': waiting('<script>fetch("/r.json")</script>'), '/r.json': answer });
  expect((await walkAll(site, '/', { strategy: 'document-index' })).probe.truncated).toBe(true);
});

test("a framework's state leads from an empty front page to a page that only its state fills", async () => {
  const shell = (state) =>
    html(
      `<title>District</title><div id="app"></div><script>window.s = JSON.parse(${JSON.stringify(JSON.stringify(state))})</script>`,
    );
  const list = times(3, (n) => `<p><a href="/files/${n}.pdf">May ${n + 1}, 2026 Minutes</a></p>`).join('');
  const site = siteOf({
    '/': shell({ menu: [{ name: 'Board', url: '/page/board' }], html: '<p>Welcome</p>' }),
    '/page/board': shell({ nodes: [{ html: list }] }),
  });
  expect((await triage(site)).probe).toMatchObject({ count: 3, truncated: false });
});

test("a linked calendar's attachments are listed, and one that robots.txt forbids is no gap", async () => {
  const event = (n) =>
    `BEGIN:VEVENT\nSUMMARY:Town Council\nDTSTART:2026031${n}\nATTACH:/files/agenda-${n}.pdf\nEND:VEVENT\n`;
  const site = siteOf({
    '/agendas': html('<title>Calendar</title><p>What is on in town.</p><a href="/all.ics">Subscribe</a>'),
    '/all.ics': {
      ...plain(`BEGIN:VCALENDAR\n${times(3, event).join('')}END:VCALENDAR`),
      headers: { 'content-type': 'text/calendar' },
    },
  });
  const look = async (served) => (await walkAll(served, '/', { strategy: 'document-index' })).probe;
  expect(await look(site)).toMatchObject({ count: 3, truncated: false });
  expect(await look(withRobots(site, 'User-agent: *\nDisallow: /all.ics'))).toMatchObject({
    count: 0,
    truncated: false,
  });
});
