import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseCsv } from 'csv-parse/sync';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { folderListing } from '#test/changing-site';
import { scratch } from '#test/cli';
import { exported } from '#test/exports';
import { pinned, scratchStore } from '#test/sources';
import { ANALYSTS } from '../../shared/model/record-filter.ts';
import { SourceFile, SourceFormat } from '../../shared/model/source.ts';
import { inert } from '../../shared/wording/format.ts';
import { importSources } from '../jobs/import-sources.ts';
import { writeAtomically } from './atomic-file.ts';
import { recheck } from './drift.ts';
import { exportSources, sourcesToExport } from './export-sources.ts';
import { writtenOfSource } from './fields.ts';
import { keepWritten } from './import-written.ts';
import { readSourceFile } from './source-file.ts';

const SCHEMA = join(import.meta.dirname, '../../../docs/sources.schema.json');
const HOSTILE = '=HYPERLINK("x")\n[[source]]\nid = "evil"\r\u001b[2J\u007f\u009b\u202e';

const fileOf = (...sources) => ({ path: 'in.json', text: JSON.stringify({ version: 1, sources }) });
const all = (store, format = 'json') => exportSources(sourcesToExport(store), format).text;

test('the published JSON Schema is the one in use (vitest -u renews it)', async () => {
  await expect(`${JSON.stringify(z.toJSONSchema(SourceFile, { io: 'input' }), null, 2)}\n`).toMatchFileSnapshot(SCHEMA);
});

test('JSON round-trips exactly, drift and all, in the order of ids, and a second import changes nothing', async () => {
  const { site, store, source } = await pinned({ id: 'zoning' });
  const other = await pinned({ store, id: 'clerk', request: { ledBy: 'https://www.example.gov/' } });
  store.sources.update({ ...other.source, warnings: [{ message: HOSTILE, code: 'odd' }] });
  site.front = folderListing(['a.pdf']);
  await recheck(store, source);
  const text = all(store);
  const published = z.fromJSONSchema(JSON.parse(readFileSync(SCHEMA, 'utf8')));
  expect(published.parse(JSON.parse(text)).sources).toMatchObject([
    { id: 'clerk', warnings: [{ message: HOSTILE }], decisions: [{ verdict: 'accepted' }] },
    { id: 'zoning', drift: { offer: 'listing' }, evidence: source.evidence },
  ]);

  const copy = scratchStore();
  expect(await importSources(copy, { path: '', text })).toMatchObject({
    added: ['clerk', 'zoning'],
    private: ['clerk', 'zoning'],
  });
  expect(all(copy)).toBe(text);
  for (const target of [copy, store]) {
    expect(await importSources(target, { path: '', text })).toMatchObject({
      added: [],
      unchanged: ['clerk', 'zoning'],
      conflicts: [],
    });
  }
});

