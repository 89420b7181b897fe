import { expect, test } from 'vitest';
import { changingSite, linkingTo } from '#test/changing-site';
import { listed } from '#test/listed';
import { portalTown } from '#test/portal-town';
import { html, plain } from '#test/site';
import { townSite } from '#test/town-site';
import { workbench } from '#test/workbench';
import { coverageOf } from '../sources/coverage.ts';
import { exportSources, sourcesToExport } from '../sources/export-sources.ts';
import { writtenOfSource } from '../sources/fields.ts';
import { changesOf } from '../sources/records/changes.ts';
import { urlsIn } from '../sources/records/selection.ts';
import { decide } from './decide.ts';
import { grant, withdraw } from './grants.ts';
import { hostDetail } from './host-detail.ts';
import { ignoreCrumbs } from './hosts.ts';
import { importSources } from './import-sources.ts';
import { noteOn, setNote } from './notes.ts';
import { promote } from './promote.ts';
import { promoteMany } from './promote-many.ts';
import { fullRun } from './runs/run.ts';
import { runAll } from './runs/run-all.ts';
import { removeSources, setDocuments } from './sources.ts';
import { surveyHost } from './survey-host.ts';
import { nextUndo, undo } from './undo.ts';

const PORTAL = 'town-civicplus-agendas';
const driftOf = (store, id) => store.sources.get(id).warnings.map(({ message }) => message);

test('a body is partly covered until each of its places is a Source or rejected', async () => {
  const { context, store, id, statuses, undoLatest } = await listed(portalTown());
  promote(context, id);
  await runAll(context);
  const next = expect.stringContaining('Promote or reject document-index.');
  expect(coverageOf(store)).toMatchObject([{ status: 'partly', next }]);
  expect(hostDetail(context, id).report.next).toEqual(next);
  decide(context, id, { strategy: 'document-index', verdict: 'rejected' });
  expect([statuses(), await promoteMany(context)]).toEqual([['covered'], { promoted: [], left: [] }]);
  undoLatest();
  undoLatest();

  expect((await promoteMany(context)).step.what).toBe('Promoted 1 host as 2 Sources.');
  await runAll(context);
  expect(coverageOf(store)).toMatchObject([{ status: 'covered', sources: ['town', PORTAL] }]);
  undoLatest();
  expect([store.sources.list(), statuses()]).toEqual([[], ['undecided']]);
});

test('promoting all brings back no removed Source, and naming its host does', async () => {
  const { context, store, id } = await listed(portalTown());
  const idsAfter = async (seedIds) => (
    await promoteMany(context, seedIds), store.sources.list().map((source) => source.id)
  );
  await promoteMany(context);
  removeSources(context, ['town']);
  expect(await idsAfter()).toEqual([PORTAL]);
  removeSources(context, [PORTAL]);
  expect(await idsAfter()).toEqual([]);
  expect(await idsAfter([id])).toEqual([PORTAL]);
});

test("a body whose site links a vendor's portal points there until that crumb is dealt with", async () => {
  const portal = 'https://town.legistar.com/Calendar.aspx';
  const { context, store, statuses } = await listed(Object.assign(changingSite(), { front: linkingTo(portal) }));
  await promoteMany(context);
  await runAll(context);
  expect(coverageOf(store)).toMatchObject([{ status: 'crumb', crumb: { url: expect.stringContaining('legistar') } }]);
  ignoreCrumbs(context, [portal], true);
  expect(statuses()).toEqual(['no-records']);
});

test('two bodies whose pages lead to one scope share its Source', async () => {
  const site = changingSite();
  site.instead = { '/council': html('<p>The council'), '/parks': html('<p>The parks') };
  const { context, store, statuses } = await listed(site, { Council: 'council', Parks: 'parks' });
  expect(await promoteMany(context)).toMatchObject({ promoted: [{ id: 'council' }], left: [] });
  await runAll(context);
  expect(statuses()).toEqual(['no-records', 'no-records']);
  expect(writtenOfSource(store, 'council').fields).toEqual({ Name: 'Council; Parks' });
  const { revision } = store.seeds.changesAfter(0);
  removeSources(context, ['council']);
  expect(
    store.seeds
      .changesAfter(revision)
      .rows.map(({ standing }) => standing)
      .sort(),
  ).toEqual(['accepted', 'undecided']);
});

test.each([
  ['closed', { '/robots.txt': plain('User-agent: *\nDisallow: /') }],
  ['unreachable', { '/sitemap.xml': plain('Busy', 500) }],
  ['nothing', { '/robots.txt': plain('User-agent: *\nDisallow: /data.json'), '/sitemap.xml': plain('None', 404) }],
])('an unrecognised host is "%s" by what kept it from being known', async (status, instead) => {
  expect((await listed(Object.assign(changingSite(), { instead }))).statuses()).toEqual([status]);
});

test('files on other hosts can collapse, and moving files there is no collapse', async () => {
  const site = townSite();
  const { context, store, run } = await listed(site, { Town: 'meetings' });
  promote(context, store.seeds.listed()[0].id);
  site.filesAt = 'https://files.cdn.example';
  await run('town');
  expect(driftOf(store, 'town')).toEqual([]);
  site.meetings = 3;
  await run('town');
  expect(driftOf(store, 'town')).toEqual(['The count has collapsed from 8 offsite files to 3 offsite files.']);
});

