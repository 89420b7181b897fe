// Times recognition by every strategy, and walks of each kind of paging at the usual size and ten times it.
// The imitations need the test runner: vitest run --config bench/vitest.config.ts
import { expect, test } from 'vitest';
import { times } from '#test/site';
import { walkAll } from '#test/triage';
import { Page } from '../src/main/registry/page.ts';
import { recognise } from '../src/main/registry/recognise.ts';
import { bucketSite } from '../strategies/bucket/imitation.ts';
import { ckanSite } from '../strategies/ckan/imitation.ts';
import { dcatSite } from '../strategies/dcat/imitation.ts';
import { legistarSite } from '../strategies/legistar/imitation.ts';
import { listingSite } from '../strategies/listing/imitation.ts';
import { oaiSite } from '../strategies/oai-pmh/imitation.ts';
import { onbaseSite } from '../strategies/onbase-agenda/imitation.ts';
import { indexedSite } from '../strategies/sitemap/imitation.ts';
import { socrataSite } from '../strategies/socrata/imitation.ts';

const USUAL = 1000;
const meeting = (id) => ({
  id: id + 1,
  day: new Date(Date.UTC(2025, 5, -id / 2)).toISOString().slice(0, 10),
  types: [1],
});
const WALKS = {
  bucket: (size) => [bucketSite({ keys: times(size, (i) => `minutes/${1e6 + i}.pdf`) }), '/'],
  ckan: (count) => [ckanSite({ count }), '/'],
  dcat: (count) => [dcatSite({ count }), '/'],
  legistar: (size) => [legistarSite({ each: size / 4 }), '/'],
  listing: (size) => [
    listingSite(
      'apache',
      times(size, (i) => `/pub/${i % (size / 50)}/${i}.pdf`),
    ),
    '/pub/',
  ],
  'oai-pmh': (count) => [oaiSite({ count }), '/'],
  'onbase-agenda': (size) => [onbaseSite({ held: times(size, meeting) }), '/OnBaseAgendaOnline'],
  sitemap: (size) => [indexedSite({ files: size / 100, each: 100 }), '/'],
  socrata: (count) => [socrataSite({ count }), '/'],
};

test('recognition', async () => {
  const card = (i) =>
    `<div class="card"><a href="/news/${i}?ref=home">Notice ${i}</a><p>The board meets &amp; hears comment.</p></div>\n`;
  const search =
    '<form><input name="q"><input name="email"><select name="date"></select><button>Search</button></form>';
  const rows = [];
  for (const [page, extra] of Object.entries({
    ordinary: search,
    'with hints that need its tree': `${search}<input name="case"> Index of /`,
  })) {
    const bytes = Buffer.from(`<!doctype html><title>Town</title>${extra}${times(2290, card).join('')}`);
    const taken = [];
    for (let round = 0; round < 101; round++) {
      const started = performance.now();
      const response = {
        request: 0,
        url: 'https://town.test/',
        status: 200,
        headers: { 'content-type': 'text/html' },
        bytes,
      };
      const { candidates } = await recognise({
        page: new Page(response),
        ask: async () => undefined,
        forbids: () => false,
      });
      taken.push(performance.now() - started);
      expect(candidates).toEqual([]);
    }
    rows.push({
      page,
      KB: Math.round(bytes.length / 1024),
      'median ms': Number(taken.sort((a, b) => a - b)[50].toFixed(1)),
    });
  }
  console.table(rows);
});

test('paged walks', async () => {
  const rows = [];
  for (const [strategy, make] of Object.entries(WALKS)) {
    const walk = async (size) => {
      const [site, seed] = make(size);
      const { probe, report } = await walkAll(site, seed, { limits: { maxTime: 300 } });
      expect(probe.strategy).toBe(strategy);
      return { count: probe.count, ms: report.usage.ms };
    };
    await walk(USUAL);
    const [usual, large] = [await walk(USUAL), await walk(USUAL * 10)];
    rows.push({ strategy, addresses: usual.count, ms: usual.ms, 'addresses x10': large.count, 'ms x10': large.ms });
  }
  console.table(rows);
});
