import { XMLParser } from 'fast-xml-parser';
import { parse } from 'parse5';
import { afterEach, expect, test, vi } from 'vitest';
import { scratchStore } from '#test/sources';
import { floor, paperSource } from '#test/weeks';
import { NO_FILTER } from '../../../shared/model/record-filter.ts';
import { endRun } from '../../jobs/runs/end-run.ts';
import { changesOf } from './changes.ts';
import { exportChanges, filterChanges } from './news.ts';

const KEPT = ['x', 'y', 'z'];
const AWKWARD = '</td><script>alert(1)</script><img src="https://tracker.example/">&amp;';

const turnTo = (day) => vi.setSystemTime(`${day}T06:00:00Z`);
afterEach(() => vi.useRealTimers());

function fail(store, { site }, id, reason) {
  const open = store.runs.begin(id, site, {});
  endRun(store, open, { state: 'failed', reason, warnings: [] }, { files: [] });
  open.release();
}

async function exported(store, format, query = {}, filter = NO_FILTER) {
  const changes = filterChanges(store, changesOf(store, query), filter);
  changes.markGiven();
  return [...(await exportChanges(store, changes, format)).text].join('');
}

const entriesOf = (xml) =>
  new XMLParser({ htmlEntities: true, isArray: (name) => name === 'entry' }).parse(xml).feed.entry;

const nodesOf = (node) => [node, ...(node.childNodes ?? []).flatMap(nodesOf)];
const textOf = (node) =>
  nodesOf(node)
    .map(({ value = '' }) => value)
    .join('');
const linesOf = (html, ...tags) =>
  nodesOf(parse(html))
    .filter(({ tagName }) => tags.includes(tagName))
    .map((node) => (node.tagName === 'tr' ? node.childNodes.map(textOf).join('|') : textOf(node)));

test('a digest goes by body and board, with each meeting’s date, and leaves out the analyst’s other columns', async () => {
  const store = scratchStore();
  const zinc = paperSource(store, 'a-zinc', { Name: 'Town of Zinc', Contact: 'a private tip' });
  const birch = paperSource(store, 'birch', { Name: 'Birch Schools' });
  const council = (kind, date) => ({ url: `${kind}-${date}.pdf`, title: kind, kind, date, body: 'Council' });
  const meeting = { date: '2026-03-18', body: 'Zoning Board' };
  turnTo('2026-03-02');
  zinc.run([...KEPT, 'old.pdf'], {}, { meetings: [meeting] });
  birch.run(KEPT);
  turnTo('2026-03-09');
  zinc.run(
    [...KEPT, council('minutes', '2026-02-04'), council('agenda', '2026-03-04'), council('packet', '2026-03-04')],
    {},
    {
      meetings: [
        { ...meeting, status: 'cancelled' },
        { ...meeting, date: '2026-04-15' },
      ],
      portals: [{ url: 'https://zinc.vendor.example/portal' }],
    },
  );
  birch.run([...KEPT, { url: 'b.pdf?q="><b>', title: AWKWARD, body: AWKWARD, period: '2026-01' }]);

  const html = await exported(store, 'html');
  expect(linesOf(html, 'h1', 'h2', 'h3', 'tr')).toEqual([
    'What changed, to Mon 9 Mar 2026',
    'Birch Schools',
    AWKWARD,
    `Jan 2026|Added: ${AWKWARD}`,
    'Town of Zinc',
    'Other',
    'No date|New portal: zinc.vendor.example · records may now be posted on zinc.vendor.example',
    '|Removed: old.pdf',
    'Zoning Board',
    'Wed 15 Apr 2026|New meeting: Meeting',
    'Wed 18 Mar 2026|Cancelled: Meeting',
    'Council',
    'Wed 4 Mar 2026|Added: agenda',
    '|Added: packet',
    'Wed 4 Feb 2026|Added: minutes',
  ]);
  expect(linesOf(html, 'script', 'img', 'link', 'style')).toEqual([]);
  expect(html).not.toContain('private tip');
});

test('an Atom entry names the body and the date, and keeps its id and its time from week to week', async () => {
  const store = scratchStore();
  const { run } = paperSource(store, 'alder', { Name: 'Town of Alder' });
  const agenda = { url: 'a.pdf', title: 'Agenda', date: '2026-03-04', body: 'Council' };
  const meetings = ['2026-04-01', '2026-05-06'].map((date) => ({ date, body: 'Council' }));
  const feed = async () => entriesOf(await exported(store, 'atom', { since: '2026' }));
  turnTo('2026-03-02');
  run(KEPT);
  turnTo('2026-03-09');
  run([...KEPT, agenda], {}, { meetings });
  const first = await feed();
  expect(first.at(-1)).toMatchObject({
    title: 'Town of Alder, Council, 2026-03-04: Agenda (added)',
    updated: '2026-03-09T06:00:00.000Z',
  });
  expect(new Set(first.map(({ id }) => id)).size).toBe(3);
  turnTo('2026-03-16');
  run([...KEPT, agenda, 'b.pdf'], {}, { meetings });
  expect(await feed()).toEqual([...first, expect.objectContaining({ updated: '2026-03-16T06:00:00.000Z' })]);
});

test('a Source in trouble is in every week’s digest and feed, from its first bad run until a good one', async () => {
  const store = scratchStore();
  const [alder, birch, feed] = ['Alder', 'Birch', 'Feed'].map((Name) =>
    paperSource(store, Name.toLowerCase(), { Name, County: Name[0] }),
  );
  const troubles = async (filter) =>
    linesOf(await exported(store, 'html', {}, filter), 'p').filter((line) => line.includes(' since '));
  turnTo('2026-03-02');
  for (const { run } of [alder, birch, feed]) run(KEPT);
  for (const day of ['2026-03-09', '2026-03-16', '2026-03-23']) {
    turnTo(day);
    alder.run(KEPT, floor('failed-branch', '/agendas answered 502.'));
    fail(store, birch, 'birch', `No answer on ${day}.`);
    feed.run(KEPT, floor('window'));
    expect(await troubles()).toEqual([
      `Birch failing since 2026-03-09No answer on ${day}.`,
      'Alder cut short since 2026-03-09/agendas answered 502.',
    ]);
  }
  expect(await exported(store, 'html')).toContain('No changes; 2 of 3 Sources compared; 1 failing, 1 cut short.');
  expect(entriesOf(await exported(store, 'atom'))[0].title).toBe('Birch: failing since 2026-03-09');
  expect(await troubles({ search: 'budget', where: [{ field: 'kind', text: 'agenda' }] })).toHaveLength(2);
  expect(await troubles({ search: '', where: [{ field: 'county', text: 'A' }] })).toEqual([
    expect.stringMatching(/^Alder/),
  ]);

  alder.run([], floor('cancelled'));
  birch.run(KEPT);
  expect(await troubles()).toEqual([expect.stringMatching(/^Alder cut short since 2026-03-09/)]);
});

test('a Source that the weekly job has stopped running is named', async () => {
  const store = scratchStore();
  const [alder, birch] = ['alder', 'birch'].map((id) => paperSource(store, id));
  turnTo('2026-03-02');
  for (const { run } of [alder, birch, alder, birch]) run(KEPT);
  turnTo('2026-03-16');
  alder.run(KEPT);
  expect(await exported(store, 'html')).toContain('Last run over a week before the others: birch.');
});
