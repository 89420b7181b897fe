import { describe, expect, test } from 'vitest';
import { times } from '#test/site';
import { applyRun } from './apply-run.ts';

const SITE = 'https://elm.example/';
const WEEK_MS = 7 * 86_400_000;
const FLOOR = { truncated: true, stoppedBy: 'failed-branch' };

const agenda = (n, more) => ({ url: `agenda-${n}.pdf`, title: `Agenda ${n}`, date: `2025-01-${10 + n}`, ...more });
const agendas = (count, more = () => {}) => times(count, (n) => agenda(n, more(n)));
const each = (files, answer) => Object.fromEntries(files.map(({ url }, n) => [url, answer(n)]));

/**
 * Applies a crawl's weeks, and gives the events of each after the first. In `pages`, a page is its files, or a state, or
 * both. `answers` is by the files' names.
 */
function play(...weeks) {
  let history = { state: undefined, records: [] };
  const read = new Set();
  const said = weeks.map(({ pages, answers = {}, meetings, portals, ...facts }, week) => {
    const visits = Object.entries(pages).map(([name, page]) => {
      const { state = 'read', files = [] } = Array.isArray(page) ? { files: page } : page;
      const [url, isFirstReading] = [SITE + name, !read.has(name)];
      if (state === 'read') read.add(name);
      return {
        url,
        state,
        isFirstReading,
        files: files.map((file) => ({ ...file, url: SITE + file.url, foundOn: url })),
      };
    });
    const startedAt = new Date(Date.UTC(2026, 0, 5) + week * WEEK_MS).toISOString();
    const run = {
      id: week + 1,
      site: SITE,
      startedAt,
      strategy: 'crawl',
      readerVersion: 1,
      truncated: false,
      ...facts,
    };
    const byAddress = Object.fromEntries(Object.entries(answers).map(([name, answer]) => [SITE + name, answer]));
    const seen = { files: visits.flatMap(({ files }) => files), visits, answers: byAddress, meetings, portals };
    const { state, outcomes } = applyRun(history, run, seen);
    const records = new Map(history.records.map((record) => [record.id, record]));
    for (const { record } of outcomes) records.set((record.id ??= records.size + 1), record);
    history = structuredClone({ state, records: [...records.values()] });
    return outcomes.flatMap(({ record, event }) => {
      const what = event && [event.mayBeOld ? 'seen' : event.change, record.reading.url.replace(SITE, '')];
      return what ? [...what, ...Object.keys(event.was ?? {})].join(' ') : [];
    });
  });
  return said.slice(1);
}

const list = (files, more) => ({ pages: { list: files }, ...more });

