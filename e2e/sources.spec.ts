import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { BOT_WALL, changingSite, folderListing, sitemap, sitemapIndex } from '../test/support/changing-site.ts';
import { times } from '../test/support/site.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';

const button = ({ page }, name) => page.getByRole('button', { name, exact: true });
const option = ({ page }, name) => page.getByRole('listbox', { name: 'Sources' }).getByRole('option', { name });

test('a Source is run, searched, compared, exported and pruned', async ({ app, serve, cli, folder }) => {
  const site = changingSite(1200);
  const { origin } = await serve(site.answer);
  const runs = app.region('Runs');
  await app.showView('Sources');
  await expect(app.page.getByText('No Sources yet')).toBeVisible();
  await cli('source', 'add', 'clerk', '--site', origin, '--no-documents');
  await cli('enumerate', 'clerk', '--rps', '0');
  await cli('enumerate', 'clerk', '--rps', '0', '--max-addresses', '700').catch(() => {});
  await expect(runs.getByRole('status')).toHaveText('at least 700 pages');
  await runs.getByRole('button', { name: 'Not seen' }).click();
  await expect(runs.getByRole('status')).toHaveText('0 added, 500 not seen');
  await expectAccessible(app, 'sources-truncated');

  site.paths = [...site.paths.slice(2), '/minutes/new'];
  await button(app, 'Full run').click();
  await expect(runs.getByRole('status')).toHaveText('1,199 pages');
  await runs.getByRole('list').evaluate((list) => list.scrollTo(0, 1e9));
  await expect(runs.getByRole('listitem').first()).toHaveAttribute('aria-setsize', '1000');
  await expectAccessible(app, 'sources');

  await runs.getByRole('searchbox').fill('NEW');
  await expect(runs.getByRole('listitem')).toHaveText([/\/minutes\/new.*2026-03-04/]);
  await app.pickFile(join(folder, 'found.txt'));
  await button(app, 'Export matches').click();
  await app.page.getByRole('menuitem', { name: 'URL list' }).click();
  await expect(app.page.getByText('Exported 1 address')).toBeVisible();
  expect(await readFile(join(folder, 'found.txt'), 'utf8')).toBe(`${origin}/minutes/new\n`);

  await runs.getByRole('searchbox').fill('');
  await runs.getByRole('button', { name: 'Removed' }).click();
  await runs.getByLabel('Compared with').selectOption('since run 1');
  await expect(runs.getByRole('status')).toHaveText('1 added, 2 removed');
  await expect(runs.getByRole('listitem')).toHaveText([/minutes\/0/, /minutes\/1/]);

  await button(app, 'More for this Source').click();
  await app.page.getByRole('menuitem', { name: 'Prune old runs…' }).click();
  await app.page.getByLabel('Finished runs to keep').fill('1');
  await button(app, 'Prune').click();
  await expect(runs.getByRole('option')).toHaveText(['Run 3: 1,199 pages']);
});

test('drift shows the old evidence beside the new, until it is dismissed or accepted', async ({ app, serve, cli }) => {
  const site = changingSite();
  const { origin } = await serve(site.answer);
  const drift = app.region('Drift');
  await cli('source', 'add', 'clerk', '--site', origin, '--no-documents');
  await app.showView('Sources');

  site.front = BOT_WALL;
  await button(app, 'Full run').click();
  await expect(drift).toContainText('The host now blocks us');
  await expect(app.region('Runs')).toContainText('failed, and has no count');
  await drift.getByRole('button', { name: 'Dismiss' }).click();
  await expect(drift).toBeHidden();

  site.front = folderListing(['lost.zip']);
  await button(app, 'Recheck all').click();
  await drift.getByText('The old evidence and the new').click();
  await expect(drift).toContainText(/more specific.*Pinned.*<urlset>.*Now.*Index of/);
  await expect(app.region('Pin')).toContainText('sitemap v');
  await expect(option(app, 'clerk')).toContainText('drifted');
  await expectAccessible(app, 'sources-drift');
  await drift.getByLabel('Note').fill('They moved to plain folders');
  await drift.getByRole('button', { name: 'Accept listing' }).click();
  await expect(app.page.getByRole('dialog')).toContainText('status 404');
  await expectAccessible(app, 'sources-objection');
  await app.page.getByLabel('I have read the warning').check();
  await button(app, 'Accept anyway').click();
  await expect(app.region('Pin')).toContainText(/listing v.*They moved to plain folders/);
  await expect(drift).toBeHidden();
});

test('marked Sources are exported, and an import asks before it grants or replaces', async ({
  app,
  serve,
  cli,
  folder,
}) => {
  for (const id of ['clerk', 'parks'])
    await cli('source', 'add', id, '--site', (await serve(changingSite().answer)).origin);
  const file = join(folder, 'sources.json');
  await app.showView('Sources');
  await app.pickFile(file);
  await option(app, 'parks').click();
  await app.page.keyboard.press('m');
  await button(app, 'Export…').click();
  await expectAccessible(app, 'sources-export');
  await button(app, 'Save…').click();
  await expect(app.page.getByText('Exported 1 Source')).toBeVisible();
  const text = await readFile(file, 'utf8');
  expect(text).toBe((await cli('source', 'export', 'parks')).stdout);

  const [parks] = JSON.parse(text).sources;
  await writeFile(
    file,
    JSON.stringify({ version: 1, sources: [{ ...parks, strategyVersion: 99, grants: { ignoreRobots: true } }] }),
  );
  await button(app, 'Import…').click();
  await button(app, 'Replace with the file’s').click();
  await expect(app.page.getByRole('dialog')).toContainText('parks asks to ignore robots.txt');
  await expectAccessible(app, 'sources-import');
  await button(app, 'Import without them').click();
  await button(app, 'Done').click();
  await expect(app.region('Pin')).toContainText('sitemap v99');
  expect(JSON.parse((await cli('source', 'show', 'parks', '--json')).stdout).grants).toEqual({});

  await button(app, 'More for this Source').click();
  await app.page.getByRole('menuitem', { name: 'Remove this Source…' }).click();
  await button(app, 'Remove').click();
  await expect(option(app, /./)).toHaveText([/clerk/]);
  await app.page.keyboard.press('ControlOrMeta+z');
  await expect(option(app, /./)).toHaveText([/clerk/, /parks/]);
});

test('the window and two commands write at once, and a stopped run keeps what it had', async ({ app, serve, cli }) => {
  const site = changingSite();
  const { origin } = await serve(site.answer);
  await cli('source', 'add', 'clerk', '--site', origin, '--no-documents');
  const other = await serve(changingSite(15_000).answer);
  site.instead = {
    '/sitemap.xml': sitemapIndex([`${origin}/1.xml`, `${origin}/2.xml`]),
    '/1.xml': sitemap(times(20_000, (i) => `${origin}/minutes/${i}`)),
    '/2.xml': () => 'handled',
  };
  await app.showView('Sources');
  await button(app, 'Full run').click();
  const commands = await Promise.all(times(2, () => cli('enumerate', other.origin, '--rps', '0')));
  for (const { stderr } of commands) expect(stderr).toContain('15,000 pages');
  await expect(app.page.getByText('20,000 so far')).toBeVisible();
  await button(app, 'Pause').click();
  await expect(app.region('Runs').getByRole('status')).toHaveText('at least 20,000 pages');
});
