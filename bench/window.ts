// Times the real window against its targets: launch, paints, ten hosts beside the CLI, and stalls during long jobs.
//   npm run build && node scripts/with-electron.mjs bench/window.ts [--stored 10000] [--batch 1000]
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import Sqlite from 'better-sqlite3';
import electronPath from 'electron';
import { ROOT } from '../e2e/support/launch.ts';
import { countLines, measure, folder as scratch, storeIn } from './harness.ts';
import { host, hosts } from './sites.ts';
import { ask, openWindow, triageIn } from './window-harness.ts';

const { values } = parseArgs({
  options: { stored: { type: 'string', default: '10000' }, batch: { type: 'string', default: '1000' } },
});
const [STORED, BATCH] = [Number(values.stored), Number(values.batch)];

const cli = (store: string, ...words: string[]) => measure(store, words, countLines);

const results: object[] = [];
const median = (samples: number[]): number => samples.toSorted((a, b) => a - b)[samples.length >> 1];
function note(what: string, samples: number[], target?: number): void {
  const [usual, worst] = [median(samples), Math.max(...samples)].map(Math.round);
  results.push({ what, 'median ms': usual, 'worst ms': worst, 'target ms': target ? Math.round(target) : '' });
}

async function repeat(count: number, sample: (run: number) => Promise<number>): Promise<number[]> {
  const samples = [];
  for (let run = 0; run < count; run++) samples.push(await sample(run));
  return samples;
}

/** Copies one real investigation until the store holds `count`. */
async function fill(folder: string, count: number): Promise<void> {
  await cli(folder, 'investigate', host('town'));
  const db = new Sqlite(storeIn(folder));
  db.exec(`
    CREATE TEMP TABLE copies AS WITH RECURSIVE n(id) AS (SELECT 2 UNION ALL SELECT id + 1 FROM n WHERE id < ${count})
      SELECT id, 'http://stored-' || id || '.localhost/' AS address FROM n;
    INSERT INTO seeds (id, typed, address, host, request) SELECT id, address, address, address, '{}' FROM copies;
    INSERT INTO investigations (id, seed_id, at, outcome, strategy, strategies, count, truncated, warnings, serious)
      SELECT c.id, c.id, at, outcome, strategy, strategies, count, truncated, warnings, serious FROM copies c, investigations i WHERE i.id = 1;
    INSERT INTO reports SELECT id, packed_json FROM copies, reports WHERE investigation_id = 1;
    UPDATE seeds SET investigation_id = id;`);
  db.close();
}

/** From spawning the process to the first paint, which the page holds back until it is usable. No debugger is attached. */
async function launchTime(folder: string): Promise<number> {
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const flags = [`--user-data-dir=${join(scratch, folder, 'profile')}`, '--remote-debugging-port=0', ...sandbox];
  const started = Date.now();
  const child = spawn(electronPath, [ROOT, ...flags, '--store', storeIn(folder)], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let endpoint;
  for await (const line of createInterface(child.stderr)) if ((endpoint = /ws:\S+/.exec(line)?.[0])) break;
  await sleep(3000);
  const browser = await chromium.connectOverCDP(endpoint);
  const [page] = browser.contexts()[0].pages();
  await page.getByRole('heading', { level: 1 }).waitFor();
  const painted = await page.waitForFunction(
    () => performance.timeOrigin + performance.getEntriesByName('first-contentful-paint')[0]?.startTime,
  );
  const ms = (await painted.jsonValue()) - started;
  child.kill();
  await once(child, 'exit');
  return ms;
}

/** From a key going down to the frame after the text under `selector` has changed, and matches `pattern`. */
async function paintTime({ page }, key: string, selector: string, pattern = ''): Promise<number> {
  await page.evaluate(
    ([watched, wanted]) => {
      const read = () => document.querySelector(watched)?.textContent ?? '';
      const before = read();
      let pressedAt = 0;
      addEventListener('keydown', ({ timeStamp }) => (pressedAt = timeStamp), { once: true, capture: true });
      globalThis.painted = new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error(`${watched} did not change.`)), 20_000);
        new MutationObserver((_, observer) => {
          if (read() === before || !new RegExp(wanted).test(read())) return;
          observer.disconnect();
          requestAnimationFrame(
            () => void scheduler.postTask(() => resolve(performance.now() - pressedAt), { priority: 'user-blocking' }),
          );
        }).observe(document.body, { subtree: true, childList: true, characterData: true });
      });
    },
    [selector, pattern],
  );
  await page.keyboard.press(key);
  const ms = await page.evaluate(() => globalThis.painted);
  await sleep(150);
  return ms;
}

