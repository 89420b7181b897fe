import type { Saved } from '../../../../shared/contract/define.ts';
import type { Contract } from '../../../../shared/contract/index.ts';
import type { RecordPage } from '../../../../shared/contract/records.ts';
import type { ChangeFormat } from '../../../../shared/model/changes.ts';
import { RECORD_FACETS } from '../../../../shared/model/record-counts.ts';
import { ANALYSTS, type RecordFilter } from '../../../../shared/model/record-filter.ts';
import { changesOf, countUnread } from '../../../sources/records/changes.ts';
import { diffRuns } from '../../../sources/records/diff.ts';
import { finishedRun } from '../../../sources/records/history.ts';
import { filterListing, type Listing, listRuns } from '../../../sources/records/listing.ts';
import { pageOf, sifted, sizeOf, wholeRun } from '../../../sources/records/selection.ts';
import { WINDOW } from '../../../store/records/marks.ts';
import type { Store } from '../../../store/store.ts';
import type { Context, Handlers } from '../handler.ts';

/** Keeps the latest answer, so that turning a page or typing a filter compares nothing again. */
function latest<T>(): (key: unknown, make: () => T) => T {
  let kept: { name: string; value: T } | undefined;
  return (key, make) => {
    const name = JSON.stringify(key);
    if (kept?.name !== name) kept = { name, value: make() };
    return kept.value;
  };
}

const latestDiff = latest<ReturnType<typeof diffRuns>>();
const latestChanges = latest<ReturnType<typeof changesOf>>();
const latestSifting = latest<ReturnType<typeof sifted>>();

function pageIn(
  store: Store,
  { passing, counts }: ReturnType<typeof sifted>,
  offset: number,
  limit: number,
): RecordPage {
  return { total: sizeOf(passing), rows: pageOf(store, passing, offset, limit), counts };
}

async function save(
  all: Listing,
  filter: RecordFilter,
  format: ChangeFormat,
  { store, path, settings: { contact }, signal }: Context,
): Promise<Saved> {
  const { exportRecords, saveRecords } = await import('../../../sources/records/export-records.ts');
  const exported = await exportRecords(store, filterListing(store, all, filter), format, { contact, signal });
  await saveRecords(store, exported, path);
  const { count, notes } = exported.outcome();
  return { path, count, notes: notes['LEFT-OUT'] };
}

export default {
  ofRun({ offset, limit, ...query }, { store }) {
    const { difference, filter } = query;
    const run = finishedRun(store, query.run);
    const compared =
      difference &&
      latestDiff([difference.from, run.id], () => diffRuns(store, finishedRun(store, difference.from), run));
    const among = (difference && compared?.[difference.side]) ?? wholeRun(store, run.id);
    const sifting = latestSifting(query, () => sifted(store, among, filter, RECORD_FACETS));
    return { ...pageIn(store, sifting, offset, limit), diff: compared?.diff };
  },

  exportRun: ({ run, filter, format }, context) =>
    save(listRuns(context.store, [finishedRun(context.store, run)]), filter, format, context),

  changes({ since, filter, offset, limit }, { store }) {
    const key = [since, store.revision()];
    const { listing, overview } = latestChanges(key, () => changesOf(store, { since, reader: WINDOW }));
    const fields = ['change', ...RECORD_FACETS, 'source', ...listing.headings.map((heading) => ANALYSTS + heading)];
    const sifting = latestSifting([key, filter], () => sifted(store, listing.selection, filter, fields));
    return { ...pageIn(store, sifting, offset, limit), overview };
  },

  unread: (_input, { store }) => countUnread(store),

  markRead: ({ upTo, sources }, { store }) => store.marks.markRead(upTo, sources),

  exportChanges: ({ since, filter, format }, context) =>
    save(changesOf(context.store, { since, reader: WINDOW }).listing, filter, format, context),
} satisfies Handlers<Contract['records']>;