test('a Source that is promoted again is held against the runs that return to it', async () => {
  const site = changingSite(3000);
  const { context, store, id, run } = await listed(site);
  promote(context, id, { documents: false });
  await run('town');
  removeSources(context, ['town']);
  promote(context, id, { documents: false });
  site.paths.length = 600;
  await run('town');
  expect(driftOf(store, 'town')).toEqual(['The count has collapsed from 3,000 pages to 600 pages.']);
});

test('a look at the documents loses no change, and undoing their switch loses no drift', async () => {
  const site = changingSite(6);
  const { bench, context, store, id, run, undoLatest } = await listed(site);
  promote(context, id, { documents: false });
  await run('town');
  await run('town', { documents: true });
  site.paths.push('/minutes/new');
  await run('town');
  expect([...urlsIn(store, changesOf(store, {}).listing.selection)].flat()).toEqual([
    `${bench.addressOf('town')}minutes/new`,
  ]);

  setDocuments(context, 'town', true);
  site.paths.length = 2;
  await run('town');
  undoLatest();
  expect(store.sources.get('town').documents).toBeUndefined();
  expect(driftOf(store, 'town')).toEqual(['The count has collapsed from 7 pages to 2 pages.']);
});

test('an import gives a body one row, replaces columns and notes, and is undone whole', async () => {
  const { context, store, undoLatest } = await listed(portalTown());
  await promoteMany(context);
  setNote(context, 'town', 'Rang them');
  const { text } = exportSources(sourcesToExport(store), 'json');
  const before = coverageOf(store);
  const edited = { path: '', text: text.replaceAll('Rang them', 'Wrote').replaceAll('"Town"', '"City"') };
  await importSources(store, edited, { replace: true });
  expect(coverageOf(store)).toMatchObject([{ name: 'City', note: 'Wrote' }]);
  expect((await importSources(store, edited)).unchanged).toHaveLength(2);
  undoLatest();
  expect(coverageOf(store)).toEqual(before);

  const other = (await workbench({})).context;
  await importSources(other.store, edited);
  expect(coverageOf(other.store)).toMatchObject([{ name: 'City', sources: ['town', PORTAL] }]);
  expect(noteOn(other, 'town')).toBe('Wrote');
  undo(other, nextUndo(other));
  expect([other.store.entries.all(), other.store.entries.noteOn(store.sources.get('town').site)]).toEqual([
    [],
    undefined,
  ]);
});

test('undoing an import that replaced a Source leaves it the runs made since', async () => {
  const { context, store, id, run, undoLatest } = await listed(changingSite());
  promote(context, id);
  await run('town');
  const { text } = exportSources(sourcesToExport(store), 'json');
  await importSources(store, { path: '', text: text.replace('"Town"', '"City"') }, { replace: true });
  await run('town');
  undoLatest();
  expect([store.runs.ofSource('town').length, store.sources.removed()]).toEqual([2, []]);
});

test('runs that belong to no Source are found by their site', async () => {
  const { bench, store } = await listed(changingSite());
  const site = bench.addressOf('town');
  await fullRun(store, site);
  expect(store.sources.removed()).toEqual([{ id: site, site, runs: 1 }]);
  expect(store.runs.leftBy(site)).toMatchObject([{ count: 10 }]);
});

/** A site of forty forbidden pages, which calls `act` when its fifth is asked for. */
async function interrupted() {
  const site = changingSite(40);
  site.front = linkingTo(...site.paths);
  site.instead['/robots.txt'] = plain('User-agent: *\nDisallow: /minutes/');
  const scene = await listed(site);
  const address = scene.bench.addressOf('town');
  grant(scene.context, address, { ignoreRobots: true });
  promote(scene.context, scene.id, { despiteWarnings: true, documents: true });
  const { answer } = site;
  const forbidden = [];
  site.answer = (request) => {
    if (request.path.startsWith('/minutes/') && forbidden.push(request.path) === 5) scene.act();
    return answer(request);
  };
  return Object.assign(scene, { address, forbidden });
}

test('withdrawing a grant pauses the run that is under way, and the next goes on without it', async () => {
  const scene = await interrupted();
  scene.act = () => withdraw(scene.context, scene.address, ['ignoreRobots']);
  expect(await scene.run('town')).toMatchObject({ stoppedBy: 'cancelled', stoppedBecause: 'A grant was withdrawn.' });
  expect(scene.forbidden.splice(0).length).toBeLessThan(12);
  expect(await scene.run('town')).toMatchObject({ stoppedBy: 'robots' });
  expect(scene.forbidden).toEqual([]);
});

test('withdrawing a grant ends a survey', async () => {
  const scene = await interrupted();
  scene.act = () => withdraw(scene.context, scene.address, ['ignoreRobots']);
  expect((await surveyHost(scene.context, scene.address, {})).survey.stoppedBy).toBe('cancelled');
  expect(scene.forbidden.length).toBeLessThan(12);
});

test('removing a Source pauses its run, which goes on after an undo', async () => {
  const scene = await interrupted();
  scene.act = () => removeSources(scene.context, ['town']);
  expect(await scene.run('town')).toMatchObject({ stoppedBy: 'cancelled' });
  scene.undoLatest();
  expect(scene.statuses()).toEqual(['partly']);
  await scene.run('town');
  expect(scene.store.runs.ofSource('town')).toMatchObject([{ truncated: false, resumed: true, count: 40 }]);
});
