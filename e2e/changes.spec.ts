import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { BOT_WALL } from '../test/support/changing-site.ts';
import { meetingsSite } from '../test/support/meetings-site.ts';
import { html, pdf } from '../test/support/site.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';
import { button, paste, settled } from './support/triage.ts';

const chip = (within, facet, name) =>
  within.getByRole('group', { name: facet, exact: true }).getByRole('button', { name });

async function expectFacets(pane) {
  const rows = pane.getByRole('list', { name: 'Addresses' }).getByRole('listitem');
  await expect(pane).toContainText('2 offsite files');
  await expect(pane).toContainText('None seen in 2023');
  await chip(pane, 'Body', 'Planning Commission 10').click();
  await chip(pane, 'Kind', 'minutes 5').click();
  await chip(pane, 'Year', '2021: 1 record').click();
  await expect(rows).toHaveText([/offsite.*files\.cdn\.example.*minutes · Planning Commission/]);
  await chip(pane, 'Year', '2021').click();
  await expect(rows).toHaveCount(5);
}

test('a probe and a run show records by year, body and kind, and filter by them', async ({ app, serve, cli }) => {
  const { origin } = await serve(meetingsSite().answer);
  await paste(app, origin);
  await settled(app, 1);
  await expectFacets(app.region('Probe'));
  await expectAccessible(app, 'probe-records');

  await cli('source', 'add', 'city', '--site', origin);
  await cli('enumerate', 'city', '--rps', '0');
  await app.showView('Sources');
  await expectFacets(app.region('Runs'));
  await expectAccessible(app, 'run-records');
});

/** Two towns after their first run. Birch can be put behind a wall. */
async function twoTowns({ serve, cli, folder }) {
  const sites = { alder: meetingsSite(), birch: meetingsSite() };
  const origins = {};
  for (const [id, site] of Object.entries(sites))
    origins[id] = (await serve((request) => site.wall ?? site.answer(request))).origin;
  const list = join(folder, 'bodies.csv');
  await writeFile(
    list,
    `Body,County,Website\nTown of Ash,Kent,${origins.alder}\nTown of Yew,Sussex,${origins.birch}\n`,
  );
  await cli('investigate', '--from', list);
  for (const [id, origin] of Object.entries(origins)) await cli('source', 'add', id, '--site', origin);
  const runAll = () => cli('enumerate', '--all', '--rps', '0').catch((failure) => failure);
  await runAll();
  return { ...sites, origins, runAll };
}

function changesView({ page }) {
  return {
    rows: page.getByRole('listbox', { name: 'Changes' }).getByRole('option'),
    heading: page.locator('.view-head').getByRole('status'),
    tab: page.getByRole('navigation', { name: 'Views' }).getByRole('button', { name: 'Changes' }),
    search: page.getByRole('searchbox', { name: 'Search changes' }),
    pick: async (filter, name) => {
      await page.getByRole('search').getByRole('button', { name: filter }).click();
      await page.getByRole('dialog', { name: filter }).getByRole('option', { name }).click();
    },
  };
}

test("the week's changes are listed, filtered, kept as they were left, and exported", async ({
  app,
  serve,
  cli,
  folder,
}) => {
  const { page } = app;
  const { rows, heading, search, pick } = changesView(app);
  await app.showView('Changes');
  await expect(page.getByText('Nothing to compare yet')).toBeVisible();
  const { alder, birch, origins, runAll } = await twoTowns({ serve, cli, folder });
  alder.days.unshift('2025-04-01');
  birch.days.splice(2, 1);
  birch.moved['2025-03-04'] = '2025-03-11';
  await runAll();

  await expect(heading).toHaveText('4 added, 4 changed, 4 removed; 2 Sources compared');
  await expectAccessible(app, 'changes');
  await expect(page.getByRole('search').getByRole('button')).toHaveText([
    'Change',
    'Source',
    'Body',
    'Kind',
    'Your columns',
  ]);
  await search.fill('ash planning');
  await expect(heading).toContainText('2 added under this filter;');
  await search.fill('sussex');
  await pick('Change', 'removed 4');
  await expect(heading).toContainText(/^4 removed under/);
  await button(page, 'Clear the filters').click();

  await pick('Your columns', 'County: Sussex 8');
  await pick('Kind', 'agenda 4');
  await pick('Body', 'City Council 2');
  await expect(rows).toHaveText([/Town of Yew.*Changed.*date 2025-03-04 → 2025-03-11/, /Removed.*2024-06-11/]);
  await rows.last().click();
  await app.showView('Sources');
  await app.showView('Changes');
  await expect(rows.last()).toHaveAttribute('aria-selected', 'true');
  await expect(app.region('Record')).toContainText(/no longer lists it.*How it was read/);

  const exported = async (format, said) => {
    await app.pickFile(join(folder, 'exported'));
    await button(page, 'Export matches').click();
    await page.getByRole('menuitem', { name: format }).click();
    await expect(page.getByText(said)).toBeVisible();
    return readFile(join(folder, 'exported'), 'utf8');
  };
  expect(await exported('URL list', 'Exported 1 address')).toBe(`${origins.birch}/files/city-2025x03x04-agenda.pdf\n`);
  expect(await exported('Digest', 'Exported 2 changes')).toMatch(/Town of Yew[^]*City Council[^]*Tue 11 Mar 2025/);

  await button(page, 'Since').click();
  await page.getByLabel('Since').fill('2999-01-01');
  await button(page, 'Notes on 2 Sources').click();
  await expect(page.getByText('Not run since then: alder, birch')).toBeVisible();
  await expectAccessible(app, 'changes-none');
});

