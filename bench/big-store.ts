// Builds the store of a state's weekly job, through the store's own code and with no network.
import { hash } from 'node:crypto';
import { join } from 'node:path';
import { runnerImport } from 'vite';
import { RUN_LIMITS } from '../src/shared/model/limits.ts';
import { times } from './harness.ts';

// The store finds its migrations through Vite.
export const load = async (file: string) =>
  (await runnerImport<any>(join(import.meta.dirname, '../src/main', file))).module;
const [{ openStore }, { keepList }, { endRun }, { batchOf }] = await Promise.all(
  ['store/store.ts', 'sources/keep-list.ts', 'jobs/runs/end-run.ts', 'walk/address-batch.ts'].map(load),
);

const BODIES = ['Council', 'Planning Commission', 'Zoning Board', 'Parks Committee', 'Library Trustees'];
const KINDS = ['agenda', 'minutes', 'packet'];
const PER_PAGE = 50;
const FILES_ASKED = 200;
const DAY_MS = 86_400_000;

const siteOf = (town: number): string => `https://www.town-${town}.example/`;

/** The record numbered `n`, counting from a site's oldest. */
function recordOf(town: number, n: number) {
  const [body, kind] = [BODIES[(n + town) % BODIES.length], KINDS[n % KINDS.length]];
  const date = new Date(Date.UTC(2012, 0, 1) + ((town % 90) + n * 5) * DAY_MS).toISOString().slice(0, 10);
  const token = hash('sha1', `${town} ${n}`).slice(0, 8);
  const url = `${siteOf(town)}files/${token}/${date}-${kind}.pdf`;
  return {
    url,
    title: `Regular meeting of ${date}: ${kind}`,
    date,
    size: Number.parseInt(token, 16) >>> 10,
    body,
    kind,
  };
}

/** What a crawl says of the pages that list these records. */
function crawlOf(list: { foundOn: string }[]) {
  const recordPages = [...Map.groupBy(list, ({ foundOn }) => foundOn)].map(([url, { length }]) => {
    const trail = [{ url, label: 'Meetings' }];
    return { url, title: 'Agendas and minutes', records: length, trail };
  });
  const pages = { pagesRead: 150, pagesRemembered: 0, records: list.length, recordPages };
  return { ...pages, unread: [], unreadCount: 0, dropped: [], deadLinks: [], deadLinkCount: 0 };
}

/** Sources of `records` records each, with the analyst's columns, and no runs yet. Close `store` when done. */
export function bigStore(path: string, { sources = 1000, records = 1000 } = {}) {
  const store = openStore(path);
  const pin = { strategy: 'listing', strategyVersion: 1, addressesAre: 'documents' };
  store.write(() => {
    const entries = times(sources, (town) => {
      const site = siteOf(town);
      const account = { evidence: [], warnings: [], grants: {}, decisions: [], dismissed: [] };
      const keyed = { kind: 'server-default', name: 'nginx' };
      store.sources.add(
        { id: `town-${town}`, site, scope: site, ...pin, keyed, ...account, promotedAt: new Date().toISOString() },
        null,
      );
      const fields = { Name: `Town of ${town}`, County: `County ${town % 40}`, Id: String(town).padStart(5, '0') };
      return { row: town + 2, addresses: [site], fields };
    });
    keepList(store, entries, 'bodies.csv');
  });

  const busyWeeks = times(sources, () => 0);
  /** Newest first. Each busy week put three records at the head, amended one, and dropped the oldest. */
  function listOf(town: number) {
    const weeks = busyWeeks[town];
    const newest = records + 3 * weeks - 1;
    return times(records + 2 * weeks, (at) => {
      const record = recordOf(town, newest - at);
      const amended = newest - at < records && newest - at >= records - weeks;
      return {
        ...record,
        size: record.size + Number(amended),
        foundOn: `${siteOf(town)}meetings?page=${Math.floor(at / PER_PAGE)}`,
      };
    });
  }

  /** Runs every Source once. Those that `isBusy` picks have five changes each. */
  function runWeek(isBusy: (town: number) => boolean = () => false): void {
    for (let town = 0; town < sources; town++) {
      if (isBusy(town)) busyWeeks[town]++;
      const list = listOf(town);
      const run = store.runs.begin(`town-${town}`, siteOf(town), RUN_LIMITS);
      run.add(batchOf(list));
      const usage = { requests: 20, bytes: 0, ms: 0 };
      const result = {
        state: 'finished',
        scope: siteOf(town),
        ...pin,
        truncated: false,
        count: list.length,
        crawl: crawlOf(list),
        warnings: [],
        usage,
      };
      // As a run does, it has asked after the newest files.
      const answers = Object.fromEntries(
        list.slice(0, FILES_ASKED).map(({ url, size }) => [url, { etag: `"${size}"`, length: size }]),
      );
      endRun(store, run, result, { files: list, answers });
      run.release();
    }
  }
  return { store, runWeek };
}