describe('added', () => {
  test('after a first run that was a floor, and says so where its page was never read', () => {
    const pages = { list: agendas(3), old: [agenda(9)] };
    expect(play({ pages: { list: agendas(2), old: { state: 'gap' } }, ...FLOOR }, { pages })).toEqual([
      ['added agenda-2.pdf', 'seen agenda-9.pdf'],
    ]);
  });

  test('a paused first run and its rest are one starting point', () => {
    const paused = list(agendas(1), { truncated: true, stoppedBy: 'cancelled' });
    expect(play(paused, list(agendas(3)), list(agendas(4)))).toEqual([[], ['added agenda-3.pdf']]);
  });

  test('a new reader changes nothing, and still gives the file that is new that week', () => {
    const reread = agendas(4, (n) => ({ title: `Council ${n}`, date: '2025-01-01', size: 9 })).slice(1);
    const answers = { 'agenda-3.pdf': { lastModified: 'Mon, 06 Jan 2020 00:00:00 GMT' } };
    const upgraded = { pages: { list: [...reread, agenda(4)], forms: [agenda(8)] }, answers, readerVersion: 2 };
    expect(play(list(agendas(3)), upgraded, upgraded)).toEqual([['seen agenda-4.pdf'], []]);
  });

  test('another strategy gives what it finds, and removes nothing that it does not', () => {
    expect(play(list(agendas(3)), list([agenda(0), agenda(5)], { strategy: 'cms' }))).toEqual([['seen agenda-5.pdf']]);
  });

  test("a link to a vendor's portal, once", () => {
    const linking = list(agendas(1), { portals: [{ url: 'https://elm.vendor.example/' }] });
    expect(play(list(agendas(1)), linking, list(agendas(1)), linking).flat()).toEqual([
      'added https://elm.vendor.example/',
    ]);
  });

  test('a link that is dead, once its file answers', () => {
    const week = (second) => list(agendas(2), { answers: { 'agenda-0.pdf': { length: 1 }, 'agenda-1.pdf': second } });
    const weeks = ['gone', 'gone', { length: 1 }, 'gone', { length: 1 }].map(week);
    expect(play(list(agendas(1)), ...weeks)).toEqual([[], [], ['added agenda-1.pdf'], [], []]);
    expect(play(list(agendas(1)), list(agendas(2), { answers: each(agendas(2), () => 'gone') }))).toEqual([
      ['added agenda-1.pdf'],
    ]);
  });

  test('a meeting that has no file, and its cancellation', () => {
    const [held, next] = [{ date: '2025-01-11' }, { date: '2026-02-03', body: 'Council', foundOn: `${SITE}list` }];
    const weeks = [[held, next], [held, { ...next, status: 'cancelled' }], []].map((meetings) =>
      list(agendas(2), { meetings }),
    );
    expect(play(list(agendas(1)), ...weeks)).toEqual([
      ['added agenda-1.pdf', 'added list'],
      ['changed list meetingStatus'],
      [],
    ]);
  });
});

describe('changed', () => {
  const changesTo = (before, after) => play(list(before), list(after))[0];
  const titled = (title) => agendas(6, (n) => ({ title: title(n) }));

  test.each([
    ['size', { size: 2 }],
    ['modified', { modified: '2026-01-08' }],
    ['title', { title: 'Amended agenda 0' }],
    ['url', { url: 'agenda-0.pdf?v=1736899200' }],
    ['url', { url: 'archive/agenda-0.pdf' }],
  ])('by its %s', (field, change) => {
    const before = agendas(6, () => ({ size: 1, modified: '2026-01-01' }));
    const after = before.with(0, { ...before[0], ...change });
    expect(changesTo(before, after)).toEqual([`changed ${after[0].url} ${field}`]);
  });

  test('minutes that are renamed in their row, but not another file that takes their place', () => {
    const minutes = (url, title = 'Minutes') => [...agendas(3), { url, title, date: '2025-03-04', kind: 'minutes' }];
    expect(changesTo(minutes('m-3.pdf'), minutes('m-3-approved.pdf'))).toEqual(['changed m-3-approved.pdf url']);
    expect(changesTo(minutes('m-3.pdf'), minutes('parks.pdf', 'Parks'))).toEqual([
      'added parks.pdf',
      'removed m-3.pdf',
    ]);
  });

  test.each([
    ['punctuation', (n) => `Clerk's minutes - ${n}`, (n) => `CLERK’S  minutes – ${n}`],
    ['a known counter', (n) => `Minutes ${n} (4 downloads)`, (n) => `Minutes ${n} (${n ? 4 : 5} downloads)`],
    ['a counter in any language', (n) => `Minutes ${n} (4 keer)`, (n) => `Minutes ${n} (${n < 3 ? 5 : 4} keer)`],
    ['a redesign', (n) => `Minutes ${n}`, (n) => `Minutes ${n} (opens in a new tab)`],
  ])('not by %s', (_, before, after) => expect(changesTo(titled(before), titled(after))).toEqual([]));

  test('a counter is remembered when only one moves', () => {
    const weeks = [() => 1, () => 2, (n) => (n ? 2 : 3)].map((count) =>
      list(titled((n) => `M ${n} (${count(n)} keer)`)),
    );
    expect(play(...weeks)).toEqual([[], []]);
  });

  test.each([
    ['a parameter', (n, token) => `get/${n}?x=${token}`],
    ['two parameters beside an id', (n, token) => `get?id=${n}&a=${token}${n}&b=${token}`],
    ['the only parameter', (n, token) => `get?key=${token}${n}`],
    ['the path', (n, token) => `files/${token}00ff${n}/agenda-${n}.pdf`],
  ])('not by a token in %s, which hides no new record', (_, address) => {
    const weeks = [4, 4, 5].map((count, week) => list(agendas(count, (n) => ({ url: address(n, `tok${week}`) }))));
    expect(play(...weeks)).toEqual([[], [`added ${address(4, 'tok2')}`]]);
  });

  test("by its file's own answer, but not by a deploy or another server's ETag", () => {
    const files = agendas(4);
    const answering = (answer) =>
      list(files, { answers: each(files, (n) => ({ length: 9, etag: 'a', lastModified: 'a', ...answer(n) })) });
    const [same, stamped] = [answering(() => {}), { etag: 'b', lastModified: 'b' }];
    expect(
      play(
        same,
        answering((n) => !n && stamped),
      ),
    ).toEqual([['changed agenda-0.pdf file']]);
    expect(
      play(
        same,
        answering((n) => ({ ...stamped, length: n ? 9 : 7 })),
      ),
    ).toEqual([['changed agenda-0.pdf file']]);
    expect(
      play(
        same,
        answering((n) => !n && { etag: 'b' }),
        answering(() => stamped),
      ),
    ).toEqual([[], []]);
  });
});

