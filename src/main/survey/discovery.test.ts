import { randomBytes, randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { html, json, plain, redirect, serve, times } from '#test/site';
import { linksTo, page, permissionFor, surveyed } from '#test/survey';
import { DIRECTORY_WORDS, PARAMETER_WORDS, permissionNeeded } from '../../shared/model/survey-words.ts';
import { survey } from './survey.ts';

let visitors = 0;
const hex = (size) => randomBytes(size).toString('hex');
const titleCase = (text) => text.replace(/\W+/g, ' ').replace(/\b\w/g, (letter) => letter.toUpperCase());

/** A content system at its noisiest: every response differs from the last in a dozen ways. */
function noisy({ url }, main, status = 200) {
  const here = url.pathname + url.search;
  const fields = [...url.searchParams].map(([name, value]) => `<input type=hidden name="${name}" value="${value}">`);
  return html(
    `<!doctype html><title>${titleCase(url.pathname)} | Town</title><link rel=canonical href="${url}">
    <script nonce="${hex(8)}">var page = ${JSON.stringify({ here, id: randomUUID() })}</script>
    <body><header>Tip: ${['vote', 'recycle', 'swim'][visitors % 3]}</header>
    <div><span>Agendas</span> <span>Meeting minutes</span> <span>Page</span> <a href="#top">Top</a></div>
    <form action="${here}"><input type=hidden name=__VIEWSTATE value="${randomBytes(90).toString('base64')}">${fields.join('')}</form>
    <p>You are here: ${titleCase(decodeURIComponent(here))} (${encodeURIComponent(encodeURIComponent(url.href))})</p>
    ${main}
    <p>You are visitor ${++visitors}. Reference ${hex(3)}0.${hex(4)}, ${new Date().toUTCString()}, ${Math.random().toFixed(4)} s</p>
    <a href="/robots.txt?next=${btoa(here)}&nonce=${hex(5)}" hidden></a>`,
    status,
  );
}
const NO_CRAWL = { maxPages: 1 };

describe('directories', () => {
  const REAL = {
    '/agendas/': '<p>Council, 4 May</p>',
    '/meeting-minutes/': '<p>Sorry, none are online yet.</p>',
    '/data': '<p>Open data</p>',
    '/docs/budget.html': '<p>Budget</p>',
  };
  const words = [
    'agendas',
    'meeting-minutes',
    'data',
    'docs/budget.html',
    'docs/none.html',
    'page',
    'town',
    'año fiscal',
    'sorry',
  ];
  const MISSING = {
    'an honest 404': (request) => noisy(request, '<p>Not found</p>', 404),
    'a 200 that says sorry': (request) => noisy(request, `<p>Sorry, ${request.path.toUpperCase()} is not here.</p>`),
    'a 404 that suggests other pages': (request) =>
      noisy(request, request.path.includes('page') ? '<p>Try these</p>' : '', 404),
    'a redirect that carries the path': ({ path }) =>
      redirect(`/error?from=${encodeURIComponent(path)}&sid=${hex(16)}`),
    'a 200 that joins the word to others': ({ path }) =>
      page(`<b>${path.slice(1)}</b>failed: no view${path.replaceAll('/', '')}Controller`),
    'a 403': () => plain('Forbidden', 403),
    'a JSON error': ({ path }) => json({ error: 'no route', path, took: ++visitors, trace: randomUUID() }),
    'a redirect that drops the slash': (request) =>
      request.path.endsWith('/') ? redirect(request.path.slice(0, -1), 308) : noisy(request, '<p>Nothing</p>'),
    'an answer for each shape': (request) => {
      if (request.path.endsWith('.html')) return plain('No input file specified.');
      return request.path.endsWith('/') ? plain('Listing denied', 403) : noisy(request, '<p>Nothing</p>');
    },
  };

  test.each(Object.entries(MISSING))('finds the real ones and no others behind %s', async (name, missing) => {
    const site = (request) => {
      if (request.path === '/robots.txt') return plain('');
      const main = request.path === '/' ? '<p>Welcome</p>' : REAL[request.path];
      return main ? noisy(request, main) : missing(request);
    };
    const {
      directories,
      json: text,
      server,
      coverage,
    } = await surveyed(site, { directories: words, limits: NO_CRAWL });
    expect(directories).toEqual(Object.keys(REAL).sort());
    // Refused requests were not compared.
    const tried = { 'a 403': 6, 'an answer for each shape': 11 }[name] ?? 16;
    expect(coverage.directories).toEqual({ tried, of: 16, under: '/' });
    expect(text).not.toMatch(/llprobe/i);
    expect(server.requests.length - 2).toBeLessThanOrEqual(permissionNeeded({ directories: words }, 1000).requests);
  });

  test('an observation holds the controls beside the candidate, and its page feeds the registry', async () => {
    const index = html('<title>Index of /files/</title><h1>Index of /files/</h1><pre><a href="a.pdf">a.pdf</a></pre>');
    const { endpoints, seeds } = await surveyed({ '/': page(''), '/files/': index }, { directories: DIRECTORY_WORDS });
    expect(endpoints.map(({ url, via }) => `${url} ${via}`)).toEqual([
      '/ crawl',
      '/files/ directory',
      '/files/a.pdf crawl',
    ]);
    expect(endpoints[1].observation.legs.map(({ role, url, status }) => `${role} ${url} ${status}`)).toEqual([
      'control /{random}/ 404',
      'control /{random}/ 404',
      'candidate /files/ 200',
      'replay /files/ 200',
    ]);
    expect(seeds).toMatchObject([{ strategy: 'listing', url: '/files/' }]);
  });

  test('a shape whose controls disagree, or cannot be used, is not probed', async () => {
    let turn = 0;
    const site = ({ path }) => {
      if (path.endsWith('.csv')) return plain('Oops', 500);
      return path === '/' || path === '/robots.txt' ? page('') : page(['Vote', 'Recycle'][turn++ % 2]);
    };
    const { skips, server, truncated } = await surveyed(site, { directories: ['agendas/', 'data.csv'] });
    expect(skips).toEqual(['/*.csv failed', '/*/ unstable']);
    expect(server.paths().filter((path) => /agendas|data/.test(path))).toEqual([]);
    expect(truncated).toBe(true);
  });

  test('a host that starts refusing everything midway yields nothing', async () => {
    let asked = 0;
    const site = ({ path }) => (path === '/' ? page('') : plain('No', ++asked > 10 ? 403 : 404));
    const { directories, skips } = await surveyed(site, { directories: times(20, (n) => `word${n}/`) });
    expect([directories, skips]).toEqual([[], ['/*/ unstable']]);
  });

  test('unsafe words, and those that robots.txt forbids, are never sent', async () => {
    const unsafe = [
      '.git',
      'a/.env',
      '../up',
      'a?b=c',
      'a#b',
      '//else.example/x',
      'http://else.example/',
      'a\\b',
      '%2e%2e/x',
      'a;b',
      'a//b',
      '/',
    ];
    const site = { '/': page(''), '/robots.txt': plain('User-agent: *\nDisallow: /staff') };
    const { skipped, server } = await surveyed(site, { directories: [...unsafe, 'staff/'] });
    expect(skipped.filter(({ reason }) => reason === 'unsafe-word')).toHaveLength(unsafe.length);
    expect(skipped).toContainEqual({ url: '/staff/', reason: 'robots' });
    expect(server.paths().filter((path) => !/^\/(robots.txt|llprobe\w+\/)?$/.test(path))).toEqual([]);
  });
});

describe('parameters', () => {
  const meetings = (from) => times(5, (n) => `<li>Meeting ${from + n}</li>`).join('');

  test('finds those that change a noisy page, even only in its numbers', async () => {
    const site = (request) => {
      const { query, path } = request;
      if (path !== '/') return undefined;
      if (query.get('format') === 'json') return json({ meetings: [1, 2] });
      if (query.has('category')) return noisy(request, '<p>No such category.</p>', 400);
      return noisy(request, meetings(query.get('page') === '2' ? 15 : 10));
    };
    const options = { parameters: PARAMETER_WORDS, limits: NO_CRAWL };
    const { honoured, parameters, json: text } = await surveyed(site, options);
    expect(honoured).toEqual(['/ category', '/ format', '/ page']);
    const { legs } = parameters[2].observation;
    expect(legs.map(({ role, url }) => `${role} ${url}`)).toEqual([
      'baseline /',
      'control /?{random}=2',
      'candidate /?page=2',
      'replay /?page=2',
    ]);
    expect(legs.map(({ excerpt }) => excerpt.split('\n')[0])).toEqual([
      'Meeting 10',
      'Meeting 10',
      'Meeting 15',
      'Meeting 15',
    ]);
    expect(text).not.toMatch(/llprobe/i);
  });

  const words = times(12, (n) => `name${n}`);
  const cache = new Map();
  let hits = 0;
  const NOTHING = {
    'any query changes the page': ({ url }) => page(url.search ? 'Filtered' : 'All'),
    'any query is redirected away': ({ url }) => (url.search ? redirect('/') : page('All')),
    'a cache keeps a random variant for each address': ({ url }) => {
      if (!cache.has(url.search)) cache.set(url.search, cache.size < 3 ? 'Vote' : `Tip ${'x'.repeat(cache.size)}`);
      return page(cache.get(url.search));
    },
    'a notice shows only once': ({ query }) => page(query.has('name3') && !hits++ ? 'Notice' : 'All'),
  };
  test.each(Object.entries(NOTHING))('records nothing when %s', async (_, answer) => {
    const { honoured, server } = await surveyed({ '/': answer }, { parameters: words });
    expect(honoured).toEqual([]);
    expect(server.requests.length).toBeGreaterThan(words.length);
  });

  test('truncation and probe markers fail closed', async () => {
    const { honoured, skips, server } = await surveyed(
      {
        '/': ({ query }) => page(linksTo('/recent') + (query.has('all') ? 'x'.repeat(9000) : '')),
        '/recent': ({ query }) => page(query.has('all') ? 'Changed' : linksTo('/?llprobe00=1')),
      },
      { parameters: ['all=1', 'a b'], limits: { maxParseBytes: 4096 } },
    );
    expect(honoured).toEqual([]);
    expect(skips).toEqual([
      'a b unsafe-word',
      '/?all=1 max-parse-bytes',
      '/?{random}=1 probe-marker',
      '/recent probe-marker',
    ]);
    expect(server.paths().filter((path) => path === '/recent')).toHaveLength(2);
  });
});

test('without permission for that host and that kind, nothing at all is sent', async () => {
  const { origin, requests } = await serve({ '/': page('') });
  const granted = permissionFor(origin);
  const others = [
    undefined,
    { ...granted, host: 'else.example' },
    { ...granted, phases: ['parameters'] },
    { ...granted, requests: 1 },
  ];
  for (const permission of others) {
    await expect(survey(origin, { directories: ['agendas'], permission })).rejects.toThrow(
      /Confirm that you may probe/,
    );
  }
  expect(requests).toEqual([]);
});

describe('what a survey says of itself', () => {
  test('a candidate that answered 429 was not compared', async () => {
    const site = ({ path }) => (path === '/' ? page('Home') : path === '/b/' ? plain('Slow down', 429) : undefined);
    const { coverage, truncated } = await surveyed(site, { directories: ['a/', 'b/', 'c/'] });
    expect([coverage.directories, truncated]).toEqual([{ tried: 2, of: 3, under: '/' }, true]);
  });

  test.each([
    ['/clerk', '/clerk/', '/clerk/'],
    ['/clerk/', '/offices/clerk/index.html', '/offices/clerk/'],
    ['/clerk/', '/sign-in', '/clerk/'],
    ['/', '/en/home', '/'],
  ])('%s, which redirects to %s, is searched under %s', async (path, target, folder) => {
    const site = { [path]: redirect(target), [target]: page('Clerk'), [`${folder}minutes/`]: page('Minutes') };
    const { directories, coverage } = await surveyed(site, { path, directories: ['minutes/'] });
    expect([directories, coverage.directories.under]).toEqual([[`${folder}minutes/`], folder]);
  });

  test('a seed that answers 404 is not complete', async () => {
    expect(await surveyed({}, { path: '/gone' })).toMatchObject({
      truncated: true,
      skips: expect.arrayContaining(['/gone no-start']),
    });
  });

  test("a listing and its sort links take no real page's place", async () => {
    const listing = (path) =>
      html(
        `<title>Index of ${path}</title><h1>Index of ${path}</h1><pre>${linksTo('?C=N;O=D', '?C=M;O=A', '../', 'a.pdf', 'b.pdf')}</pre>`,
      );
    const site = ({ path, query }) => {
      if (path === '/') return page(linksTo('/f/1/', '/f/2/', '/f/3/', '/news'));
      if (path === '/news') return page(query.has('page') ? 'Older news' : 'News');
      return /^\/f\/\d\/$/.test(path) ? listing(path) : undefined;
    };
    const { honoured, paths } = await surveyed(site, { parameters: ['page=2'], parameterPages: 2 });
    expect(honoured).toEqual(['/news page']);
    expect(paths.filter((path) => path.includes('?'))).toEqual([]);
  });
});
