import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test, vi } from 'vitest';
import { BOT_WALL, changingSite, sitemap, sitemapIndex } from '#test/changing-site';
import { CLI, cli } from '#test/cli';
import { meetingsSite } from '#test/meetings-site';
import { html, serve, times, xml } from '#test/site';

const UNPACED = ['--rps', '0'];
const lines = (text) => text.trim().split('\n');

/** A feed holds only its latest entries, so its runs are always floors. */
const feedSite = ({ path, url }) =>
  path === '/'
    ? xml(`<rss version="2.0"><channel><title>News</title><item><link>${url.origin}/1</link></item></channel></rss>`)
    : path === '/1'
      ? html('<title>Notice</title><p>The council meets on Monday.</p>')
      : undefined;

async function week(sites) {
  const command = cli();
  const servers = {};
  for (const [id, site] of Object.entries(sites)) {
    servers[id] = await serve(site.answer ?? site);
    expect((await command.run('source', 'add', id, '--site', servers[id].origin)).code).toBe(0);
  }
  return { ...command, servers, all: (...flags) => command.run('enumerate', '--all', ...UNPACED, ...flags) };
}

test('the exit code tells a Source that newly failed from one that still does, and from a usual floor', async () => {
  const [clerk, parks] = [changingSite(3), changingSite(2)];
  const { all, run } = await week({ clerk, parks, news: feedSite });
  const named = await run('enumerate', 'clerk', 'parks', '--json', ...UNPACED);
  expect(named).toMatchObject({ code: 0, stderr: 'Ran 2 Sources: 2 whole. Addresses: 5.\n' });
  expect(named.json().filter(({ source }) => source === 'parks')).toHaveLength(2);
  expect(await all()).toMatchObject({ code: 3, stderr: expect.stringMatching(/^a floor as usual +news /) });

  const { front } = clerk;
  clerk.front = BOT_WALL;
  const bad = await all();
  expect(bad).toMatchObject({ code: 1, stderr: expect.stringMatching(/^newly failed +clerk +The host now blocks/) });
  expect(lines(bad.stdout)).toHaveLength(3);
  expect(await all()).toMatchObject({ code: 4, stderr: expect.stringMatching(/^still failing +clerk/) });

  clerk.front = front;
  expect((await all()).code).toBe(3);
  parks.instead['/sitemap.xml'] = ({ url }) => sitemapIndex([`${url.origin}/a.xml`, `${url.origin}/gone.xml`]);
  parks.instead['/a.xml'] = ({ url }) => sitemap([`${url.origin}/minutes/0`]);
  expect(await all()).toMatchObject({ code: 1, stderr: expect.stringMatching(/^newly cut short +parks/) });
  expect(await all()).toMatchObject({ code: 4, stderr: expect.stringMatching(/^still cut short +parks/) });
});

test.each(['SIGKILL', 'SIGINT'])('after %s a batch goes on, and prints every address once', async (signal) => {
  const slow = changingSite(4);
  const { all, start, run, servers } = await week({ clerk: changingSite(3), slow });
  const stalled = Promise.withResolvers();
  slow.instead['/sitemap.xml'] = () => (stalled.resolve(), 'handled');
  const child = start('enumerate', '--all', ...UNPACED);
  await stalled.promise;
  await vi.waitFor(async () => expect((await run('runs', 'list', 'clerk')).stdout).toContain('3 pages'), 20_000);
  child.kill(signal);
  await once(child, 'exit');

  slow.instead = {};
  const asked = servers.clerk.requests.length;
  const resumed = await all();
  expect(resumed).toMatchObject({ code: 0, stderr: expect.stringMatching(/2 whole.*\n1 had finished/) });
  expect(new Set(lines(resumed.stdout)).size).toBe(7);
  expect(servers.clerk.requests).toHaveLength(asked);
  await all();
  expect(servers.clerk.requests.length).toBeGreaterThan(asked);
});

