import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { changingSite } from '#test/changing-site';
import { cli } from '#test/cli';
import { plain, serve } from '#test/site';
import { scratchStore } from '#test/sources';

test('a grant stands through a plain look, reaches the Source, and ends when it is withdrawn', async () => {
  const site = Object.assign(changingSite(), { instead: { '/robots.txt': plain('User-agent: *\nDisallow: /') } });
  const { origin, requests, paths } = await serve(site.answer);
  const { run } = cli();
  await run('grant', origin, '--ignore-robots');
  expect((await run('investigate', origin, '--json')).json()).toMatchObject([{ probe: { count: 10 } }]);
  expect((await run('promote', origin, '--id', 'clerk', '--json')).json()).toMatchObject([
    { grants: { ignoreRobots: true } },
  ]);
  await run('withdraw', 'clerk');
  requests.length = 0;
  await run('enumerate', 'clerk', '--rps', '0');
  expect(paths().sort()).toEqual(['/', '/robots.txt']);
});

test('promote --all leaves a host with nothing to collect, and undo takes the rest back', async () => {
  const [full, empty] = await Promise.all([10, 0].map((count) => serve(changingSite(count).answer)));
  const { run, store } = cli();
  await run('investigate', empty.origin);
  await run('investigate', full.origin, '--crumb-of', empty.origin);
  const { code, json } = await run('promote', '--all', '--json');
  expect([code, ...json()]).toMatchObject([3, { promoted: [{ seedId: 2 }], left: [{ seedId: 1 }] }]);
  const opened = scratchStore(store);
  expect([opened.seeds.get(2).parentId, opened.sources.idsForSeed(2).length]).toEqual([1, 1]);
  expect((await run('undo')).stderr).toBe('Undone: Promoted 1 host, 1 with documents.\n');
  expect(opened.sources.list()).toEqual([]);
});

test('a password is neither printed nor stored', async () => {
  const { origin, requests } = await serve({});
  const secret = origin.replace('//', '//bob:hunter2@');
  const { run, store, folder } = cli();
  writeFileSync(join(folder, 'list.csv'), `Town,Website,Notes\nAsh,${secret},see ${secret}\nElm,${origin},\n`);
  for (const words of [
    ['investigate', secret, secret.slice('http://'.length), '--json'],
    ['investigate', '--from', 'list.csv'],
    ['source', 'add', 'ash', '--site', secret],
    ['enumerate', secret],
    ['survey', secret],
  ]) {
    const { stdout, stderr } = await run(...words);
    expect(stdout + stderr).toMatch(/password/);
    expect(stdout + stderr).not.toContain('hunter2');
  }
  expect(readFileSync(store).includes('hunter2')).toBe(false);
  expect(requests.filter(({ headers }) => headers.authorization)).toEqual([]);
});

test('a note keeps an email address that looks like a password, and loses a real one', async () => {
  const { origin } = await serve(changingSite().answer);
  const { run, folder } = cli();
  const EMAIL = 'Email:ann@town.example';
  writeFileSync(join(folder, 'list.csv'), `Town,Website\nElm,${origin}\n`);
  await run('investigate', '--from', 'list.csv');
  await run('note', origin, EMAIL);
  expect((await run('note', origin)).stdout).toBe(`${EMAIL}\n`);
  expect((await run('coverage', `--search=${EMAIL}`, '--json')).json()).toMatchObject([{ note: EMAIL }]);
  await run('note', origin, 'See https://bob:hunter2@town.example');
  expect((await run('note', origin)).stdout).toBe('See https://bob:***@town.example\n');
});
