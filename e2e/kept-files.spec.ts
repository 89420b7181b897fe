import { mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { filesIn, papersPage, servedPdf } from '../test/support/kept-files.ts';
import { answerOf, html, times } from '../test/support/site.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';
import { button } from './support/triage.ts';

test('files are kept with a pause, and a record opens its versions after the site has removed it', async ({
  app,
  serve,
  cli,
  folder,
}) => {
  const links = Object.fromEntries(times(6, (n) => [`/files/m${n + 1}.pdf`, `March ${n + 1}, 2025 Minutes`]));
  const files = Object.fromEntries(Object.keys(links).map((path) => [path, servedPdf(path)]));
  const { origin } = await serve((request) =>
    request.path === '/council' ? papersPage(links) : answerOf(files, request),
  );
  const week = () => cli('enumerate', 'elm', '--rps', '0');
  await cli('source', 'add', 'elm', '--site', `${origin}/council`, '--despite-warnings');
  await week();
  const kept = join(folder, 'kept');
  await mkdir(kept);
  await app.pickFile(kept);
  await app.showView('Records');
  const bar = app.region('Keep files');

  const second = files['/files/m2.pdf'];
  files['/files/m2.pdf'] = () => 'handled';
  files['/files/m3.pdf'] = html('<html><title>Sign in</title><input type="password"></html>');
  await button(app.page, 'Keep files…').click();
  await button(app.page, 'Choose a folder…').press('Enter');
  await expect(bar).toContainText('5 of 6 files');
  await expectAccessible(app, 'keep-files-running');
  await button(app.page, 'Pause').press('Enter');
  await expect(bar).toContainText(/Paused. Kept 4 new files.*1 not kept; 1 still to fetch/);
  files['/files/m2.pdf'] = second;
  await button(app.page, 'Resume').press('Enter');
  await expect(bar).toContainText(/Kept 1 new file.*4 kept already; 1 not kept/);
  await button(app.page, 'Details').press('Enter');
  await expect(app.page.getByRole('dialog')).toContainText(/m3.pdf.*a sign-in page/);
  await expectAccessible(app, 'keep-files-details');
  await app.page.keyboard.press('Escape');

  files['/files/m6.pdf'] = servedPdf('amended');
  await week();
  await button(app.page, 'Keep files…').press('Enter');
  await expect(app.page.getByRole('dialog')).toContainText(kept);
  await expectAccessible(app, 'keep-files-dialog');
  await app.page.getByRole('dialog').getByRole('button', { name: 'Keep files' }).press('Enter');
  await expect(bar).toContainText('1 amended file');

  delete links['/files/m6.pdf'];
  delete files['/files/m6.pdf'];
  await week();
  await app.page.getByRole('option', { name: /2025-03-06/ }).click();
  await expect(app.region('Record')).toContainText('site no longer lists it');
  const versions = app.page.getByRole('list', { name: 'Kept versions' }).getByRole('listitem');
  await expect(versions).toHaveText([/\(version 2\)\.pdf/, /Minutes\.pdf/]);
  await expectAccessible(app, 'keep-files-versions');
  await app.electron.evaluate(({ shell }) => void (shell.openPath = async (path) => ((globalThis.opened = path), '')));
  await versions.last().getByRole('button', { name: 'Open' }).press('Enter');
  await expect
    .poll(() => app.electron.evaluate(() => globalThis.opened))
    .toBe(join(kept, 'elm/Town Council/2025/2025-03-06 minutes - March 6, 2025 Minutes.pdf'));
  expect(Object.keys(filesIn(kept))).toHaveLength(6);

  await app.showView('Sources');
  await button(app.page, 'Export…').click();
  await expect(app.page.getByRole('radio', { name: /civic-scraper No Source/ })).toBeVisible();
  await app.page.getByRole('radio', { name: /^Centinel/ }).check();
  await expect(button(app.page, 'Save…')).toBeDisabled();
  await expectAccessible(app, 'export-formats');
  await app.page.getByRole('radio', { name: /^Sitemaps 1 Source/ }).check();
  await button(app.page, 'Save…').click();
  await expect.poll(() => readdir(kept)).toContain('elm.xml');
});
