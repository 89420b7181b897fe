import { hash } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { folderListing } from '../test/support/changing-site.ts';
import { meetingsSite } from '../test/support/meetings-site.ts';
import { html, pdf, times } from '../test/support/site.ts';
import { workbook } from '../test/support/workbook.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';
import { sitemapSite } from './support/sites.ts';
import { button, dialog, settled } from './support/triage.ts';

/** A folder index of files with their sizes, which a test changes. */
function folderSite() {
  const site = {
    sizes: { 'agenda-march.pdf': 82, 'minutes-january.pdf': 2048, 'minutes-february.pdf': 3072 },
    answer({ path }) {
      if (site.sizes[path.slice(1)]) return pdf(hash('sha256', path));
      const { body } = folderListing(Object.keys(site.sizes));
      const sizes = Object.values(site.sizes).values();
      return path === '/' ? html(body.replaceAll('   1024', () => `   ${sizes.next().value}`)) : undefined;
    },
  };
  return site;
}

test('the whole job: a list of 20 bodies, two weeks of runs, and the list of what changed', async ({
  app,
  serve,
  folder,
}) => {
  test.slow();
  const { page } = app;
  const [folders, meetings] = [times(10, folderSite), times(8, () => meetingsSite({ offsite: '' }))];
  const menus = sitemapSite(40, { page: '<title>Menu</title><p>Home, About, Contact</p>' });
  const sites = [...[...folders, ...meetings].map(({ answer }) => answer), menus, { '/': html('<p>Call us') }];
  const servers = await Promise.all(sites.map((site) => serve(site)));
  const rows = servers.map(({ origin }, at) => [`0${at}`, `Township ${at}`, at % 2 ? 'Sussex' : 'Kent', origin]);
  await writeFile(join(folder, 'bodies.xlsx'), workbook({ Bodies: [['Id', 'Name', 'County', 'Website'], ...rows] }));

  await app.pickFile(join(folder, 'bodies.xlsx'));
  await button(page, 'Open a list…').click();
  await button(dialog(app), 'Investigate 20 hosts').click();
  await settled(app, 20);
  await app.showView('Coverage');
  await expect(page.getByRole('listbox', { name: 'Bodies' })).toContainText('Township 0');
  await page.keyboard.press('Shift+M');
  await button(page, 'Promote marked').click();
  await expect(dialog(app)).toContainText('Promoted 18 hosts, and left 2');
  await button(dialog(app), 'Done').click();

  const bar = app.region('Run of many Sources');
  const runAll = async () => {
    await button(page, 'Run all').click();
    await expect(bar).toContainText('Ran 18 Sources: 18 whole', { timeout: 60_000 });
  };
  await app.showView('Sources');
  await runAll();
  await page.getByRole('searchbox', { name: 'Filter Sources' }).fill('sussex');
  await expect(page.getByRole('listbox', { name: 'Sources' }).getByRole('option')).toHaveText(
    times(9, (at) => new RegExp(`^Township ${2 * at + 1}\\D`)),
  );
  await expectAccessible(app, 'week');
  await button(bar, 'Put the summary away').click();

  folders[0].sizes['agenda-march.pdf'] = 5120;
  folders[3].sizes['agenda-april.pdf'] = 900;
  delete folders[4].sizes['minutes-january.pdf'];
  meetings[2].days.unshift('2025-04-01');
  const wanted = [
    `${servers[0].origin}/agenda-march.pdf`,
    `${servers[3].origin}/agenda-april.pdf`,
    ...['city', 'planning'].flatMap((body) =>
      ['agenda', 'minutes'].map((kind) => `${servers[12].origin}/files/${body}-2025x04x01-${kind}.pdf`),
    ),
  ].sort();
  await runAll();
  await button(bar, 'See what changed').click();
  await expect(page.getByText('5 added, 1 changed, 1 removed; 18 Sources compared')).toBeVisible();
  const list = join(folder, 'fetch.txt');
  await app.pickFile(list);
  await button(page, 'Export changes').click();
  await page.getByRole('menuitem', { name: 'URL list' }).click();
  await expect(page.getByText('Exported 6 addresses')).toBeVisible();
  expect((await readFile(list, 'utf8')).trim().split('\n').sort()).toEqual(wanted);
  await button(page, 'Mark as read').click();
  await expect(page.getByText('Nothing unread', { exact: true })).toBeVisible();
});
