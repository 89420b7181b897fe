import type { Contract } from '../../../../shared/contract/index.ts';
import type { RecordPage } from '../../../../shared/contract/records.ts';
import { RECORD_FACETS } from '../../../../shared/model/record-counts.ts';
import { diffRuns } from '../../../sources/records/diff.ts';
import { exportRecords } from '../../../sources/records/export-records.ts';
import { finishedRun } from '../../../sources/records/history.ts';
import { filterListing, listRuns } from '../../../sources/records/listing.ts';
import { pageOf, sifted, sizeOf, wholeRun } from '../../../sources/records/selection.ts';
import type { Store } from '../../../store/store.ts';
import type { Handlers } from '../handler.ts';
import { latest } from '../latest.ts';
import { save } from '../save-records.ts';

const latestDiff = latest<ReturnType<typeof diffRuns>>();
const latestSifting = latest<ReturnType<typeof sifted>>();

function pageIn(
  store: Store,
  { passing, counts }: ReturnType<typeof sifted>,
  offset: number,
  limit: number,
): RecordPage {
  return { total: sizeOf(passing), rows: pageOf(store, passing, offset, limit), counts };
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

  exportRun({ run, filter, format }, context) {
    const { store } = context;
    const listing = filterListing(store, listRuns(store, [finishedRun(store, run)]), filter);
    return save(context, (options) => exportRecords(store, listing, format, options));
  },
} satisfies Handlers<Contract['records']>;
