import { expect, test } from 'vitest';
import { triage, walkAll } from '#test/triage';
import { calendar } from './imitation.ts';

test("an attachment has its meeting's day and body, and the count is a floor", async () => {
  const { probe, origin } = await walkAll(calendar(), '/events.ics');
  expect(probe.addresses[1]).toMatchObject({
    url: `${origin}/files/agenda-1.pdf`,
    date: '2026-03-11',
    body: 'Library Board',
    kind: 'agenda',
  });
  expect(probe.stoppedBy).toBe('window');
});

test('a page that links a feed is answered only if the feed has documents', async () => {
  const named = async (site) => (await triage(site, '/whats-on')).report.recognitions.map(({ strategy }) => strategy);
  expect(await named(calendar())).toContain('icalendar');
  expect(await named(calendar(0))).toEqual([]);
});
