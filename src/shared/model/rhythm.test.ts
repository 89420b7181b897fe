import { expect, test } from 'vitest';
import { addDays } from './days.ts';
import { groupMeetings } from './meetings.ts';
import { mergeStandings, standingOf } from './rhythm.ts';

const file = (date, kind, body = 'Council', more = {}) => ({
  url: `/${body}/${date}/${kind}`,
  date,
  kind,
  body,
  ...more,
});
const every = (days, count, last) => Array.from({ length: count }, (_, n) => addDays(last, (n + 1 - count) * days));
const papers = (days, body) => days.flatMap((day) => [file(day, 'minutes', body), file(day, 'agenda', body)]);
const standing = (records, asOf, rows) => standingOf(records, groupMeetings(records, rows), asOf);
const overdue = (...args) => standing(...args).overdue.map(({ date }) => date);

test('a day of one body is a meeting, with its papers in order and the status that a row gives', () => {
  const records = [
    ...papers(['2026-03-03']),
    file('2026-03-03', 'packet', 'Council', { body: undefined }),
    file('2026-04-07', 'notice', 'Council', { meetingStatus: 'cancelled' }),
    file('2026-04-09', 'budget'),
    file('2026-04-10', 'agenda', 'Council', { modified: '2026-04-10' }),
  ];
  const meetings = groupMeetings(records, [{ date: '2026-05-05', body: 'Council', meetingStatus: 'special' }]);
  expect(meetings.map(({ date, status, files }) => [date, status, files.map(({ kind }) => kind)])).toEqual([
    ['2026-03-03', undefined, ['agenda', 'packet', 'minutes']],
    ['2026-04-07', 'cancelled', ['notice']],
    ['2026-05-05', 'special', []],
  ]);
});

test('a file with no body is given to neither of two that met that day', () => {
  const records = [
    ...papers(['2026-03-03']),
    ...papers(['2026-03-03'], 'Zoning'),
    { ...file('2026-03-03', 'packet'), body: undefined },
  ];
  expect(groupMeetings(records).map(({ body, files }) => [body, files.length])).toEqual([
    ['Council', 2],
    ['Zoning', 2],
    [undefined, 1],
  ]);
});

test("minutes are overdue by the body's own pace", () => {
  const paced = (days) => [...papers(every(days, 8, addDays('2026-03-03', -days))), file('2026-03-03', 'agenda')];
  expect(overdue(paced(14), '2026-04-10')).toEqual([]);
  expect(overdue(paced(14), '2026-05-01')).toEqual(['2026-03-03']);
  expect(overdue(paced(91), '2026-07-01')).toEqual([]);
  expect(overdue(paced(91), '2026-10-01')).toEqual(['2026-03-03']);
});

test('minutes are not overdue where there is a reason for none', () => {
  const days = every(14, 8, '2026-02-17');
  const [before, agenda] = [papers(days), file('2026-03-03', 'agenda')];
  const late = (records, rows) => overdue([...records, agenda], '2026-06-01', rows);
  expect(late(before)).toEqual(['2026-03-03']);
  expect(late(before, [{ date: '2026-03-03', body: 'Council', meetingStatus: 'cancelled' }])).toEqual([]);
  expect(late(before.filter(({ kind }) => kind === 'agenda'))).toEqual([]);
  expect(late([...before, { url: '/m', kind: 'minutes', period: '2026-03' }])).toEqual([]);
  expect(late([...before, file('2026-03-05', 'minutes')])).toEqual([]);
  expect(late(before.map((each) => ({ ...each, addedOn: addDays(each.date, 80) })))).toEqual([]);
});

test('long after the last minutes, an agenda still lacks them and a bare row does not', () => {
  const [before, days] = [papers(every(30, 8, '2021-07-06')), ['2026-01-06', '2026-02-03']];
  const agendas = days.map((day) => file(day, 'agenda'));
  expect(overdue([...before, ...agendas], '2026-06-01')).toEqual(days);
  expect(
    overdue(
      before,
      '2026-06-01',
      days.map((date) => ({ date, body: 'Council' })),
    ),
  ).toEqual([]);
});

test('a body is quiet after a silence that is long for it, and a usual recess is none', () => {
  const monthly = papers(every(30, 12, '2026-01-06'));
  expect(standing(monthly, '2026-03-20').quietSince).toBeUndefined();
  expect(standing(monthly, '2026-06-01').quietSince).toBe('2026-01-06');
  expect(standing(monthly, '2026-06-01', [{ date: '2026-06-09' }]).quietSince).toBeUndefined();
  expect(standing([...monthly, { url: '/new', addedOn: '2026-05-20' }], '2026-06-01').quietSince).toBeUndefined();
  const seasonal = papers([...every(30, 6, '2024-10-01'), ...every(30, 6, '2025-10-01')]);
  expect(standing(seasonal, '2026-04-15').quietSince).toBeUndefined();
  const budgets = ['2023', '2024', '2025'].map((period) => ({ url: period, period, kind: 'budget' }));
  expect(standing(budgets, '2026-09-01').quietSince).toBeUndefined();
  expect(standing(budgets, '2029-01-01').quietSince).toBe('2025');
});

test('one board goes quiet in a town that goes on, and a town is quiet only if all its Sources are', () => {
  const [stopped, going] = [papers(every(30, 6, '2019-05-01'), 'Parks Board'), papers(every(30, 6, '2026-05-01'))];
  const town = standing([...stopped, ...going], '2026-06-01');
  expect(town.quietSince).toBeUndefined();
  expect(town.quiet).toEqual([{ lapse: 'quiet', body: 'Parks Board', date: '2019-05-01', everyDays: 30 }]);
  const [old, fresh, undated] = [stopped, going, [{ url: '/x' }]].map((records) => standing(records, '2026-06-01'));
  expect(mergeStandings([old, undated]).quietSince).toBe('2019-05-01');
  expect(mergeStandings([old, fresh])).toMatchObject({ quietSince: undefined, lastHeard: '2026-05-01' });
});
