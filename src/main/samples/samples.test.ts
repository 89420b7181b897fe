import { afterAll, expect, test } from 'vitest';
import { keyOf } from '../../shared/model/recognitions.ts';
import { Outcome } from '../../shared/model/report.ts';
import { DIRECTORY_WORDS, PARAMETER_WORDS } from '../../shared/model/survey-words.ts';
import { investigate } from '../investigation/investigate.ts';
import { survey } from '../survey/survey.ts';
import { departureOf, startSamples } from './samples.ts';

const samples = await startSamples();
afterAll(samples.close);

const resolve = (name) => Promise.reject(new Error(`${name} was looked up`));
const look = async (seed, options) => (await investigate(seed, { resolve, ...options })).report;
const reports = await Promise.all(samples.seeds.map((seed) => look(seed)));
const reportOf = (name) => reports.find(({ seed }) => seed.requested.startsWith(`http://${name}.`));

test('ten samples behave as designed, show every outcome, and need no DNS', () => {
  expect(reports).toHaveLength(10);
  expect(reports.flatMap((report) => departureOf(report) ?? [])).toEqual([]);
  expect(new Set(reports.map(({ outcome }) => outcome))).toEqual(new Set(Outcome.options));
});

test('a departure from the design is named', () => {
  expect(departureOf({ ...reportOf('budget'), warnings: [] })).toMatch(/should be: .*identical-samples\. It is: /);
});

test('the trap holds 75 addresses, and only its samples give it away', () => {
  const { count, truncated, check } = reportOf('budget').probe;
  expect([count, truncated, check.state]).toEqual([75, false, 'suspect']);
  expect(check.message).toContain('Preview link expired');
});

test("the clerk's pages pass the cap and enclose documents", () => {
  const { count, stoppedBy, check } = reportOf('clerk').probe;
  expect([count, stoppedBy, check.state]).toEqual([500, 'max-addresses', 'passed']);
  for (const { encloses } of check.samples) expect(encloses).toEqual([expect.stringMatching(/\.pdf$/)]);
});

test("the town's front page leads to its records, which show their bodies, kinds, a missing year and offsite files", () => {
  const { recognitions, probe } = reportOf('town');
  expect(recognitions.map(keyOf)).toEqual(['document-index', 'sitemap']);
  expect([probe.count, probe.offsite.length, probe.check.state]).toEqual([230, 60, 'passed']);
  const trails = probe.crawl.recordPages.map(({ trail }) => trail.map(({ label }) => label).join(' > '));
  expect(trails).toEqual(expect.arrayContaining(['Agendas & Minutes > 2021', 'Finances > here', 'Finances > ']));
  expect(probe.crawl.unread.map(({ url }) => new URL(url).pathname)).toContain('/events');
  const papers = [...probe.addresses, ...probe.offsite].filter(({ date }) => date);
  const values = (read) => [...new Set(papers.map(read))].sort();
  expect(values(({ body }) => body)).toEqual(['Harbor Commission', 'Planning Board', 'Town Council']);
  expect(values(({ kind }) => kind)).toEqual(['agenda', 'minutes', 'packet']);
  expect(values(({ date }) => date.slice(0, 4))).toEqual(['2021', '2022', '2024', '2025', '2026']);
});

test('every listed file has a size and a date', () => {
  const { addresses } = reportOf('files').probe;
  expect(addresses.filter(({ size, date }) => size && date)).toHaveLength(81);
});

test('a survey of the parks finds what no page links to', async () => {
  const { href, host } = new URL(reportOf('parks').seed.final);
  const found = await survey(href, {
    limits: { rps: 0 },
    directories: DIRECTORY_WORDS,
    parameters: PARAMETER_WORDS,
    permission: { host, phases: ['directories', 'parameters'], requests: 10_000 },
  });
  const pathOf = ({ url }) => new URL(url).pathname;
  expect(
    found.endpoints
      .filter(({ via }) => via === 'directory')
      .map(pathOf)
      .sort(),
  ).toEqual(['/archive/', '/reports/']);
  expect(found.parameters.map((each) => `${pathOf(each)} ${each.name}`).sort()).toEqual([
    '/events page',
    '/events year',
  ]);
  expect(found.forms).toHaveLength(1);
});

test('no inner page links to a real host either', async () => {
  const surveys = await Promise.all(samples.seeds.map((seed) => survey(seed, { limits: { rps: 0, maxPages: 40 } })));
  const hosts = surveys.flatMap(({ crumbs }) => crumbs.map(({ host }) => host));
  expect(hosts.length).toBeGreaterThan(8);
  expect(hosts.filter((host) => !/\.sample\.localhost:\d+$/.test(host))).toEqual([]);
});

test('every crumb stays on loopback, and can be investigated', async () => {
  const crumbs = reports.flatMap((report) => report.crumbs);
  expect(crumbs.length).toBeGreaterThan(8);
  for (const { url, pages } of crumbs) {
    expect(new URL(url).hostname).toMatch(/\.sample\.localhost$/);
    expect(departureOf(await look(url, { ledBy: pages[0] }))).toBeUndefined();
  }
});
