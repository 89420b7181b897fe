import { spawnSync } from 'node:child_process';
import { chmodSync, copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { CLI, cli, scratch } from '#test/cli';
import { times } from '#test/site';
import { scratchStore } from '#test/sources';
import { paperSource } from '#test/weeks';
import { pruneRuns } from '../../sources/records/history.ts';
import { rowsIn, wholeRun } from '../../sources/records/selection.ts';
import { pack, unpack } from '../packing.ts';

const RELEASED = gunzipSync(
  readFileSync(join(import.meta.dirname, '../../../../test/released/fixtures/store.sqlite.gz')),
);

const recordsIn = (store, { id }) => [...rowsIn(store, wholeRun(store, id))].flat();

function opened(path) {
  const db = new Sqlite(path);
  onTestFinished(() => db.close());
  return db;
}

test('every field is kept, offsite files come last, and the summary counts both', () => {
  const store = scratchStore();
  const { run, site } = paperSource(store, 'clerk');
  const full = {
    url: `${site}a`,
    title: 'A',
    date: '2024-05-06',
    modified: '2024-05-07',
    size: 0,
    body: 'Council',
    kind: 'agenda',
    foundOn: site,
  };
  const offsite = { url: 'https://cdn.example/b', date: '2021-01-01', body: 'Council' };
  expect(recordsIn(store, run([offsite, full, 'c']))).toEqual([
    full,
    { url: `${site}c` },
    { ...offsite, offsite: true },
  ]);
  expect(store.tallies.reader()(['clerk'])).toMatchObject({
    records: 2,
    files: 1,
    offsite: 1,
    newest: full,
    body: [['Council', 2]],
    kind: [['agenda', 1]],
    year: [
      ['2021', 1],
      ['2024', 1],
    ],
  });
});

test('of crawls that found the same pages, only the latest keeps its account', () => {
  const store = scratchStore();
  const { run } = paperSource(store, 'clerk');
  for (const records of [1, 1, 2]) run(['a'], { crawl: { recordPages: [{ url: 'café', records }] } });
  expect(store.runs.ofSource('clerk').map(({ crawl }) => crawl?.recordPages[0].records)).toEqual([undefined, 1, 2]);
});

test('a week costs what changed in it, and pruning frees only what no run uses', () => {
  const store = scratchStore();
  const packed = opened(store.path).prepare('SELECT total(length(packed)) FROM packs').pluck();
  const { run } = paperSource(store, 'clerk');
  const records = times(20_000, (n) => ({ url: `files/${(n * 2654435761).toString(36)}.pdf`, title: `Item ${n}` }));
  run(records);
  const copy = packed.get();
  run(records);
  expect(packed.get()).toBe(copy);
  const grown = [{ url: 'new-1' }, { url: 'new-2' }, ...records];
  const last = run(grown);
  const all = packed.get();
  expect(all).toBeLessThan(copy * 1.03);

  pruneRuns(store, store.runs.all(), 1);
  expect(packed.get()).toBeLessThan(all);
  expect(recordsIn(store, last).map(({ title }) => title)).toEqual(grown.map(({ title }) => title));
  pruneRuns(store, store.runs.all(), 0);
  expect(packed.get()).toBe(0);
});

test('no bit of a pack can flip unnoticed', () => {
  const packed = pack(times(40, (n) => `https://clerk.example/${n}`).join('\n'));
  for (let bit = 0; bit < 8 * packed.length; bit++) {
    const flipped = Buffer.from(packed);
    flipped[bit >> 3] ^= 1 << (bit & 7);
    expect(() => unpack(flipped)).toThrow('The store is damaged');
  }
});

test.each([
  ["a run's addresses", 'UPDATE packs SET packed = flipped(packed)', ['runs', 'export', '3']],
  ["a chunk's row", 'UPDATE chunks SET url = date WHERE date NOT NULL', ['runs', 'export', '3']],
  ['a report', 'UPDATE reports SET packed_json = flipped(packed_json)', ['report', 'http://clerk.example/']],
])('damage to %s of a released store is an error, and prints no line', async (_, sql, command) => {
  const { store, run } = cli();
  writeFileSync(store, RELEASED);
  expect((await run(...command)).code).toBe(0);
  opened(store)
    .function('flipped', (bytes) => bytes.map((byte, at) => (at === bytes.length >> 1 ? byte ^ 1 : byte)))
    .exec(sql);
  expect(await run(...command)).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('is damaged') });
});

test('a chunk that is lost is damage, and no shorter run', () => {
  const store = scratchStore();
  const run = paperSource(store, 'clerk').run(['a', '//cdn.example/b']);
  opened(store.path).exec('DELETE FROM chunks WHERE offsite');
  expect(() => recordsIn(store, run)).toThrow('The store is damaged');
});

test('a new run mends the damaged packs that it shares', () => {
  const store = scratchStore();
  const { run } = paperSource(store, 'clerk');
  const first = run(['a', 'b']);
  opened(store.path).exec("UPDATE packs SET packed = x'00'");
  expect(recordsIn(store, run(['a', 'b']))).toEqual(recordsIn(store, first));
});

/** Root ignores a file's mode, until it gives up the capability to. */
const AS_A_USER =
  process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-dac_override'] : [];

function withRunInJournal(path) {
  const store = scratchStore();
  paperSource(store, 'clerk').run(times(13, String));
  for (const suffix of ['', '-wal']) copyFileSync(store.path + suffix, path + suffix);
}

test.skipIf(process.platform === 'win32').each([
  ['a released file', (path) => writeFileSync(path, RELEASED), 0o444, 0o755],
  ['a released file in a folder', (path) => writeFileSync(path, RELEASED), 0o644, 0o555],
  ['a file and its journal in a folder', withRunInJournal, 0o444, 0o555],
])('%s that is read-only can be listed and exported, and is left as it was', (_, make, fileMode, folderMode) => {
  const [folder, temporary] = [scratch(), scratch()];
  const path = join(folder, 'store.sqlite');
  make(path);
  chmodSync(path, fileMode);
  chmodSync(folder, folderMode);
  onTestFinished(() => chmodSync(folder, 0o755));
  const contents = () => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'base64')]);
  const before = contents();
  const run = (...words) => {
    const [program, ...rest] = [...AS_A_USER, process.execPath, CLI, '--store', path, ...words];
    return spawnSync(program, rest, { encoding: 'utf8', env: { ...process.env, TMPDIR: temporary } });
  };
  for (const words of ['source list', 'source export', 'runs', 'changes', 'crumbs']) {
    expect(run(...words.split(' ')), words).toMatchObject({ status: 0 });
  }
  expect(run('runs', 'export', 'clerk').stdout.trim().split('\n')).toHaveLength(13);
  expect(run('runs', 'prune', '--keep', '0')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('read-only'),
  });
  expect(contents()).toEqual(before);
  expect(readdirSync(temporary).filter((name) => name.startsWith('leadline-'))).toEqual([]);
});
