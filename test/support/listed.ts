import { addHosts } from '../../src/main/jobs/hosts.ts';
import { fullRun } from '../../src/main/jobs/runs/run.ts';
import { termsFor } from '../../src/main/jobs/terms.ts';
import { nextUndo, undo } from '../../src/main/jobs/undo.ts';
import { coverageOf } from '../../src/main/sources/coverage.ts';
import { skipWaits } from './clock.ts';
import { workbench } from './workbench.ts';

/** One site, with a row of the analyst's list for each name, at its path. */
export async function listed(site, paths = { Town: '' }) {
  skipWaits();
  const bench = await workbench({ town: site });
  const { context } = bench;
  const { store } = context;
  const entries = Object.entries(paths).map(([Name, path], at) => ({
    row: at + 2,
    addresses: [bench.addressOf('town') + path],
    fields: { Name },
  }));
  await addHosts(
    context,
    { hosts: entries.flatMap(({ addresses }) => addresses), entries, file: 'list.csv' },
    () => {},
  );
  await bench.settle();
  return {
    bench,
    context,
    store,
    id: bench.idOf('town'),
    statuses: () => coverageOf(store).map(({ status }) => status),
    undoLatest: () => undo(context, { id: nextUndo(context).id, confirmed: true }),
    run: (id, options = {}) =>
      fullRun(store, store.sources.get(id), { ...termsFor(context, store.sources.get(id), 'run'), ...options }),
  };
}
