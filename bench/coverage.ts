// Times Coverage in the CLI and the window, over a state's store in which every body was investigated and has run.
//   npm run build && node scripts/with-electron.mjs bench/coverage.ts [--sources 3000] [--records 334]
import assert from 'node:assert/strict';
import { text } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { bigStore } from './big-store.ts';
import { countLines, measure, serve, storeIn, times } from './harness.ts';
import { secondsInWindow } from './window-harness.ts';

const { values } = parseArgs({
  options: { sources: { type: 'string', default: '3000' }, records: { type: 'string', default: '334' } },
});
const [sources, records] = [Number(values.sources), Number(values.records)];
const STORE = 'state';
const CRUMBS_A_SITE = 30;

const INDEX =
  '<title>Index of /</title><h1>Index of /</h1><hr><pre><a href="../">../</a>\n<a href="a.pdf">a.pdf</a></pre>';

const port = await serve((_, response) => response.setHeader('content-type', 'text/html').end(INDEX));
const MODEL_SITE = `http://127.0.0.1:${port}/`;
const { output: model } = await measure('model', ['investigate', '--json', MODEL_SITE], text);

/** A real report, moved to the town's site. One site in three links a vendor's portal, among its other crumbs. */
function reportOn(site: string, town: number) {
  const crumbs = times(CRUMBS_A_SITE, (n) => {
    const isLead = n === 0 && town % 3 === 0;
    const host = isLead ? `town-${town}.portal.example` : `other-${n}.example`;
    const relevance = isLead ? { relevance: 'vendor', hint: 'Portal' } : { relevance: 'other' };
    return { host, url: `https://${host}/`, links: 1, via: 'link', pages: [site], ...relevance };
  });
  return { ...JSON.parse(model.replaceAll(MODEL_SITE, site)), crumbs };
}

const { store, runWeek } = bigStore(storeIn(STORE), { sources, records });
store.write(() => {
  for (const [town, source] of store.sources.list().entries())
    store.investigations.add(store.seeds.put(source.site), reportOn(source.site, town), []);
});
runWeek();
store.close();

const { output, cost } = await measure(STORE, ['coverage', '--format', 'jsonl'], countLines);
assert.equal(output, sources);
const seconds = await secondsInWindow(STORE, async (app) => {
  await app.showView('Coverage');
  await app.page.waitForFunction(() => document.querySelector('.coverage-headline'));
});
console.table([{ bodies: sources, records: sources * records, ...cost, 'window s': seconds }]);
