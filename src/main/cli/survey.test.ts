import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { cli } from '#test/cli';
import { html, redirect, serve, times } from '#test/site';
import { linksTo, page } from '#test/survey';
import { openStore } from '../store/store.ts';

const SITE = {
  '/': ({ query }) =>
    html(`<title>Town\u001b[2J</title><form action=/find><input name=q></form>${query.has('year') ? 'None' : ''}`),
  '/a%C3%B1ejo/': page('Old'),
};

test('discovery needs --permitted, and the permission is recorded with the survey', async () => {
  const { origin, requests, port } = await serve(SITE);
  const { run, folder, store } = cli();
  writeFileSync(join(folder, 'words.txt'), '\ufeffañejo\r\nother\r\n', 'utf16le');
  const args = ['survey', origin, '--rps', '0', '--directory-words', 'words.txt', '--parameters'];

  const refused = await run(...args);
  expect([refused.code, requests]).toEqual([2, []]);
  expect(refused.stderr).toMatch(/may send [\d,]+ requests that no page links to/);

  const { code, stdout, stderr } = await run(...args, '--permitted');
  expect([code, stderr]).toEqual([0, '']);
  expect(stdout).toContain('/a%C3%B1ejo/  It answers 200 where the control answers 404.');
  expect(stdout).toMatch(/year on \/ .*\n +baseline .*\n +control +\/\?\{random\}=/);
  expect(stdout).toContain('Town\\u001b[2J');
  expect(stdout).not.toMatch(/vulnerab|exploit|exposed|risk|llprobe/i);

  const { surveys, close } = openStore(store);
  expect(surveys.permissions(`127.0.0.1:${port}`)).toMatchObject([
    { via: 'command line', phases: ['directories', 'parameters'] },
  ]);
  expect(surveys.get(surveys.list()[0].id).parameters).toMatchObject([{ name: 'year' }]);
  close();
});

test('bad input names its cause, and a dead host fails', async () => {
  const { run } = cli();
  const { origin, close } = await serve({});
  close();
  expect(await run('survey', 'ftp://town.example')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('only http'),
  });
  expect(await run('survey', origin, '--permitted', '--parameter-words', 'none.txt')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('cannot use none.txt'),
  });
  const dead = await run('survey', origin, '--json');
  expect([dead.code, dead.json()[0].outcome]).toEqual([1, 'unreachable']);
});

test('Ctrl-C prints what was found so far', async () => {
  const reached = Promise.withResolvers();
  const { origin } = await serve({ '/': page(linksTo('/slow')), '/slow': () => (reached.resolve(), 'handled') });
  const child = cli().start('survey', origin, '--json');
  await reached.promise;
  child.kill('SIGINT');
  const [output] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  expect(JSON.parse(output)).toMatchObject({
    stoppedBy: 'cancelled',
    endpoints: [{ url: `${origin}/` }],
    skipped: [{ reason: 'cancelled' }],
  });
});

test('a crawl large enough for threads gives what a paced one, on one thread, gives', async () => {
  const filler = `<p class=row>${'Some words of a page. '.repeat(20)}</p>`.repeat(400);
  const { origin } = await serve(({ path }) =>
    page(`<form action="${path}/f"></form>${path === '/' ? linksTo(...times(90, (n) => `/${n}`)) : ''}${filler}`),
  );
  const found = async (rps) => {
    const [{ endpoints, forms, skipped }] = (await cli().run('survey', origin, '--json', '--rps', rps)).json();
    return { endpoints, forms, skipped };
  };
  const threaded = await found('0');
  expect(threaded.forms).toHaveLength(91);
  expect(threaded).toEqual(await found('48'));
}, 90_000);

test('many findings on a page of very many elements are read one at a time', async () => {
  const bulk = '<b></b>'.repeat(60_000);
  const { origin } = await serve({
    '/': ({ url }) => page(bulk + (/^\?(?!llprobe)/.test(url.search) ? 'Some' : 'All')),
  });
  const { run } = cli({ nodeFlags: ['--max-old-space-size=128'] });
  const { json } = await run(
    'survey',
    origin,
    '--json',
    '--rps',
    '0',
    '--timeout',
    '60',
    '--permitted',
    '--parameters',
  );
  expect(json()[0].parameters.length).toBeGreaterThan(10);
}, 90_000);

test('hostile pages end in a bounded result on a small heap', async () => {
  const many = (count, make) => times(count, make).join('');
  const routes = {
    '/million': () => page(many(1_000_000, (n) => `<a href=/m${n}>`)),
    '/links': () => page(many(100_000, (n) => `<a href=/l${n}>`)),
    '/base': () => page(`<base href="/${'b'.repeat(900_000)}/">${many(60_000, (n) => `<a href=${n}>`)}`),
    '/deep': () => page(`${'<div><b>'.repeat(200_000)}</body>`),
    '/forms': () => page(many(20_000, (n) => `<form action=/f${n}><input name=n${n}></form>`)),
    '/controls': () => page(`<form>${many(80_000, (n) => `<input name=c${n}>`)}`),
    '/loop': () => redirect('/loop'),
  };
  const { origin } = await serve({ '/': page(linksTo(...Object.keys(routes))), ...routes });
  const { run } = cli({ nodeFlags: ['--max-old-space-size=512'] });
  const { code, json } = await run('survey', origin, '--json', '--rps', '0', '--timeout', '60');
  const [{ skipped, forms, truncated }] = json();
  const reasonFor = (path) => skipped.find(({ url }) => url === origin + path)?.reason;
  expect([code, truncated]).toEqual([0, true]);
  expect(Object.keys(routes).map(reasonFor)).toEqual([
    'max-parse-bytes',
    'max-addresses',
    'unparsable',
    'unparsable',
    'max-addresses',
    'max-addresses',
    'redirect-loop',
  ]);
  expect(skipped.length).toBeLessThanOrEqual(40_000);
  expect(Math.max(forms.length, ...forms.map(({ controls }) => controls.length))).toBeLessThanOrEqual(200);
}, 90_000);

test('a survey that is killed is listed as interrupted, and one that is cancelled as cancelled', async () => {
  const { run, start } = cli();
  for (const signal of ['SIGKILL', 'SIGINT']) {
    const reached = Promise.withResolvers();
    const { origin } = await serve({ '/': page(linksTo('/slow')), '/slow': () => (reached.resolve(), 'handled') });
    const child = start('survey', origin, '--rps', '0');
    await reached.promise;
    child.kill(signal);
    await once(child, 'exit');
  }
  expect((await run('surveys')).stdout).toMatch(/cancelled, at least 1 endpoint\n.*interrupted/);
});
