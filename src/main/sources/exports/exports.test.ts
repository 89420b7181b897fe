import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { XMLParser } from 'fast-xml-parser';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { scratch } from '#test/cli';
import { exported } from '#test/exports';
import { papersPage, servedPdf, sha256 } from '#test/kept-files';
import { runnable } from '#test/runs';
import { answerOf, plain, serve, times, xml } from '#test/site';
import { pinned } from '#test/sources';
import { ANALYSTS } from '../../../shared/model/record-filter.ts';
import { exportSources, sourcesToExport } from '../export-sources.ts';
import { carriageOf, prepareExport, saveExport } from './prepare.ts';

const MINUTES = Object.fromEntries(times(4, (n) => [`/files/2025/m${n}.pdf`, `March ${n + 1}, 2025 Minutes`]));

/** A section of a town's site that has been run once. */
async function town(links, more = {}) {
  const pages = {
    '/minutes-2025': papersPage(links),
    '/robots.txt': plain('User-agent: *\nDisallow: /private/'),
    ...more,
  };
  const site = (request) =>
    answerOf(pages, request) ?? (request.path.includes('/', 1) ? servedPdf(request.path)(request) : undefined);
  const source = await runnable(site, { seed: '/minutes-2025', strategy: 'document-index' });
  await source.run();
  const store = source.store();
  return { ...source, store, carriage: (format) => carriageOf(store, sourcesToExport(store), format) };
}

const seedsIn = (yaml) => [...yaml.matchAll(/^ {2}- (.*)/gm)].map(([, seed]) => JSON.parse(seed));

test("Browsertrix gets each page of records, with a scope that takes its files and next month's, and no other page", async () => {
  const cdn = await serve({});
  const links = {
    ...MINUTES,
    '/DocumentCenter/View/81/Budget': '2025 Budget',
    [`${cdn.origin}/t/9.pdf`]: 'May 6, 2025 Agenda',
  };
  const { store, origin } = await town(links);
  const yaml = await exported(store, 'browsertrix');
  expect(yaml).toMatch(/^useRobots: true\nseeds:\n {2}# town\n/);
  const [seed, ...others] = seedsIn(yaml);
  expect([seed, others]).toMatchObject([{ url: `${origin}/minutes-2025`, scopeType: 'custom', depth: 1 }, []]);
  const inScope = (link) => seed.include.some((pattern) => new RegExp(pattern).test(new URL(link, origin).href));
  const wanted = [...Object.keys(links), '/files/2026/new.pdf?v=2', '/DocumentCenter/View/99/Next'];
  expect(wanted.filter(inScope)).toEqual(wanted);
  expect(['/', '/parks', '/share?u=a.pdf', 'https://other.example/a.pdf'].filter(inScope)).toEqual([]);
});

test('a sitemap holds the files of one host, and JSON lines all; neither holds what robots.txt forbids', async () => {
  const cdn = await serve({});
  const { store, origin, carriage } = await town({
    ...MINUTES,
    '/files/a[1].pdf?a=1&amp;b=2': 'April 1, 2025 Agenda',
    '/private/closed.pdf': 'April 2, 2025 Minutes',
    [`${cdn.origin}/t/9.pdf`]: 'May 6, 2025 Agenda',
  });
  const folder = join(scratch(), 'sitemaps');
  const { files, screen } = await prepareExport(store, sourcesToExport(store), 'sitemap');
  await saveExport(store, files, folder);
  expect(readdirSync(folder)).toEqual(['town.xml']);
  const { urlset } = new XMLParser().parse(readFileSync(join(folder, 'town.xml')), true);
  expect(urlset.url.map(({ loc }) => loc.replace(origin, '')).sort()).toEqual([
    ...Object.keys(MINUTES),
    '/files/a%5B1%5D.pdf?a=1&b=2',
  ]);
  expect(screen.notes).toEqual([`Left out 1 address that robots.txt forbids, on ${origin}.`]);
  expect(carriage('sitemap')).toMatchObject({ carried: 1, omissions: [{ ids: ['town'] }] });

  const lines = (await exported(store, 'jsonl'))
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines).toHaveLength(6);
  expect(lines).toContainEqual(
    expect.objectContaining({ source: 'town', url: `${cdn.origin}/t/9.pdf`, kind: 'agenda', offsite: true }),
  );
});

test('a Source that has not been run carries no files, and a sitemap is walked by Browsertrix itself', async () => {
  const { store, source } = await pinned();
  for (const format of ['sitemap', 'jsonl']) expect(carriageOf(store, [source], format).carried).toBe(0);
  expect(seedsIn(await exported(store, 'browsertrix'))).toMatchObject([{ url: source.site, sitemap: true }]);
});

test('civic-scraper gets only the rows that it can run', async () => {
  const { store, source } = await pinned();
  const sources = [
    ['civicplus-agendas', 'https://town.example/AgendaCenter/'],
    ['legistar', 'https://town.legistar.example/'],
    ['iqm2', 'https://town.iqm2.example/Citizens/'],
    ['primegov', 'https://town.primegov.example/'],
  ].map(([strategy, scope], at) => ({ ...source, id: `s${at}`, strategy, scope, fields: { url: 'ours' } }));
  expect(exportSources(sources, 'civic-scraper').text).toBe(
    `url,platform,${ANALYSTS}url\nhttps://town.example/AgendaCenter,civic-plus,ours\n`,
  );
  expect(carriageOf(store, sources, 'civic-scraper')).toMatchObject({
    carried: 1,
    total: 4,
    omissions: [{ ids: ['s1', 's2', 's3'] }],
  });
});

test("Centinel's block is off where no sitemap lists the pages of records", async () => {
  const { store, carriage } = await town(MINUTES);
  expect(parseToml(await exported(store, 'toml')).source).toMatchObject([{ id: 'town', enabled: false }]);
  expect(carriage('toml')).toMatchObject({ carried: 0, omissions: [{ why: expect.stringMatching(/^Switched off/) }] });
});

test("Centinel's block is on where the sitemap lists the pages of records, and says how many it will reach", async () => {
  const many = Object.fromEntries(times(30, (n) => [`/files/a${n}.pdf`, `March ${n + 1}, 2024 Agenda`]));
  const pages = {
    '/': papersPage({ '/minutes-2025': 'Minutes', '/agendas/': 'Agendas', '/budgets': 'Budgets' }),
    '/minutes-2025': papersPage(MINUTES),
    '/agendas/': papersPage(many),
    '/budgets': papersPage({ '/files/budget.pdf': 'June 1, 2025 Budget' }),
    '/sitemap.xml': ({ url }) =>
      xml(
        `<urlset>${['/', '/minutes-2025', '/agendas/'].map((path) => `<url><loc>${url.origin}${path}</loc></url>`).join('')}</urlset>`,
      ),
  };
  const site = (request) =>
    request.path.endsWith('.pdf') ? servedPdf(sha256(request.path))(request) : answerOf(pages, request);
  const { run, store, origin } = await runnable(site, { strategy: 'document-index' });
  await run();
  const toml = await exported(store(), 'toml');
  expect(parseToml(toml).source).toEqual([
    { id: 'town', site: `${origin}/`, strategy: 'sitemap', matches: ['/agendas', '/minutes'] },
  ]);
  expect(toml).toContain('# reach: at most 29 of 35 records');
});
