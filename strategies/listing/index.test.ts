import { expect, test } from 'vitest';
import { html, pdf, redirect } from '#test/site';
import { triage } from '#test/triage';
import { listingSite, STYLES } from './imitation.ts';

test.each(Object.keys(STYLES))("%s: every file below the seed's folder, with its size and date", async (style) => {
  const { probe, paths, top, origin } = await triage(listingSite(style), '/pub/');
  expect(paths.map(decodeURIComponent).sort()).toEqual([
    '/pub/R&D 2024.pdf',
    '/pub/README',
    '/pub/v1.2/Ward 7/12:30 año?.pdf',
    '/pub/v1.2/a+b.pdf',
  ]);
  expect([top.scope, probe.truncated, probe.check.state]).toEqual([`${origin}/pub/`, false, 'passed']);
  const shown = ['python', 'bare', 'go'].includes(style) ? [undefined, undefined] : [2048, '2025-03-14'];
  for (const { size, date } of probe.addresses) expect([size, date]).toEqual(shown);
});

test('entries in one cell of a layout keep their own dates and sizes', async () => {
  const lines = '<a href="a.pdf">a.pdf</a> 2024-03-05 10:00 10<br><a href="b.pdf">b.pdf</a> 2024-04-16 10:00 20';
  const { probe } = await triage({ '/pub/': html(`<title>Index of /pub</title><table><tr><td>${lines}`) }, '/pub/');
  expect(probe.addresses).toMatchObject([
    { modified: '2024-03-05', size: 10 },
    { modified: '2024-04-16', size: 20 },
  ]);
});

test('an empty folder is a listing of none', async () => {
  const { probe } = await triage({ '/pub/': html(STYLES.nginx('/pub/', [])) }, '/pub/');
  expect(probe).toMatchObject({ count: 0, truncated: false });
});

test.each([
  [['a.pdf', 'current/'], ['/pub/a.pdf'], 2],
  [['current/'], [], 3],
])('a link to a folder above ends the branch, and says so: %j', async (names, expected, folders) => {
  const site = ({ path }) => (path.endsWith('/') ? html(STYLES.nginx(path, names)) : undefined);
  const { paths, probe, server } = await triage(site, '/pub/');
  expect([paths, probe.stoppedBy]).toEqual([expected, 'loop']);
  expect(server.paths().filter((path) => path.endsWith('/'))).toHaveLength(folders);
});

test('a folder that hides its files, or leads outside, makes the count a floor', async () => {
  const site = {
    '/pub/': html(STYLES.nginx('/pub/', ['a.pdf', 'site/', 'away/'])),
    '/pub/a.pdf': pdf('a'),
    '/pub/site/': html('<title>Welcome</title><ul><li><a href="page.html">Page</a></ul>'),
    '/pub/away/': redirect('/other/'),
    '/other/': html(STYLES.nginx('/other/', ['b.pdf'])),
  };
  const { paths, probe } = await triage(site, '/pub/');
  expect([paths, probe.truncated]).toEqual([['/pub/a.pdf'], true]);
});

test.each([
  '<title>Index of Agencies</title><h1>Index of Agencies</h1><ul><li><a href="a/">A</a></ul>',
  '<title>Blog</title><h1>How to hide "Index of /files"</h1><pre><a href="a.txt">a</a></pre>',
  '<title>Directory Listing</title><ul><li><a href="ann">Ann Lee</a><li><a href="bo">Bo Ek</a><li><a href="cy">Cy Ito</a></ul>',
  '<title>Directory / Docs</title><ul><li><a href="2024">2024</a></ul>',
  '<title>Town - /about</title><h1>About</h1><hr><pre><a href="a.txt">a</a></pre>',
])('a page that only talks like one is no listing (%#)', async (body) => {
  expect((await triage({ '/docs/': html(body) }, '/docs/')).report.outcome).toBe('unrecognised');
});

test('a known server may link its folders without the final slash', async () => {
  const site = (request) => {
    const answer = listingSite('nginx')(request);
    return answer && { ...answer, body: answer.body.replaceAll('/">', '">') };
  };
  expect((await triage(site, '/pub/')).probe).toMatchObject({ count: 4, truncated: false });
});

test("a record's name gives its kind and its day, apart from that of its last change", async () => {
  const { probe } = await triage(listingSite('nginx', ['/pub/Minutes 2019-06-04.pdf']), '/pub/');
  expect(probe.addresses).toMatchObject([{ kind: 'minutes', date: '2019-06-04', modified: '2025-03-14' }]);
});

test('a generator that names no path is followed into a folder of one file', async () => {
  const list = (...names) =>
    html(`<title>Directory Listing</title>${names.map((name) => `<a href="${name}">${name}</a> `).join('')}`);
  const { paths, probe } = await triage(
    { '/pub/': list('a.csv', 'b.csv', 'old/'), '/pub/old/': list('c.csv') },
    '/pub/',
  );
  expect([paths, probe.truncated]).toEqual([['/pub/a.csv', '/pub/b.csv', '/pub/old/c.csv'], false]);
});
