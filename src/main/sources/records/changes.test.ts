import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { times } from '#test/site';
import { scratchStore } from '#test/sources';
import { brief, floor, paperSource } from '#test/weeks';
import { readSince } from '../../../shared/model/changes.ts';
import { changesOf, countUnread } from './changes.ts';
import { diffRuns } from './diff.ts';
import { pruneRuns } from './history.ts';
import { filterListing } from './listing.ts';
import { rowsIn, wholeRun } from './selection.ts';

/** What `changes` gives, as the CLI would. */
function ask(store, query = {}) {
  const { listing, markGiven } = changesOf(store, query);
  const { selection } = query.reader?.filter ? filterListing(store, listing, query.reader.filter) : listing;
  markGiven();
  return brief([...rowsIn(store, selection)].flat());
}

/** Sets the clock to a day of March, for the runs that follow. */
function onDay(day) {
  vi.setSystemTime(Date.UTC(2026, 2, day, 12));
  onTestFinished(() => vi.useRealTimers());
  return new Date(Date.UTC(2026, 2, day)).toISOString();
}

function clerk(...runs) {
  const store = scratchStore();
  const source = paperSource(store, 'clerk');
  for (const records of runs) source.run(records);
  return { store, ...source };
}

test('news waits through a rerun and a failure, is given again until the next run, and then never', () => {
  const { store, run } = clerk(['a'], ['a', 'b'], ['a', 'b']);
  run([], { state: 'failed' });
  expect([ask(store), ask(store)]).toEqual([['added b'], ['added b']]);
  expect(changesOf(store, {}).overview.troubles).toMatchObject([{ state: 'failing', source: 'clerk' }]);
  run(['a', 'b', 'c']);
  expect(ask(store)).toEqual(['added c']);
});

test('asking while a run is under way loses none of its news', () => {
  const { store, site, run } = clerk(['a'], ['a', 'b']);
  ask(store);
  const open = store.runs.begin('clerk', site, {});
  expect(ask(store)).toEqual([]);
  run(['a', 'b', 'c'], {}, {}, open);
  expect(ask(store)).toEqual(['added c']);
});

test('a run that ends after a later one takes nothing back', () => {
  const { store, site, run } = clerk(['a', 'b', 'c']);
  const slow = store.runs.begin('clerk', site, {});
  run(['a', 'b', 'd']);
  run(['a', 'b', 'c', 'e'], {}, {}, slow);
  expect(ask(store).sort()).toEqual(['added d', 'added e', 'removed c']);
});

test('each reader has a mark, and neither a filter nor --since moves the usual one', () => {
  const { store, run } = clerk(['a'], ['a', 'b', { url: 'c', kind: 'agenda' }]);
  const agendas = { filter: { search: '', where: [{ field: 'kind', text: 'agenda' }] } };
  expect(ask(store, { reader: { name: 'ana' } })).toEqual(['added b', 'added c']);
  expect(ask(store, { reader: agendas })).toEqual(['added c']);
  expect(ask(store, { since: '2020' })).toHaveLength(2);
  run(['a', 'b', 'c', { url: 'd', kind: 'agenda' }]);
  expect(ask(store, { reader: { name: 'ana' } })).toEqual(['added d']);
  expect(ask(store, { reader: agendas })).toEqual(['added d']);
  expect(ask(store).sort()).toEqual(['added b', 'added c', 'added d']);
});

test('several events of one record are one piece of news', () => {
  const sized = (sizes) => ['x', 'y', 'z', ...Object.entries(sizes).map(([url, size]) => ({ url, size }))];
  const { changes } = clerk(
    sized({ grew: 1, undone: 1, back: 1 }),
    sized({ grew: 2, undone: 2, fresh: 1, brief: 1 }),
    sized({ grew: 3, undone: 1, back: 1, fresh: 2 }),
  );
  expect(brief(changes())).toEqual(['added fresh', 'added brief', 'changed grew', 'removed brief']);
  expect(changes()[2]).toMatchObject({ size: 3, was: { size: 1 } });
});

test.each(['documents', 'pages'])('pruning every run of %s loses no news, and repeats none', (addressesAre) => {
  const { store, run } = clerk();
  run(['a', 'b', 'c'], { addressesAre });
  run(['a', 'b', 'c', 'd'], { addressesAre });
  pruneRuns(store, store.runs.all(), 0);
  run(['b', 'c', 'd', 'e'], { addressesAre });
  expect(ask(store)).toEqual(['added d', 'added e', 'removed a']);
});

test('since a day, a feed shows what has left its window, and an idle Source nothing', () => {
  const store = scratchStore();
  const [feed, idle] = [paperSource(store, 'feed'), paperSource(store, 'idle')];
  const days = ['a', 'b', 'c', 'd'].map((item, week) => {
    const day = onDay(1 + 7 * week);
    feed.run([item], floor('window'));
    if (week < 2) idle.run([item]);
    return day;
  });
  expect(brief(feed.changes(days[2]))).toEqual(['seen c', 'seen d']);
  expect(changesOf(store, { since: days[2] }).overview).toMatchObject({
    sources: 2,
    compared: 1,
    caveats: [{ sources: ['idle'] }, { sources: ['feed'] }, { sources: ['idle'] }],
  });
});

