import { expect, test } from 'vitest';
import { changingSite } from '#test/changing-site';
import { listed } from '#test/listed';
import { portalTown } from '#test/portal-town';
import { html, plain, times } from '#test/site';
import { townSite } from '#test/town-site';
import { storedReport } from '../reports/stored-report.ts';
import { coverageOf } from '../sources/coverage.ts';
import { changesOf } from '../sources/records/changes.ts';
import { urlsIn } from '../sources/records/selection.ts';
import { decide } from './decide.ts';
import { hostDetail } from './host-detail.ts';
import { lookAgain } from './hosts.ts';
import { leaveOut } from './leave-out.ts';
import { setNote } from './notes.ts';
import { approve, promote } from './promote.ts';
import { promoteFinds } from './promote-finds.ts';
import { promoteMany } from './promote-many.ts';
import { addSource, pinPage } from './sources.ts';
import { surveyHost } from './survey-host.ts';

const idsIn = (store) => store.sources.list().map(({ id }) => id);
const staticSite = (pages) => ({ answer: ({ path }) => pages[path] });

test('a site and its product are promoted as one step, each with its own decision', async () => {
  const { context, store, id, undoLatest } = await listed(portalTown(), { 'Cañon City': '' });
  expect(await promoteMany(context)).toMatchObject({ left: [], step: { what: 'Promoted 1 host as 2 Sources.' } });
  expect(idsIn(store)).toEqual(['canon-city', 'canon-city-civicplus-agendas']);
  const decided = store.sources.list().map(({ decisions }) => decisions.map(({ strategy }) => strategy));
  expect(decided).toEqual([['document-index'], ['civicplus-agendas@/AgendaCenter']]);
  expect(store.seeds.get(id).openPlaces).toEqual([]);
  undoLatest();
  expect([idsIn(store), store.seeds.get(id).standing]).toEqual([[], 'undecided']);
});

test("the rest of a site joins the key's step, unless that was undone meanwhile", async () => {
  const { context, store, id, undoLatest } = await listed(portalTown());
  const late = promoteMany(context, [id], { joins: approve(context, id).step.id });
  undoLatest();
  expect([await late, idsIn(store)]).toEqual([{ promoted: [], left: [] }, []]);

  const { step } = approve(context, id);
  expect(store.seeds.get(id).openPlaces).toHaveLength(1);
  expect((await promoteMany(context, [id], { joins: step.id })).step.id).toBe(step.id);
  expect(idsIn(store)).toHaveLength(2);
  undoLatest();
  expect(idsIn(store)).toEqual([]);
});

test('a place that cannot be probed waits, and is taken once it answers', async () => {
  const site = portalTown();
  const { context, store, id } = await listed(site);
  const waiting = store.seeds.get(id).openPlaces;
  site.instead = () => plain('Busy', 503);
  expect(await promoteMany(context)).toMatchObject({ promoted: [{}], left: [{ seedId: id }] });
  expect(hostDetail(context, id).report.next).toContain(`Promote or reject ${waiting[0]}`);
  site.instead = () => undefined;
  expect(await promoteMany(context)).toMatchObject({ promoted: [{}], left: [] });
});

test("a front page's sitemap reads the site for its documents, however it is promoted", async () => {
  const { bench, context, store, undoLatest } = await listed(changingSite());
  await promoteMany(context);
  expect(store.sources.get('town')).toMatchObject({ strategy: 'sitemap', documents: true });
  undoLatest();
  const add = async (choices) => (await addSource(context, { site: bench.addressOf('town'), ...choices })).source;
  expect((await add({})).documents).toBe(true);
  undoLatest();
  expect((await add({ documents: false })).documents).toBeUndefined();
});

test('dead links among the samples are no reason to leave a site', async () => {
  const town = townSite();
  const site = { answer: (request) => (/(agenda|budget)-[^0]/.test(request.path) ? undefined : town.answer(request)) };
  const { context, store } = await listed(site);
  expect((await promoteMany(context)).left).toEqual([]);
  expect(store.sources.get('town').warnings.map(({ code }) => code)).toContain('broken-samples');
});

test('a probe that ends before it meets a file is no reason to leave a site', async () => {
  const links = times(60, (n) => `<li><a href="/meetings/${n}">Council meeting, May ${(n % 28) + 1}, 2025</a>`);
  const answer = ({ path }) => {
    if (path === '/') return html('<title>Town</title><a href="/meetings">Agendas and minutes</a>');
    if (path === '/meetings') return html(`<title>Meetings</title><main><ul>${links.join('')}</ul></main>`);
    if (path.startsWith('/meetings/')) return html(`<title>Meeting</title><main>No papers for ${path} yet</main>`);
  };
  const { context, store, id } = await listed({ answer });
  expect(store.seeds.get(id)).toMatchObject({ count: 0, truncated: true });
  expect(await promoteMany(context)).toMatchObject({ promoted: [{ id: 'town' }], left: [] });
});

