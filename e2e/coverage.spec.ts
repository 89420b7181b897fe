import { hash } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { html, pdf, plain, times } from '../test/support/site.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';
import { listingSite, sitemapSite } from './support/sites.ts';
import { button, dialog, host, hosts, settled } from './support/triage.ts';

test('a list keeps its columns, and Coverage promotes, filters, notes and exports its rows', async ({
  app,
  serve,
  folder,
  cli,
}) => {
  const sites = {
    'Alder Township': listingSite(30),
    'Birch School District': sitemapSite(40),
    'Cedar Water Authority': sitemapSite(40, { page: '<title>Menu</title><p>Home, About, Contact</p>' }),
    'Dogwood Library Board': (request) =>
      request.path === '/robots.txt'
        ? plain('User-agent: *\nDisallow: /minutes\nDisallow: /notices\n')
        : sitemapSite(9)(request),
    'Elm Fire District': { '/': html('<p>Call us') },
  };
  const lines = ['Id,Name,County,Website'];
  for (const [name, site] of Object.entries(sites))
    lines.push(`00${lines.length},${name},Kent,${(await serve(site)).origin}`);
  await writeFile(join(folder, 'kent.csv'), [...lines, '009,Fir Cemetery,Sussex,none'].join('\n'));
  await cli('investigate', '--from', join(folder, 'kent.csv'));
  const { page } = app;
  await settled(app, 5);

  await host(app, 'Elm Fire District').click();
  await expect(app.region('Evidence')).toContainText('005');
  await page.keyboard.press('t');
  await dialog(app).getByRole('textbox').fill('Paper only');
  await page.keyboard.press('Enter');
  await expect(app.region('Evidence')).toContainText('Paper only');
  await expectAccessible(app, 'columns');
  await app.region('Seeds').getByRole('searchbox').fill('002');
  await expect(hosts(app)).toHaveText([/Birch School District/]);

  await button(page, 'Coverage').click();
  const bodies = page.getByRole('listbox', { name: 'Bodies' }).getByRole('option');
  await expect(bodies).toHaveText([
    /undecided/,
    /undecided/,
    /undecided/,
    /closed to robots/,
    /nothing found/,
    /no host/,
  ]);
  await page.keyboard.press('Shift+M');
  await button(page, 'Promote marked').click();
  await expect(dialog(app)).toContainText(/Promoted 2 hosts.* and left 3Cedar Water Authority/);
  await expectAccessible(app, 'left');
  await button(dialog(app), 'Done').click();
  await cli('enumerate', '--all', '--rps', '0');
  await expect(bodies.filter({ hasText: 'Alder' })).toContainText(/30/);
  await expectAccessible(app, 'coverage');

  await page.getByRole('button', { name: '1 closed to robots' }).click();
  await expect(bodies).toHaveText([/Dogwood/]);
  await expect(app.region('Chosen body')).toContainText('Ask the keeper of');
  await page.keyboard.press('m');
  await expectAccessible(app, 'coverage-closed');
  await app.pickFile(join(folder, 'closed.csv'));
  await button(page, 'Export matches').click();
  await page.getByRole('menuitem', { name: 'CSV' }).click();
  await expect(page.getByText('Exported 1 row')).toBeVisible();
  expect(await readFile(join(folder, 'closed.csv'), 'utf8')).toBe((await cli('coverage', '--status', 'closed')).stdout);

  await button(page, 'Remove marked').click();
  await expect(page.getByText(/of 5 bodies covered/)).toBeVisible();
  await page.keyboard.press('u');
  await expect(bodies).toHaveText([/Dogwood/]);
});

const DAY_MS = 86_400_000;
const daysAgo = (days) => new Date(Date.now() - days * DAY_MS).toISOString().slice(0, 10);

