import { execFile } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { parse } from 'csv-parse/sync';
import { XMLParser } from 'fast-xml-parser';
import sax from 'sax';
import { expect, test } from 'vitest';
import { folderListing } from '#test/changing-site';
import { cli } from '#test/cli';
import { pdf, serve } from '#test/site';
import { scratchStore } from '#test/sources';
import { floor, paperSource } from '#test/weeks';

const AWKWARD = '=1+1 <b>&"\u001b[2J\uffff';
const CDN_FILE = 'https://cdn.example/packet.pdf';

/** Two Sources, in their second week. */
function secondWeek() {
  const leadline = cli();
  const store = scratchStore(leadline.store);
  const alder = paperSource(store, 'alder', { Name: 'Town of Alder', County: 'Kent', Id: '007' });
  const birch = paperSource(store, 'birch', { Body: 'Birch Schools', County: 'Sussex' });
  const agenda = { url: 'agenda.pdf', title: 'Agenda', date: '2026-03-04', body: 'Council', kind: 'agenda' };
  alder.run([{ ...agenda, size: 82 }, 'old.pdf']);
  alder.run([
    { ...agenda, size: 5120 },
    { url: CDN_FILE, kind: 'packet' },
  ]);
  birch.run(['a.pdf'], floor('window'));
  birch.run([{ url: 'b.pdf?x=1&y=2', title: AWKWARD }, CDN_FILE], floor('window'));
  return { ...leadline, alder };
}

