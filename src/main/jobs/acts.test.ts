import { expect, test } from 'vitest';
import { changingSite, folderListing } from '#test/changing-site';
import { skipWaits } from '#test/clock';
import { html } from '#test/site';
import { workbench } from '#test/workbench';
import { storedReport } from '../reports/stored-report.ts';
import { exportSources, sourcesToExport } from '../sources/export-sources.ts';
import { decide } from './decide.ts';
import { grant, withdraw } from './grants.ts';
import { hostDetail } from './host-detail.ts';
import { followCrumb, lookAgain, lookFurther } from './hosts.ts';
import { importSources } from './import-sources.ts';
import { approve, promote } from './promote.ts';
import { promoteMany } from './promote-many.ts';
import { recheckSources } from './recheck-sources.ts';
import { fullRun } from './runs/run.ts';
import { acceptDrift } from './settle-drift.ts';
import { removeSources } from './sources.ts';
import { termsFor } from './terms.ts';
import { nextUndo, undo } from './undo.ts';

const twoWays = () => Object.assign(changingSite(), { front: folderListing(['a.pdf']) });

/** One host, investigated. */
async function triaged(site, settings = {}) {
  skipWaits();
  const bench = await workbench({ town: site });
  const { context } = bench;
  Object.assign(context.settings, settings);
  await bench.paste('town');
  await bench.settle();
  const id = bench.idOf('town');
  return {
    bench,
    context,
    store: context.store,
    id,
    address: bench.addressOf('town'),
    detail: () => hostDetail(context, id),
  };
}

test('undo names its step, restores a removed Source whole, and asks before it removes one that has runs', async () => {
  const { context, store, id } = await triaged(changingSite());
  const promoted = promote(context, id);
  await fullRun(store, promoted.source, termsFor(context, promoted.source, 'run'));
  const whole = () => [store.sources.get('town'), store.sources.localFacts('town'), store.runs.ofSource('town')];
  const before = whole();
  const removal = removeSources(context, ['town']);
  expect(() => undo(context, promoted)).toThrow('Something else was done since');
  expect(undo(context, removal)).toMatchObject({ what: 'Removed the Source town.', sourceId: 'town' });
  expect(whole()).toEqual(before);
  expect(() => undo(context, promoted)).toThrow('which has 1 run');
  undo(context, { id: promoted.id, confirmed: true });
  expect([store.sources.list(), store.decisions.verdicts(id), nextUndo(context)]).toEqual([[], {}, null]);
});

test('a rejection whose probe fails keeps the last good result, and is undone without the host', async () => {
  const { bench, context, id, detail } = await triaged(twoWays());
  bench.down.add('town');
  const step = decide(context, id, { verdict: 'rejected' });
  await bench.settle();
  expect(detail()).toMatchObject({
    row: { outcome: 'recognised', strategy: 'sitemap', count: null, warnings: 0 },
    report: { probe: null, recognitions: [{ strategy: 'listing' }, { strategy: 'sitemap' }] },
    setback: { remedies: [{ kind: 'retry' }] },
  });
  undo(context, step);
  expect(detail().row).toMatchObject({ strategy: 'listing', count: 1, queued: false });
});

test('a look that loses only its sitemap to a dropped connection is a setback too', async () => {
  const site = changingSite();
  const { bench, context, id, detail } = await triaged(site);
  site.instead['/sitemap.xml'] = ({ response }) => (response.destroy(), 'handled');
  lookAgain(context, [id]);
  await bench.settle();
  expect(detail().row).toMatchObject({ strategy: 'sitemap', count: 10, setback: true });
  site.instead = {};
  lookAgain(context, [id]);
  await bench.settle();
  expect(detail().setback).toBeUndefined();
});

