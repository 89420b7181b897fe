import { isBarePage } from '../../src/main/history/sightings.ts';
import { endRun } from '../../src/main/jobs/runs/end-run.ts';
import { keepList } from '../../src/main/sources/keep-list.ts';
import { changesOf } from '../../src/main/sources/records/changes.ts';
import { rowsIn } from '../../src/main/sources/records/selection.ts';
import { batchOf } from '../../src/main/walk/address-batch.ts';

/** Adds a Source that no site stands behind. `run` stores its records as a finished run. */
export function paperSource(store, id, fields) {
  const site = `https://${id}.example/`;
  const pin = { scope: site, strategy: 'listing', strategyVersion: 1, addressesAre: 'documents' };
  const account = { evidence: [], warnings: [], grants: {}, decisions: [], dismissed: [] };
  const keyed = { kind: 'server-default', name: 'nginx' };
  store.sources.add({ id, site, ...pin, keyed, ...account, promotedAt: new Date().toISOString() }, null);
  if (fields) keepList(store, [{ row: 2, addresses: [site], fields }], `${id}.csv`);

  /** A record is a path, or has one as its `url`. One with a host of its own is offsite. */
  function run(records, ending = {}, seen = {}, open = store.runs.begin(id, site, {})) {
    const all = records
      .map((record) => (typeof record === 'string' ? { url: record } : record))
      .map((record) => ({ ...record, url: new URL(record.url, site).href }));
    const { ours = [], offsite = [] } = Object.groupBy(all, ({ url }) => (url.startsWith(site) ? 'ours' : 'offsite'));
    // So that a list of these addresses asks no host for its robots.txt.
    for (const origin of new Set(all.map(({ url }) => new URL(url).origin))) store.robots.keep(origin, '');
    open.add(batchOf(ours));
    open.add({ ...batchOf(offsite), offsite: true });
    const counts = { count: ours.length, offsiteCount: offsite.length };
    const usage = { requests: 1, bytes: 0, ms: 0 };
    const result = { state: 'finished', ...pin, ...counts, truncated: false, warnings: [], usage, ...ending };
    const files = [...ours, ...offsite.map((file) => ({ ...file, offsite: true }))];
    const isFile = (file) => result.addressesAre !== 'pages' || !isBarePage(file);
    const ended = endRun(store, open, result, { files: files.filter(isFile), ...seen });
    open.release();
    return ended;
  }
  return {
    site,
    run,
    changes: (since) => [...rowsIn(store, changesOf(store, { ids: [id], since }).listing.selection)].flat(),
  };
}

export const floor = (stoppedBy, stoppedBecause = `${stoppedBy}.`) => ({ truncated: true, stoppedBy, stoppedBecause });

/** What `changes` gives its usual reader now. It moves that reader's mark. */
export function changesIn(store) {
  const { listing, markGiven } = changesOf(store, {});
  markGiven();
  return [...rowsIn(store, listing.selection)].flat();
}

export const brief = (rows) =>
  rows.map(({ change, newlySeen, url }) => `${newlySeen ? 'seen' : change} ${url.split('/').at(-1)}`);