test.each(['SIGKILL', 'SIGINT'])('a batch that the cores share outlasts %s, and its news is whole', async (signal) => {
  const { run, start, folder } = cli();
  const towns = times(12, () => meetingsSite({ offsite: '' }));
  const stalled = new Set();
  let isStalling = false;
  const stall = (town) => (stalled.add(town), 'handled');
  const servers = await Promise.all(
    towns.map((town) => serve((request) => (isStalling ? stall(town) : town.answer(request)))),
  );
  writeFileSync(join(folder, 'towns.txt'), servers.map(({ port }) => `http://t${port}.localhost:${port}`).join('\n'));
  await run('investigate', '--from', 'towns.txt');
  await run('promote', '--all');
  expect(lines((await run('enumerate', '--all', ...UNPACED)).stdout)).toHaveLength(12 * 20);

  for (const town of towns) town.days.unshift('2025-04-01');
  isStalling = true;
  const child = start('enumerate', '--all', ...UNPACED);
  await vi.waitFor(() => expect(stalled.size).toBe(12), 20_000);
  child.kill(signal);
  await once(child, 'exit');

  isStalling = false;
  const resumed = await run('enumerate', '--all', ...UNPACED);
  expect(resumed).toMatchObject({ code: 0, stderr: expect.stringContaining('12 whole') });
  expect([lines(resumed.stdout).length, new Set(lines(resumed.stdout)).size]).toEqual([12 * 24, 12 * 24]);
  expect(lines((await run('changes', '--format', 'urls')).stdout)).toHaveLength(12 * 4);
});

test('a wrong id or a stray grant runs nothing', async () => {
  const { run, all } = await week({ clerk: changingSite() });
  expect(await run('enumerate', 'clerk', 'clrek')).toMatchObject({ code: 1, stdout: '' });
  for (const wrong of [run('enumerate'), all('clerk'), all('--ignore-robots')]) expect((await wrong).code).toBe(2);
});

test("the manual's timer keeps the files and a digest, is silent in a good week, and reports every bad one", async () => {
  const clerk = meetingsSite({ offsite: '' });
  const { folder, store } = await week({ clerk: (request) => clerk.wall ?? clerk.answer(request) });
  const manual = readFileSync(join(import.meta.dirname, '../../../docs/week.md'), 'utf8');
  const [, line] = /^0 6 \* \* 1 (.*)$/m.exec(manual);
  const home = join(folder, 'Jane Doe');
  mkdirSync(home);
  // The script puts a folder first in its PATH, where another `leadline` may be installed.
  writeFileSync(join(home, 'week.sh'), /```sh\n([^`]*)/.exec(manual)[1].replace('/usr/local/bin', folder));
  const shim = `case $1 in changes) ;; *) set -- "$@" --rps 0; esac; exec "${process.execPath}" "${CLI}" "$@"`;
  writeFileSync(join(folder, 'leadline'), `#!/bin/sh\n${shim}\n`, { mode: 0o755 });
  const env = { HOME: home, LEADLINE_STORE: store, PATH: process.env.PATH };
  const timer = () => promisify(execFile)('sh', ['-c', line], { env }).catch((failure) => failure);
  const written = () => readdirSync(join(home, 'Records'), { recursive: true }).sort();
  const digest = () =>
    readFileSync(
      join(
        home,
        'Records',
        written().findLast((name) => name.startsWith('digest')),
      ),
      'utf8',
    );

  expect(await timer()).toEqual({ stdout: '', stderr: '' });
  clerk.days.unshift('2025-04-01');
  expect(await timer()).toEqual({ stdout: '', stderr: '' });
  expect(digest()).toMatch(/4 added[^]*Tue 1 Apr 2025/);
  expect(written().filter((name) => name.endsWith('.pdf'))).toHaveLength(24);
  clerk.wall = BOT_WALL;
  for (const label of ['newly failed', 'still failing']) {
    expect(await timer()).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(`^${label} +clerk[^]*\nfailing since`),
    });
    expect(digest()).toMatch(/1 failing[^]*failing since/);
  }
});

test('many usual floors share one line of the summary', async () => {
  const { all } = await week(Object.fromEntries(['a', 'b', 'c', 'd', 'e', 'f'].map((id) => [id, feedSite])));
  expect(lines((await all()).stderr)).toEqual([
    'Floors as usual: a, b, c, d, e and 1 more.',
    expect.stringMatching(/^Ran 6/),
  ]);
});
