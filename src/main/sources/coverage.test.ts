import { expect, test } from 'vitest';
import { times } from '#test/site';
import { contextOf, scratchStore } from '#test/sources';
import { floor, paperSource } from '#test/weeks';
import { matchesCoverage } from '../../shared/model/coverage.ts';
import { dismissCrumb, removeBodies } from '../jobs/bodies.ts';
import { noteOn, setNote } from '../jobs/notes.ts';
import { nextUndo, undo } from '../jobs/undo.ts';
import { coverageOf } from './coverage.ts';
import { keepList } from './keep-list.ts';

const monthly = (year, kind, months = 12) =>
  times(months, (month) => ({
    url: `${kind}-${year}-${month}.pdf`,
    kind,
    date: `${year}-${String(month + 1).padStart(2, '0')}-10`,
  }));
const MINUTES = monthly(2025, 'minutes');
const forms = (count) => times(count, (n) => `form-${n}.pdf`);
const row = (Name, ...addresses) => ({ row: 2, addresses, fields: { Name } });

function town() {
  const store = scratchStore();
  return { store, ...paperSource(store, 'elm', { Name: 'Elm' }), coverage: () => coverageOf(store)[0] };
}

test.each([
  ['minutes among many forms', [...MINUTES, ...forms(200)], 'covered'],
  ['one budget and nothing else', [{ url: 'budget.pdf', kind: 'budget' }], 'covered'],
  ['dated files in a language with no kinds', [...monthly(2025, undefined), ...forms(2)], 'covered'],
  ['forms alone', forms(9), 'no-records'],
  ['forms and dated newsletters', [...monthly(2025, undefined), ...forms(12)], 'no-records'],
  ['one stray set of minutes among brochures', [MINUTES[0], ...forms(13)], 'partly'],
  ['a few dated templates', [...monthly(2025, undefined, 4), ...forms(1)], 'no-records'],
  ['five budgets on a site of 200 guides', [...monthly(2025, 'budget', 5), ...forms(200)], 'partly'],
  ['no file', [], 'no-records'],
])('a site with %s', (_, files, status) => {
  const { run, coverage } = town();
  run(files);
  expect(coverage().status).toBe(status);
  expect([!!coverage().cause, !!coverage().next]).toEqual(times(2, () => status !== 'covered'));
});

test('pages are not records', () => {
  const { store, run, coverage } = town();
  store.sources.update({ ...store.sources.get('elm'), addressesAre: 'pages' });
  run(
    times(5, (n) => ({ url: `page-${n}`, date: '2025-01-01' })),
    { addressesAre: 'pages' },
  );
  expect(coverage()).toMatchObject({
    status: 'no-records',
    records: 0,
    pages: 5,
    next: expect.stringContaining('documents of elm'),
  });
});

test.each([
  [floor('window'), 'covered', undefined],
  [{ ...floor('window'), crawl: { unread: [] } }, 'partly', 'Run elm again'],
  [floor('failed-branch'), 'partly', 'Run elm again'],
  [floor('max-pages'), 'partly', '--max-pages'],
  [floor('cancelled'), 'partly', 'Resume'],
  [floor('robots'), 'partly', 'keeper'],
  [{ crawl: { unread: [{ url: 'https://elm.example/archive', promising: true }] } }, 'partly', 'Run elm again'],
])("a floor is covered only by its product's nature: %j", (ending, status, next) => {
  const { run, coverage } = town();
  run(MINUTES, ending);
  expect(coverage()).toMatchObject({ status, records: 12, truncated: !!ending.truncated });
  expect(coverage().next).toEqual(next && expect.stringContaining(next));
});

test('a failing body gives the cause, keeps its counts, and recovers', () => {
  const { run, coverage } = town();
  run(MINUTES);
  run([], { state: 'failed', reason: 'The certificate has expired.' });
  expect(coverage()).toMatchObject({ status: 'failing', cause: expect.stringContaining('certificate'), records: 12 });
  run(MINUTES);
  expect(coverage().status).toBe('covered');
});

test('two Sources that list one file count it once, and the newest of each kind is given', () => {
  const { store, site, run, coverage } = town();
  const portal = paperSource(store, 'portal');
  keepList(store, [row('Elm', site, portal.site)], 'elm.csv');
  run([...MINUTES, ...monthly(2022, 'agenda', 3), { url: 'budget.pdf', kind: 'budget', period: '2025' }]);
  portal.run([...MINUTES.map((file) => ({ ...file, url: site + file.url })), 'form.pdf']);
  expect(coverage()).toMatchObject({
    sources: ['elm', 'portal'],
    records: 16,
    otherFiles: 1,
    years: [
      ['2022', 3],
      ['2025', 13],
    ],
    newestByKind: { agenda: '2022-03-10', minutes: '2025-12-10', budget: '2025' },
  });
});

const crumb = (host, more) => ({
  host,
  url: `https://${host}/`,
  links: 1,
  via: 'link',
  pages: [],
  relevance: 'vendor',
  ...more,
});

