import { expect, test } from 'vitest';
import { scratchStore } from '#test/sources';
import { paperSource } from '#test/weeks';
import { explain } from '../records/explain.ts';
import { findMeetings } from '../records/meetings.ts';
import { eachRecord } from '../records/search.ts';
import { exportSources, sourcesToExport } from '../sources/export-sources.ts';
import { correct, previewCorrection, removeCorrection } from './correct.ts';
import { prepareQuery } from './find-records.ts';
import { importSources } from './import-sources.ts';
import { nextUndo, undo } from './undo.ts';

const SITE = 'https://alder.example';
const paper = (path, body, page, date = '2026-03-04') => ({
  url: path,
  title: path,
  date,
  body,
  kind: 'agenda',
  foundOn: `${SITE}/${page}`,
});
const PAPERS = [
  paper('/zba/1.pdf', 'Planning Commission', 'zoning'),
  paper('/zba/2.pdf', 'PLANNING COMMISSION', 'zoning'),
  paper('/pc/3.pdf', 'Planning Commission', 'planning'),
  paper('/pc/4.pdf', 'Plan Board', 'planning'),
];

function newStore() {
  const store = scratchStore();
  const found = (more) =>
    [...eachRecord(store, prepareQuery(store, { search: '', where: [], ...more }))].sort((a, b) => a.id - b.id);
  return {
    store,
    found,
    bodies: () => found().map(({ body }) => body),
    set: (of, match, setting) => correct(store, { correction: { of, match, ...setting } }),
    takeBack: () => undo({ store }, { ...nextUndo({ store }), confirmed: true }),
  };
}

function town() {
  const bench = newStore();
  const alder = paperSource(bench.store, 'alder');
  alder.run(PAPERS);
  return { ...bench, alder };
}

const [PLANNING, ZONING] = ['Planning Commission', 'Zoning Board'];

test('a body is spelt one way across a Source, which is no change', () => {
  const { bodies, alder } = town();
  expect(bodies()).toEqual([PLANNING, PLANNING, PLANNING, 'Plan Board']);
  alder.run(PAPERS);
  expect(alder.changes()).toEqual([]);
});

test("a page's correction is previewed, outlasts runs, reaches new files, is no change, and can be undone", () => {
  const { store, bodies, set, alder, takeBack } = town();
  const correction = { of: 'page', match: `${SITE}/zoning`, body: ZONING };
  expect(previewCorrection(store, { correction })).toMatchObject({
    matched: 2,
    altered: 2,
    examples: [{ was: { body: PLANNING }, now: { body: ZONING } }, {}],
  });
  expect(bodies()).not.toContain(ZONING);
  expect(set('page', correction.match, { body: ZONING }).step.what).toBe('Corrected 2 records: body Zoning Board.');
  expect(set('page', correction.match, { body: ZONING }).step).toBeUndefined();
  alder.run([...PAPERS, paper('/zba/5.pdf', PLANNING, 'zoning', '2026-04-01')]);
  expect(bodies()).toEqual([ZONING, ZONING, PLANNING, 'Plan Board', ZONING]);
  expect(alder.changes()).toMatchObject([{ change: 'added', body: ZONING }]);
  takeBack();
  expect(bodies()).toEqual([PLANNING, PLANNING, PLANNING, 'Plan Board', PLANNING]);
});

test('the narrower correction wins in either order, and a new name reaches what was corrected before', () => {
  const { bodies, set } = town();
  set('file', `${SITE}/zba/1.pdf`, { body: 'Council' });
  set('pattern', '/ZBA/*.pdf', { body: ZONING });
  set('body', 'plan board', { body: PLANNING });
  expect(bodies()).toEqual(['Council', ZONING, PLANNING, PLANNING]);
  set('body', ZONING, { body: 'Board of Appeals' });
  set('body', PLANNING, { body: 'Planning commission' });
  set('file', `${SITE}/zba/1.pdf`, { body: '' });
  expect(bodies()).toEqual([undefined, 'Board of Appeals', 'Planning commission', 'Planning commission']);
});

test("a body's new name holds when the site begins to spell the old one more fully", () => {
  const { store, found, bodies, set, alder } = town();
  set('body', PLANNING, { body: ZONING });
  alder.run([...PAPERS, paper('/pc/5.pdf', 'Alder Planning Commission', 'planning', '2026-04-01')]);
  expect(bodies()).toEqual([ZONING, ZONING, ZONING, 'Plan Board', ZONING]);
  expect(explain(store, found()[4].id).decidedBy.body.match).toBe(PLANNING);
});