test('a deploy is no change for the files whose turn comes later', () => {
  const files = agendas(8);
  const asking = (some, etag) => list(files, { answers: each(some, () => ({ length: 9, etag })) });
  expect(play(asking(files, 'a'), asking(files.slice(0, 6), 'b'), asking(files, 'b')).flat()).toEqual([]);
});

describe('removed', () => {
  const [six, gone] = [agendas(6), (files) => each(files, () => 'gone')];
  const removals = (files) => files.map(({ url }) => `removed ${url}`);

  test('when its page is read without it, and no other lists it', () => {
    const before = { pages: { list: six, archive: [six[1]], other: [agenda(9)] } };
    const after = { pages: { list: six.slice(3), archive: { state: 'gap' }, other: [agenda(9), six[2]] } };
    expect(play(before, after)).toEqual([['removed agenda-0.pdf']]);
  });

  test('over half of a page needs a second witness', () => {
    const [kept, lost] = [[...six.slice(4), agenda(7)], six.slice(0, 4)];
    expect(play(list(six), list(kept), list(kept))).toEqual([['added agenda-7.pdf'], removals(lost)]);
    expect(play(list(six), list(kept, { answers: gone(lost) }))[0].slice(1)).toEqual(removals(lost));
    expect(play(list(six), list({ state: 'gone' }), { pages: {} })).toEqual([[], removals(six)]);
  });

  test.each([[[]], [[six[0]]]])('never by a page that comes blank, or with its template alone: %j', (left) => {
    expect(play(list(six), ...times(12, () => list(left)), list(six)).flat()).toEqual([]);
  });

  test.each([FLOOR, { resumed: true }])('not at once by a run that may have missed where it went: %j', (facts) => {
    expect(play(list(six), list(six.slice(1), facts), list(six.slice(1), facts))).toEqual([[], removals([six[0]])]);
  });

  test('not while a page that was left unasked may have taken it', () => {
    const week = (state, files) => ({
      pages: { list: six.slice(1), archive: { state, files: [agenda(9), ...files] } },
    });
    const first = { pages: { list: six, archive: [agenda(9)] } };
    expect(play(first, week('remembered', []), week('remembered', []), week('read', [six[0]])).flat()).toEqual([]);
  });

  test('not by leaving its page out, and it is not new when the page is read again', () => {
    const both = { pages: { list: six, forms: [agenda(9)] } };
    expect(play(both, list(six), both).flat()).toEqual([]);
  });
});