test('a deeper look outlasts a paste, and gives way to Settings', async () => {
  const { bench, context, id, address, detail } = await triaged(changingSite(600));
  lookFurther(context, id);
  await bench.paste('town');
  await bench.settle();
  expect(detail().report).toMatchObject({ probe: { count: 600 }, limits: { maxRequests: 100, rps: 4 } });
  Object.assign(context.settings, { probeLimits: { maxRequests: 6, rps: 1, timeout: 3 }, runLimits: { rps: 2 } });
  expect(termsFor(context, address, 'probe').limits).toMatchObject({ maxRequests: 6, rps: 1 });
  expect(termsFor(context, address, 'survey').limits).toMatchObject({ rps: 2, timeout: 3 });
  const paceOf = (host) => termsFor(context, `http://${host}/`, 'run').limits.rps;
  expect(['town.sample.localhost:8000', 'town.sample.localhost.example'].map(paceOf)).toEqual([0, 2]);
});

test("a crumb's Source reaches a private address only while that is granted", async () => {
  const bench = await workbench({ town: changingSite() });
  const { context } = bench;
  const url = bench.addressOf('town');
  grant(context, url, { allowPrivate: true });
  const id = followCrumb(context, { url, ledBy: 'https://www.example.gov/' });
  await bench.settle();
  const { source } = promote(context, id);
  withdraw(context, url, ['allowPrivate']);
  bench.sent();
  expect(await fullRun(context.store, source, termsFor(context, source, 'run'))).toMatchObject({ state: 'failed' });
  expect(bench.sent()).toEqual({});
});

test('the Source stays on its own strategy, whatever is accepted or imported beside it', async () => {
  const { bench, context, store, id, detail } = await triaged(twoWays());
  decide(context, id, { verdict: 'rejected' });
  await bench.settle();
  expect(storedReport(store, [id], 'html')).toMatch(/class="summary">Recognised as [^<]*: 10 pages/);
  promote(context, id, { despiteWarnings: true });
  decide(context, id, { strategy: 'listing', verdict: 'accepted' });
  await bench.settle();
  const pinned = {
    row: { standing: 'promoted', strategy: 'sitemap', count: 10 },
    pins: { sitemap: 'town', listing: undefined },
  };
  expect(detail()).toMatchObject({ ...pinned, report: { probe: { strategy: 'listing' } } });

  const text = exportSources(sourcesToExport(store), 'json').text.replace(
    /"strategyVersion": \d+/,
    '"strategyVersion": 0',
  );
  expect(await importSources(store, { path: '', text }, { replace: true })).toMatchObject({ replaced: ['town'] });
  expect(detail()).toMatchObject(pinned);
});

test('accepting a drift moves the Source in Triage, and is undone', async () => {
  const site = changingSite();
  const { context, id, detail } = await triaged(site);
  promote(context, id);
  site.front = folderListing(['a.pdf']);
  await recheckSources(context, undefined, () => {});
  await acceptDrift(context, 'town', { despiteWarnings: true });
  expect(detail()).toMatchObject({ row: { strategy: 'listing', count: 1 }, pins: { sitemap: undefined } });
  undo(context, nextUndo(context));
  expect(detail().row).toMatchObject({ strategy: 'sitemap', count: 10 });
});

test('a host with no addresses is a question for the one key, and is left in bulk', async () => {
  const { context, id } = await triaged(changingSite(0));
  expect(approve(context, id)).toEqual({ asks: true });
  expect(await promoteMany(context, [id])).toMatchObject({
    promoted: [],
    left: [{ why: expect.stringMatching(/serious/) }],
  });
});

test('pages that enclose documents are promoted with them', async () => {
  const site = changingSite();
  const usual = site.answer;
  site.answer = (request) => {
    const answer = usual(request);
    return request.path.startsWith('/minutes/')
      ? html(`${answer.body}<a href="/files${request.path}.pdf">Download</a>`)
      : answer;
  };
  const { context, id, detail } = await triaged(site);
  expect(detail().proposal.documents).toEqual({ suggested: true, cost: expect.stringContaining('10 pages') });
  expect((await promoteMany(context, [id])).promoted).toMatchObject([{ id: 'town', documents: true }]);
});
