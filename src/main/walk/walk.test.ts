import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { html, json, plain, redirect, serve, times } from '#test/site';
import { PROBE_LIMITS } from '../../shared/model/limits.ts';
import { Authority } from '../authority/authority.ts';
import { collect } from '../authority/messages.ts';
import { Page } from '../page/page.ts';
import { Lookups } from '../registry/lookups.ts';
import { bundleSeed } from '../registry/seed.ts';
import { walk } from './walk.ts';

/** Walks a site whose pages are harvests in JSON, with their steps written as paths. */
async function walkSite(site, { limits, delay, onAddresses = () => {} } = {}) {
  const server = await serve(site, { delay });
  const authority = new Authority({ limits: { ...PROBE_LIMITS, ...limits } });
  onTestFinished(() => authority.close());
  const { reply } = await authority.arrive({ url: new URL(server.origin), schemeGiven: true });
  const seed = bundleSeed(new Page(await collect(reply)), await authority.robots, authority, new Lookups(authority));
  const read = ({ json: { addresses = [], children = [], next, ...rest } }) => ({
    ...rest,
    addresses: addresses.map((url) => ({ url })),
    children: children.map((request) => ({ request, read })),
    next: next && { request: next, read },
  });
  const [paths, crumbs] = [[], []];
  const { extent, warnings, count } = await walk(() => read(seed.page), {
    authority,
    seed,
    allowance: authority.requestsLeft,
    onCrumb: (url) => crumbs.push(url.href),
    recognition: { addressesAre: 'pages', evidence: [] },
    onAddresses({ addresses }) {
      paths.push(...addresses.map(({ url }) => url.replace(server.origin, '')));
      return onAddresses();
    },
  });
  server.close();
  return {
    paths,
    crumbs,
    count,
    ...extent,
    gaps: extent.gaps?.map(({ message }) => message),
    codes: warnings.map(({ code }) => code),
    requests: authority.usage.requests,
  };
}

test('the order is breadth-first, and repeats count once', async () => {
  const walked = await walkSite({
    '/': json({ addresses: ['/1'], children: ['/a', '/b', '/a'] }),
    '/a': json({ addresses: ['/2', '/1#top'], children: ['/a/deep', '/b'] }),
    '/b': json({ addresses: ['/x/../3'] }),
    '/a/deep': json({ addresses: ['/4', '/3'] }),
  });
  expect(walked).toMatchObject({ paths: ['/1', '/2', '/3', '/4'], truncated: false, requests: 5 });
});

test('any site gives one result in any order of arrival, within its limits, and a short result says so', async () => {
  const node = fc.record({
    addresses: fc.array(fc.nat(60), { maxLength: 8 }),
    children: fc.array(fc.nat(11), { maxLength: 4 }),
    broken: fc.nat(9).map((n) => n === 0),
  });
  const limits = fc.record({
    maxRequests: fc.integer({ min: 2, max: 16 }),
    maxAddresses: fc.integer({ min: 1, max: 50 }),
    maxDepth: fc.nat(6),
    concurrency: fc.integer({ min: 1, max: 6 }),
  });
  const delays = fc.array(fc.nat(12), { minLength: 12, maxLength: 12 });
  const property = fc.asyncProperty(
    fc.array(node, { minLength: 12, maxLength: 12 }),
    limits,
    delays,
    async (nodes, limits, delays) => {
      const site = ({ path }) => {
        const { addresses, children, broken } = nodes[Number(path.slice(1))] ?? { broken: true };
        if (broken && path !== '/') return undefined;
        return json({ addresses: addresses.map((n) => `/doc/${n}`), children: children.map((n) => `/${n}`) });
      };
      const [steady, shuffled, whole] = await Promise.all([
        walkSite(site, { limits }),
        walkSite(site, { limits, delay: ({ path }) => delays[Number(path.slice(1))] }),
        walkSite(site),
      ]);
      expect({ ...shuffled, requests: 0 }).toEqual({ ...steady, requests: 0 });
      expect(steady.count).toBeLessThanOrEqual(limits.maxAddresses);
      expect(steady.requests).toBeLessThanOrEqual(limits.maxRequests);
      expect(steady.paths).toEqual(whole.paths.slice(0, steady.count));
      if (steady.count < whole.count || whole.truncated) expect(steady.truncated).toBe(true);
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 40 });
});

