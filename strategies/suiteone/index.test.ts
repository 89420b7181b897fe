import { expect, test } from 'vitest';
import { except, html } from '#test/site';
import { triage, walkAll } from '#test/triage';
import { HOST, suiteOne } from './imitation.ts';

test("a label's slash and last space are mended, and each file has its meeting's fields", async () => {
  const { probe, paths } = await walkAll(suiteOne(), '/', { host: HOST });
  expect(paths.slice(0, 2)).toEqual([
    '/event/GetAgendaFile/Agenda-Notice?aid=28000',
    '/event/GetMinutesFile/Synopsis?mid=28000',
  ]);
  expect(probe.addresses[1]).toMatchObject({
    title: 'Finance Committee Meeting – Synopsis',
    date: '2026-06-01',
    body: 'Finance Committee',
    kind: 'minutes',
  });
  expect([probe.check.state, probe.stoppedBy]).toEqual(['passed', 'unverified']);
});

test("a whole page in place of a body's history is a gap", async () => {
  const { probe } = await walkAll(except(suiteOne(), /GetRecent/, html('<html><p>Error')), '/', { host: HOST });
  expect(probe).toMatchObject({ count: 8, stoppedBy: 'failed-branch' });
});

test("a town's page that copies the rows is a crumb", async () => {
  const copied = `<table><tr><td><a href="https://${HOST}/event/?id=1">Council</a><a href="https://${HOST}/event/GetAgendaFile/Agenda?aid=1">PDF</a></table>`;
  const { top, report } = await triage({ '/': html(copied) });
  expect([top, report.crumbs[0].url]).toEqual([undefined, `https://${HOST}/`]);
});

test("a meeting's page gives its own files when the list fails", async () => {
  const { probe, paths } = await walkAll(except(suiteOne(), /^\/$/, undefined), '/event/?id=1', { host: HOST });
  expect(paths).toEqual(['/event/GetAgendaFile/Agenda?aid=1', '/event/GetDocumentFile/Plat?did=2']);
  expect([probe.addresses[1].body, probe.stoppedBy]).toEqual(['Tree Board', 'failed-branch']);
});
