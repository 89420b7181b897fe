import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { cli } from '#test/cli';
import { scratchStore } from '#test/sources';
import { brief } from '#test/weeks';
import { countUnread } from '../../src/main/sources/records/changes.ts';
import { releasedSites } from './sites.ts';
import { WEEKS } from './town.ts';

/** Today's CLI on the three weeks that a released commit stored, with the sites as it left them. */
async function upgraded(commit) {
  const proxy = await releasedSites();
  onTestFinished(proxy.close);
  const towns = [proxy.sites.elm, proxy.sites.oak];
  for (const week of WEEKS) towns.forEach(week);
  const leadline = cli({ env: proxy.env });
  const fixture = join(import.meta.dirname, `fixtures/weeks-${commit}.sqlite.gz`);
  writeFileSync(leadline.store, gunzipSync(readFileSync(fixture)));
  const changes = async (...words) => (await leadline.run('changes', '--json', ...words)).json();
  return { ...leadline, towns, changes, week: () => leadline.run('enumerate', '--all', '--rps', '0') };
}

const COMMITS = ['d678e95', '7302412'];

test.each(COMMITS)("the history of %s is rebuilt from its runs, and the last week's news is unread", async (commit) => {
  const { changes, store, run } = await upgraded(commit);
  const lastWeek = ['added 2025-7.pdf', 'changed 2025-6.pdf', 'removed 2025-1.pdf'];
  expect(brief(await changes('elm'))).toEqual(lastWeek);
  expect(brief(await changes('elm', '--since', '2020-01-01'))).toEqual(['added 2025-6.pdf', lastWeek[0], lastWeek[2]]);
  expect(countUnread(scratchStore(store))).toBe(commit === 'd678e95' ? 3 : 6);
  expect((await run('runs', 'export', 'elm')).stdout.trim().split('\n')).toHaveLength(12);
});

test.each(COMMITS)('the first run after %s shows no change', async (commit) => {
  const { changes, week } = await upgraded(commit);
  expect(await week()).toMatchObject({ code: 0 });
  expect(await changes()).toEqual([]);
});

test.each(COMMITS)('the first run after %s gives the file that is new that week', async (commit) => {
  const { changes, week, towns } = await upgraded(commit);
  towns[0].months.push(7);
  await week();
  expect(await changes()).toMatchObject([
    { source: 'elm', change: 'added', url: 'http://elm.example/files/2025-8.pdf' },
  ]);
});

test("the analyst's columns and notes of 7302412 are kept", async () => {
  const { changes, run } = await upgraded('7302412');
  expect((await changes('elm'))[0].fields).toEqual({ Name: 'Town of Elm', County: 'Kent' });
  expect(JSON.parse((await run('source', 'export')).stdout).sources[0]).toMatchObject({ id: 'elm', note: 'Weekly' });
});
