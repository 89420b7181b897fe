import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { changingSite } from '#test/changing-site';
import { times } from '#test/site';
import { contextOf, pinned, scratchStore } from '#test/sources';
import { progressOf } from './batch-progress.ts';
import { runAll } from './run-all.ts';

const unpaced = (store, signal = new AbortController().signal) => ({ ...contextOf(store), limits: { rps: 0 }, signal });

async function three() {
  const store = scratchStore();
  const sites = times(3, () => changingSite(2));
  for (const [at, site] of sites.entries()) await pinned({ store, site, id: `s${at}` });
  return { store, sites };
}

test('different servers run side by side', async () => {
  const { store, sites } = await three();
  const all = Promise.withResolvers();
  let arrived = 0;
  for (const site of sites) {
    site.instead['/'] = () => {
      if (++arrived === sites.length) all.resolve();
      return all.promise.then(() => site.front);
    };
  }
  const { outcomes } = await runAll(unpaced(store));
  expect(outcomes).toMatchObject(times(3, () => ({ standing: 'whole', count: 2 })));
});

test('an error in one run stops no other', async () => {
  const { store } = await three();
  const { outcomes } = await runAll(unpaced(store), [], {
    onAddresses(source) {
      if (source === 's1') throw new Error('the disk is full');
    },
  });
  expect(outcomes.map(({ standing }) => standing)).toEqual(['whole', 'failed', 'whole']);
  expect(outcomes[1].result).toContain('the disk is full');
});

test('a Source that is removed while it runs is left out, and is no news', async () => {
  const { store, sites } = await three();
  sites[1].instead['/'] = () => (store.sources.remove('s1'), sites[1].front);
  const { outcomes } = await runAll(unpaced(store));
  expect(outcomes.map(({ source }) => source)).toEqual(['s0', 's2']);
});

test.each([
  ['goes on', '-19 hours', {}, 2],
  ['starts afresh the next day', '-21 hours', {}, 0],
  ['starts afresh when asked', '-1 hours', { restart: true }, 0],
])('a paused batch %s', async (_, age, options, resumed) => {
  const { store, sites } = await three();
  const pause = new AbortController();
  sites[2].instead['/'] = () => 'handled';
  const onProgress = ({ running, waiting }) => running.length + waiting.length === 1 && pause.abort();
  expect(await runAll(unpaced(store, pause.signal), [], { onProgress })).toMatchObject({ paused: true });
  expect(store.sources.rows()[2]).toMatchObject({ failed: false });

  sites[2].instead = {};
  const db = new Sqlite(store.path);
  db.prepare("UPDATE run_batches SET active_at = datetime('now', ?)").run(age);
  db.close();
  expect(store.runs.batches.latest()).toEqual({ ids: [], lapsed: age === '-21 hours' });
  expect(await runAll(unpaced(store), [], options)).toMatchObject({ paused: false, resumed });
  expect(store.runs.batches.latest()).toBeUndefined();
});

test("the time left is the busiest host's, or else the whole queue's share of the lanes", () => {
  const left = (hosts, took = []) =>
    progressOf(
      hosts.map(([host, seconds], at) => ({ source: `s${at}`, host, seconds })),
      hosts.length,
      took,
      16,
    ).secondsLeft;
  expect(
    left([
      ['a', 60],
      ['a', 30],
      ['b', 70],
    ]),
  ).toBe(90);
  expect(left(times(160, (at) => [at, 10]))).toBe(100);
  expect(left([['a']])).toBeUndefined();
  expect(left([['a']], [10, 30])).toBe(20);
});