test("a warning's text stays text in every format, and Centinel gets only the keys it takes", async () => {
  const { store, source } = await pinned();
  store.sources.update({ ...source, warnings: [{ code: 'odd', message: HOSTILE }] });
  store.sources.add({ ...source, id: 'feed', strategy: 'feed', scope: `${source.scope}feed` }, null);
  expect(parseToml(await exported(store, 'toml'))).toEqual({
    source: [
      { id: 'clerk', site: source.site, strategy: 'sitemap' },
      { id: 'feed', site: source.site, enabled: false, matches: [`${source.scope}feed`] },
    ],
  });
  expect(await exported(store, 'toml')).toMatch(/^# warning: =HYPERLINK[^]*^# off: Centinel cannot read feed/m);
  expect(parseCsv(all(store, 'csv'), { bom: true, columns: true })[0].warnings).toBe(`'${inert(HOSTILE)}`);
  for (const format of SourceFormat.options) {
    for (const line of (await exported(store, format)).split('\n')) expect(inert(line)).toBe(line);
  }
});

test("the analyst's columns and note go into every format that can hold them, and come back from JSON", async () => {
  const { store, source } = await pinned();
  const written = { fields: { Name: 'Zoë’s Town', ID: '007', url: HOSTILE }, note: 'Ask for 2019' };
  keepWritten(store, [{ source: { ...source, ...written } }]);
  expect(parseCsv(all(store, 'csv'), { bom: true, columns: true })).toMatchObject([
    { id: 'clerk', note: written.note, Name: 'Zoë’s Town', [`${ANALYSTS}ID`]: '007' },
  ]);
  expect(await exported(store, 'toml')).toContain('# ID: 007\n');
  expect(parseToml(await exported(store, 'toml')).source).toHaveLength(1);

  const copy = scratchStore();
  await importSources(copy, { path: '', text: all(store) });
  expect(writtenOfSource(copy, 'clerk')).toEqual(written);
  await recheck(store, source);
  expect(await importSources(store, fileOf(source))).toMatchObject({ unchanged: ['clerk'] });
  expect(await importSources(store, fileOf({ ...source, note: 'Another' }))).toMatchObject({
    conflicts: [{ why: 'the stored Source differs in note' }],
  });
});

test.each([
  [{ id: 'Not An Id' }, /entry 2 \("Not An Id"\): id: An id is/],
  [{ site: 'file:///etc/hosts' }, /entry 2 \("bad"\): site: .*http\(s\)/],
  [{ site: 'https://me:secret@clerk.example/' }, /site: .*no password/],
  [{ site: 'https://Clerk.example' }, /write it as https:\/\/clerk.example\//],
  [{ site: 'https://clerk.example/\n-O/tmp/x' }, /site: not an address/],
  [{ scope: 'https://other.example/' }, /scope: not on the origin/],
  [{ ledBy: 'nowhere' }, /ledBy: not an address/],
  [{ strategy: undefined }, /strategy: /],
  [{ stratgey: 'feed' }, /stratgey/],
  [{ warnings: [{ code: 'drift-blocked', message: '' }] }, /drift: /],
  [{}, /entry 1 has the same scope/],
])('an entry with %j is named, and nothing is imported', async (change, message) => {
  const { source } = await pinned();
  const store = scratchStore();
  await expect(importSources(store, fileOf(source, { ...source, id: 'bad', ...change }))).rejects.toThrow(message);
  expect(store.sources.list()).toEqual([]);
});

test.each([
  ['', 'not a JSON export'],
  ['id,site\n', 'not a JSON export'],
  ['{"version": 1, "sources": [', 'not valid JSON'],
  ['{"version": 2, "sources": []}', 'a newer Leadline'],
  ['{"sources": []}', 'it needs "version": 1'],
  ['{"version": 1, "sources": [null]}', 'entry 1: '],
])('the file %j is refused with its cause', (text, cause) =>
  expect(importSources(scratchStore(), { path: 'in.json', text })).rejects.toThrow(cause),
);

test('a file that Windows saved reads as the clean one', async () => {
  const { store } = await pinned();
  const path = join(scratch(), 'saved.json');
  for (const encoding of ['utf8', 'utf16le']) {
    writeFileSync(path, `\ufeff${all(store).replaceAll('\n', '\r\n')}`, encoding);
    expect((await importSources(store, await readSourceFile(path))).unchanged).toEqual(['clerk']);
  }
});

test('conflicts are reported and left out, unless the file is to replace them', async () => {
  const { store, source } = await pinned();
  const changed = { ...source, strategyVersion: 7 };
  const fresh = { ...source, id: 'fresh', scope: `${source.scope}fresh/` };
  expect(await importSources(store, fileOf(changed, fresh))).toMatchObject({
    added: ['fresh'],
    conflicts: [{ id: 'clerk', why: 'the stored Source differs in strategyVersion' }],
  });
  expect(store.sources.get('clerk')).toEqual(source);
  const twin = await importSources(store, fileOf({ ...source, id: 'twin' }), { replace: true });
  expect(twin.conflicts).toMatchObject([{ id: 'twin', replaceable: false }]);
  expect((await importSources(store, fileOf(changed), { replace: true })).replaced).toEqual(['clerk']);
  expect(store.sources.get('clerk')).toEqual(changed);
});

test('a file grants nothing until the operator says so', async () => {
  const { source } = await pinned();
  const grants = { ignoreRobots: true, allowPrivate: true };
  const file = fileOf({ ...source, id: 'plain', scope: `${source.scope}a/` }, { ...source, grants });
  const after = async (choices) => {
    const store = scratchStore();
    const { asking } = await importSources(store, file, choices);
    return { asking, grants: store.sources.list().map((each) => each.grants) };
  };
  expect(await after({})).toEqual({ asking: [{ id: 'clerk', grants: Object.keys(grants) }], grants: [] });
  expect(await after({ grants: 'drop' })).toEqual({ asking: [], grants: [{}, {}] });
  expect(await after({ grants: 'keep' })).toEqual({ asking: [], grants: [grants, grants] });
});

test('a write that fails leaves the old file whole, and nothing beside it', async () => {
  const folder = scratch();
  const path = join(folder, 'sources.json');
  await writeAtomically(path, 'old');
  function* broken() {
    yield 'new';
    throw new Error('the disk is full');
  }
  await expect(writeAtomically(path, broken())).rejects.toThrow('the disk is full');
  await expect(writeAtomically(path, 'new', path)).rejects.toThrow('it is the store');
  expect([readdirSync(folder), readFileSync(path, 'utf8')]).toEqual([['sources.json'], 'old']);
});
