import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { html, redirect } from '../test/support/site.ts';
import { expect, test } from './support/fixtures.ts';
import { held, listingSite, sitemapSite, twoWaySite } from './support/sites.ts';
import { button, card, dialog, host, hosts, paste, pick, settled } from './support/triage.ts';

const at = ({ port }) => `:${port}`;

test('ten hosts are pasted, decided on, followed, promoted, kept over a restart and exported', async ({
  launch,
  serve,
  folder,
}) => {
  const records = await serve(listingSite(7));
  const clerk = await serve(sitemapSite(40, { front: `<title>Clerk</title><a href="${records.origin}/">Records</a>` }));
  const both = await serve(twoWaySite(5, 12));
  const slow = held(sitemapSite(9));
  const late = await serve(slow.site);
  const dead = await serve({});
  const others = await Promise.all([
    serve(sitemapSite(900)),
    serve(listingSite(3)),
    serve(sitemapSite(75, { page: '<title>Preview link expired</title><p>Ask for a new link.</p>' })),
    serve({ '/': html('<title>Parks</title><p>Open daily.</p>') }),
    serve({ '/': redirect(`${records.origin}/`, 301) }),
    serve({ '/': html('<title>Just a moment...</title>', 403, { 'cf-mitigated': 'challenge' }) }),
  ]);
  dead.close();
  let app = await launch();
  await paste(app, ...[late, clerk, both, dead, ...others].map(({ origin }) => `  ${origin} `), clerk.origin);

  await test.step('each shows as it finishes, and the slow one holds up no other', async () => {
    await expect(app.page.getByText('9 of 10 investigated')).toBeVisible();
    await expect(hosts(app)).toHaveText([
      /Investigating/,
      /sitemap · 40/,
      /listing · 5/,
      /Unreachable/,
      /at least 500/,
      /listing · 3/,
      /75Suspect/,
      /Unrecognised/,
      /Wrong address/,
      /Blocked/,
    ]);
    for (const name of ['Seeds', 'Evidence', 'Probe', 'Warnings', 'Crumbs'])
      await expect(app.region(name)).toBeInViewport();
    slow.release();
    await settled(app, 10);
    await expect(app.region('Probe')).toContainText('9 pages');
  });

  await test.step('rejecting the top recognition probes the runner-up', async () => {
    await pick(app, at(both));
    await expect(app.region('Probe')).toContainText('5 documents');
    await button(card(app, 'listing'), 'Reject').click();
    await expect(app.region('Probe')).toContainText('12 pages');
    await button(card(app, 'sitemap'), 'Accept').click();
    await expect(host(app, at(both))).toContainText('Accepted');
  });

  await test.step('a crumb is followed with one click, and promoted under an edited id', async () => {
    await pick(app, at(clerk));
    expect(records.requests).toEqual([]);
    await app.region('Crumbs').getByRole('button', { name: 'Investigate' }).click();
    await settled(app, 11);
    await app.region('Crumbs').getByRole('button', { name: 'listing · 7' }).press('Enter');
    await button(card(app, 'listing'), 'Promote').click();
    await dialog(app).getByLabel('Source id').fill('Not An Id');
    await button(dialog(app), 'Promote').click();
    await expect(dialog(app).getByRole('alert')).toContainText('An id is');
    await dialog(app).getByLabel('Source id').fill('records');
    await button(dialog(app), 'Promote').click();
    await expect(app.page.getByRole('navigation', { name: 'Trail' })).toHaveText(
      `127.0.0.1127.0.0.1${at(records)}records`,
    );
  });

  await test.step('it is all there after a restart, and nothing is asked again', async () => {
    const before = await hosts(app).allTextContents();
    const asked = clerk.requests.length;
    await app.electron.close();
    app = await launch();
    await expect(hosts(app)).toHaveText(before);
    await pick(app, at(both));
    await expect(card(app, 'listing')).toContainText('Rejected');
    expect(clerk.requests).toHaveLength(asked);
  });

  const file = join(folder, 'sources.json');
  await app.pickFile(file);
  await app.electron.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('export-sources').click());
  await dialog(app)
    .getByRole('button', { name: /^Export|^Save/ })
    .click();
  await expect
    .poll(() => readFile(file, 'utf8').then(JSON.parse, () => null))
    .toMatchObject({
      version: 1,
      sources: [{ id: 'records', site: `${records.origin}/`, strategy: 'listing', ledBy: `${clerk.origin}/` }],
    });
});

test('evidence opens its response with the match marked, and the addresses can be searched', async ({ app, serve }) => {
  const site = await serve(sitemapSite(300, { robots: 'User-agent: *\nDisallow: /data.json' }));
  await paste(app, site.origin);
  await settled(app, 1);
  await card(app, 'sitemap')
    .getByRole('button', { name: /robots.txt declares/ })
    .click();
  const body = dialog(app).getByRole('group', { name: 'Response body' });
  await expect(body).toContainText('Disallow: /data.json');
  await expect(body.locator('mark')).toHaveText(`Sitemap: ${site.origin}/sitemap.xml`);
  await expect(dialog(app).getByRole('group', { name: 'Headers' })).toContainText('content-type: text/plain');
  await dialog(app)
    .getByRole('option', { name: /denied/ })
    .click();
  await expect(body).toContainText('robots.txt forbids /data.json');
  await app.page.keyboard.press('Escape');

  const probe = app.region('Probe');
  await expect(probe.getByRole('list', { name: 'Samples' }).getByRole('listitem')).toHaveText(
    Array(4).fill(/200 HTMLItem \d+/),
  );
  await expect(probe).toContainText('They enclose 4 documents');
  const rows = probe.getByRole('list', { name: 'Addresses' }).getByRole('listitem');
  expect(await rows.count()).toBeLessThan(40);
  await probe.getByRole('button', { name: '2021: 100 records' }).click();
  await expect(probe).toContainText('100 of 300');
  await probe.getByRole('searchbox').fill('ITEM-29');
  await expect(rows).toHaveText([/item-292/, /item-295/, /item-298/]);
  await button(probe, 'Copy these addresses').click();
  await expect.poll(() => app.electron.evaluate(({ clipboard }) => clipboard.readText())).toMatch(/^(http.*\n){3}$/);
});

test('an investigation is saved as HTML, with its note and Sources, and as HAR', async ({
  app,
  serve,
  cli,
  folder,
}) => {
  const { origin } = await serve(sitemapSite(6));
  await paste(app, origin);
  await settled(app, 1);
  await cli('note', origin, 'Ask the clerk');
  await cli('source', 'add', 'town', '--site', origin);
  for (const [item, name, holds] of [
    [/HTML/, 'report.html', /Ask the clerk.*<h2>Sources<.*<code>town<.*6 pages/s],
    [/HAR/, 'requests.har', /"entries"/],
  ]) {
    await app.pickFile(join(folder, name));
    await button(app.page, 'More for this host').click();
    await app.page.getByRole('menuitem', { name: item }).click();
    await expect(app.page.getByText(`Saved ${join(folder, name)}`)).toBeVisible();
    expect(await readFile(join(folder, name), 'utf8')).toMatch(holds);
  }
});

test('what the CLI writes shows in the open window', async ({ app, serve, cli }) => {
  const site = await serve(sitemapSite(8));
  await cli('investigate', site.origin, '--no-probe');
  await expect(app.region('Probe')).toContainText('Not probed yet');
  await cli('source', 'add', 'town', '--site', site.origin);
  await expect(hosts(app)).toHaveText([/sitemap · 8Source/]);
  await cli('source', 'remove', 'town');
  await expect(hosts(app)).toHaveText([/Accepted/]);
});