test('Mark as read takes what is shown, is undone, outlasts a restart, and never hides a failing body', async ({
  launch,
  serve,
  cli,
  folder,
}) => {
  const { alder, birch, runAll } = await twoTowns({ serve, cli, folder });
  alder.days.unshift('2025-04-01');
  birch.wall = BOT_WALL;
  await runAll();
  const app = await launch();
  const { page } = app;
  const { rows, tab, pick } = changesView(app);
  await expect(tab).toHaveAccessibleName('Changes, 4 unread');
  await tab.click();
  await pick('Kind', 'agenda 2');
  await expect(rows).toHaveCount(2);
  await button(page, 'Mark these as read').dblclick();
  await expect(tab).toHaveAccessibleName('Changes, 2 unread');
  await page.keyboard.press('Shift+C');
  await expect(rows).toHaveText([/City Council · minutes/, /Planning Commission · minutes/]);
  await page.keyboard.press('r');
  await expect(rows).toHaveText([/Planning Commission · minutes/]);
  await page.keyboard.press('u');
  await expect(rows).toHaveCount(2);
  await page.keyboard.press('Shift+R');
  await expect(page.getByText('Nothing unread', { exact: true })).toBeVisible();
  await expect(tab).toHaveAccessibleName('Changes');
  await app.electron.close();

  await runAll();
  const again = await launch();
  await again.showView('Changes');
  const failing = again.region('Sources whose news may be missing');
  await expect(changesView(again).heading).toHaveText('Nothing unread; 1 of 2 Sources compared; 1 failing');
  await expect(failing).toContainText(/Town of Yew.*failing since.*blocks us/);
  await expectAccessible(again, 'changes-failing');
  await button(again.page, 'Show earlier changes').click();
  await expect(changesView(again).rows).toHaveCount(4);
  await button(failing, 'Town of Yew').click();
  await expect(again.page.getByRole('listbox').getByRole('option', { selected: true })).toContainText('Town of Yew');
});

test('a meeting, a cancellation, a portal, a move and an old file each say what they are', async ({
  app,
  serve,
  cli,
}) => {
  const row = (day, cell = '') => `<tr><td>${day}<td>${cell}`;
  const minutes = (day, name = day) => row(day, `<a href="/files/minutes-${name}.pdf">Minutes</a>`);
  const listing = (...rows) =>
    `<title>Town Council meetings</title><main><h1>Town Council</h1><table>${rows.join('')}</table>`;
  const past = ['2025-02-04', '2025-01-07', '2024-12-03'].map((day) => minutes(day));
  const pages = { '/': listing(row('2025-04-01'), minutes('2025-03-04'), ...past) };
  const { origin } = await serve(({ path }) =>
    path.endsWith('.pdf') ? pdf(path.slice(0, 25)) : pages[path] && html(pages[path]),
  );
  await cli('source', 'add', 'town', '--site', origin);
  await cli('enumerate', 'town', '--rps', '0');
  pages['/'] =
    listing(row('2025-05-06'), row('2025-04-01', 'Cancelled'), minutes('2025-03-04', '2025-03-04-approved'), ...past) +
    '<p><a href="/archive">Older minutes</a> <a href="https://town.legistar.com/Calendar.aspx">Agendas and minutes portal</a>';
  pages['/archive'] = listing(minutes('2019-06-04'));
  await cli('enumerate', 'town', '--rps', '0');

  await app.showView('Changes');
  const { rows } = changesView(app);
  await expect(rows).toHaveText([
    /New portal.*posted on town\.legistar\.com/,
    /New meeting2025-05-06/,
    /Cancelled2025-04-01/,
    /Moved2025-03-04.*moved from minutes-2025-03-04\.pdf/,
    /Newly seen2019-06-04.*may be old/,
  ]);
  await expect(button(app.region('Record'), 'Investigate the portal')).toBeVisible();
  await expectAccessible(app, 'changes-portal');
  await rows.nth(3).click();
  await expect(app.region('Record')).toContainText('Was at/files/minutes-2025-03-04.pdf');
  await app.page.keyboard.press('x');
  await expect(rows).toHaveCount(4);
});
