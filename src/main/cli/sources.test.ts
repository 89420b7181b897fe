import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { BOT_WALL, changingSite, folderListing, linkingTo, sitemap, sitemapIndex } from '#test/changing-site';
import { cli } from '#test/cli';
import { html, serve } from '#test/site';
import { contextOf, scratchStore } from '#test/sources';
import { decide } from '../jobs/decide.ts';

const UNPACED = ['--rps', '0'];
const said = (text) => expect.stringContaining(text);

async function withClerk(site = changingSite(3)) {
  const command = cli();
  const server = await serve(site.answer);
  const added = await command.run('source', 'add', 'clerk', '--site', server.origin);
  return { ...command, site, server, added, origin: server.origin };
}

test('a Source is added, listed, shown, exported, imported and removed', async () => {
  const { run, added, origin, folder } = await withClerk();
  expect(added).toMatchObject({ code: 0, stdout: expect.stringMatching(/pinned +sitemap version \d.*: 3 pages/) });
  expect((await run('source', 'list')).stdout).toMatch(new RegExp(`clerk +${origin}/ +sitemap`));
  expect((await run('source', 'show', 'clerk')).stdout).toBe(added.stdout);
  const { stdout } = await run('source', 'export');
  expect(JSON.parse(stdout)).toMatchObject({
    version: 1,
    sources: [{ id: 'clerk', site: `${origin}/`, strategy: 'sitemap', warnings: [] }],
  });
  await run('source', 'export', '-o', 'out.json');
  expect(readFileSync(join(folder, 'out.json'), 'utf8')).toBe(stdout);

  await run('enumerate', 'clerk', ...UNPACED);
  expect((await run('source', 'remove', 'clerk')).code).toBe(0);
  expect(await run('source', 'show', 'clerk')).toMatchObject({ code: 1, stderr: said('no Source named "clerk"') });
  expect(await run('source', 'import', 'out.json')).toMatchObject({ code: 0, stdout: said('1 Source added') });
  expect((await run('runs', 'clerk')).stdout).toContain('3 pages');
});

test('what cannot be a Source is refused with its cause', async () => {
  const { run, origin } = await withClerk();
  const bare = await serve({ '/': html('<p>Nothing here</p>') });
  const refusals = [
    ['already a Source named "clerk"', 'clerk', '--site', bare.origin],
    ['An id is 1 to 64', 'Clerk!', '--site', bare.origin],
    ['"clerk" already covers', 'again', '--site', origin],
    ['these do: sitemap', 'again', '--site', origin, '--strategy', 'listing'],
    ['No strategy recognises', 'bare', '--site', bare.origin],
  ];
  for (const [cause, ...args] of refusals)
    expect(await run('source', 'add', ...args)).toMatchObject({ code: 1, stderr: said(cause) });
  expect((await run('source', 'add', 'no-site')).code).toBe(2);
  expect((await run('source', 'export', '--format', 'xml')).code).toBe(2);
  expect(await run('enumerate', 'clerc')).toMatchObject({ code: 1, stderr: said('no Source named "clerc"') });
});

test('enumerate prints only addresses, and exits by how the run ended', async () => {
  const { run, site, origin } = await withClerk();
  const lines = site.paths.map((path) => `${origin}${path}\n`);
  expect(await run('enumerate', 'clerk', ...UNPACED)).toMatchObject({ code: 0, stdout: lines.join('') });
  expect(await run('enumerate', origin, ...UNPACED, '--max-addresses', '2')).toMatchObject({
    code: 3,
    stdout: lines.slice(0, 2).join(''),
    stderr: expect.stringMatching(/at least 2 pages[^]*--max-addresses/),
  });
  site.front = BOT_WALL;
  expect(await run('enumerate', 'clerk', ...UNPACED)).toMatchObject({ code: 1, stdout: '', stderr: said('blocks us') });
  expect((await run('runs', 'clerk', '--json')).json()[0]).toMatchObject([
    { state: 'finished', strategy: 'sitemap', strategyVersion: expect.any(Number), limits: { rps: 0 }, count: 3 },
    { truncated: true, limits: { maxAddresses: 2 } },
    { state: 'failed' },
  ]);
});