test('a set that exactly fills the ceiling is whole; one more is not', async () => {
  const site = (size) => ({ '/': json({ addresses: times(size, (i) => `/${i}`) }) });
  expect(await walkSite(site(5), { limits: { maxAddresses: 5 } })).toMatchObject({ count: 5, truncated: false });
  expect(await walkSite(site(6), { limits: { maxAddresses: 5 } })).toMatchObject({
    count: 5,
    stoppedBy: 'max-addresses',
  });
});

test('a probe does not fetch what it would throw away', async () => {
  const site = ({ path }) =>
    json(path === '/' ? { children: times(100, (i) => `/${i}`) } : { addresses: times(100, (i) => `${path}/${i}`) });
  const walked = await walkSite(site, { limits: { maxAddresses: 250, concurrency: 2 } });
  expect([walked.count, walked.requests]).toEqual([250, 5]);
});

test.each([
  ['failed-branch', { '/more': plain('Oops', 500) }],
  ['failed-branch', { '/more': html('<p>An error, sent with 200</p>') }],
  ['failed-branch', { '/more': redirect('/more') }],
  ['rate-limited', { '/more': plain('Later', 429) }],
  ['robots', { '/robots.txt': plain('User-agent: *\nDisallow: /more') }],
  ['crawl-delay', { '/robots.txt': plain('User-agent: *\nCrawl-delay: 86400') }],
  ['blocked', { '/more': html('', 403, { 'cf-mitigated': 'challenge' }) }],
  ['stalled', { '/more': json({ addresses: ['/1'], next: '/more?again' }) }],
  ['stalled', { '/more': json({ next: '/more' }) }],
  ['declared-total', { '/more': json({ declared: { total: 3, unit: 'files' } }) }],
  ['declared-total', { '/more': json({ units: ['a', 'a'], declared: { total: 2, unit: 'meetings' } }) }],
  ['unverified', { '/more': json({ incomplete: { reason: 'unverified', message: 'Built from reports.' } }) }],
])('%s keeps what was found, as a floor', async (stoppedBy, routes) => {
  const walked = await walkSite({ '/': json({ addresses: ['/1'], next: '/more' }), ...routes });
  expect(walked).toMatchObject({ paths: ['/1'], truncated: true, stoppedBy });
});

test('declared totals add up by part, and confirm an unverified walk', async () => {
  const walked = await walkSite({
    '/': json({
      addresses: ['/1'],
      children: ['/b'],
      declared: { total: 1, unit: 'items', part: 'a' },
      incomplete: { reason: 'unverified', message: '' },
    }),
    '/b': json({ addresses: ['/2'], declared: { total: 1, unit: 'items', part: 'b' } }),
  });
  expect(walked).toMatchObject({ truncated: false, declaredTotal: 2, declaredUnit: 'items' });
});

test('other hosts are crumbs, and a twin by scheme is rewritten', async () => {
  const walked = await walkSite(({ url }) =>
    json({
      addresses: [`https://${url.host}/twin`, 'https://cdn.test/a', 'mailto:clerk@town.test'],
      children: ['https://maps.test/index'],
    }),
  );
  expect(walked).toMatchObject({
    paths: ['/twin'],
    crumbs: ['https://cdn.test/a', 'https://maps.test/index'],
    truncated: true,
    requests: 2,
  });
  expect(walked.codes).toEqual(['rewritten-origin', 'other-hosts', 'unusable-addresses']);
});

test("the consumer's failure ends the walk, and is not booked as the site's", async () => {
  const onAddresses = () => Promise.reject(new Error('disk full'));
  await expect(walkSite({ '/': json({ addresses: ['/1'] }) }, { onAddresses })).rejects.toThrow('disk full');
});

test("a mishap is named before the site's own limit", async () => {
  const incomplete = { reason: 'window', message: 'It shows only recent items.' };
  const walked = await walkSite({ '/': json({ incomplete, next: '/2' }), '/2': plain('', 500) });
  expect([walked.stoppedBy, walked.codes]).toEqual(['failed-branch', ['window']]);
});
