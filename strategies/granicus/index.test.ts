import { expect, test } from 'vitest';
import { html, times, withRobots } from '#test/site';
import { triage } from '#test/triage';
import { granicusSite, robots } from './imitation.ts';

const VIEW = '/ViewPublisher.php?view_id=2';

test('reads linked views, each document once, guesses no other, and says that there may be more', async () => {
  const { probe, codes, server, report } = await triage(granicusSite(), VIEW);
  expect(probe).toMatchObject({ count: 60, stoppedBy: 'unverified' });
  expect(probe.addresses[0]).toMatchObject({
    title: 'Council – Agenda',
    body: 'Council',
    kind: 'agenda',
    date: '2024-03-05',
  });
  expect(probe.addresses.at(-1)).toMatchObject({ title: 'Parks – Summary', kind: 'minutes' });
  expect(server.paths().filter((path) => path === '/ViewPublisher.php')).toHaveLength(2);
  expect([codes, report.crumbs[0].host]).toEqual([['unverified-walk'], 'cdn.vendor.test']);
  expect(probe.offsite).toMatchObject([
    { url: 'https://cdn.vendor.test/packet.pdf', kind: 'packet', date: '2024-03-05' },
  ]);
});

test.each([
  ['answers an error with 200', granicusSite({ broken: '3' }), 'failed-branch'],
  ['robots.txt forbids', withRobots(granicusSite(), robots), 'robots'],
])("a linked view that %s leaves the seed's documents", async (_, site, stoppedBy) => {
  expect((await triage(site, VIEW)).probe).toMatchObject({ count: 40, stoppedBy });
});

test('a recording whose view robots.txt forbids is shown as unconfirmed', async () => {
  const { probe, codes } = await triage(withRobots(granicusSite(), robots), '/player/clip/4?view_id=2');
  expect([probe.count, probe.stoppedBy, codes[0]]).toEqual([0, 'robots', 'unconfirmed']);
});

test("a city's page that links to an agenda gives a crumb to its view", async () => {
  const { report } = await triage({
    '/': html(
      '<a href="https://town.granicus.com/AgendaViewer.php?view_id=2&clip_id=7">Agenda</a> Powered by Granicus',
    ),
  });
  expect([report.outcome, report.crumbs[0].url]).toEqual(['unrecognised', `https://town.granicus.com${VIEW}`]);
});

test('a view of recordings alone, under a mount, says why it has no addresses', async () => {
  const view = html(`<a onclick="window.open('MediaPlayer.php?view_id=2&clip_id=7')">Video</a>`);
  const { probe, top, origin, codes } = await triage({ '/tv/ViewPublisher.php': view }, `/tv${VIEW}`);
  expect([probe.count, top.scope]).toEqual([0, `${origin}/tv/`]);
  expect(codes).toContain('left-out');
});

test('an agenda that a handler opens, or that is generated, is listed', async () => {
  const view = html(
    `<a href="#" onclick="window.open('AgendaViewer.php?view_id=2&clip_id=7')">Agenda</a><a href="GeneratedAgendaViewer.php?view_id=2&clip_id=8">Agenda</a>`,
  );
  expect((await triage({ '/ViewPublisher.php': view }, VIEW)).paths).toEqual([
    '/AgendaViewer.php?view_id=2&clip_id=7',
    '/GeneratedAgendaViewer.php?view_id=2&clip_id=8',
  ]);
});

test("a search's results are kept when its view fails", async () => {
  const results = html(
    '<table><tr><td>Parks<td>May 5, 2026<td><a href="AgendaViewer.php?view_id=2&clip_id=7">Agenda</a></table>',
  );
  const { probe } = await triage(
    { '/ViewSearchResults.php': results },
    '/ViewSearchResults.php?view_id=2&allwords=parks',
  );
  expect(probe).toMatchObject({ addresses: [{ date: '2026-05-05', kind: 'agenda' }], stoppedBy: 'failed-branch' });
});

test('a row that lays out the page gives its first date to no file', async () => {
  const meetings = times(
    3,
    (n) => `<p>May ${n + 1}, 2024 <a href="AgendaViewer.php?view_id=2&clip_id=${n}">Agenda</a>`,
  );
  const view = html(`<div class="row"><a href="https://town.example/parks.pdf">Parks</a>${meetings.join('')}</div>`);
  const { probe } = await triage({ '/ViewPublisher.php': view }, VIEW);
  expect(probe.addresses.map(({ date }) => date)).toEqual([undefined, undefined, undefined]);
  expect(probe.offsite ?? []).toEqual([]);
});