test('a run is paced by default, and Ctrl-C keeps what it had as a truncated run', async () => {
  const { run, start, site, origin } = await withClerk();
  site.instead = {
    '/sitemap.xml': sitemapIndex([`${origin}/1.xml`, `${origin}/2.xml`]),
    '/1.xml': sitemap([`${origin}/minutes/1`]),
    '/2.xml': () => 'handled',
  };
  const child = start('enumerate', 'clerk');
  await once(child.stdout, 'data');
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([3, null]);
  expect((await run('runs', '--json')).json()[0]).toMatchObject([
    { count: 1, stoppedBy: 'cancelled', limits: { rps: 4 } },
  ]);
});

test('runs are compared, searched, exported and pruned; a truncated one says so and proves no removal', async () => {
  const { run, site, origin, folder } = await withClerk();
  await run('enumerate', 'clerk', ...UNPACED);
  site.paths = ['/minutes/1', '/minutes/2', '/minutes/new'];
  await run('enumerate', 'clerk', ...UNPACED);
  expect((await run('runs', 'diff', 'clerk')).stdout).toBe(`+ ${origin}/minutes/new\n- ${origin}/minutes/0\n`);
  expect((await run('runs', 'export', 'clerk', '--search', 'NEW', '--json')).json()).toMatchObject([
    { source: 'clerk', url: `${origin}/minutes/new`, date: '2026-03-04' },
  ]);

  await run('enumerate', 'clerk', ...UNPACED, '--max-addresses', '1');
  expect(await run('runs', 'diff', '1', '3')).toMatchObject({ stdout: '', stderr: said('proves no removal') });
  expect((await run('runs', 'diff', '3', '--json')).json()).toMatchObject([{ removed: [], unseen: 2 }]);
  expect(await run('runs', 'export', '3', '--format', 'csv')).toMatchObject({
    stdout: expect.stringMatching(
      `^url,title,date,size,truncated,.*\n${origin}/minutes/1,,2026-03-04,,max-addresses,.*\n$`,
    ),
    stderr: said('Run 3 is truncated'),
  });
  const note = join(folder, 'list.txt.TRUNCATED.txt');
  await run('runs', 'export', '3', '-o', 'list.txt');
  expect(readFileSync(note, 'utf8')).toContain('at least 1 page');
  await run('runs', 'export', '2', '-o', 'list.txt');
  expect(existsSync(note)).toBe(false);
  expect((await run('runs', 'prune', 'clerk', '--keep', '1', '--json')).json()).toEqual([{ pruned: [1] }]);
});

test('wget fetches exactly the addresses of a URL list', async () => {
  const site = changingSite();
  site.paths = ['/minutes/a b', '/minutes/é#part', "/minutes/it's?x=1&amp;y=%26", '/minutes/-O'];
  const { run, server, folder, origin } = await withClerk(site);
  await run('enumerate', 'clerk', ...UNPACED);
  await run('runs', 'export', 'clerk', '-o', 'run.txt');
  await run('source', 'export', '--format', 'urls', '-o', 'sites.txt');
  server.requests.length = 0;
  for (const list of ['run.txt', 'sites.txt'])
    await promisify(execFile)('wget', ['--no-proxy', '-qO-', '-i', list], { cwd: folder });
  const paths = ['/minutes/a%20b', '/minutes/%C3%A9', "/minutes/it's?x=1&y=%26", '/minutes/-O', '/'];
  expect(server.requests.map(({ url }) => url.href)).toEqual(paths.map((path) => origin + path));
});

