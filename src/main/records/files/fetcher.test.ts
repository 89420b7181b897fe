import { appendFileSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { rawServer, toLoopback } from '#test/authority';
import { scratch } from '#test/cli';
import { filesIn, manifestOf, servedPdf, sha256 } from '#test/kept-files';
import { html, json, plain, redirect, serve, times, xml } from '#test/site';
import { scratchStore } from '#test/sources';
import { RUN_LIMITS } from '../../../shared/model/limits.ts';
import { Fetcher } from './fetcher.ts';
import { KeptFolder } from './folder.ts';
import { keptVersionsOf, locateKept } from './versions.ts';

const recordsAt = (origin, ...paths) =>
  paths.map((path, id) => ({ id, source: 'elm', firstSeen: '2025-01-01T00:00:00Z', url: new URL(path, origin).href }));

/** A store and a folder. `fetch` keeps these records, which the site at `site` lists. */
function keeper(site) {
  const store = scratchStore();
  const path = join(scratch(), 'kept');
  async function fetch(records, { limits, signal = new AbortController().signal, onWait, ...options } = {}) {
    const folder = await KeptFolder.open(path, signal, onWait ?? (() => {}));
    store.keptFolders.use(folder.path);
    const progress = { total: 0, done: 0, bytes: 0, added: 0, amended: 0, held: 0 };
    const terms = () => ({ limits: { ...RUN_LIMITS, rps: 0, ...limits }, resolve: toLoopback });
    const defaults = { concurrency: 1, maxFileBytes: 2 ** 20, onProgress() {}, sites: new Map([['elm', site]]) };
    const fetcher = new Fetcher({ store, folder, progress, terms, signal, ...defaults, ...options });
    const { skipped, warnings } = await fetcher.run(records).finally(() => folder.close());
    const reasons = Object.fromEntries(skipped.map(({ url, reason }) => [new URL(url).pathname, reason]));
    return { ...progress, skipped, warnings, reasons };
  }
  return { store, path, fetch };
}

const typed = (type, body, headers) => ({ status: 200, headers: { 'content-type': type, ...headers }, body });
const ZIP = Buffer.from('PK\x03\x04 and no zero');

test('what comes in place of a file is never kept, whatever its words or its type', async () => {
  const { origin } = await serve({
    '/error.pdf': typed('application/pdf', '<html><title>Gwall</title><p>Rhywbeth</p></html>'),
    '/text.pdf': plain('Datei nicht gefunden'),
    '/blank.pdf': typed('application/pdf', ''),
    '/store.docx': xml('<?xml version="1.0"?><Error><Code>NoSuchKey</Code></Error>'),
    '/api/7': json({ error: 'no' }),
    '/table.csv': html('<!doctype html><p>Please wait</p>'),
    '/rates.csv': json({ error: 'expired' }),
    '/letter.rtf': plain('Not found'),
    '/get/1': redirect('/account'),
    '/account': html('<form><input type="password"></form>'),
    '/view/2': html('<html><title>Minutes - Viewer</title><div id="app"></div></html>'),
    '/part.pdf': { ...typed('application/pdf', '%PDF-1.7'), status: 206 },
    '/loop.pdf': redirect('/loop.pdf'),
    '/local.pdf': redirect('file:///minutes.pdf'),
  });
  const expected = {
    ...Object.fromEntries(
      [
        '/error.pdf',
        '/text.pdf',
        '/blank.pdf',
        '/store.docx',
        '/api/7',
        '/table.csv',
        '/rates.csv',
        '/letter.rtf',
        '/get/1',
      ].map((path) => [path, 'stand-in']),
    ),
    '/view/2': 'viewer',
    '/none.pdf': 'gone',
    '/part.pdf': 'failed',
    '/loop.pdf': 'failed',
    '/local.pdf': 'failed',
  };
  const { path, fetch } = keeper(origin);
  expect((await fetch(recordsAt(origin, ...Object.keys(expected)))).reasons).toEqual(expected);
  expect(filesIn(path)).toEqual({});
});

test("a file's extension comes from its bytes or its site, and is never a program's", async () => {
  const zipped = gzipSync('a,b');
  const { origin } = await serve({
    '/get.aspx': typed('text/html', '%PDF-1.4 a'),
    '/get/1': typed('application/octet-stream', ZIP, {
      'content-disposition': "attachment; filename*=UTF-8''..%2F..%2FR%C3%A9union.docx",
    }),
    '/get/2': typed('text/csv', 'a,b'),
    '/agenda.pdf.exe': typed('application/octet-stream', 'MZ\0\0'),
    '/rates.gz': typed('application/gzip', zipped),
    '/sent.pdf': typed('application/pdf', gzipSync('%PDF-1.4 b'), { 'content-encoding': 'gzip' }),
  });
  const { path, fetch } = keeper(origin);
  await fetch(recordsAt(origin, '/get.aspx?id=1', '/get/1', '/get/2', '/agenda.pdf.exe', '/rates.gz', '/sent.pdf'));
  expect(filesIn(join(path, 'elm/Undated'))).toEqual({
    'get.pdf': '%PDF-1.4 a',
    'Réunion.docx': ZIP.toString('latin1'),
    '2.csv': 'a,b',
    'agenda.pdf.bin': 'MZ\0\0',
    'rates.gz': zipped.toString('latin1'),
    'sent.pdf': '%PDF-1.4 b',
  });
});

test("a redirect to another host goes through that host's own robots.txt, and carries no cookie there", async () => {
  const cdn = await serve({ '/robots.txt': plain('User-agent: *\nDisallow: /closed'), '/open.pdf': servedPdf('open') });
  const away = (path) => ({ status: 302, headers: { location: cdn.origin + path, 'set-cookie': 'session=1' } });
  const { origin } = await serve({ '/a': away('/open.pdf'), '/b': away('/closed.pdf') });
  const { path, fetch } = keeper(origin);
  expect(await fetch(recordsAt(origin, '/a', '/b'))).toMatchObject({ added: 1, reasons: { '/b': 'robots' } });
  expect(cdn.paths()).toEqual(['/robots.txt', '/open.pdf']);
  expect(cdn.requests[1].headers.cookie).toBeUndefined();
  expect(manifestOf(path)).toMatchObject([{ url: `${origin}/a`, finalUrl: `${cdn.origin}/open.pdf` }]);
});

test('a public site leads to no private address: by a link, by a name that resolves there, or by a redirect', async () => {
  const inner = await serve(servedPdf('inner'));
  const links = [
    `${inner.origin}/a.pdf`,
    `http://localhost:${inner.port}/b.pdf`,
    `http://files.example.org:${inner.port}/c.pdf`,
  ];
  for (const site of ['https://town.example.org/', 'https://town.example/']) {
    const { reasons } = await keeper(site).fetch(recordsAt(site, ...links));
    expect(reasons).toEqual({ '/a.pdf': 'private', '/b.pdf': 'private', '/c.pdf': 'private' });
  }
  const town = await serve({ '/d.pdf': redirect(`${inner.origin}/d.pdf`) });
  const site = `http://town.example:${town.port}/`;
  expect((await keeper(site).fetch(recordsAt(site, '/d.pdf'))).reasons).toEqual({ '/d.pdf': 'private' });
  expect(inner.requests).toEqual([]);
});

test('a file that breaks off is asked for again, and is whole or absent', async () => {
  const whole = `%PDF-1.7\n${'x'.repeat(100_000)}%%EOF`;
  let tries = 0;
  const origin = await rawServer((socket, path) => {
    if (path === '/robots.txt') return socket.end('HTTP/1.1 404 No\r\nconnection: close\r\n\r\n');
    const length = path === '/sized.pdf' ? `content-length: ${whole.length}\r\n` : '';
    socket.end(`HTTP/1.1 200 OK\r\nconnection: close\r\n${length}\r\n${tries++ % 2 ? whole : whole.slice(0, 90_000)}`);
  });
  const { path, fetch } = keeper(origin);
  await fetch(recordsAt(origin, '/sized.pdf', '/unsized.pdf'));
  expect(filesIn(path)).toEqual({ 'elm/Undated/sized.pdf': whole, 'elm/Undated/unsized.pdf': whole });
});

test('the size limit binds a stated length, an unstated one and a compressed body', async () => {
  const large = `%PDF-1.7\n${'x'.repeat(300_000)}`;
  const { origin } = await serve({
    '/stated.pdf': typed('application/pdf', large, { 'content-length': large.length }),
    '/unstated.pdf': typed('application/pdf', large),
    '/zipped.pdf': typed('application/pdf', gzipSync(large), { 'content-encoding': 'gzip' }),
  });
  const { path, fetch } = keeper(origin);
  const records = recordsAt(origin, '/stated.pdf', '/unstated.pdf', '/zipped.pdf');
  expect(Object.values((await fetch(records, { maxFileBytes: large.length - 1 })).reasons)).toEqual(
    times(3, () => 'too-large'),
  );
  expect(filesIn(path)).toEqual({});
  expect(await fetch(records, { maxFileBytes: large.length, limits: { maxParseBytes: 1000 } })).toMatchObject({
    added: 3,
  });
});

test('a large file may take longer than the time-out, while it keeps coming', async () => {
  const { origin } = await serve({
    async '/slow.pdf'({ response }) {
      response.write('%PDF-1.7\n');
      for (let part = 0; part < 6; part++)
        await new Promise((go) => setTimeout(() => response.write(Buffer.alloc(70_000), go), 200));
      response.end();
      return 'handled';
    },
  });
  expect(await keeper(origin).fetch(recordsAt(origin, '/slow.pdf'), { limits: { timeout: 1 } })).toMatchObject({
    added: 1,
    bytes: 420_009,
  });
});

test('each version is kept once, through an amendment, a false alarm, a reversal and a move', async () => {
  const site = { '/a.pdf': servedPdf('draft') };
  const { origin, requests } = await serve(site);
  const { store, path, fetch } = keeper(origin);
  const [record] = recordsAt(origin, '/a.pdf');
  const week = async (change) => {
    const summary = await fetch([Object.assign(record, change)]);
    requests.length = 0;
    expect(await fetch([record])).toMatchObject({ total: 0, held: 1 });
    expect(requests).toEqual([]);
    return summary;
  };
  expect(await week({})).toMatchObject({ added: 1 });
  site['/a.pdf'] = servedPdf('approved');
  expect(await week({ changedAt: 'week 2' })).toMatchObject({ amended: 1 });
  expect(await week({ changedAt: 'week 3' })).toMatchObject({ total: 1, held: 1 });
  site['/a.pdf'] = site['/archive/a.pdf'] = servedPdf('draft');
  expect(await week({ changedAt: 'week 4' })).toMatchObject({ amended: 1 });
  expect(await week({ changedAt: 'week 5', url: `${origin}/archive/a.pdf` })).toMatchObject({ held: 1 });
  const [first, second] = ['elm/Undated/a.pdf', 'elm/Undated/a (version 2).pdf'];
  expect(filesIn(path)).toEqual({
    [first]: expect.stringContaining('draft'),
    [second]: expect.stringContaining('approved'),
  });
  expect(manifestOf(path).map((line) => line.path)).toEqual([first, second, first, first]);
  expect((await keptVersionsOf(store, record)).map((version) => version.path)).toEqual([first, second]);
});

test('a recheck finds a file that was replaced unnoticed, and downloads no other', async () => {
  const site = { '/a.pdf': servedPdf('a'), '/b.pdf': servedPdf('b') };
  const { origin } = await serve(site);
  const { fetch } = keeper(origin);
  const records = recordsAt(origin, '/a.pdf', '/b.pdf');
  await fetch(records);
  site['/b.pdf'] = servedPdf('B');
  expect(await fetch(records, { recheck: true })).toMatchObject({ held: 1, amended: 1, bytes: 16 });
});

test("a new record at an old one's address is fetched", async () => {
  const site = { '/agenda.pdf': servedPdf('May') };
  const { origin } = await serve(site);
  const { path, fetch } = keeper(origin);
  const [may] = recordsAt(origin, '/agenda.pdf');
  await fetch([{ ...may, date: '2025-05-01' }]);
  site['/agenda.pdf'] = servedPdf('June');
  await fetch([{ ...may, id: 9, firstSeen: '2025-06-01T00:00:00Z', date: '2025-06-01' }]);
  expect(Object.keys(filesIn(path))).toEqual(['elm/2025/2025-05-01 - agenda.pdf', 'elm/2025/2025-06-01 - agenda.pdf']);
});

test("nothing is overwritten: not a namesake in another case, nor the analyst's own file", async () => {
  const { origin } = await serve((request) => servedPdf(request.path)(request));
  const { path, fetch } = keeper(origin);
  mkdirSync(join(path, 'elm/Undated'), { recursive: true });
  writeFileSync(join(path, 'elm/Undated/a.pdf'), 'mine');
  const records = recordsAt(origin, '/1/A.pdf', '/2/A.pdf', '/3/a.pdf');
  await fetch(records.slice(0, 1));
  await fetch(records, { concurrency: 3 });
  const files = filesIn(path);
  expect(files['elm/Undated/a.pdf']).toBe('mine');
  expect(new Set(Object.keys(files).map((name) => name.toLowerCase())).size).toBe(4);
  for (const line of manifestOf(path)) expect(files[line.path]).toContain(new URL(line.url).pathname);
});

test('a deleted file comes back, and one that a kill left out of the manifest is taken in', async () => {
  const { origin } = await serve((request) => servedPdf(request.path)(request));
  const { path, fetch } = keeper(origin);
  const records = recordsAt(origin, '/a.pdf', '/b.pdf');
  await fetch(records);
  const [before, [a, b]] = [filesIn(path), manifestOf(path)];
  rmSync(join(path, 'elm/Undated/a.pdf'));
  writeFileSync(join(path, 'manifest.jsonl'), JSON.stringify(a));
  expect(await fetch(records)).toMatchObject({ added: 2 });
  expect(filesIn(path)).toEqual(before);
  expect(manifestOf(path).at(-1)).toMatchObject({ path: b.path, sha256: sha256(before[b.path]) });
});

test('neither a link in the folder nor an edited manifest leads out of it', async () => {
  const answer = servedPdf('a');
  const { origin } = await serve({ '/a.pdf': answer });
  const { store, path, fetch } = keeper(origin);
  const [record] = recordsAt(origin, '/a.pdf');
  const outside = scratch();
  mkdirSync(path);
  symlinkSync(outside, join(path, 'elm'));
  const line = { url: record.url, path: '../out.pdf', sha256: sha256(answer({ headers: {} }).body), record };
  appendFileSync(join(path, 'manifest.jsonl'), `${JSON.stringify(line)}\nnot JSON\n`);
  expect((await fetch([record])).skipped).toMatchObject([{ message: expect.stringContaining('a link') }]);
  expect([readdirSync(outside), readdirSync(dirname(path))]).toEqual([[], ['kept']]);
  writeFileSync(join(outside, 'b.pdf'), '');
  for (const name of ['elm/b.pdf', '../kept/manifest.jsonl'])
    await expect(locateKept(store, path, name)).rejects.toThrow('not there');
  await expect(locateKept(store, outside, 'b.pdf')).rejects.toThrow('Choose the folder');
});

test('a second fetch waits for the first, and then has nothing to do', async () => {
  const waiting = Promise.withResolvers();
  const { origin, paths } = await serve({ '/a.pdf': (request) => waiting.promise.then(() => servedPdf('a')(request)) });
  const { path, fetch } = keeper(origin);
  const both = await Promise.all(times(2, () => fetch(recordsAt(origin, '/a.pdf'), { onWait: waiting.resolve })));
  expect(both.map(({ added }) => added).sort()).toEqual([0, 1]);
  expect([paths(), manifestOf(path).length]).toEqual([['/robots.txt', '/a.pdf'], 1]);
});

test('many addresses with the same bytes are warned of, once', async () => {
  const { origin } = await serve(servedPdf('Menu'));
  const { fetch } = keeper(origin);
  const records = recordsAt(origin, ...times(75, (n) => `/${n}.pdf`));
  expect((await fetch(records.slice(0, 3))).warnings).toEqual([]);
  expect((await fetch(records, { concurrency: 4 })).warnings).toMatchObject([
    { code: 'identical-samples', message: expect.stringMatching(/^75 addresses/) },
  ]);
  expect((await fetch(records)).warnings).toEqual([]);
});

test('a file that is not there yet is asked for again, until the site stops listing it', async () => {
  const { origin } = await serve({});
  const { fetch } = keeper(origin);
  const [record] = recordsAt(origin, '/next.pdf');
  const totals = [];
  for (const removedAt of [undefined, undefined, 'week 3', 'week 3'])
    totals.push((await fetch([{ ...record, removedAt }])).total);
  expect(totals).toEqual([1, 1, 1, 0]);
});
