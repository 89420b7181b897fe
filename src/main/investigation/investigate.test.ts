import { expect, test } from 'vitest';
import { html, plain, redirect, serve, times, xml } from '#test/site';
import { triage } from '#test/triage';
import { listingSite } from '../../../strategies/listing/imitation.ts';
import { indexedSite, urlset } from '../../../strategies/sitemap/imitation.ts';
import { Report } from '../../shared/model/report.ts';
import { walkInFull } from './full-run.ts';
import { investigate } from './investigate.ts';

const HOME = html('<title>Town</title><p>Welcome</p>');

test.each([
  ['recognised', indexedSite(), 'Recognised as sitemap.xml: 120 pages.'],
  ['recognised', indexedSite({ files: 40 }), 'at least 500 pages'],
  ['wrong-address', { '/': redirect('https://records.vendor.test/town') }, 'https://records.vendor.test/town'],
  [
    'wrong-address',
    { '/': html('<meta http-equiv="refresh" content="0;url=https://new.test/">') },
    'https://new.test/',
  ],
  ['wrong-address', { '/': html('<frameset><frame src="https://new.test/app"></frameset>') }, 'https://new.test/app'],
  ['unrecognised', { '/': HOME }, 'No strategy recognises this page.'],
  [
    'unrecognised',
    { '/': HOME, '/robots.txt': plain('User-agent: *\nDisallow: /') },
    'not everything could be looked at',
  ],
  ['unrecognised', { '/': HOME, '/sitemap.xml': plain('Oops', 500) }, 'not everything could be looked at'],
  ['blocked', { '/': html('<title>Just a moment...</title>', 403) }, 'Cloudflare'],
  ['unreachable', () => plain('Down', 502), 'status 502'],
  ['unreachable', { '/': redirect('/a'), '/a': redirect('/') }, 'redirects in a circle'],
])('%s (%#) is said plainly, with what to do next', async (outcome, site, said) => {
  const { report, server } = await triage(site);
  expect(Report.parse(report)).toMatchObject({
    outcome,
    summary: expect.stringContaining(said),
    next: expect.stringMatching(/\w\.$/),
  });
  expect(report.usage.requests).toBeGreaterThanOrEqual(server.requests.length);
  expect(report.usage.requests).toBeLessThanOrEqual(25);
  if (outcome === 'wrong-address') expect(report.crumbs[0].url).toBe(said);
});

test('text that is no address is a finding too', async () => {
  const { report } = await investigate(' not a host ');
  expect(report).toMatchObject({
    seed: { requested: ' not a host ' },
    outcome: 'unreachable',
    failure: { cause: 'invalid-address' },
    usage: { requests: 0 },
  });
});

test('a wall is asked nothing more', async () => {
  const { server } = await triage(() => html('', 403, { 'cf-mitigated': 'challenge' }));
  expect(server.paths().filter((path) => path !== '/robots.txt')).toEqual(['/']);
});

test('hops on the way are taken and shown as evidence, with the responses that it quotes', async () => {
  const site = listingSite('nginx');
  const hops = { '/': redirect('/start', 301), '/start': html('<meta http-equiv="refresh" content="0; url=/pub/">') };
  const { origin } = await serve((request) => hops[request.path] ?? site(request));
  const { report, responses } = await investigate(origin);
  expect([report.seed.final, report.seed.evidence.map(({ part }) => part)]).toEqual([
    `${origin}/pub/`,
    ['header', 'body'],
  ]);
  const [{ request, offset, excerpt }] = report.recognitions[0].evidence;
  expect(responses.find((response) => response.request === request).text.slice(offset)).toMatch(
    new RegExp(`^${excerpt.match}`),
  );
});

test('crumbs are counted by host, with a framed one first, then related ones, and social ones last', async () => {
  const links = [
    'https://www.facebook.com/town',
    'https://pay.other.test/a/b',
    'https://pay.other.test/a',
    'https://gis.town.test/',
    '/about',
  ];
  const body = `${links.map((href) => `<a href="${href}">Link</a>`).join('')}<iframe src="https://maps.test/embed"></iframe><p>${'Welcome. '.repeat(60)}`;
  const { report } = await triage({ '/': html(body) }, '/', { host: 'www.town.test' });
  expect(report.crumbs.map(({ url, links, via, relevance }) => `${url} ${links} ${via} ${relevance}`)).toEqual([
    'https://maps.test/embed 1 frame other',
    'https://gis.town.test/ 1 link related',
    'https://pay.other.test/a 2 link other',
    'https://www.facebook.com/town 1 link noise',
  ]);
});

