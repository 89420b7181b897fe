import { BOT_WALL, changingSite, sitemap, sitemapIndex } from '../test/support/changing-site.ts';
import { html } from '../test/support/site.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';
import { held } from './support/sites.ts';

const button = ({ page }, name) => page.getByRole('button', { name, exact: true });
const option = ({ page }, name) => page.getByRole('listbox', { name: 'Sources' }).getByRole('option', { name });

async function fromMenu(app, name) {
  await button(app, 'More for this Source').click();
  await app.page.getByRole('menuitem', { name }).click();
}

/** Adds a Source for each id, and gives their sites. */
async function sources({ serve, cli }, ...ids) {
  const sites = Object.fromEntries(ids.map((id) => [id, changingSite(4)]));
  for (const id of ids)
    await cli('source', 'add', id, '--site', (await serve(sites[id].answer)).origin, '--no-documents');
  return sites;
}

/** Splits a site's sitemap in two, and holds the second half until the function that it gives is called. */
function stallHalfway(site) {
  const half = (from) => (request) =>
    sitemap(site.paths.slice(from, from + 2).map((path) => request.url.origin + path));
  const { site: second, release } = held(half(2));
  site.instead = {
    '/sitemap.xml': ({ url }) => sitemapIndex([`${url.origin}/1.xml`, `${url.origin}/2.xml`]),
    '/1.xml': half(0),
    '/2.xml': second,
  };
  return release;
}

test('a dialog keeps its Source while the list changes under it', async ({ app, serve, cli }) => {
  const { clerk, parks } = await sources({ serve, cli }, 'clerk', 'parks');
  await cli('enumerate', '--all', '--rps', '0');
  parks.front = BOT_WALL;
  await cli('recheck').catch(() => {});
  await app.showView('Sources');
  await button(app, 'Drifted').click();
  await fromMenu(app, 'Prune old runs…');
  await app.page.getByLabel('Finished runs to keep').fill('0');

  clerk.front = BOT_WALL;
  await cli('recheck').catch(() => {});
  await expect(app.page.getByText('2 Sources, 2 drifted')).toBeVisible();
  await expect(app.page.getByRole('dialog', { name: 'Prune the runs of parks' })).toBeVisible();
  await app.page.keyboard.press('Enter');
  await expect(app.page.getByText('Pruned 1 run')).toBeVisible();
  expect(JSON.parse((await cli('runs', '--json')).stdout)).toMatchObject([{ source: 'clerk' }]);
});

test('going to a Source that the filter hides shows that Source, and no other', async ({ app, serve, cli }) => {
  const { water } = await sources({ serve, cli }, 'clerk', 'water');
  water.front = BOT_WALL;
  await app.showView('Sources');
  await app.page.getByLabel('Filter Sources').fill('clerk');
  await button(app, 'Run all').click();
  await app.region('Run of many Sources').getByRole('button', { name: 'Details' }).click();
  await app.page.getByRole('dialog').getByRole('button', { name: 'water' }).click();
  await expect(option(app, 'water')).toHaveAttribute('aria-selected', 'true');
});

test('a double click starts one run, which is paused and resumed', async ({ app, serve, cli }) => {
  const release = stallHalfway((await sources({ serve, cli }, 'clerk')).clerk);
  await app.showView('Sources');
  await button(app, 'Full run').dblclick({ delay: 100 });
  await expect(app.page.getByText('2 so far')).toBeVisible();
  await button(app, 'Pause').click();
  await expect(option(app, 'clerk')).toContainText(/paused.*at least 2/);
  release();
  await button(app, 'Resume').click();
  await expect(app.region('Runs').getByRole('status')).toHaveText('4 pages');
});

test('Run all is paused, goes on after a restart, and ends with one summary', async ({ launch, serve, cli }) => {
  const { parks, water } = await sources({ serve, cli }, 'clerk', 'parks', 'water');
  const release = stallHalfway(parks);
  water.front = BOT_WALL;
  let app = await launch();
  const bar = () => app.region('Run of many Sources');
  await app.showView('Sources');
  await button(app, 'Run all').click();
  await expect(bar()).toContainText('2 of 3 Sources run');
  await expectAccessible(app, 'sources-running');
  await button(app, 'Pause all').click();
  await expect(bar()).toContainText('stopped part-way');
  await app.electron.close();

  release();
  app = await launch();
  await app.showView('Sources');
  await button(app, 'Resume all').click();
  await expect(bar()).toContainText('Ran 3 Sources: 2 whole, 1 newly failed');
  expect(JSON.parse((await cli('runs', 'clerk', '--json')).stdout)).toHaveLength(1);
  await bar().getByRole('button', { name: 'Details' }).click();
  await expectAccessible(app, 'sources-summary');
  await app.page.getByRole('dialog').getByRole('button', { name: 'water' }).click();
  await expect(app.region('Drift')).toContainText('The host now blocks us');
});

test("a Source's documents are switched on, and its runs outlast its removal", async ({ app, serve, cli }) => {
  const { clerk } = await sources({ serve, cli }, 'clerk');
  clerk.instead['/minutes/0'] = html('<main><h1>Council</h1><a href="/files/minutes.pdf">Minutes</a></main>');
  await app.showView('Sources');
  await app.page.getByLabel('List the documents on its pages').click();
  await expect(app.page.getByLabel('List the documents on its pages')).toBeChecked();
  await button(app, 'Full run').click();
  await expect(app.region('Runs')).toContainText('minutes.pdf');

  await fromMenu(app, 'Remove this Source…');
  await button(app, 'Remove').click();
  await expect(option(app, 'clerk')).toContainText('removed');
  await expect(app.region('Runs')).toContainText('minutes.pdf');
  await expectAccessible(app, 'sources-removed');
  expect((await cli('runs', 'export', 'clerk')).stdout).toContain('minutes.pdf');
  await button(app, 'Delete its runs…').click();
  await button(app, 'Delete').click();
  await expect(app.page.getByText('No Sources yet')).toBeVisible();
});

test('the run of a bare address is listed by its site', async ({ app, serve, cli }) => {
  const { origin } = await serve(changingSite().answer);
  await cli('enumerate', origin, '--rps', '0');
  await app.showView('Sources');
  await expect(option(app, origin)).toContainText('no Source');
  await expect(app.region('Runs')).toContainText('/minutes/9');
});
