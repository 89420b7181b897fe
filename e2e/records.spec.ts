import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { addDays, localDay } from '../src/shared/model/days.ts';
import { meetingsSite } from '../test/support/meetings-site.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';

async function adopt({ serve, cli }, id, site) {
  const { origin } = await serve(site.answer);
  await cli('source', 'add', id, '--site', origin);
  await cli('enumerate', id, '--rps', '0');
  return origin;
}

const rowsOf = (app, name) => app.page.getByRole('listbox', { name, exact: true }).getByRole('option');

test('a record is found and corrected by keyboard, and the correction holds through a run and a restart', async ({
  launch,
  serve,
  cli,
}) => {
  const site = meetingsSite();
  let app = await launch();
  await app.showView('Records');
  await expect(app.page.getByText('No records yet')).toBeVisible();
  await adopt({ serve, cli }, 'city', site);
  const { keyboard } = app.page;
  const [rows, panel] = [rowsOf(app, 'Records'), app.region('Record')];
  await expect(rows).toHaveCount(20);
  await keyboard.press('/');
  await keyboard.type('planning minutes 2025');
  await expect(rows).toHaveText([/2025-03-04/, /2025-02-04/]);
  await keyboard.press('Enter');
  await keyboard.press('j');
  await expect(panel).toContainText(/2025-02-04.*From its row.*Planning Commission.*From a heading over it/);
  await expectAccessible(app, 'records');

  await keyboard.press('c');
  const dialog = app.page.getByRole('dialog');
  await keyboard.type('Zoning Board');
  await expect(dialog).toContainText('1 record would change');
  await dialog.getByRole('button', { name: 'All of its body' }).click();
  await expect(dialog).toContainText('10 records would change');
  await expectAccessible(app, 'records-correct');
  await dialog.getByLabel('Date').fill('soon');
  await expect(dialog).toContainText('A date is written');
  await dialog.getByLabel('Date').fill('');
  await keyboard.press('Enter');
  await expect(panel).toContainText(/Zoning Board.*corrected.*Read as Planning Commission/);
  await keyboard.press('u');
  await expect(panel).not.toContainText('Zoning Board');
  await keyboard.press('c');
  await keyboard.type('Zoning Board');
  await keyboard.press('Enter');
  await expect(rows).toHaveText([/Planning Commission/, /Zoning Board/]);

  site.days.unshift('2025-04-01');
  await cli('enumerate', 'city', '--rps', '0');
  await expect(rows).toHaveText([/2025-04-01/, /Planning Commission/, /Zoning Board/]);
  await app.showView('Changes');
  await expect(app.page.locator('.view-head')).toContainText(/4 added(?!,)/);
  await app.showView('Records');
  await expect(rows.nth(2)).toHaveAttribute('aria-selected', 'true');

  await app.electron.close();
  app = await launch();
  await app.showView('Records');
  await app.page.getByRole('searchbox').fill('zoning');
  await expect(rowsOf(app, 'Records')).toHaveCount(1);
  await app.page.getByRole('button', { name: 'Corrections' }).click();
  await expectAccessible(app, 'records-corrections');
  await app.page.getByRole('button', { name: 'Remove this correction' }).click();
  await expect(app.page.getByText('No corrections yet')).toBeVisible();
});

test('records are filtered, excluded and exported, removed ones too', async ({ app, serve, cli, folder }) => {
  const site = meetingsSite();
  await adopt({ serve, cli }, 'city', site);
  site.days.splice(1, 1);
  await cli('enumerate', 'city', '--rps', '0');
  await app.showView('Records');
  const { keyboard } = app.page;
  const rows = rowsOf(app, 'Records');
  await expect(rows).toHaveCount(20);
  await keyboard.press('b');
  await keyboard.type('council');
  await expect(rowsOf(app, 'Body')).toHaveText([/City Council10/]);
  await expectAccessible(app, 'records-picker');
  await keyboard.press('Enter');
  await keyboard.press('d');
  await expect(app.page.getByText('None seen in 2023')).toBeVisible();
  await expectAccessible(app, 'records-dates');
  await app.page.getByRole('button', { name: '2025: 4 records' }).click();
  await expect(rows).toHaveText([/03-04/, /03-04/, /02-04.*removed/, /02-04.*removed/]);

  await app.page.getByRole('button', { name: 'Exclude this file' }).dblclick();
  await expect(app.page.getByText('3 records', { exact: true })).toBeVisible();
  await app.pickFile(join(folder, 'records.jsonl'));
  await app.page.getByRole('button', { name: 'Export' }).click();
  await app.page.getByRole('menuitem', { name: 'JSON Lines' }).click();
  await expect(app.page.getByText('Exported 3 records')).toBeVisible();
  expect((await readFile(join(folder, 'records.jsonl'), 'utf8')).match(/"removedAt"/g)).toHaveLength(2);

  await app.page.getByRole('button', { name: 'State' }).click();
  await rowsOf(app, 'State').filter({ hasText: 'excluded1' }).click();
  await expect(app.region('Record')).toContainText('You excluded the file');
  await app.page.getByRole('button', { name: 'Include this file again' }).click();
  await expect(app.page.getByText('No record matches')).toBeVisible();
});

test('the coming meetings of all bodies are listed, and so is a body that has gone quiet', async ({
  app,
  serve,
  cli,
}) => {
  const [busy, silent] = [meetingsSite(), meetingsSite()];
  busy.days = [3, -11, -25].map((days) => addDays(localDay(), days));
  silent.days = ['2019-05-07', '2019-04-02', '2019-03-05', '2019-02-05'];
  await adopt({ serve, cli }, 'busy', busy);
  await adopt({ serve, cli }, 'silent', silent);
  await app.showView('Records');
  await app.page.getByRole('button', { name: 'Meetings', exact: true }).click();
  await expect(rowsOf(app, 'Meetings')).toHaveText([/City Council.*busy/, /Planning Commission.*busy/]);
  await expectAccessible(app, 'meetings');

  await app.page.keyboard.press('3');
  await expect(rowsOf(app, 'Missing')).toHaveText([/Gone quiet.*silent.*No dated record since 2019-05-07/]);
  await expectAccessible(app, 'missing');
  await app.page.keyboard.press('m');
  await expect(rowsOf(app, 'Meetings')).toHaveCount(8);
});
