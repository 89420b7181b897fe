import { BOT_WALL, changingSite, linkingTo } from '../test/support/changing-site.ts';
import { expect, test } from './support/fixtures.ts';
import { held, listingSite } from './support/sites.ts';
import { button, card, dialog, hosts, paste, settled } from './support/triage.ts';

const sources = ({ page }) => page.getByRole('listbox', { name: 'Sources' }).getByRole('option');
const toast = ({ page }) => page.locator('.toast');
const runsOf = async (cli) => JSON.parse((await cli('runs', '--json')).stdout);

/** Adds a Source for each id, and gives their sites. */
async function add({ serve, cli }, ...ids) {
  const sites = Object.fromEntries(ids.map((id) => [id, changingSite(4)]));
  for (const [id, site] of Object.entries(sites)) {
    site.origin = (await serve(site.answer)).origin;
    await cli('source', 'add', id, '--site', site.origin, '--no-documents');
  }
  return sites;
}

/** Two clicks on one spot, which the system does not count as a double click, as when the hand slips. */
async function clickTwice({ page }, control) {
  const { x, y, width, height } = await control.boundingBox();
  for (const slip of [0, 2]) await page.mouse.click(x + width / 2 + slip, y + height / 2);
}

test('removed Sources that had one id stay apart, and deleting says how many runs go', async ({ app, serve, cli }) => {
  const origins = [];
  for (const runs of [1, 2]) {
    origins.push((await add({ serve, cli }, 'clerk')).clerk.origin);
    for (let run = 0; run < runs; run++) await cli('enumerate', 'clerk', '--rps', '0');
    await cli('source', 'remove', 'clerk');
  }
  await expect(cli('runs', 'prune', 'clerk', '--keep', '0')).rejects.toThrow('Name one by its site');
  await app.showView('Sources');
  await expect(sources(app)).toHaveCount(2);
  await sources(app).filter({ hasText: origins[1] }).click();
  await button(app.page, 'Delete its runs…').click();
  await expect(dialog(app)).toContainText(`deletes 2 runs of ${origins[1]}`);
  await button(dialog(app), 'Delete').click();
  await expect(sources(app)).toHaveCount(1);
  expect(await runsOf(cli)).toMatchObject([{ site: `${origins[0]}/` }]);
});

test('pruning says how many runs will go', async ({ app, serve, cli }) => {
  await add({ serve, cli }, 'clerk');
  for (let run = 0; run < 3; run++) await cli('enumerate', 'clerk', '--rps', '0');
  await app.showView('Sources');
  await button(app.page, 'More for this Source').click();
  await app.page.getByRole('menuitem', { name: 'Prune old runs…' }).click();
  await expect(dialog(app)).toContainText('deletes 0 runs');
  await app.page.getByLabel('Finished runs to keep').fill('1');
  await expect(dialog(app)).toContainText('deletes 2 runs');
  await app.page.keyboard.press('Enter');
  await expect(toast(app)).toContainText('Pruned 2 runs');
});

test('undo after a note takes back the note, and not the rejection before it', async ({ app, serve }) => {
  await paste(app, (await serve(listingSite(5))).origin);
  await settled(app, 1);
  await button(card(app, 'listing'), 'Reject').click();
  await expect(card(app, 'listing')).toContainText('Rejected');
  for (const note of ['Ask for Ada', 'Oops']) {
    await app.page.keyboard.press('t');
    await dialog(app).getByRole('textbox').fill(note);
    await app.page.keyboard.press('Enter');
    await expect(app.region('Evidence')).toContainText(note);
    await expect(dialog(app)).toBeHidden();
  }
  await app.page.keyboard.press('u');
  await expect(app.region('Evidence')).toContainText('Ask for Ada');
  await expect(card(app, 'listing')).toContainText('Rejected');
});