test.each([
  ['answers 200', () => html('<p>Sorry</p>'), ['soft-404']],
  ['redirects to its home page', () => redirect('/'), ['soft-404']],
  ['redirects, and then answers 404', ({ path }) => (path === '/gone' ? undefined : redirect('/gone')), []],
])('a host that %s for a missing page', async (_, missing, expected) => {
  const { codes } = await triage((request) => (request.path === '/' ? HOME : missing(request)));
  expect(codes).toEqual(expected);
});

test('rejecting the top recognition probes the runner-up, and a pin probes nothing else', async () => {
  const listing = listingSite('nginx');
  const site = (request) => (request.path === '/sitemap.xml' ? xml(urlset(['/about'])) : listing(request));
  expect((await triage(site, '/pub/')).probe.strategy).toBe('listing');
  expect((await triage(site, '/pub/', { rejected: ['listing'] })).paths).toEqual(['/about']);
  expect((await triage(site, '/sitemap.xml', { strategy: 'listing' })).probe).toBeNull();
  expect((await triage(site, '/pub/', { probe: false })).probe).toBeNull();
});

test("a leader's walk sets off before the standards answer, and ends the same whenever they do", async () => {
  const listing = listingSite(
    'nginx',
    times(40, (i) => `/pub/${i}/file-${i}.pdf`),
  );
  const walked = async (heldUntil) => {
    const release = Promise.withResolvers();
    let folders = 0;
    const { report, paths, server } = await triage(async (request) => {
      if (request.path.endsWith('/') && ++folders > heldUntil) setTimeout(() => release.resolve(), 50);
      if (request.path !== '/sitemap.xml') return listing(request);
      if (heldUntil) await release.promise;
      return xml(urlset(['/about']));
    }, '/pub/');
    return [report.recognitions.map(({ strategy }) => strategy), report.probe.stoppedBy, server.requests.length, paths];
  };
  const [prompt, late] = [await walked(0), await walked(8)];
  expect(prompt.slice(0, 3)).toEqual([['listing', 'sitemap'], 'max-requests', 25]);
  expect(late).toEqual(prompt);
});

test('the verdict is shown before the samples return', async () => {
  const verdict = Promise.withResolvers();
  const site = indexedSite();
  const onUpdate = (report) => report.probe?.truncated === false && verdict.resolve(report);
  const { probe } = await triage(
    (request) => (request.path.startsWith('/notices/') ? verdict.promise.then(() => site(request)) : site(request)),
    '/',
    { onUpdate },
  );
  expect((await verdict.promise).probe).toMatchObject({ count: 120, check: { state: 'pending' } });
  expect(probe.check.state).toBe('passed');
});

test('a full run streams every address, and keeps only the first few hundred', async () => {
  const streamed = [];
  const onAddresses = ({ addresses }) => void streamed.push(...addresses);
  const { origin } = await serve(indexedSite({ files: 30 }));
  const limits = { maxRequests: 100, maxAddresses: 5000 };
  const { probe } = (await investigate(origin, { limits }, (...chosen) => walkInFull(...chosen, { onAddresses })))
    .report;
  expect([streamed.length, probe.count, probe.addresses.length, probe.truncated]).toEqual([1200, 1200, 500, false]);
});

test('a walk that runs out of requests still leaves room for its checks', async () => {
  const { report, probe } = await triage(indexedSite({ files: 60, each: 2 }));
  expect([report.usage.requests, probe.stoppedBy, probe.check.state]).toEqual([25, 'max-requests', 'passed']);
});

test('the samples and the result do not depend on the order of arrival', async () => {
  const results = await Promise.all(
    times(3, (turn) =>
      triage(indexedSite({ files: 40 }), '/', {
        delay: ({ path }) => (path.length * 7 + Number(/\d+/.exec(path) ?? 0) * 11 * turn) % 30,
      }),
    ),
  );
  const gists = results.map(({ paths, probe }) => [paths, probe.check.samples.map(({ url }) => new URL(url).pathname)]);
  expect(gists).toEqual(times(3, () => gists[0]));
});