test.each([
  ["a vendor's portal", crumb('elm.legistar.com', { hint: 'Legistar InSite' }), 'partly'],
  [
    'its minutes on another host',
    crumb('clerk.example', { relevance: 'other', words: 'Minutes', promise: 3 }),
    'partly',
  ],
  [
    'a headline about minutes',
    crumb('news.example', { relevance: 'other', words: 'Board to post its minutes online', promise: 3 }),
    'covered',
  ],
  ['a storage bucket', crumb('elm.s3.amazonaws.com', { hint: 'storage bucket', promise: 3 }), 'covered'],
  ["a vendor's script", crumb('elm.legistar.com', { hint: 'Legistar InSite', via: 'script' }), 'covered'],
])('a body that links %s', (_, lead, status) => {
  const { store, site, run, coverage } = town();
  run(MINUTES);
  store.crumbs.record({ seed: { final: `${site}other-board` }, crumbs: [lead] });
  expect(coverage().status).toBe('covered');
  store.crumbs.record({ seed: { final: site }, crumbs: [lead] });
  expect(coverage().status).toBe(status);
  store.crumbs.setIgnored(lead.host, true);
  expect(coverage().status).toBe('covered');
});

test("a body whose site changes keeps its Source, and is not covered by its old site's records", () => {
  const { store, run, coverage } = town();
  run(MINUTES);
  keepList(store, [row('Elm', 'https://city.example/')], 'elm.csv');
  store.seeds.put('city.example');
  expect(coverage()).toMatchObject({ status: 'waiting', sources: ['elm'], formerSources: ['elm'], records: 12 });
  paperSource(store, 'city').run(monthly(2026, 'minutes', 3));
  store.seeds.setListed(store.seeds.idOf('city.example'), false);
  run([], { state: 'failed', reason: 'Gone.' });
  expect(coverage()).toMatchObject({ status: 'covered', sources: ['city', 'elm'], records: 15 });
});

test('a crumb that is dismissed for one body still stands for another, and comes back with an undo', () => {
  const { store, site, run } = town();
  const oak = paperSource(store, 'oak', { Name: 'Oak' });
  const drive = crumb('drive.example', { hint: 'Google Drive' });
  for (const final of [site, oak.site]) store.crumbs.record({ seed: { final }, crumbs: [drive] });
  for (const each of [run, oak.run]) each(MINUTES);
  const statuses = () => coverageOf(store).map(({ status }) => status);
  const context = contextOf(store);
  dismissCrumb(context, [coverageOf(store)[0].id], drive.url);
  expect(statuses()).toEqual(['covered', 'partly']);
  undo(context, nextUndo(context));
  expect(statuses()).toEqual(['partly', 'partly']);
});

test("an imported Source's body is partly covered while the crumb that was followed from it has no answer", () => {
  const { store, site, run, coverage } = town();
  run(MINUTES);
  store.seeds.put('portal.example', { ledBy: `${site}clerk` });
  expect(coverage()).toMatchObject({ status: 'partly', cause: 'portal.example has not been investigated.' });
});

test('a body last heard from years ago is covered, and marked as quiet', () => {
  const { run, coverage } = town();
  run(monthly(2019, 'minutes'));
  expect(coverage()).toMatchObject({ status: 'covered', quietSince: '2019-12-10' });
  expect([['quiet'], ['overdue']].map((lapses) => matchesCoverage({ lapses })(coverage()))).toEqual([true, false]);
});

test('rows that redirect to one host share its Source', () => {
  const store = scratchStore();
  const sites = ['https://town.example/', 'https://library.example/'];
  keepList(store, [row('Town', sites[0]), row('Library', sites[1])], 'kent.csv');
  for (const final of sites)
    store.crumbs.record({ seed: { final }, crumbs: [crumb('hub.example', { via: 'redirect' })] });
  paperSource(store, 'hub').run(MINUTES);
  expect(coverageOf(store)).toMatchObject(times(2, () => ({ status: 'covered', sources: ['hub'] })));
});

test('any row takes a note, and can be removed and brought back with it', () => {
  const { store, site, run } = town();
  const context = contextOf(store);
  keepList(store, [row('Elm', site), row('Parks', site), row('Cemetery')], 'elm.csv');
  run(MINUTES);
  const [elm, parks, cemetery] = coverageOf(store).map(({ id }) => id);
  setNote(context, parks, 'Ask Ann');
  setNote(context, 'cemetery', 'Paper only');
  const notes = () => coverageOf(store).map(({ note }) => note);
  expect([notes(), noteOn(context, cemetery)]).toEqual([[undefined, 'Ask Ann', 'Paper only'], 'Paper only']);
  expect(coverageOf(store).filter(matchesCoverage({ search: 'ann parks' }))).toMatchObject([{ id: parks }]);

  expect(removeBodies(context, [parks, cemetery]).what).toContain('Removed 2 bodies');
  expect(coverageOf(store)).toMatchObject([{ id: elm, status: 'covered' }]);
  undo(context, nextUndo(context));
  expect(notes()).toEqual([undefined, 'Ask Ann', 'Paper only']);
});
