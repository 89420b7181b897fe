// Remakes docs/images from the real window, working on the sample hosts.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launchApp, ROOT } from '../e2e/support/launch.ts';
import { button, dialog, host, paste, pick, settled, startSamples } from '../e2e/support/triage.ts';

const folder = mkdtempSync(join(tmpdir(), 'leadline-screenshots-'));
const app = await launchApp(folder, { size: [1440, 900] });
const { page } = app;

const BODIES = {
  'Town of Sampleton': 'town',
  'County Clerk': 'clerk',
  'Board of Supervisors': 'agendas',
  'Records Office': 'files',
  'Budget Office': 'budget',
  'Parks District': 'parks',
  'District Court': 'court',
  'Village Council': 'council',
  Sheriff: 'sheriff',
  'County Archive': 'archive',
};

/** Pastes a table that gives each sample host a name. */
async function nameTheSamples() {
  const lines = ['Name,County,Website'];
  for (const [name, sample] of Object.entries(BODIES)) {
    await pick(app, `${sample}.sample`);
    lines.push(`${name},Sample,http://${await page.getByRole('heading', { level: 1 }).textContent()}`);
  }
  await paste(app, ...lines);
  await host(app, 'County Archive').waitFor();
  await settled(app, 10);
}

async function photograph(name, themes = ['light']) {
  await page.mouse.move(1000, 20);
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
  await pick(app, 'town');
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

  await app.showView('Triage');
  await nameTheSamples();
  await app.showView('Coverage');
  await button(page, 'Mark all').click();
  // Its run would read thousands of pages.
  await page
    .getByRole('option', { name: /County Clerk/ })
    .getByTitle('Mark (M)')
    .click();
  await button(page, 'Promote marked').click();
  await button(dialog(app), 'Done').click();
  await app.showView('Sources');
  await button(page, 'Run all').click();
  await app.region('Run of many Sources').getByText(/^Ran /).waitFor({ timeout: 300_000 });
  await app.showView('Coverage');
  await photograph('coverage');

  await app.showView('Records');
  await app.region('Record').waitFor();
  await page.keyboard.press('/');
  await page.keyboard.type('planning minutes');
  await page.keyboard.press('Enter');
  await app.region('Record').getByText('minutes').first().waitFor();
  await photograph('records');
} finally {
  await app.electron.close();
  rmSync(folder, { recursive: true });
}
