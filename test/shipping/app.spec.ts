import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, globSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { chromium } from '@playwright/test';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { certify, serveTls } from '#test/certificates';
import { scratch } from '#test/cli';
import { serve } from '#test/site';
import { host, hosts, paste, pick, settled, startSamples } from '../../e2e/support/triage.ts';
import { indexedSite } from '../../strategies/sitemap/imitation.ts';
import { newcomer } from './newcomer.ts';

let user;
let program;

beforeAll(async () => {
  user = await newcomer();
  await user.follow('The desktop app');
  const [unpacked] = globSync(join(user.clone, 'dist/linux*-unpacked'));
  renameSync(unpacked, join(user.home, 'app'));
  program = join(user.home, 'app/leadline');
  user.deleteClone();
  return user.leave;
});

/** Playwright's Electron driver needs `--inspect`, which a fuse turns off, so this drives the window as a browser. */
async function open(env = {}) {
  const folder = scratch();
  const sandbox = process.getuid() === 0 ? ['--no-sandbox'] : [];
  const child = spawn(program, [...sandbox, '--remote-debugging-port=0', `--user-data-dir=${folder}`], {
    cwd: folder,
    env: { ...user.env, LEADLINE_STORE: join(folder, 'store.sqlite'), ...env },
  });
  const exit = once(child, 'exit');
  onTestFinished(async () => {
    // A polite signal would leave it asking whether to quit, if a job still runs.
    child.kill('SIGKILL');
    await exit;
  });

  let log = '';
  child.stderr.on('data', (chunk) => (log += chunk));
  await vi.waitFor(() => expect(log).toMatch(/ws:\S+\n/), { timeout: 30_000 });
  const [context] = (await chromium.connectOverCDP(/ws:\S+/.exec(log)[0])).contexts();
  const page = context.pages()[0] ?? (await context.waitForEvent('page'));
  return { page, region: (name) => page.getByRole('region', { name, exact: true }) };
}

test('the packaged app triages the sample hosts, with its clone deleted', async () => {
  const app = await open();
  await startSamples(app);
  expect(await hosts(app).count()).toBe(10);
  expect(await host(app, 'clerk').innerText()).toContain('sitemap');
  expect(await host(app, 'files.sample').innerText()).toContain('listing');
});

test('it finds a host typed without a scheme, and reads its large sitemaps on their thread', async () => {
  const { port } = await serve(indexedSite({ files: 3, each: 20_000 }));
  const app = await open();
  await paste(app, `127.0.0.1:${port}`);
  await settled(app, 1);
  await pick(app, '127.0.0.1');
  await app.page.keyboard.press('y');
  await app.page.getByRole('navigation', { name: 'Views' }).getByRole('button', { name: 'Sources' }).click();
  const documents = app.page.getByLabel('List the documents on its pages');
  await documents.click();
  await expect.poll(() => documents.isChecked()).toBe(false);
  await app.page.getByRole('button', { name: 'Full run' }).first().click();
  const count = () => app.region('Runs').getByRole('status').innerText();
  await expect.poll(count, { timeout: 30_000 }).toBe('60,000 pages');
});

test('its fuses are set', async () => {
  const wire = await getCurrentFuseWire(program);
  const isOn = (fuse) => String.fromCharCode(wire[FuseV1Options[fuse]]) === '1';
  const expected = {
    RunAsNode: false,
    EnableNodeCliInspectArguments: false,
    GrantFileProtocolExtraPrivileges: false,
    OnlyLoadAppFromAsar: true,
    EnableEmbeddedAsarIntegrityValidation: true,
  };
  expect(Object.fromEntries(Object.keys(expected).map((fuse) => [fuse, isOn(fuse)]))).toEqual(expected);
});

test('it opens its window, and runs no other code, whatever the environment asks of Node', async () => {
  const folder = scratch();
  const [script, mark] = [join(folder, 'script.cjs'), join(folder, 'ran')];
  writeFileSync(script, `require('node:fs').writeFileSync(${JSON.stringify(mark)}, '');`);
  await startSamples(await open({ ELECTRON_RUN_AS_NODE: '1', NODE_OPTIONS: `--require ${script}` }));
  expect(existsSync(mark)).toBe(false);
});

test('it trusts NODE_EXTRA_CA_CERTS', async () => {
  const folder = scratch();
  const root = certify(folder, 'root', { authority: true });
  const { origin, requests } = await serveTls(certify(folder, 'host', { issuer: root }));
  const app = await open({ NODE_EXTRA_CA_CERTS: root.certFile });
  await paste(app, origin);
  await settled(app, 1);
  expect(requests).toContain('/');
});