async function pasteTime(app, pasted: string[], total: number): Promise<number> {
  await app.page.getByRole('textbox', { name: 'Hosts to investigate' }).fill(pasted.join('\n'));
  return paintTime(app, 'Enter', '.status-bar', `^${total.toLocaleString('en')} hosts ·`);
}

/** Runs `job`, and notes the main process's longest stall and how quickly hosts switch meanwhile. */
async function during(app, what: string, job: () => Promise<unknown>): Promise<void> {
  await app.electron.evaluate(() => {
    globalThis.delay = process.getBuiltinModule('node:perf_hooks').monitorEventLoopDelay({ resolution: 5 });
    globalThis.delay.enable();
  });
  const started = performance.now();
  let took = 0;
  const running = job().finally(() => (took = performance.now() - started));
  const switches = [];
  while (!took) switches.push(await paintTime(app, switches.length % 2 ? 'k' : 'j', 'h1'));
  await running;
  note(what, [took]);
  note(
    '  longest stall of the main process',
    [await app.electron.evaluate(() => globalThis.delay.disable() && globalThis.delay.max / 1e6)],
    50,
  );
  note('  switch host meanwhile', switches, 50);
}

async function measureLaunches(): Promise<void> {
  await fill('full', STORED);
  for (const folder of ['empty', 'full']) {
    note(`first launch, ${folder} store`, [await launchTime(folder)], 1000);
    note(`later launches, ${folder} store`, await repeat(3, () => launchTime(folder)), 1000);
  }
}

async function measureTenHosts(): Promise<void> {
  const inCli = await repeat(5, async () => {
    const started = performance.now();
    await cli('cli', 'investigate', ...hosts(10, 'town'));
    return performance.now() - started;
  });
  const app = await openWindow('ten');
  note('ten hosts, CLI', inCli);
  note(
    'ten hosts, window',
    await repeat(5, (run) => pasteTime(app, hosts(10, 'town'), run * 10 + 10)),
    median(inCli) * 1.25,
  );
  await app.electron.close();
}

/** From the page's request to its answer, on two runs of the large Source. */
async function measureLargeRuns(app): Promise<void> {
  const { id: run } = await ask(app, 'sources', 'run', { id: 'large', restart: false });
  await app.pickFile(join(scratch, 'export'));
  const filter = { search: '', where: [] };
  const page = { run, filter, offset: 0, limit: 500 };
  const time = async (what: string, name: string, input: object, expected: number): Promise<void> => {
    const started = performance.now();
    const { total, count } = await ask(app, 'records', name, input);
    note(`${what} of 1,000,000 addresses`, [performance.now() - started], 2000);
    assert.equal(total ?? count, expected);
  };
  await time('search', 'ofRun', { ...page, filter: { ...filter, search: 'item/99999' } }, 11);
  await time('diff', 'ofRun', { ...page, difference: { from: run - 1, side: 'added' } }, 0);
  for (const format of ['urls', 'csv', 'jsonl'])
    await time(`${format} export`, 'exportRun', { run, filter, format }, 1e6);
}

async function measureWork(): Promise<void> {
  await cli('full', 'source', 'add', 'large', '--site', host('mapped', 1e6), '--no-documents');
  const app = await openWindow('full');
  note('switch host', await repeat(20, () => paintTime(app, 'j', 'h1')), 50);
  note('decide', await repeat(20, (run) => paintTime(app, run % 2 ? 'u' : 'a', '[aria-selected=true]')), 50);
  await app.page.getByRole('searchbox', { name: 'Filter hosts' }).fill('stored-');
  note('type in the filter', await repeat(20, (run) => paintTime(app, run % 2 ? 'Backspace' : '7', '.pane-head')), 50);
  await app.page.keyboard.press('Enter');

  await during(app, 'full run of 1,000,000 addresses', async () =>
    assert.equal((await ask(app, 'sources', 'run', { id: 'large', restart: false })).count, 1e6),
  );
  await measureLargeRuns(app);
  const crawl = {
    typed: host('linked', 2000),
    limits: { rps: 0, maxPages: 2000, maxRequests: 3000 },
    permitted: false,
  };
  await during(app, 'crawl of 2,000 pages', async () =>
    assert.equal((await ask(app, 'survey', 'start', crawl)).survey.endpoints.length, 2000),
  );
  await during(app, `list of ${BATCH} hosts`, () => triageIn(app, hosts(BATCH, 'far'), STORED + 1 + BATCH));
  await app.electron.close();
}

try {
  await measureLaunches();
  await measureTenHosts();
  await measureWork();
} finally {
  console.log(`The full store holds ${STORED} investigations.`);
  console.table(results);
}
