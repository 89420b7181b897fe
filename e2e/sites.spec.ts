import { closedSite, onePageSite, slowSite } from '../test/support/doubtful-sites.ts';
import { portalTown } from '../test/support/portal-town.ts';
import { html } from '../test/support/site.ts';
import { townSite } from '../test/support/town-site.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';
import { button, card, dialog, hosts, paste, pick, settled } from './support/triage.ts';

test('the Seeds list says which hosts are closed, unconfirmed or not checked', async ({ app, serve }) => {
  const [closed, slow, small] = await Promise.all([closedSite, slowSite, onePageSite].map((site) => serve(site)));
  await paste(app, closed.origin, slow.origin, small.origin);
  await settled(app, 3);
  await expect(hosts(app)).toHaveText([/Closed/, /Unconfirmed/, /Not checked/]);
  await pick(app, `${closed.port}`);
  await expect(app.region('Evidence')).toContainText("Ask the site's keeper");
  await expectAccessible(app, 'closed');
  await pick(app, `${slow.port}`);
  await expect(app.region('Probe').getByRole('button', { name: 'Patient look, up to 7 minutes' })).toBeVisible();
  await expectAccessible(app, 'patient');
});

const sourcesIn = async (cli) => JSON.parse((await cli('source', 'export')).stdout).sources;
const pages = (within) => within.getByRole('list', { name: 'Pages of records' }).getByRole('listitem');
const addresses = (within) => within.getByRole('list', { name: 'Addresses' }).getByRole('listitem');

test('a site is one card, whose pages can be viewed and left out, before and after it runs', async ({
  app,
  serve,
  cli,
}) => {
  const town = portalTown();
  town.instead = ({ path }) => (path === '/boards' ? html('<p>No boards</p>') : undefined);
  const { origin } = await serve(town.answer);
  await paste(app, origin);
  await settled(app, 1);
  const site = card(app, 'document-index');
  await expect(site).toContainText(/The whole site.*13 records on 2 pages/);
  await expect(pages(site)).toHaveText([/Start › Agendas and minutes/, /Start › Budget/]);
  await button(site, 'View the 5 records of /budget').click();
  await expect(addresses(app.region('Probe'))).toHaveCount(5);
  await expectAccessible(app, 'site-card');
  await button(site, 'Leave out /budget').click();
  await expect(pages(site).last()).toContainText('Left out');
  await expect(addresses(app.region('Probe'))).toHaveCount(8);
  await app.page.keyboard.press('y');
  await expect(site).toContainText('Source');
  expect(await sourcesIn(cli)).toMatchObject([{ site: `${origin}/`, leftOut: [`${origin}/budget`] }]);

  town.instead = ({ path }) => (path === '/boards' ? html('<p>Forbidden</p>', 403) : undefined);
  await app.showView('Sources');
  const runs = app.region('Runs');
  await button(app.page, 'Full run').click();
  await button(runs, 'See what was not read').click();
  await expect(runs).toContainText(/1 page that could not be read.*\/boards/);
  await expectAccessible(app, 'run-pages');
  await button(runs, 'Take back /budget').click();
  await expect(runs).not.toContainText('Left out');
  await app.page.keyboard.press('u');
  await expect(runs).toContainText('Left out');
  await button(runs, 'View the 8 records of /meetings').click();
  await expect(runs.getByRole('status')).toContainText('8 matching');
});

test('Y takes the site with its product as one step, and each can be viewed first', async ({ app, serve, cli }) => {
  const town = portalTown();
  await paste(app, (await serve(town.answer)).origin);
  await settled(app, 1);
  const site = card(app, 'document-index');
  await expect(site).toContainText('Goes with it');
  await button(site, 'View').click();
  await expect(dialog(app)).toContainText('agenda-0.pdf');
  await expectAccessible(app, 'place');
  await button(dialog(app), 'Cancel').click();
  await expect(app.region('Evidence')).not.toContainText('Accepted');

  await app.page.keyboard.press('y');
  await expect(site).toContainText('Source');
  await expect(app.page.getByText('nothing left to decide')).toBeVisible();
  expect(await sourcesIn(cli)).toHaveLength(2);
  await app.page.keyboard.press('u');
  await expect(site).toContainText('Goes with it');
  expect(await sourcesIn(cli)).toEqual([]);

  town.instead = () => html('<p>Forbidden</p>', 403);
  await app.page.keyboard.press('y');
  await expect(app.page.getByText('has more to decide')).toBeVisible();
  await expect(site).toContainText('Waiting');
  await expect(app.page.getByText('1 to decide')).toBeVisible();
  await expectAccessible(app, 'place-waiting');
  town.instead = () => undefined;
  await app.page.keyboard.press('y');
  await expect(site).toContainText('Source');
});

test('a page on which nothing was found can be pinned', async ({ app, serve, cli }) => {
  await paste(app, (await serve({ '/': html('<title>Town</title><p>Nothing here yet.</p>') })).origin);
  await settled(app, 1);
  await button(app.region('Evidence'), 'Pin this page anyway…').click();
  await expectAccessible(app, 'pin-page');
  await button(dialog(app), 'Pin it').click();
  await expect(hosts(app)).toContainText('Source');
  expect(await sourcesIn(cli)).toMatchObject([{ strategy: 'document-index' }]);
});

test("a site's Source is offered in place of those of its pages, and undo brings them back", async ({
  app,
  serve,
  cli,
}) => {
  const { origin } = await serve(townSite().answer);
  for (const id of ['budget', 'meetings']) await cli('source', 'add', id, '--site', `${origin}/${id}`);
  await cli('enumerate', '--all', '--rps', '0');
  const idsIn = async () => (await sourcesIn(cli)).map(({ id }) => id);
  await paste(app, origin);
  await settled(app, 3);
  await expect(app.region('Evidence')).toContainText('take the place of budget, meetings');
  await expectAccessible(app, 'offer');
  await button(app.region('Evidence'), 'Replace 2 Sources').click();
  await expect.poll(idsIn).toHaveLength(1);
  await expect(card(app, 'document-index')).toContainText('Source');
  await app.page.keyboard.press('u');
  await expect.poll(idsIn).toEqual(['budget', 'meetings']);

  await app.page.keyboard.press('y');
  await expect(dialog(app).getByLabel('Replace 2 Sources of its pages')).toBeChecked();
  await expectAccessible(app, 'offer-dialog');
  await app.page.keyboard.press('Enter');
  await expect.poll(idsIn).toHaveLength(1);
  await cli('enumerate', '--all', '--rps', '0');
  expect((await cli('changes', '--format', 'urls')).stdout).toBe('');
});

test("a survey's finds are promoted from the survey", async ({ app, serve, cli }) => {
  await cli('survey', (await serve(townSite().answer)).origin, '--rps', '0');
  await app.showView('Surveys');
  await button(app.page, 'Promote all').click();
  await expect(app.page.getByText('Promoted 1 host as 2 Sources.')).toBeVisible();
  await expectAccessible(app, 'survey-promoted');
});