test('undoing an old dismissal keeps a later warning', async ({ app, serve, cli }) => {
  const { clerk } = await add({ serve, cli }, 'clerk');
  clerk.paths.length = 1;
  await cli('recheck').catch(() => {});
  await app.showView('Sources');
  await button(app.region('Drift'), 'Dismiss').click();
  await expect(app.region('Drift')).toBeHidden();
  clerk.front = BOT_WALL;
  await cli('recheck').catch(() => {});
  await expect(app.region('Drift')).toContainText('now blocks us');
  await app.page.keyboard.press('u');
  await expect(app.region('Drift')).toContainText(/now blocks us.*has collapsed/);
});

test("a toast's Undo asks first when something else was done since", async ({ app, serve, cli }) => {
  await paste(app, (await serve(listingSite(5))).origin);
  await settled(app, 1);
  await app.page.clock.install();
  await button(card(app, 'listing'), 'Accept').click();
  await expect(toast(app)).toContainText('Accepted');
  await app.page.clock.pauseAt(Date.now() + 1000);
  await cli('crumbs', 'ignore', 'ads.example');
  await button(toast(app), 'Undo').click();
  await expect(dialog(app)).toContainText('Ignoring ads.example');
});

test('a second click does nothing more', async ({ app, serve, cli }) => {
  const { clerk } = await add({ serve, cli }, 'clerk');
  clerk.front = linkingTo('https://a.example/', 'https://b.example/', 'https://c.example/', 'https://d.example/');
  await cli('investigate', clerk.origin);
  await app.showView('Crumbs');
  const crumbs = app.page.getByRole('listbox', { name: 'Hosts' }).getByRole('option');
  await button(app.page, 'Ignore').dblclick({ delay: 50 });
  await expect(crumbs).toHaveCount(3);
  await crumbs.first().click();
  await clickTwice(app, button(app.page, 'Ignore'));
  await expect(crumbs).toHaveCount(2);

  const { site, release } = held(() => clerk.front);
  clerk.instead['/'] = site;
  await app.showView('Sources');
  await clickTwice(app, button(app.page, 'Full run'));
  await expect(button(app.page, 'Pause')).toBeVisible();
  release();
  await expect(toast(app)).toContainText('clerk: 4 pages');
  const { stdout } = await cli('crumbs', '--all', '--json');
  expect(stdout.match(/"standing":"ignored"/g)).toHaveLength(2);
});

test('Sources comes back with its selection, filter and marks, so a key acts on the same Source', async ({
  app,
  serve,
  cli,
}) => {
  await add({ serve, cli }, 'clerk', 'parks', 'parish');
  await app.showView('Sources');
  await app.page.getByLabel('Filter Sources').fill('par');
  await sources(app).filter({ hasText: 'parks' }).click();
  await app.page.keyboard.press('m');
  await app.showView('Triage');
  await expect(hosts(app)).toHaveCount(3);
  await app.showView('Sources');
  await expect(sources(app)).toHaveCount(2);
  await expect(button(app.page, 'Unmark 1')).toBeVisible();
  await app.page.keyboard.press('f');
  await expect(toast(app)).toContainText('parks: 4 pages');
});

test('records stand above the fold, before meters and evidence of drift', async ({ app, serve, cli }) => {
  const { clerk } = await add({ serve, cli }, 'clerk');
  clerk.paths.push(...Array.from({ length: 40 }, (_, n) => `/minutes/more/${n}`));
  await cli('investigate', clerk.origin);
  const rows = (region) => app.region(region).getByRole('list', { name: 'Addresses' }).getByRole('listitem');
  await expect(rows('Probe').nth(7)).toBeInViewport({ ratio: 1 });

  for (let run = 0; run < 2; run++) await cli('enumerate', 'clerk', '--rps', '0');
  clerk.front = BOT_WALL;
  await cli('recheck').catch(() => {});
  await app.showView('Sources');
  await expect(app.region('Drift')).toBeVisible();
  await expect(rows('Runs').nth(7)).toBeInViewport({ ratio: 1 });
});
