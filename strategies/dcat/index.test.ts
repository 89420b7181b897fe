import fc from 'fast-check';
import { expect, test } from 'vitest';
import { except, html, json, plain } from '#test/site';
import { triage, walkAll } from '#test/triage';
import { catalogueOf, datasetsAt, dcatSite } from './imitation.ts';
import { RecordSplitter } from './splitter.ts';

test('reads a catalogue that is longer than the first look to its end', async () => {
  const { probe, origin } = await walkAll(dcatSite());
  expect(probe).toMatchObject({ count: 400, truncated: false });
  expect(probe.addresses[399]).toEqual({ url: `${origin}/datasets/399`, title: 'Set 399', date: '2025-03-14' });
});

test('a short catalogue costs one request', async () => {
  const { server } = await walkAll(dcatSite({ count: 5 }));
  expect(server.paths().filter((path) => path === '/data.json')).toHaveLength(1);
});

test.each([
  ['www.town.test', 'unrecognised'],
  ['data.town.test', 'recognised'],
])('under a Crawl-delay, %s is %s', async (host, outcome) => {
  const site = except(dcatSite({ count: 2 }), /robots/, plain('User-agent: *\nCrawl-delay: 0.01'));
  expect((await triage(site, '/', { host })).report.outcome).toBe(outcome);
});

test('a landing page that is absent, shared or elsewhere gives way to a distribution', async () => {
  const datasets = [
    { landingPage: '/open', modified: 'R/P1W', issued: '2020-01-02' },
    { landingPage: '/open', distribution: [null, { downloadURL: '/b.csv' }] },
    { landingPage: null, distribution: [{ downloadURL: '/c.csv' }, { accessURL: '/c' }] },
    { landingPage: 'https://lab.town.test/d', distribution: [{ accessURL: '/d' }] },
    { landingPage: 'https://maps.town.test/e' },
    { landingPage: 'N/A' },
  ];
  const { paths, probe, codes, report } = await walkAll({ '/data.json': json(catalogueOf(datasets)) }, '/data.json');
  expect([paths, probe.addresses[0].date]).toEqual([['/open', '/b.csv', '/c', '/d'], '2020-01-02']);
  expect(codes).toEqual(expect.arrayContaining(['no-address', 'other-hosts']));
  expect(report.crumbs.map(({ host }) => host)).toEqual(['maps.town.test']);
});

test.each([
  ['/', 10],
  ['/', 400],
  ['/data.json', 400],
])('from %s, a file of %i records that ends early keeps those before the cut', async (seed, count) => {
  const cut = plain(JSON.stringify(catalogueOf(datasetsAt('/datasets/', count))).slice(0, -20));
  const { probe } = await walkAll(except(dcatSite(), /data.json/, cut), seed);
  expect(probe).toMatchObject({
    count: count - 1,
    truncated: true,
    stoppedBecause: expect.stringContaining('cut off'),
  });
});

test('a file over the size limit keeps its start', async () => {
  const { probe } = await walkAll(dcatSite(), '/', { limits: { maxParseBytes: 100_000 } });
  expect(probe.stoppedBy).toBe('max-parse-bytes');
  expect(probe.count).toBeGreaterThan(200);
});

test.each([
  ['/datasets/', ['dcat', 'sitemap']],
  ['/statistics/', ['sitemap', 'dcat']],
])('beside a sitemap, with its pages under %s, the order is %j', async (folder, order) => {
  const sitemap = plain('https://town.test/about');
  const { report } = await triage(except(dcatSite({ folder }), /^\/sitemap.xml/, sitemap));
  expect(report.recognitions.map(({ strategy }) => strategy)).toEqual(order);
});

test.each([json({ dataset: [{ title: 'Sales', data: [1, 2] }] }), json([{ title: 'Slide' }]), html('<p>Home</p>')])(
  'an unrelated data.json is no catalogue',
  async (answer) => {
    const { report } = await triage({
      '/': html('<a href="https://town.hub.arcgis.com/pages/x">Hub</a>'),
      '/data.json': answer,
    });
    expect(report.recognitions).toEqual([]);
    expect(report.crumbs[0].url).toBe('https://town.hub.arcgis.com/data.json');
  },
);

test('the records are the same wherever the pieces break', () => {
  const records = fc.array(fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 4 }), { maxLength: 5 });
  fc.assert(
    fc.property(records, fc.integer({ min: 1, max: 40 }), (dataset, size) => {
      const text = JSON.stringify({ name: 'dataset', other: [{}], inner: { dataset: [{}] }, dataset, after: [{}] });
      const splitter = new RecordSplitter();
      const found = text.match(new RegExp(`[^]{1,${size}}`, 'g')).flatMap((piece) => splitter.read(piece));
      expect([found, splitter.complete]).toEqual([dataset.map((record) => JSON.stringify(record)), true]);
    }),
    { seed: 1 },
  );
});
