import type { Contract } from '../../../../shared/contract/index.ts';
import { matchesCoverage } from '../../../../shared/model/coverage.ts';
import { dismissCrumb, removeBodies } from '../../../jobs/bodies.ts';
import { noteOn, setNote } from '../../../jobs/notes.ts';
import { writeAtomically } from '../../../sources/atomic-file.ts';
import { coverageOf } from '../../../sources/coverage.ts';
import type { Handlers } from '../handler.ts';

export default {
  rows: (_, { store }) => coverageOf(store),

  async export({ filter, format }, { store, path }) {
    const { exportCoverage } = await import('../../../sources/export-coverage.ts');
    const rows = coverageOf(store).filter(matchesCoverage(filter));
    await writeAtomically(path, exportCoverage(rows, format), store.path);
    return { count: rows.length, path };
  },

  note: (subject, context) => noteOn(context, subject),

  setNote: ({ subject, note }, context) => setNote(context, subject, note),

  dismissCrumb: ({ id, url }, context) => dismissCrumb(context, [id], url),

  remove: (ids, context) => removeBodies(context, ids),
} satisfies Handlers<Contract['coverage']>;
