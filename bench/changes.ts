// Times Changes in the CLI and the window over a state's store, and measures how that store grows each week.
//   npm run build && node scripts/with-electron.mjs bench/changes.ts [--sources 3000] [--records 334]
import assert from 'node:assert/strict';
import { text } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import Sqlite from 'better-sqlite3';
import { bigStore } from './big-store.ts';
import { measure, storeIn } from './harness.ts';
import { secondsInWindow } from './window-harness.ts';

const { values } = parseArgs({
  options: { sources: { type: 'string', default: '3000' }, records: { type: 'string', default: '334' } },
});
const [sources, records] = [Number(values.sources), Number(values.records)];
const STORE = 'state';
const CHANGES_A_WEEK = 5;

function megabytes(): number {
  const db = new Sqlite(storeIn(STORE), { readonly: true });
  const bytes = db.prepare('SELECT page_count * page_size FROM pragma_page_count, pragma_page_size').pluck().get();
  db.close();
  return Number(bytes) / 2 ** 20;
}

/** From the click on its tab until Changes shows its rows, or that there are none. */
const secondsToShow = (unread: number): Promise<number> =>
  secondsInWindow(STORE, async (app) => {
    await app.showView('Changes');
    const shown = unread ? '[aria-label=Changes] [role=option]' : '.empty';
    await app.page.waitForFunction((selector) => document.querySelector(selector), shown);
  });

const { store, runWeek } = bigStore(storeIn(STORE), { sources, records });
const rows = [];
let unread = 0;
for (const [week, busy] of [
  ['first', 0],
  ['unchanged', 0],
  ['a fifth of the Sources changed', Math.ceil(sources / 5)],
  ['every Source changed', sources],
] as const) {
  const before = megabytes();
  const began = new Date().toISOString();
  const { user, system } = process.cpuUsage();
  runWeek((town) => town < busy);
  const spent = process.cpuUsage({ user, system });
  const { output, cost } = await measure(STORE, ['changes', '--format', 'jsonl'], text);
  assert.equal(output.split('\n').length - 1, busy * CHANGES_A_WEEK);
  const since = await measure(STORE, ['changes', '--format', 'jsonl', '--since', began], text);
  assert.equal(since.output, output);
  rows.push({
    week,
    'store grew MB': Number((megabytes() - before).toFixed(1)),
    'of MB': Math.round(before),
    'storing CPU s': Math.round((spent.user + spent.system) / 1e6),
    ...cost,
    '--since s': since.cost['wall s'],
    'unread in window': (unread += busy * CHANGES_A_WEEK),
    'window s': await secondsToShow(unread),
  });
}
store.close();
console.table(rows);
