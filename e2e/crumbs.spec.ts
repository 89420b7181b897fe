import { changingSite, linkingTo } from '../test/support/changing-site.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';

test('the Crumbs view gathers hosts across sites, folds the noise, and ignores a host everywhere', async ({
  app,
  serve,
  cli,
}) => {
  const [town, county, records] = [changingSite(), changingSite(), await serve(changingSite().answer)];
  town.front = linkingTo(
    'https://archive.example/a',
    'https://www.facebook.com/town',
    'https://parks.example/',
    records.origin,
  );
  county.front = linkingTo('https://archive.example/b', 'https://archive.example/c');
  const [first, second] = [await serve(town.answer), await serve(county.answer)];
  await cli('investigate', first.origin, second.origin);
  await cli('source', 'add', 'records', '--site', records.origin);
  const hosts = app.page.getByRole('listbox', { name: 'Hosts' }).getByRole('option');
  const press = (name) => app.page.getByRole('button', { name, exact: true }).click();

  await app.showView('Crumbs');
  await expect(hosts).toHaveText([/archive\.example.*“More”.*3 links from 2 sites/, /parks\.example/]);
  await expect(app.region('Chosen host').getByRole('listitem')).toHaveCount(2);
  await press('Show 1 social or utility host');
  await expect(hosts.last()).toContainText('facebook');
  await expectAccessible(app, 'crumbs');

  await press('Ignore');
  await expect(hosts.first()).toContainText('parks.example');
  expect((await cli('investigate', second.origin)).stdout).not.toContain('archive.example');
  await press('Ignored');
  await press('Stop ignoring');
  await expect(hosts).toHaveCount(0);

  await app.page.getByRole('group', { name: 'Standing' }).getByRole('button', { name: 'Sources' }).click();
  await press('Show records');
  await expect(app.region('Pin')).toBeVisible();
});

test('a host that was rejected says so wherever it comes up, and Triage can ignore it', async ({ app, serve, cli }) => {
  const [town, records] = [changingSite(), await serve(changingSite().answer)];
  town.front = linkingTo(`${records.origin}/minutes/1`);
  const { origin } = await serve(town.answer);
  const crumbs = app.region('Crumbs');
  await cli('investigate', records.origin);
  await cli('reject', records.origin, '--note', 'Only a test copy');
  await cli('investigate', origin);
  await app
    .region('Seeds')
    .getByRole('listbox')
    .getByRole('option', { name: new URL(origin).host })
    .click();
  await expect(crumbs).toContainText(/sitemap was rejected here on .*: Only a test copy/);
  await expectAccessible(app, 'triage-crumb-rejected');

  await crumbs.getByRole('button', { name: /^Ignore/ }).click();
  await expect(crumbs).toContainText('1 ignored, social or utility host');
  await app.page.getByRole('button', { name: 'Undo', exact: true }).click();
  await app.showView('Crumbs');
  await expect(app.page.getByRole('option')).toContainText('rejected before');
  await app.page.getByRole('button', { name: 'Investigate' }).click();
  await expect(app.region('Evidence')).toContainText('Only a test copy');
  await expectAccessible(app, 'triage-rejected-before');
});

test('Crumbs comes back as it was left, a double click ignores one host, and a dead one is asked again', async ({
  app,
  serve,
  cli,
}) => {
  const town = changingSite();
  let isDown = true;
  const flaky = await serve((request) => (isDown ? { status: 500, body: '' } : changingSite().answer(request)));
  town.front = linkingTo('https://a.example/', 'https://b.example/', 'https://c.example/', flaky.origin);
  await cli('investigate', (await serve(town.answer)).origin);
  await expect(cli('investigate', flaky.origin)).rejects.toThrow();
  const hosts = app.page.getByRole('listbox', { name: 'Hosts' }).getByRole('option');
  const filter = app.page.getByLabel('Filter hosts');
  const act = (name) => app.region('Chosen host').getByRole('button', { name });

  await app.showView('Crumbs');
  await filter.fill('example');
  await hosts.nth(1).click();
  await app.showView('Strategies');
  await app.showView('Crumbs');
  await expect(filter).toHaveValue('example');
  await expect(app.region('Chosen host')).toContainText('b.example');
  await act('Ignore').dblclick({ delay: 100 });
  await expect(hosts).toHaveText([/a\.example/, /c\.example/]);

  isDown = false;
  await filter.fill('127.0.0.1');
  await act('Investigate').click();
  await expect(app.region('Probe')).toContainText('10 pages');
});
