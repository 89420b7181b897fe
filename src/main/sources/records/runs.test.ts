import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { times } from '#test/site';
import { scratchStore, storeRun } from '#test/sources';
import { inert } from '../../../shared/wording/format.ts';
import { fingerprints } from '../../walk/fingerprints.ts';
import { diffRuns } from './diff.ts';
import { exportRecords } from './export-records.ts';
import { pruneRuns } from './history.ts';
import { listRuns } from './listing.ts';
import { filtered, pageOf, rowsIn, urlsIn, wholeRun } from './selection.ts';

const at = (path) => ({ url: `https://clerk.example/${path}` });
const pathsIn = (store, selection) => [...urlsIn(store, selection)].flat().map((url) => url.slice(at('').url.length));
const exported = async (store, run, format) =>
  [...(await exportRecords(store, listRuns(store, [run]), format)).text].join('');
const search = (store, selection, text) => filtered(store, selection, { search: text, where: [] });

test('addresses come back as they went in, whatever the batches, and any page is a slice of them', () => {
  const store = scratchStore();
  const addresses = times(20_000, (i) => ({
    ...at(i),
    title: i % 9000 ? undefined : `Procès ${i}`,
    size: i > 17_000 ? i % 2 : undefined,
  }));
  for (const batch of [1, 8192, 20_000]) {
    const selection = wholeRun(store, storeRun(store, addresses, { batch }).id);
    expect(JSON.stringify([...rowsIn(store, selection)].flat())).toBe(JSON.stringify(addresses));
    expect(pageOf(store, selection, 8100, 200)).toEqual(addresses.slice(8100, 8300));
    expect(pageOf(store, search(store, selection, '999'), 10, 5)).toEqual(
      addresses.filter(({ url }) => url.includes('999')).slice(10, 15),
    );
  }
});

test('a search reads URLs and titles, in any case, encoded or not', () => {
  const store = scratchStore();
  const { id } = storeRun(store, [
    at('Annual%20Report'),
    { ...at('2'), title: 'ANNUAL report\nof 2020' },
    at('%C3%89cole'),
    at('x'),
  ]);
  const found = (text) => pathsIn(store, search(store, wholeRun(store, id), text));
  expect(found(' annual report')).toEqual(['Annual%20Report', '2']);
  expect(found('école')).toEqual(['%C3%89cole']);
  expect(found('2020')).toEqual(['2']);
  expect(found('\ud800')).toEqual([]);
});

test('a diff is the difference of two sets, in any order', () => {
  const store = scratchStore();
  const paths = fc.uniqueArray(fc.stringMatching(/^[ab]{0,6}$/), { minLength: 1 });
  const property = fc.property(paths, paths, (before, after) => {
    const { diff, added, missing } = diffRuns(store, storeRun(store, before.map(at)), storeRun(store, after.map(at)));
    expect(pathsIn(store, added)).toEqual(after.filter((path) => !before.includes(path)));
    expect(pathsIn(store, missing)).toEqual(before.filter((path) => !after.includes(path)));
    expect(diff).toMatchObject({ missing: pathsIn(store, missing).length, provesAdded: true, provesRemoved: true });
  });
  fc.assert(property, { seed: 5, numRuns: 60 });
});

test('near twins get different fingerprints', () => {
  const lines = times(200_000, (i) => `https://clerk.example/${i % 1000}/x/${Math.floor(i / 1000)}`);
  const prints = fingerprints(Buffer.from(lines.join('\n')), lines.length);
  expect(new Set(new BigInt64Array(prints.buffer)).size).toBe(lines.length);
});

test.each([
  ['truncated', [at('a')], { truncated: true }],
  ['empty', [], {}],
  ['of another strategy', [at('a')], { strategy: 'listing' }],
])('a run that is %s proves no removal, and no addition since', (_, addresses, result) => {
  const store = scratchStore();
  const [whole, partial] = [storeRun(store, [at('a'), at('b')]), storeRun(store, addresses, result)];
  expect(diffRuns(store, whole, partial).diff).toMatchObject({ provesRemoved: false, caveats: [expect.any(String)] });
  expect(diffRuns(store, partial, whole).diff.provesAdded).toBe(false);
});

test('any title is one inert cell in CSV, and itself in JSON Lines', async () => {
  const store = scratchStore();
  const awkward = fc.string({
    unit: fc.constantFrom(...'=+-@\t\r",; a1\u001b\u202e\u009b＝é'.split('')),
    minLength: 1,
  });
  const property = fc.asyncProperty(fc.array(awkward, { minLength: 1 }), async (titles) => {
    const run = storeRun(
      store,
      titles.map((title, i) => ({ ...at(i), title })),
    );
    const [csv, jsonl] = [await exported(store, run, 'csv'), await exported(store, run, 'jsonl')];
    const cells = parse(csv, { bom: true, columns: true, delimiter: [',', ';'] }).map(({ title }) => title);
    expect(cells).toEqual(titles.map((title) => inert(title).replace(/^(?=[=+\-@＝])/, "'")));
    expect(
      jsonl
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line).title),
    ).toEqual(titles);
    for (const line of (csv + jsonl).split('\n')) expect(inert(line)).toBe(line);
  });
  await fc.assert(property, { seed: 5, numRuns: 100 });
});

test('pruning keeps the newest runs, the latest whole one, and one that is still going', () => {
  const store = scratchStore();
  for (const truncated of [false, false, true, true]) storeRun(store, [at('a')], { truncated });
  storeRun(store, []);
  const going = store.runs.begin(null, at('').url, {});
  expect(pruneRuns(store, store.runs.all(), 2)).toEqual([1, 3]);
  expect(store.chunks.of(1)).toEqual([]);
  expect(pruneRuns(store, store.runs.all(), 0)).toEqual([2, 4, 5]);
  expect(store.runs.all()).toMatchObject([{ id: 6, state: 'running' }]);
  going.release();
  expect(store.runs.all()).toMatchObject([{ id: 6, state: 'interrupted' }]);
});
