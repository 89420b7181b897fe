import { expect } from '@playwright/test';

export const hosts = (app) => app.region('Seeds').getByRole('listbox').getByRole('option');
export const host = (app, name) => hosts(app).filter({ hasText: name });
export const card = (app, strategy) => app.region('Evidence').getByRole('article', { name: strategy });
export const dialog = (app) => app.page.getByRole('dialog');
export const button = (within, name) => within.getByRole('button', { name, exact: true });

/** Waits until the list holds `count` hosts and none is queued. */
export const settled = (app, count) =>
  expect(app.page.getByRole('status').filter({ hasText: new RegExp(`^${count} hosts? ·`) })).toBeVisible();

/** Puts hosts in the box, and presses Enter. */
export async function paste(app, ...typed) {
  const box = app.page.getByRole('textbox', { name: 'Hosts to investigate' });
  await box.fill(typed.join('\n'));
  await box.press('Enter');
}

export async function pick(app, name) {
  await host(app, name).click();
  await expect(app.page.getByRole('heading', { level: 1 })).toContainText(name);
}

export async function startSamples(app) {
  await button(app.page, 'Try ten sample hosts').click();
  await settled(app, 10);
}