test('a record that two Sources list is one record, and is news once', () => {
  const { store, run } = clerk(['a', 'b']);
  const board = paperSource(store, 'board');
  board.run(['x', 'y']);
  run(['a', 'b', 'https://cdn.example/shared']);
  expect(ask(store)).toEqual(['added shared']);
  board.run(['x', 'y', 'http://www.cdn.example/shared']);
  run(['a', 'b', 'https://cdn.example/shared']);
  expect(ask(store, { ids: ['board'], since: '2020' })).toEqual(['added shared']);
  expect(ask(store)).toEqual([]);
  expect(store.tallies.reader()(['clerk', 'board'])).toMatchObject({ files: 5, offsite: 1 });
  run(['a', 'b']);
  expect(ask(store)).toEqual([]);
  expect(store.records.find('https://cdn.example/shared').map(({ source }) => source)).toEqual(['board', 'clerk']);
  board.run(['x', 'y']);
  expect(ask(store)).toEqual(['removed shared']);
});

test('a Source that is removed and added again has its history, until its runs are deleted', () => {
  const { store } = clerk(['a'], ['a', 'b']);
  store.sources.remove('clerk');
  expect(ask(store)).toEqual([]);
  paperSource(store, 'clerk').run(['a', 'b', 'c']);
  expect(ask(store)).toEqual(['added b', 'added c']);
  store.sources.remove('clerk');
  pruneRuns(store, store.runs.all(), 0);
  paperSource(store, 'clerk');
  expect(store.records.ofSource('clerk')).toEqual([]);
});

test('records that are carried over keep their unread news, and only what their pages gained is new', () => {
  const on = (page, ...names) =>
    names.map((url) => ({ url: `https://clerk.example/${url}`, foundOn: `https://clerk.example/${page}` }));
  const { store, run } = clerk(on('agendas', 'a'), on('agendas', 'a', 'b'));
  ask(store);
  run(on('agendas', 'a', 'b', 'c'));
  const site = paperSource(store, 'site');
  store.carryOver(['clerk'], 'site');
  store.sources.remove('clerk');
  site.run([...on('agendas', 'a', 'b', 'c', 'd'), ...on('forms', 'permit')]);
  expect([ask(store), countUnread(store)]).toEqual([['added c', 'seen d'], 3]);
});

test('a correction reaches the changes, the run and the counts', () => {
  const { store, changes } = clerk(['a'], ['a', { url: 'b', date: '2012-01-08' }, 'menu']);
  const [, b, menu] = store.records.ofSource('clerk');
  store.records.correct([
    { id: b.id, correction: { date: null, period: '2026', kind: 'budget' } },
    { id: menu.id, correction: { excluded: true } },
  ]);
  const { id } = store.runs.ofSource('clerk')[1];
  const [added, ...others] = changes();
  expect([added.date, added.period, others]).toEqual([undefined, '2026', []]);
  expect([...rowsIn(store, wholeRun(store, id))].flat().map(({ kind }) => kind)).toEqual([undefined, 'budget']);
  expect(store.tallies.reader()(['clerk'])).toMatchObject({ records: 1, files: 1, newestByKind: { budget: '2026' } });
});

test('a date is a day that exists, or a moment', () => {
  expect(readSince('2026-03-01')).toBe(new Date(2026, 2, 1).toISOString());
  expect(readSince('2026-03-01T09:30+01:00')).toBe('2026-03-01T08:30:00.000Z');
  for (const text of ['2026-02-30', '2026-13-01', '2026-03-01T25:00', 'March', ''])
    expect(readSince(text)).toBeUndefined();
});

/** A week of a site of 400 addresses, so that runs have several chunks and share some. */
const week = fc.record({
  gone: fc.array(fc.nat(399), { maxLength: 3 }),
  edited: fc.array(fc.nat(399), { maxLength: 2 }),
  reversed: fc.constantFrom(false, false, false, true),
});

function addressesOf({ gone, edited, reversed }) {
  const site = times(400, (n) => ({ url: `${n}`, modified: edited.includes(n) ? '2026-02-02' : '2026-01-01' }));
  const listed = site.filter((_, n) => !gone.includes(n));
  return reversed ? listed.reverse() : listed;
}

function naiveChanges(...weeks) {
  const [before, now] = weeks.map((each) => new Map(addressesOf(each).map(({ url, modified }) => [url, modified])));
  return [
    ...[...now].flatMap(([url, day]) =>
      before.get(url) === day ? [] : `${before.has(url) ? 'changed' : 'added'} ${url}`,
    ),
    ...[...before.keys()].flatMap((url) => (now.has(url) ? [] : `removed ${url}`)),
  ].sort();
}

test.each(['documents', 'pages'])('the changes and diffs of %s are those of a naive model', (addressesAre) => {
  const store = scratchStore();
  let sources = 0;
  const property = fc.property(fc.array(week, { minLength: 2, maxLength: 5 }), (weeks) => {
    const id = `town-${sources++}`;
    const source = paperSource(store, id);
    const runs = weeks.map((each, at) => {
      const run = source.run(addressesOf(each), { addressesAre });
      expect(ask(store, { ids: [id] }).sort()).toEqual(at ? naiveChanges(weeks[at - 1], each) : []);
      return run;
    });
    const { added, changed, missing } = diffRuns(store, runs[0], runs.at(-1));
    const sides = Object.entries({ added, changed, removed: missing });
    const rows = sides.flatMap(([change, side]) => [...rowsIn(store, side)].flat().map((row) => ({ ...row, change })));
    expect(brief(rows).sort()).toEqual(naiveChanges(weeks[0], weeks.at(-1)));
  });
  fc.assert(property, { seed: 15, numRuns: 25 });
});