test('recheck exits 3 on drift, with both sides of the evidence, and 1 on a host that is down', async () => {
  const { run, site, server } = await withClerk();
  expect(await run('recheck')).toMatchObject({ code: 0, stdout: said('agrees') });
  site.front = folderListing(['a.pdf']);
  expect(await run('recheck', 'clerk')).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(
      /more specific[^]*pinned +sitemap[^]*<urlset>[^]*now [^]*Index of[^]*source accept clerk/,
    ),
  });
  expect((await run('source', 'list')).stdout).toContain('DRIFTED');
  expect((await run('source', 'accept', 'clerk', '--json')).json()).toMatchObject([{ strategy: 'listing' }]);
  expect(await run('source', 'dismiss', 'clerk')).toMatchObject({ code: 1, stderr: said('has no drift') });
  server.close();
  expect(await run('recheck')).toMatchObject({ code: 1, stdout: said('unreachable') });
});

test("a Source's text cannot move the cursor", async () => {
  const { run, store } = await withClerk();
  const opened = scratchStore(store);
  const source = opened.sources.get('clerk');
  const text = 'a\u001b[2J\u202e\nb';
  opened.sources.update({
    ...source,
    keyed: { ...source.keyed, name: text },
    warnings: [{ code: 'odd', message: text }],
  });
  for (const args of [
    ['source', 'show', 'clerk'],
    ['source', 'export', '--format', 'urls'],
    ['enumerate', 'clerk', ...UNPACED],
  ]) {
    const { stdout, stderr } = await run(...args);
    expect(stdout + stderr).toContain('a\\u001b[2J\\u202e\\u000ab');
    expect(stdout + stderr).not.toContain('\u001b');
  }
});

test('`crumbs` counts a link once, and knows what is a Source, ignored or rejected', async () => {
  const { run, store, origin } = await withClerk();
  const [town, copy] = [changingSite(), await serve(changingSite().answer)];
  town.front = linkingTo(origin, copy.origin, 'https://www.parks.example/', 'https://twitter.com/town');
  const server = await serve(town.answer);
  await run('investigate', server.origin, copy.origin);
  const opened = scratchStore(store);
  decide(contextOf(opened), opened.seeds.idOf(copy.origin), {
    strategy: 'sitemap',
    verdict: 'rejected',
    note: 'Only a copy',
  });
  await run('crumbs', 'ignore', 'Parks.Example');

  const { stdout } = await run('investigate', server.origin);
  expect(stdout).toContain('already a Source: clerk');
  expect(stdout).toMatch(/sitemap was rejected here on .*: Only a copy/);
  expect(stdout).not.toContain('parks.example');
  expect((await run('investigate', `${copy.origin}/minutes/1`)).stdout).toContain('Only a copy');
  const [known] = (await run('crumbs', '--json')).json();
  expect(Object.fromEntries(known.map(({ host, standing, links }) => [host, [standing, links]]))).toEqual({
    [new URL(origin).host]: ['source', 1],
    [new URL(copy.origin).host]: ['open', 1],
    'www.parks.example': ['ignored', 1],
    'twitter.com': ['open', 1],
  });
  expect((await run('crumbs')).stdout).toContain('investigated: recognised');
  await run('investigate', `${server.origin}/?page=2`);
  const [again] = (await run('crumbs', '--json')).json();
  expect(again.find(({ host }) => host === 'twitter.com')).toMatchObject({ links: 1, sites: 1 });
  expect((await run('crumbs')).stdout).not.toMatch(/parks|twitter/);
  await run('crumbs', 'unignore', 'www.parks.example');
  expect((await run('crumbs')).stdout).toContain('parks.example');
});

test("a Source's documents are switched on and off, and its runs are found after it is removed", async () => {
  const { run } = cli();
  const site = changingSite();
  await run('source', 'add', 'clerk', '--site', (await serve(site.answer)).origin);
  expect((await run('source', 'set', 'clerk', '--documents')).stdout).toContain('its pages, and the documents on them');
  expect((await run('source', 'set', 'clerk', '--no-documents')).stdout).toContain('its pages only');
  site.paths = [];
  await run('enumerate', 'clerk', '--rps', '0');
  expect((await run('source', 'list')).stdout).toContain('none seen on');
  await run('source', 'remove', 'clerk');
  expect((await run('runs', 'clerk', '--json')).json()).toMatchObject([[{ count: 0, truncated: true }]]);
});
