import { expect, test } from './support/fixtures.ts';
import { sitemapSite } from './support/sites.ts';
import { button, card, dialog, host, hosts, paste, pick, settled, startSamples } from './support/triage.ts';

const heading = (app) => app.page.getByRole('heading', { level: 1 });

test('the ten samples are triaged from the keyboard in at most 25 keystrokes', async ({ app, cli }) => {
  let keystrokes = 0;
  const press = async (...keys) => {
    for (const key of keys) await app.page.keyboard.press(key);
    keystrokes += keys.length;
  };
  await expect(app.page.getByRole('textbox')).toBeFocused();
  await press('Tab', 'Tab');
  await expect(button(app.page, 'Try ten sample hosts')).toBeFocused();
  await press('Enter');
  await settled(app, 10);

  // As fast as keys can come: the fourth host is the trap, and the reflex stops there.
  await press('y', 'y', 'y', 'y');
  await expect(dialog(app)).toContainText('Preview link expired');
  await press('Enter');
  await expect(dialog(app)).toBeHidden();
  await expect(host(app, 'budget')).not.toContainText('Source');
  await press('r');
  // The crawl is its runner-up, and finds nothing either.
  await expect(host(app, 'budget')).toContainText('document-index · none');
  await press('r', 'j', 'y', 'y');
  await expect(heading(app)).toContainText('council');
  await press('c');
  await settled(app, 11);
  await expect(app.page.getByRole('navigation', { name: 'Trail' })).toContainText(/council.*news/);
  await press('y');

  await expect(hosts(app)).toHaveText([
    /clerk.*Source/,
    /agendas.*Source/,
    /files.*Source/,
    /budget.*Rejected/,
    /town.*Source/,
    /court.*Refused.*Accepted/,
    /Wrong address/,
    /Unrecognised/,
    /Blocked/,
    /Unreachable/,
    /news.*Source/,
  ]);
  await expect(app.page.getByText('nothing left to decide')).toBeVisible();
  expect(keystrokes).toBeLessThanOrEqual(25);

  await button(app.page, 'Back to my hosts').click();
  await expect(button(app.page, 'Try ten sample hosts')).toBeVisible();
  expect(JSON.parse((await cli('source', 'export')).stdout).sources).toEqual([]);
});

test('a serious warning is passed only by ticking that it was read', async ({ app }) => {
  await startSamples(app);
  await pick(app, 'budget');
  await app.page.keyboard.press('p');
  await dialog(app).getByLabel('Source id').press('Enter');
  await expect(button(dialog(app), 'Promote anyway')).toBeDisabled();
  await dialog(app)
    .getByRole('checkbox', { name: /read the warning/ })
    .check();
  await button(dialog(app), 'Promote anyway').click();
  await expect(host(app, 'budget')).toContainText('Source');
});

test('undo takes back a promotion, a rejection and a removal, latest first', async ({ app }) => {
  const { keyboard } = app.page;
  await startSamples(app);
  await keyboard.press('y');
  await keyboard.press('Shift+R');
  await dialog(app).getByLabel('Note').fill('Only a test copy');
  await keyboard.press('Enter');
  await expect(app.region('Evidence')).toContainText('Only a test copy');
  await expect(host(app, 'agendas')).toContainText(/\d+ files/);
  await keyboard.press('j');
  await keyboard.press('x');
  await expect(hosts(app)).toHaveCount(9);
  await expect(heading(app)).toContainText('budget');

  await keyboard.press('u');
  await expect(heading(app)).toContainText('files');
  await keyboard.press('Control+z');
  await expect(host(app, 'agendas')).toContainText('onbase-agenda · 168');
  await keyboard.press('u');
  await expect(heading(app)).toContainText('clerk');
  await expect(host(app, 'clerk')).toHaveText(/at least 500$/);
});

test('filters, the palette and the native menu reach hosts and commands', async ({ app }) => {
  const { keyboard } = app.page;
  await startSamples(app);
  await keyboard.press('/');
  await keyboard.type('sitemap');
  await expect(hosts(app)).toHaveText([/clerk/, /budget/]);
  await app.page.getByLabel('Filter by outcome').selectOption('serious');
  await expect(hosts(app)).toHaveText([/budget/]);

  await keyboard.press('Control+k');
  await keyboard.type('files');
  await keyboard.press('Enter');
  await expect(heading(app)).toContainText('files');
  await expect(hosts(app)).toHaveCount(10);

  await app.electron.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('accept').click());
  await expect(card(app, 'listing')).toContainText('Accepted');
  await app.page.getByLabel('Filter by decision').selectOption('accepted');
  await expect(hosts(app)).toHaveText([/files/]);
});

test('letters typed in a box decide nothing, and own hosts lead out of the samples', async ({ app, serve }) => {
  const site = await serve(sitemapSite(4));
  await startSamples(app);
  await paste(app, site.origin);
  await settled(app, 1);
  await expect(app.page.getByText('Sample hosts.')).toBeHidden();
  // After one typed host the box keeps the focus, for the next.
  await expect(app.page.getByRole('textbox')).toBeFocused();
  await app.page.keyboard.press('Escape');
  await app.page.keyboard.press('n');
  await app.page.keyboard.type('array');
  await expect(app.page.getByRole('textbox')).toHaveValue('array');
  await expect(hosts(app)).toHaveText([/sitemap · 4$/]);
});
