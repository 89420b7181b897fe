// Remakes docs/images from the real window, working on the sample hosts.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launchApp, ROOT } from '../e2e/support/launch.ts';
import { button, dialog, host, pick, startSamples } from '../e2e/support/triage.ts';

const folder = mkdtempSync(join(tmpdir(), 'leadline-screenshots-'));
const app = await launchApp(folder, { size: [1440, 900] });
const { page } = app;

async function photograph(name, themes = ['light']) {
  await page.mouse.move(700, 20);
  await page.locator('.toast').waitFor({ state: 'hidden' });
  for (const theme of themes) {
    await app.setTheme(theme);
    await app.photograph(join(ROOT, 'docs/images', `${name}-${theme}.png`));
  }
}

try {
  await startSamples(app);
  await pick(app, 'agendas');
  await page.keyboard.press('y');
  await host(app, 'agendas').getByText('Source').waitFor();
  await pick(app, 'clerk');
  await photograph('triage', ['dark', 'light']);

  await pick(app, 'budget');
  await photograph('suspect');

  await pick(app, 'agendas');
  await page.keyboard.press('e');
  await dialog(app).locator('mark').waitFor();
  await photograph('evidence');
  await page.keyboard.press('Escape');

  await app.showView('Sources');
  await button(page, 'Full run').click();
  await page.locator('.toast').waitFor();
  await photograph('sources');
} finally {
  await app.electron.close();
  rmSync(folder, { recursive: true });
}
