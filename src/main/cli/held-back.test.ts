import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PADDED_WALL } from '#test/changing-site';
import { cli } from '#test/cli';
import { html, plain, redirect, serve, times } from '#test/site';

const listing = (path, ...names) =>
  html(
    `<title>Index of ${path}</title><h1>Index of ${path}</h1><pre>${names.map((name) => `<a href="${name}">${name}</a>\n`).join('')}</pre>`,
  );
const FILES = { '/': listing('/', 'a.pdf', 'b.pdf', 'old/'), '/old/': listing('/old/', 'c.pdf') };
const withFiles = (robots) => (request) =>
  request.path === '/robots.txt'
    ? robots
    : (FILES[request.path] ?? (request.path.endsWith('.pdf') ? plain(`%PDF-1.7 ${request.path}`) : undefined));

test('a host that asks for an hour is told how long to wait, now and on the next look, and offered nothing else', async () => {
  const { origin } = await serve(() => plain('Slow down', 429, { 'retry-after': '3600' }));
  const { run } = cli();
  for (let look = 0; look < 2; look++) {
    const { stdout } = await run('investigate', origin);
    expect(stdout).toMatch(/asked us to wait 60 minutes\. Look again after/);
    expect(stdout).not.toMatch(/ignore-robots|larger limit|raise/);
  }
});

test('a robots.txt that redirects to another host closes the site, for that reason, until it is overridden', async () => {
  const elsewhere = await serve({});
  const { origin } = await serve(withFiles(redirect(`http://localhost:${elsewhere.port}/robots.txt`)));
  const { run } = cli();
  const { stdout } = await run('investigate', origin);
  expect(stdout).toMatch(/closed to collectors: robots.txt cannot be read, since it redirects to localhost/);
  expect(stdout).not.toMatch(/promote|source add/);
  expect((await run('source', 'add', 'files', '--site', origin)).code).toBe(1);
  expect((await run('investigate', origin, '--ignore-robots')).stdout).not.toMatch(/closed/);
  expect(elsewhere.requests).toEqual([]);
});

test('a host no longer reads as closed once its robots.txt is overridden', async () => {
  const { origin } = await serve(withFiles(plain('User-agent: *\nDisallow: /')));
  const { run, folder } = cli();
  const coverage = async () => (await run('coverage', '--format', 'jsonl')).stdout;
  writeFileSync(join(folder, 'towns.csv'), `Name,Site\nElm,${origin}\n`);
  await run('investigate', '--from', 'towns.csv');
  expect(await coverage()).toMatch(/"closed"/);
  await run('grant', origin, '--ignore-robots');
  expect(await coverage()).not.toMatch(/"closed"/);
  await run('withdraw', origin);
  expect(await coverage()).toMatch(/"closed"/);
});

test('a padded challenge sent with 503 is a bot wall', async () => {
  const { origin } = await serve(() => PADDED_WALL);
  expect((await cli().run('investigate', origin, '--json')).json()[0].outcome).toBe('blocked');
});

test('a proxy may be named without a scheme, and one that is no address is named as the cause', async () => {
  const proxy = await serve({});
  const asked = [];
  proxy.server.on('connect', (request, socket) => (asked.push(request.url), socket.destroy()));
  const through = (value) =>
    cli({ env: { https_proxy: value, http_proxy: '', HTTP_PROXY: '', no_proxy: '', NO_PROXY: '' } }).run(
      'investigate',
      'https://town.example',
    );
  await through(`127.0.0.1:${proxy.port}`);
  expect(asked).toContain('town.example:443');
  const { stdout } = await through('me:secret@bad proxy');
  expect(stdout).toMatch(/https_proxy is not the address of a proxy/);
  expect(stdout).not.toMatch(/secret/);
});

test('over ten hosts make one table, in their order, and --full gives the transcripts', async () => {
  const { origin } = await serve(({ path }) => (/^\/t\d+\/$/.test(path) ? listing(path, 'a.pdf') : undefined));
  const hosts = times(11, (n) => `${origin}/t${n}/`);
  const { run } = cli();
  const lines = (await run('investigate', ...hosts)).stdout.trim().split('\n');
  expect(lines.slice(0, 12).map((line) => line.split(' ')[0])).toEqual(['HOST', ...hosts]);
  expect(lines.slice(12)).toEqual(['', expect.stringMatching(/^11 hosts: 11 recognised/)]);
  expect((await run('investigate', ...hosts, '--full')).stdout.match(/^ {2}seed/gm)).toHaveLength(11);
});

test('crumbs count a link once, take www. as the same host, and fit a line', async () => {
  const links = [
    'https://parks.example/a',
    'https://parks.example/a',
    'https://www.parks.example/b',
    `https://long.example/${'x'.repeat(900)}`,
  ];
  const front = html(`<title>Elm</title>${links.map((href) => `<a href="${href}">More</a>`).join(' ')}`);
  const { origin } = await serve({ '/': front, '/about': front });
  const { run } = cli();
  await run('investigate', origin, `${origin}/about`);
  const lines = (await run('crumbs')).stdout.trim().split('\n');
  expect(lines.slice(1).map((line) => line.split(/ +/, 3).join(' '))).toEqual([
    'parks.example 2 1',
    'long.example 1 1',
  ]);
  expect(Math.max(...lines.map(({ length }) => length))).toBeLessThan(160);
});
