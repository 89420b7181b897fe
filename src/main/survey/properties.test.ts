import fc from 'fast-check';
import { expect, test } from 'vitest';
import { plain, redirect, serve } from '#test/site';
import { linksTo, page, permissionFor } from '#test/survey';
import { survey } from './survey.ts';

const SIZE = 14;
const FOLDERS = ['agendas', 'data', 'minutes'];
const target = fc.nat(SIZE - 1);
const node = fc.record({
  kind: fc.constantFrom('page', 'page', 'page', 'page', 'redirect', 'away', 'reset', 'half', 'error', 'large'),
  links: fc.array(target, { minLength: 1, maxLength: 6 }),
  honours: fc.subarray(['page', 'year']),
});
const sites = fc.record({ nodes: fc.array(node, { minLength: SIZE, maxLength: SIZE }), folders: fc.subarray(FOLDERS) });
const limits = fc.record(
  {
    maxRequests: fc.integer({ min: 1, max: 70 }),
    maxPages: fc.integer({ min: 1, max: SIZE }),
    maxDepth: fc.nat(3),
    maxBytes: fc.integer({ min: 100, max: 40_000 }),
    maxAddresses: fc.integer({ min: 1, max: SIZE }),
  },
  { requiredKeys: [] },
);
const delays = fc.array(fc.nat(6), { minLength: 7, maxLength: 7 });

/** Each page has a form and a link to another host that are its own, so that half a page's findings would show. */
function answer({ nodes, folders }, elsewhere, { path, query, response }) {
  if (folders.includes(path.slice(1, -1))) return page(`<p>Files</p>${linksTo('/p1')}`);
  const at = path === '/' ? 0 : Number(/^\/p(\d+)$/.exec(path)?.[1] ?? -1);
  if (at < 0) return plain('Not found', 404);
  const { kind, links, honours } = nodes[at];
  const body = `<form action=/form${at}><input name=q></form>${linksTo(...links.map((n) => `/p${n}`), `http://host${at}.example/`, elsewhere)}`;
  if (kind === 'page' || !at)
    return page(body + honours.filter((name) => query.has(name)).map(() => '<p>Filtered</p>'));
  if (kind === 'redirect') return redirect(`/p${links[0]}`);
  if (kind === 'away') return redirect(elsewhere);
  if (kind === 'error') return page(body, 500);
  if (kind === 'large') return page(body + ' '.repeat(3000));
  if (kind === 'reset') response.destroy();
  else response.writeHead(200, { 'content-type': 'text/html' }).write(body, () => response.socket?.end());
  return 'handled';
}

/** One server for all the runs of a property, so that every survey has the same origin. */
async function laboratory() {
  const stranger = await serve({});
  let now;
  const server = await serve(
    (request) => {
      if (server.requests.length === now.cancelAt) now.abort.abort();
      return answer(now.site, `${stranger.origin}/`, request);
    },
    { delay: () => now.waits[server.requests.length % now.waits.length] },
  );
  const run = async (site, given, { waits = [0], concurrency = 4, cancelAt } = {}) => {
    now = { site, waits, cancelAt, abort: new AbortController() };
    server.requests.length = 0;
    const {
      usage,
      startedAt,
      limits: _,
      ...found
    } = await survey(server.origin, {
      directories: FOLDERS,
      parameters: ['page', 'year'],
      parameterPages: 2,
      permission: permissionFor(server.origin),
      signal: now.abort.signal,
      limits: { rps: 0, maxParseBytes: 2048, concurrency, ...given },
    });
    return { found, usage, sent: [...server.requests] };
  };
  return { run, stranger, origin: server.origin };
}

test('no request leaves the origin or follows exhaustion, and every bound holds', async () => {
  const { run, stranger, origin } = await laboratory();
  const property = fc.asyncProperty(sites, limits, async (site, given) => {
    const { found, usage, sent } = await run(site, given);
    const { maxRequests = 1000, maxPages = 100, maxDepth = 5, maxBytes = 2 ** 30, maxAddresses = 1000 } = given;
    expect(stranger.requests).toEqual([]);
    expect(sent.every(({ method, path }) => method === 'GET' && !path.startsWith('/form'))).toBe(true);
    expect(sent.length).toBeLessThanOrEqual(usage.requests);
    expect(usage.requests).toBeLessThanOrEqual(maxRequests);
    expect(usage.pages).toBeLessThanOrEqual(maxPages);
    expect(usage.depth).toBeLessThanOrEqual(Math.max(maxDepth, 1));
    expect(usage.bytes).toBeLessThanOrEqual(maxBytes + 2048);
    expect(found.endpoints.length).toBeLessThanOrEqual(maxAddresses);
    expect(found.endpoints.every(({ url }) => url.startsWith(`${origin}/`))).toBe(true);
  });
  await fc.assert(property, { seed: 4, numRuns: 40 });
});

test('the order of arrival changes nothing, whatever the limits', async () => {
  const { run } = await laboratory();
  const property = fc.asyncProperty(sites, limits, delays, async (site, given, waits) => {
    const inTurn = await run(site, given, { concurrency: 1 });
    const shuffled = await run(site, given, { waits, concurrency: 8 });
    expect(shuffled.found).toEqual(inTurn.found);
  });
  await fc.assert(property, { seed: 5, numRuns: 30 });
});

test('a survey that is cut short publishes whole batches, each as the full survey has it', async () => {
  const { run, origin } = await laboratory();
  const cuts = fc.oneof(
    fc.record({ cancelAt: fc.integer({ min: 1, max: 60 }) }),
    fc.record({ maxBytes: fc.integer({ min: 100, max: 12_000 }) }),
  );
  const property = fc.asyncProperty(sites, cuts, delays, async (site, { cancelAt, ...given }, waits) => {
    const { found: full } = await run(site, {});
    const { found } = await run(site, given, { waits, cancelAt });
    expect(full.endpoints).toEqual(expect.arrayContaining(found.endpoints));
    expect(full.parameters).toEqual(expect.arrayContaining(found.parameters));
    if (found.endpoints.length < full.endpoints.length) expect(found.truncated).toBe(true);

    // A page is published with its form and its crumb, or none of the three is.
    const read = found.endpoints.filter(({ title, via }) => title && via === 'crawl');
    const numbers = [...new Set(read.map(({ url }) => url.slice(origin.length + 2) || '0'))];
    expect(found.forms.map(({ action }) => action).sort()).toEqual(numbers.map((n) => `${origin}/form${n}`).sort());
    const hosts = found.crumbs.map(({ host }) => host).filter((host) => host.endsWith('.example'));
    expect(hosts.sort()).toEqual(numbers.map((n) => `host${n}.example`).sort());

    // So are all the directories of a shape, and all the parameters of a page.
    const directories = ({ endpoints }) => endpoints.filter(({ via }) => via === 'directory');
    expect([[], directories(full)]).toContainEqual(directories(found));
    for (const { url } of found.parameters) {
      const onPage = ({ parameters }) => parameters.filter((parameter) => parameter.url === url);
      expect(onPage(found)).toEqual(onPage(full));
    }
  });
  await fc.assert(property, { seed: 6, numRuns: 30 });
});
