import { hash } from 'node:crypto';
import { expect, test } from 'vitest';
import { cli } from '#test/cli';
import { meetingsSite } from '#test/meetings-site';
import { html, pdf, serve, times } from '#test/site';
import { addDays, localDay } from '../../shared/model/days.ts';

async function adopt(answer) {
  const { run } = cli();
  const { origin } = await serve(answer);
  await run('source', 'add', 'city', '--site', origin);
  const week = () => run('enumerate', 'city', '--rps', '0');
  await week();
  return { run, origin, week };
}

test('a record is found, explained and corrected, and the correction holds through a run', async () => {
  const { run, origin, week } = await adopt(meetingsSite().answer);
  const url = `${origin}/files/planning-2025x03x04-agenda.pdf`;
  expect((await run('records', 'planning', 'agenda', '--from', '2025-03', '--format', 'urls')).stdout).toBe(`${url}\n`);
  expect((await run('records', '--limit', '2')).stderr).toContain('The newest 2 of 20 records.');
  expect((await run('explain', url)).stdout).toMatch(
    /body +Planning Commission\n +From a heading over it: "Planning Commission"/,
  );

  const rename = ['correct', 'Planning Commission', '--of', 'body', '--body', '=Zoning Board'];
  expect((await run(...rename, '--preview')).stderr).toBe('10 records would change.\n');
  await run(...rename);
  await week();
  expect((await run('changes', '--json')).json()).toEqual([]);
  expect((await run('records', 'zoning', '--format', 'csv')).stdout).toContain(",'=Zoning Board,");
  expect((await run('explain', url, '--json')).json()).toMatchObject([
    { body: '=Zoning Board', reading: { body: 'Planning Commission' } },
  ]);

  await run('corrections', 'city', '--remove', '1');
  expect((await run('records', 'zoning')).stderr).toBe('0 records.\n');
  await run('undo');
  expect((await run('corrections')).stdout).toBe('city  1  body =Zoning Board  the records of Planning Commission\n');

  const refusals = [
    ['correct', url],
    ['correct', url, '--kind', 'memo'],
    ['explain', `${origin}/x.pdf`],
    ['records', '--to', '2025-13'],
  ];
  const answers = await Promise.all(refusals.map((args) => run(...args)));
  expect(answers.map(({ code }) => code)).toEqual([2, 1, 1, 2]);
  expect(answers[1].stderr).toContain('A kind is one of agenda,');
});

test('the next meetings are listed with or without papers, overdue minutes are named, and a cancellation is news once', async () => {
  const days = times(12, (n) => addDays(localDay(), 7 - 14 * n));
  const state = { remark: '', posted: false };
  const link = (day, kind) => `<a href="/files/${kind}-${day}.pdf">${kind}</a>`;
  const row = (day, n) =>
    `<tr><td>${day}<td>Regular Meeting ${n ? '' : state.remark}<td>${n || state.posted ? link(day, 'Agenda') : ''}<td>${n > 4 ? link(day, 'Minutes') : ''}`;
  const page = () =>
    html(
      `<title>Agendas and minutes</title><main><h1>City Council meetings</h1><table>${days.map(row).join('')}</table></main>`,
    );
  const { run, week } = await adopt(({ path }) =>
    path === '/' ? page() : path.endsWith('.pdf') ? pdf(hash('sha256', path)) : undefined,
  );
  expect((await run('meetings', '--json')).json()).toMatchObject([{ date: days[0], body: 'City Council', files: [] }]);
  expect((await run('missing', '--json')).json()).toMatchObject([{ lapse: 'overdue', date: days[4], everyDays: 14 }]);

  state.remark = 'CANCELLED';
  await week();
  expect((await run('meetings')).stdout).toMatch(/City Council +no papers +cancelled/);
  expect((await run('changes', '--json')).json()).toMatchObject([{ change: 'changed', meetingStatus: 'cancelled' }]);
  expect((await run('changes', '--format', 'urls')).stdout).toBe('');

  days.unshift(addDays(localDay(), 12));
  Object.assign(state, { remark: '', posted: true });
  await week();
  const added = (await run('changes', '--json')).json().filter(({ date }) => date === days[0]);
  expect(added).toMatchObject([{ change: 'added', kind: 'agenda' }]);
});