/** A page with a meeting every 30 days, the latest `since` days ago. The latest `lacking` have no minutes. */
function meetingsSite({ since, lacking = 0, more = '' }) {
  const link = (day, kind) => `<li><a href="/files/${kind}-${day}.pdf">${kind} ${day}</a></li>`;
  const days = times(18, (n) => daysAgo(since + n * 30));
  const files = days.map((day, n) => link(day, 'Agenda') + (n < lacking ? '' : link(day, 'Minutes')));
  return ({ path }) => {
    if (path === '/')
      return html(`<title>Meetings</title><main><h1>Meetings</h1><ul>${files.join('')}</ul>${more}</main>`);
    return path.endsWith('.pdf') ? pdf(hash('sha256', path)) : undefined;
  };
}

test('Coverage puts lapses first, sorts, and comes back as it was left', async ({ app, serve, folder, cli }) => {
  const portal = await serve({ '/': html('<p>Closed for the season') });
  const sites = {
    Alder: meetingsSite({ since: 5 }),
    Birch: meetingsSite({ since: 2000 }),
    Cedar: meetingsSite({ since: 10, lacking: 6 }),
    Dogwood: meetingsSite({ since: 20, more: `<p><a href="${portal.origin}/clerk">Agendas and minutes</a></p>` }),
  };
  const lines = ['Name,Website'];
  for (const [name, site] of Object.entries(sites)) lines.push(`${name},${(await serve(site)).origin}`);
  await writeFile(join(folder, 'kent.csv'), [...lines, 'Fir,none'].join('\n'));
  await cli('investigate', '--from', join(folder, 'kent.csv'), '--rps', '0');
  await cli('promote', '--all');
  await cli('enumerate', '--all', '--rps', '0');

  const { page } = app;
  const bodies = page.getByRole('listbox', { name: 'Bodies' }).getByRole('option');
  const chosen = app.region('Chosen body');
  await app.showView('Coverage');
  await expect(page.getByText('3 of 5 bodies covered')).toBeVisible();
  await expect(bodies).toHaveText([
    /Cedar.*overdue on minutes/,
    /Dogwood.*partly covered.*Agendas and minutes/,
    new RegExp(`Birch.*gone quiet.*Quiet since ${daysAgo(2000)}`),
    /Fir.*no host/,
    new RegExp(`Alder.*covered36${daysAgo(5)}`),
  ]);
  await expect(chosen).toContainText('It usually posts its minutes');
  await expectAccessible(app, 'coverage-lapses');

  await bodies.filter({ hasText: 'Fir' }).click();
  await page.keyboard.press('t');
  await dialog(app).getByRole('textbox').fill('Paper only');
  await page.keyboard.press('Enter');
  await expect(chosen).toContainText('Paper only');

  // The second click of a double one would turn the order round.
  await button(page.getByRole('group', { name: 'Sort by' }), 'Agenda').dblclick();
  await expect(bodies).toHaveText([/Alder/, /Cedar/, /Dogwood/, /Birch/, /Fir/]);
  await expect(chosen).toContainText('Fir');

  await page.getByRole('button', { name: '1 partly covered' }).click();
  await page.getByRole('searchbox', { name: 'Filter bodies' }).fill('dog');
  await button(chosen, 'Dismiss').click();
  await expect(page.getByText('4 of 5 bodies covered')).toBeVisible();
  await page.keyboard.press('u');
  await button(chosen, 'Follow the crumb').click();
  await expect(app.region('Evidence')).toBeVisible();
  await app.showView('Coverage');
  await expect(page.getByRole('searchbox', { name: 'Filter bodies' })).toHaveValue('dog');
  await button(page, 'Show all').click();
  await expect(bodies).toHaveText([/Alder/, /Cedar/, /Dogwood.*covered/, /Birch/, /Fir/]);

  await bodies.first().click();
  await button(chosen, 'Show its records').click();
  await expect(page.getByText(/^36 records/)).toBeVisible();
  await app.showView('Coverage');
  await expect(chosen).toContainText('Alder');
  await page.keyboard.press('m');
  await bodies.last().click();
  await page.keyboard.press('m');
  await button(page, 'Remove marked').dblclick();
  await expect(page.getByText('1 Source will still run')).toBeVisible();
  await expect(bodies).toHaveText([/Cedar/, /Dogwood/, /Birch/]);
  await page.keyboard.press('u');
  await expect(bodies).toHaveCount(5);
});
