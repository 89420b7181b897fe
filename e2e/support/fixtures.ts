import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { serve } from '../../test/support/site.ts';
import { launchApp, ROOT } from './launch.ts';

export { expect };

export const test = base.extend({
  /** A scratch folder, which holds the store. */
  async folder({}, use) {
    const folder = await mkdtemp(join(tmpdir(), 'leadline-e2e-'));
    await use(folder);
    await rm(folder, { recursive: true, force: true });
  },

  /** Starts the app; again after `app.electron.close()` for a restart. An error in its console fails the test. */
  async launch({ folder }, use) {
    const started = [];
    const errors = [];
    await use(async ({ expectErrors = false, ...options } = {}) => {
      const app = await launchApp(folder, options);
      started.push(app);
      if (expectErrors) return app;
      app.page.on('pageerror', (error) => errors.push(error.message));
      app.page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      return app;
    });
    for (const { electron } of started) await electron.close();
    expect(errors).toEqual([]);
  },

  app: async ({ launch }, use) => use(await launch()),

  /** Takes a function to call when the test ends. */
  async onEnd({}, use) {
    const closers = [];
    await use((close) => closers.push(close));
    for (const close of closers) close();
  },

  /** `serve` of test/support/site.ts: a real HTTP server on loopback. */
  serve: ({ onEnd }, use) => use((site, options) => serve(site, { ...options, onEnd })),

  /** Runs the built CLI on the window's store. */
  cli: ({ folder }, use) =>
    use((...args) =>
      promisify(execFile)(process.execPath, [join(ROOT, 'out/main/cli.js'), ...args], {
        env: { ...process.env, LEADLINE_STORE: join(folder, 'store.sqlite') },
      }),
    ),
});

/** Runs axe on what is on show, in light and in dark. With SHOTS=FOLDER it also saves a picture of each. */
export async function expectAccessible(app, name = test.info().title) {
  for (const theme of ['dark', 'light']) {
    await app.setTheme(theme);
    if (process.env.SHOTS) await app.photograph(join(process.env.SHOTS, `${name}-${theme}.png`));
    const { violations } = await new AxeBuilder({ page: app.page }).setLegacyMode(true).analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    expect.soft(found, `${name}, ${theme}`).toEqual([]);
  }
}