test("changes carry the record's fields and the analyst's, in every format", async () => {
  const { run } = secondWeek();
  const fields = { Name: 'Town of Alder', County: 'Kent', Id: '007' };
  expect((await run('changes', 'alder', '--format', 'jsonl')).json()).toMatchObject([
    { source: 'alder', change: 'added', url: CDN_FILE, offsite: true, fields },
    {
      change: 'changed',
      title: 'Agenda',
      date: '2026-03-04',
      body: 'Council',
      kind: 'agenda',
      size: 5120,
      was: { size: 82 },
    },
    { change: 'removed', url: 'https://alder.example/old.pdf' },
  ]);
  expect(parse((await run('changes', '--format', 'csv')).stdout, { bom: true, columns: true })).toMatchObject([
    { change: 'added', offsite: 'yes', ...fields },
    { change: 'changed', offsite: '', was: 'size 82 → 5,120', body: 'Council' },
    { change: 'removed' },
    {
      source: 'birch',
      title: expect.stringMatching(/^'=1\+1/),
      newlySeen: 'yes',
      body: '',
      'fields.Body': 'Birch Schools',
    },
  ]);
  expect(await run('changes', '--format', 'urls')).toMatchObject({
    stdout: `${CDN_FILE}\nhttps://alder.example/agenda.pdf\nhttps://birch.example/b.pdf?x=1&y=2\n`,
    stderr: expect.stringContaining('offsite file'),
  });
  const { stdout, stderr } = await run('changes');
  expect(stdout).toMatch(
    /^birch {2}Birch Schools\n[^]*may be old[^]*\nalder {2}Town of Alder\n +changed +Agenda · 2026-03-04 · Council · agenda[^]*size 82 → 5,120/,
  );
  expect(stdout).not.toContain('\u001b');
  expect(stderr).toMatch(/^2 added, 1 changed, 1 removed; 2 Sources compared\.\n.*is a floor.*: birch/);
});

test('the Atom feed is well formed, and an entry keeps its id until its record changes again', async () => {
  const { run, alder } = secondWeek();
  const feed = async (...words) => {
    const { stdout } = await run('changes', '--format', 'atom', ...words);
    sax.parser(true).write(stdout).close();
    expect(stdout).not.toMatch(/[^\n -\ufffd]/);
    return new XMLParser({ ignoreAttributes: false, htmlEntities: true, isArray: (name) => name === 'entry' }).parse(
      stdout,
    ).feed;
  };
  const { entry, ...head } = await feed();
  for (const each of [head, ...entry]) {
    expect(each).toMatchObject({
      id: expect.stringMatching(/^urn:uuid:[\da-f-]{36}$/),
      title: expect.any(String),
      updated: expect.stringMatching(/^\d{4}-.*Z$/),
      author: { name: expect.any(String) },
    });
  }
  expect(entry[0]).toMatchObject({
    title: expect.stringContaining('<b>&"'),
    link: { '@_href': 'https://birch.example/b.pdf?x=1&y=2' },
  });
  const ids = entry.map(({ id }) => id);
  expect(new Set(ids).size).toBe(4);
  alder.run([{ url: 'agenda.pdf', size: 6000 }, CDN_FILE]);
  const fresh = (await feed('--since', '2020-01-01')).entry.filter(({ id }) => !ids.includes(id));
  expect(fresh.map(({ title }) => title)).toEqual(['Town of Alder: agenda.pdf (changed)']);
});

test('a reader is given each change once, but not by a pipe that was closed', async () => {
  const { run, start, alder } = secondWeek();
  const ask = async (reader) => (await run('changes', 'alder', '--json', '--reader', reader)).json().length;
  const closed = start('changes', '--reader', 'script');
  closed.stdout.destroy();
  await once(closed, 'exit');
  expect(await ask('ana')).toBe(3);
  alder.run(['agenda.pdf', CDN_FILE, 'new.pdf']);
  expect([await ask('ana'), await ask('script')]).toEqual([1, 4]);
});

test('changes and runs take the same filters, and name a mistake', async () => {
  const { run, folder } = secondWeek();
  const names = async (...words) =>
    (await run(...words, '--json')).json().map(({ source, url }) => `${source} ${url.split('/').at(-1)}`);
  expect(await names('changes', '--where', 'county=kent', '--where', 'change=removed')).toEqual(['alder old.pdf']);
  expect(await names('changes', '--kind', 'agenda', '--year', '2026', '--body', 'council')).toEqual([
    'alder agenda.pdf',
  ]);
  expect(await names('runs', 'export', '--all', '--where', 'Body~birch', '--search', 'packet')).toEqual([
    'birch packet.pdf',
  ]);
  await run('runs', 'export', '--all', '-o', 'all.txt');
  const file = (name) => readFileSync(join(folder, name), 'utf8');
  expect(file('all.txt').trim().split('\n')).toHaveLength(3);
  expect(file('all.txt.OFFSITE.txt')).toContain('offsite file');
  expect(file('all.txt.TRUNCATED.txt')).toContain('birch.example');

  const refused = (code, text) => ({ code, stdout: '', stderr: expect.stringContaining(text) });
  expect(await run('changes', '--where', 'Conty=Kent')).toMatchObject(refused(1, 'Name, County'));
  expect(await run('changes', 'cedar')).toMatchObject(refused(1, 'no Source named "cedar"'));
  expect(await run('changes', '--since', '2026-02-30')).toMatchObject(refused(2, 'must be a day'));
  expect(await run('runs', 'export')).toMatchObject(refused(2, '--all'));
});

test('a diff marks what changed and what is offsite', async () => {
  const { run } = secondWeek();
  const [agenda, old] = ['agenda.pdf', 'old.pdf'].map((name) => `https://alder.example/${name}`);
  expect((await run('runs', 'diff', 'alder')).stdout).toBe(
    `+ ${CDN_FILE}  [offsite]\n~ ${agenda}  size 82 → 5,120\n- ${old}\n`,
  );
  expect((await run('runs', 'diff', 'alder', '--json')).json()).toMatchObject([
    {
      added: [CDN_FILE],
      changed: [agenda],
      removed: [old],
      changes: [{ offsite: true }, { kind: 'agenda', was: { size: 82 }, fields: { Id: '007' } }, { change: 'removed' }],
    },
  ]);
});

test('wget, given the changes of a real folder, fetches the new and the amended files alone', async () => {
  const { run, folder } = cli();
  let front = folderListing(['kept.pdf', 'amended.pdf', 'gone.pdf']);
  const server = await serve(({ path }) =>
    path === '/' ? front : path.endsWith('.pdf') ? pdf(hash('sha256', path)) : undefined,
  );
  expect(await run('source', 'add', 'files', '--site', server.origin)).toMatchObject({ code: 0 });
  await run('enumerate', 'files', '--rps', '0');
  front = folderListing(['new.pdf', 'kept.pdf', 'amended.pdf']);
  front.body = front.body.replace(/(amended.*)1024/, '$15120');
  await run('enumerate', 'files', '--rps', '0');
  await run('changes', '--format', 'urls', '-o', 'week.txt');
  const asked = server.requests.length;
  await promisify(execFile)('wget', ['-q', '--no-proxy', '-i', 'week.txt'], { cwd: folder });
  expect(server.requests.slice(asked).map(({ path }) => path)).toEqual(['/new.pdf', '/amended.pdf']);
});
