import { expect, expectAccessible, test } from './support/fixtures.ts';
import { button, dialog, pick, startSamples } from './support/triage.ts';

test.describe.configure({ timeout: 180_000 });

test('every outcome of the samples passes axe', async ({ app }) => {
  await expect(button(app.page, 'Try ten sample hosts')).toBeVisible();
  await expectAccessible(app, 'welcome');
  await startSamples(app);
  for (const name of ['clerk', 'agendas', 'files', 'budget', 'court', 'council', 'parks', 'sheriff', 'archive']) {
    await pick(app, name);
    await expectAccessible(app, name);
  }
});

test('every dialog passes axe', async ({ app }) => {
  await startSamples(app);
  await pick(app, 'budget');
  const dialogs = {
    e: 'evidence',
    y: 'guard',
    'Shift+R': 'note',
    '?': 'keys',
    'Control+k': 'palette',
    'Control+,': 'settings',
  };
  for (const [key, name] of Object.entries(dialogs)) {
    await app.page.keyboard.press(key);
    await expect(dialog(app)).toBeVisible();
    await expectAccessible(app, name);
    await app.page.keyboard.press('Escape');
    await expect(dialog(app)).toBeHidden();
  }
  await button(app.page, 'More for this host').click();
  await expect(app.page.getByRole('menu')).toBeVisible();
  await expectAccessible(app, 'menu');
});
