import { changingSite, folderListing, linkingTo } from '../test/support/changing-site.ts';
import { html, plain } from '../test/support/site.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';
import { button, card, dialog, host, paste, pick, settled } from './support/triage.ts';

/** Serves each site under its name. */
async function hostsOf(serve, sites) {
  const server = await serve((request) => sites[request.url.hostname.split('.')[0]]?.answer(request));
  return Object.keys(sites).map((name) => `http://${name}.localhost:${server.port}/`);
}
const sourceIds = async (cli) => JSON.parse((await cli('source', 'list', '--json')).stdout).map(({ id }) => id);

test('marked hosts are promoted as one step, which outlasts a restart; a suspect one is left', async ({
  launch,
  serve,
  cli,
}) => {
  const [clerk, court, menus] = [changingSite(), changingSite(), changingSite()];
  for (const path of menus.paths)
    menus.instead[path] = html('<title>Menu</title><p>Home, about us, and how to reach us');
  let app = await launch();
  await paste(app, ...(await hostsOf(serve, { clerk, court, menus })));
  await settled(app, 3);
  await app.page.keyboard.press('Shift+M');
  const bar = app.page.getByRole('group', { name: 'Marked hosts' });
  await expect(bar).toContainText('3 marked');
  await expectAccessible(app, 'marked');
  await button(bar, 'Promote').click();
  await expect(dialog(app)).toContainText(/Promoted 2 hosts, and left 1.*menus.*serious warning/);
  await expectAccessible(app, 'left');
  expect(await sourceIds(cli)).toEqual(['clerk', 'court']);

  await cli('enumerate', 'clerk', '--rps', '0');
  await app.electron.close();
  app = await launch();
  await button(app.page, 'Undo: Promoted 2 hosts, 2 with documents.').click();
  await expect(dialog(app)).toContainText('It removes the Source clerk, which has 1 run.');
  await expectAccessible(app, 'undo');
  await button(dialog(app), 'Undo it').click();
  await expect.poll(() => sourceIds(cli)).toEqual([]);
});

test('a failed probe leaves the last good result, and a grant is given and withdrawn', async ({ app, serve, cli }) => {
  const files = Object.assign(changingSite(), { front: folderListing(['a.pdf']) });
  const closed = Object.assign(changingSite(), { instead: { '/robots.txt': plain('User-agent: *\nDisallow: /') } });
  await paste(app, ...(await hostsOf(serve, { files, closed })));
  await settled(app, 2);
  files.answer = ({ response }) => (response.destroy(), 'handled');
  await button(card(app, 'sitemap'), 'Accept').press('Enter');
  await expect(app.region('Seeds').getByRole('listbox')).toBeFocused();
  await expect(app.region('Evidence')).toContainText('This is the result before it.');
  await expect(app.region('Probe')).toContainText('Not probed yet');
  await expectAccessible(app, 'setback');
  await app.page.keyboard.press('u');
  await expect(host(app, 'files')).toContainText('listing · 1');

  await pick(app, 'closed');
  await expect(host(app, 'closed')).toContainText('Closed');
  await button(app.page, 'Override robots.txt…').click();
  await button(dialog(app), 'I have leave').click();
  await expect(host(app, 'closed')).toContainText('sitemap · 10');
  await expect(host(app, 'closed')).not.toContainText('Closed');
  await expectAccessible(app, 'granted');
  await app.page.keyboard.press('s');
  await expect(dialog(app)).toContainText('applies: the override of robots.txt');
  await expectAccessible(app, 'survey-granted');
  await button(dialog(app), 'Withdraw it').click();
  await expect.poll(async () => JSON.parse((await cli('grants', '--json')).stdout)).toEqual([]);
});

test('the probe stays in view when the last recognition is rejected, and that can be reopened', async ({
  app,
  serve,
}) => {
  await paste(app, ...(await hostsOf(serve, { clerk: changingSite(), court: changingSite(3) })));
  await settled(app, 2);
  await button(card(app, 'sitemap'), 'Reject').click();
  await expect(host(app, 'clerk')).toContainText('Rejected');
  await expect(app.region('Probe')).toContainText('10 pages');
  await pick(app, 'court');
  await pick(app, 'clerk');
  await button(card(app, 'sitemap'), 'Reopen').click();
  await expect(host(app, 'clerk')).toHaveText(/sitemap · 10$/);
});

test("at 200% the guard's tick box, the tabs and a crumb's host are whole", async ({ app, serve }) => {
  const empty = Object.assign(changingSite(0), { front: linkingTo('http://records.of-the-county-clerk.localhost/') });
  await paste(app, ...(await hostsOf(serve, { empty })));
  await settled(app, 1);
  await app.window.evaluate((it) => it.webContents.setZoomFactor(2));
  await host(app, 'empty').click();
  const isCut = (element) => element.scrollWidth > element.clientWidth;
  for (const whole of [
    app.region('Crumbs').getByText('records.of-the'),
    app.page.getByRole('navigation', { name: 'Views' }),
  ])
    expect(await whole.evaluate(isCut)).toBe(false);
  await expectAccessible(app, 'zoomed');
  await app.page.keyboard.press('y');
  await expect(dialog(app).getByRole('checkbox', { name: /read the warning/ })).toBeInViewport({ ratio: 1 });
  await expectAccessible(app, 'zoomed-guard');
});

test('quitting asks while a job runs', async ({ app, serve, cli }) => {
  const clerk = changingSite();
  await cli('source', 'add', 'clerk', '--site', (await hostsOf(serve, { clerk }))[0]);
  const asked = Promise.withResolvers();
  clerk.instead['/sitemap.xml'] = () => (setTimeout(() => asked.resolve(), 400), 'handled');
  await app.showView('Sources');
  await button(app.page, 'Full run').click();
  await asked.promise;
  await app.answerQuitting(false);
  await app.window.evaluate((it) => it.close());
  expect(await app.electron.evaluate(() => globalThis.questions)).toBe(1);
  expect(await app.window.evaluate((it) => it.isDestroyed())).toBe(false);
  await app.answerQuitting(true);
});