test('the row that lists a meeting follows its papers, and a meeting with none follows its page', () => {
  const { store, set, alder } = town();
  const row = (date) => ({ date, body: PLANNING, foundOn: `${SITE}/zoning` });
  alder.run(
    [...PAPERS, paper('/zba/5.pdf', PLANNING, 'zoning', '2026-04-01')],
    {},
    { meetings: [row('2026-04-01'), row('2026-05-06')] },
  );
  const meetings = () =>
    findMeetings(store, prepareQuery(store, { search: '', where: [], from: '2026-04' })).map(
      ({ date, body, files }) => `${date} ${body} ${files.length}`,
    );
  set('file', `${SITE}/zba/5.pdf`, { date: '2026-04-02', body: 'Council' });
  expect(meetings()).toEqual(['2026-04-02 Council 1', `2026-05-06 ${PLANNING} 0`]);
  set('page', `${SITE}/zoning`, { body: ZONING });
  expect(meetings()).toEqual(['2026-04-02 Council 1', `2026-05-06 ${ZONING} 0`]);
});

test('a date becomes a period, and the explanation keeps what was read', () => {
  const { store, found, set } = town();
  set('file', 'http://www.alder.example/pc/3.pdf', { date: '2019', kind: 'budget' });
  const [record] = found({ to: '2019' });
  expect(record).toMatchObject({ period: '2019', kind: 'budget' });
  expect(record.date).toBeUndefined();
  expect(explain(store, record.id)).toMatchObject({
    reading: { date: '2026-03-04' },
    decidedBy: { date: { of: 'file' } },
  });
});

test('an excluded file is in no list and no change, until it is included again', () => {
  const { store, found, set, alder } = town();
  set('pattern', 'alder.example/pc/*', { excluded: true });
  alder.run([...PAPERS, paper('/pc/5.pdf', PLANNING, 'planning', '2026-04-01')]);
  expect([found().length, found({ state: 'excluded' }).length, alder.changes()]).toEqual([2, 3, []]);
  set('file', `${SITE}/pc/3.pdf`, { excluded: false });
  expect(found()).toHaveLength(3);
  removeCorrection(store, store.corrections.all()[0]);
  expect(found()).toHaveLength(5);
});

test("a file's correction follows it to a new address", () => {
  const { bodies, set, alder } = town();
  set('file', `${SITE}/pc/4.pdf`, { body: 'Council' });
  alder.run([...PAPERS.slice(0, 3), { ...PAPERS[3], url: '/pc/4-approved.pdf' }]);
  expect(bodies()).toEqual([PLANNING, PLANNING, PLANNING, 'Council']);
});

test('a bad correction is refused with its cause, and stores nothing', () => {
  const { store, set } = town();
  paperSource(store, 'birch').run([paper('/1.pdf', PLANNING, '')]);
  expect(() => set('file', `${SITE}/none.pdf`, { body: 'X' })).toThrow('No record matches');
  expect(() => set('file', `${SITE}/pc/3.pdf`, { date: '2026-02-30' })).toThrow('A date is written');
  expect(() => set('body', PLANNING, { body: 'X' })).toThrow('several Sources: alder, birch');
  expect(() => set('pattern', `${'*a'.repeat(500)}*b`, { body: 'X' })).toThrow('No record matches');
  expect([store.corrections.all(), nextUndo({ store })]).toEqual([[], null]);
});

test('corrections travel with their Source: in an export, through a removal, and to a Source that replaces it', async () => {
  const { store, set, bodies } = town();
  set('page', `${SITE}/zoning`, { body: ZONING });
  const { text } = exportSources(sourcesToExport(store), 'json');
  expect(JSON.parse(text)).toMatchObject({ version: 1, sources: [{ corrections: [{ of: 'page', body: ZONING }] }] });

  const other = town();
  const file = { path: 'sources.json', text };
  expect((await importSources(other.store, file)).conflicts[0].why).toContain('corrections');
  await importSources(other.store, file, { replace: true });
  expect(other.bodies()).toEqual(bodies());
  other.takeBack();
  expect(other.bodies()).not.toContain(ZONING);

  const kept = store.sources.snapshot('alder');
  store.sources.remove('alder');
  store.sources.restore(kept);
  const heir = paperSource(store, 'heir');
  store.carryOver(['alder'], 'heir');
  store.sources.remove('alder');
  heir.run(PAPERS.map((each) => ({ ...each, url: SITE + each.url })));
  expect(bodies()).toEqual([ZONING, ZONING, PLANNING, 'Plan Board']);
});