test('a suspect host stays suspect while its pages fail, and a rejection keeps the reason', async () => {
  const site = changingSite();
  const answerAll = (answer) => (site.instead = Object.fromEntries(site.paths.map((path) => [path, answer])));
  answerAll(html('<title>Menu</title><p>The same menu on every page</p>'));
  const { bench, context, store, id } = await listed(site);
  answerAll(plain('Busy', 503));
  lookAgain(context, [id]);
  await bench.settle();
  expect(store.seeds.get(id)).toMatchObject({ serious: true, setback: true });
  expect(approve(context, id)).toEqual({ asks: true });
  expect((await promoteMany(context, [id])).promoted).toEqual([]);
  await expect(addSource(context, { site: bench.addressOf('town') })).rejects.toThrow('copies of one page');

  decide(context, id, { verdict: 'rejected' });
  const { report, decisions } = hostDetail(context, id);
  expect(decisions.at(-1).note).toContain('copies of one page');
  expect(report.warnings).toContainEqual(expect.objectContaining({ code: 'identical-samples' }));
});

test('any page that answers can be pinned, and a file that appears there is found', async () => {
  const pages = { '/': html('<title>Town</title><p>Nothing here yet.</p>') };
  const { bench, context, store, id, run, undoLatest } = await listed(staticSite(pages));
  expect((await promoteMany(context, [id])).left).toMatchObject([{ why: hostDetail(context, id).report.summary }]);
  await expect(addSource(context, { site: bench.addressOf('town') })).rejects.toThrow();
  await addSource(context, { site: bench.addressOf('town'), despiteWarnings: true });
  undoLatest();
  await pinPage(context, id);
  expect(await run('town')).toMatchObject({ state: 'finished', count: 0, truncated: false });
  pages['/'] = html('<title>Town</title><a href="/agenda.pdf">Agenda, May 4, 2026</a>');
  expect(await run('town')).toMatchObject({ count: 1, truncated: false });
  expect(store.sources.get('town').drift).toBeUndefined();
});

test('a page that is left out before promotion stays out, until it is taken back', async () => {
  const { bench, context, store, id, run, undoLatest } = await listed(townSite());
  leaveOut(context, id, ['/budget'], true);
  promote(context, id);
  bench.sent();
  expect(await run('town')).toMatchObject({ count: 8, truncated: false });
  expect(bench.sent().town.map(({ path }) => path)).not.toContain('/budget');
  leaveOut(context, 'town', ['/budget'], false);
  expect((await run('town')).count).toBe(13);
  undoLatest();
  expect(store.sources.get('town').leftOut).toEqual([`${bench.addressOf('town')}budget`]);
  expect(leaveOut(context, 'town', ['/budget'], true)).toBeNull();
  for (const page of ['/', 'budget', 'http://other.localhost/budget', '//other.localhost/'])
    expect(() => leaveOut(context, 'town', [page], true)).toThrow(/Give a page on|starts from that page/);
});

test("a board's section is never replaced by its county's site", async () => {
  const { context, store } = await listed(townSite(), { Finance: 'budget', County: '' });
  await promoteMany(context, [store.seeds.listed()[0].id]);
  expect(await promoteMany(context, undefined, { replace: true })).toMatchObject({ promoted: [{ id: 'county' }] });
  expect(idsIn(store)).toEqual(['county', 'finance']);
});

test("a survey's finds are probed and promoted as one step, for the surveyed body", async () => {
  const { bench, context, store, id, undoLatest } = await listed(townSite());
  await surveyHost(context, bench.addressOf('town'), {});
  const { promoted } = await promoteFinds(context, store.surveys.list()[0].id);
  expect(promoted).toMatchObject(['town-budget', 'town-meetings'].map((name) => ({ seedId: id, id: name })));
  undoLatest();
  expect(idsIn(store)).toEqual([]);
});

test('a saved report has the note, the Sources and the pages of records, and no false runner-up', async () => {
  const { bench, context, store, id } = await listed(townSite());
  setNote(context, bench.addressOf('town'), 'Ask for <Ada>');
  promote(context, id);
  const saved = storedReport(store, [id], 'html');
  expect(saved).toMatch(
    /Ask for &(lt|#60);Ada.*<h2>Sources<.*<code>town<.*13 records on 2 pages.*Agendas and minutes/s,
  );
  expect(saved).not.toContain('badge runner-up');
});

test('leaving out most of a site is no drift and no news, and neither is taking it back', async () => {
  const { context, store, id, run } = await listed(townSite());
  const news = () => [...urlsIn(store, changesOf(store, {}).listing.selection)].flat();
  promote(context, id);
  await run('town');
  for (const [leftOut, count] of [
    [true, 5],
    [true, 5],
    [false, 13],
  ]) {
    leaveOut(context, 'town', ['/meetings'], leftOut);
    expect(await run('town')).toMatchObject({ count, truncated: false });
    expect([store.sources.get('town').drift, news()]).toEqual([undefined, []]);
    expect(coverageOf(store)).toMatchObject([{ records: count }]);
  }
});

test('a sitemap replaces a section only if it lists the documents too', async () => {
  const [town, clerk] = [townSite(), changingSite()];
  const { bench, context, store, id, undoLatest } = await listed({
    answer: (request) => clerk.answer(request) ?? town.answer(request),
  });
  await addSource(context, { id: 'budget', site: `${bench.addressOf('town')}budget` });
  promote(context, id, { documents: false, replace: true });
  expect(idsIn(store)).toEqual(['budget', 'town']);
  undoLatest();
  promote(context, id, { replace: true });
  expect(idsIn(store)).toEqual(['town']);
});
