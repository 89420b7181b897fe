import { expect, test } from 'vitest';
import { scratchStore } from '#test/sources';
import { brief, changesIn, paperSource } from '#test/weeks';
import { NO_FILTER } from '../../shared/model/record-filter.ts';
import { changesOf, countUnread, WINDOW } from '../sources/records/changes.ts';
import { newsOf } from '../sources/records/news.ts';
import { markRead } from './read-changes.ts';
import { undo } from './undo.ts';

const KEPT = ['x', 'y', 'z'];

function clerk(...weeks) {
  const store = scratchStore();
  const source = paperSource(store, 'clerk');
  const run = (records) => source.run([...KEPT, ...records]);
  for (const week of weeks) run(week);
  const shown = () => newsOf(store, changesOf(store, { reader: WINDOW }));
  const mark = (options = {}) => markRead(store, { upTo: shown().overview.upTo, filter: NO_FILTER, ...options });
  return { store, run, shown, mark, unread: () => brief(shown().rows).sort() };
}

test('only what was shown is marked, also of a record that has changed since', () => {
  const { store, run, shown, mark, unread } = clerk([], [{ url: 'a', size: 1 }]);
  expect(changesIn(store)).toHaveLength(1);
  const { upTo } = shown().overview;
  run([{ url: 'a', size: 2 }, 'b']);
  expect(unread()).toEqual(['added a', 'added b']);
  expect(mark({ upTo }).what).toBe('Marked 1 change as read.');
  expect([countUnread(store), unread()]).toEqual([2, ['added b', 'changed a']]);
  expect(mark({ upTo })).toBeNull();
  expect(brief(changesIn(store))).toEqual(['added b', 'changed a']);
});

test('a filter or one row marks no other, and each marking is undone alone', () => {
  const { store, shown, mark, unread } = clerk(
    [],
    [{ url: 'a', kind: 'agenda' }, 'b', 'c'],
    [{ url: 'a', kind: 'agenda' }, 'b'],
  );
  const agendas = mark({ filter: { search: '', where: [{ field: 'kind', text: 'agenda' }] } });
  expect(unread()).toEqual(['added b', 'added c', 'removed c']);
  const one = mark({ only: shown().rows.find(({ change }) => change === 'removed') });
  expect(unread()).toEqual(['added b', 'added c']);
  undo({ store }, one);
  expect(unread()).toEqual(['added b', 'added c', 'removed c']);
  undo({ store }, agendas);
  expect(countUnread(store)).toBe(4);
});

test('a file that two Sources tell of is read once, and what was read stays so in a Source that takes over', () => {
  const { store, run, mark, unread } = clerk([]);
  const other = paperSource(store, 'other');
  const shared = 'https://cdn.example/packet.pdf';
  other.run(KEPT);
  run([shared]);
  other.run([...KEPT, shared]);
  expect(mark().what).toBe('Marked 1 change as read.');
  run([shared, 'a']);
  paperSource(store, 'heir');
  store.carryOver(['clerk'], 'heir');
  store.sources.remove('clerk');
  expect(unread()).toEqual(['added a']);
});
