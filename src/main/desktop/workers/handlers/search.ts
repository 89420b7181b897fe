import { setImmediate } from 'node:timers/promises';
import type { Contract } from '../../../../shared/contract/index.ts';
import { correct, previewCorrection, removeCorrection } from '../../../jobs/correct.ts';
import { filterOptions, updateIndex } from '../../../jobs/find-records.ts';
import { explain } from '../../../records/explain.ts';
import { findLapses, findMeetings } from '../../../records/meetings.ts';
import { countRecords, firstRecords } from '../../../records/search.ts';
import { writeAtomically } from '../../../sources/atomic-file.ts';
import type { Handlers } from '../handler.ts';

export default {
  async prepare(_, { store, progress, signal }) {
    for (const left of updateIndex(store)) {
      progress({ left });
      // Lets the progress out, and a cancellation in.
      await setImmediate(undefined, { signal });
    }
  },
  records: ({ query, limit }, { store }) => firstRecords(store, query, limit),
  count: (query, { store }) => countRecords(store, query),
  options: ({ list, query, field }, { store }) => filterOptions(store, list, query, field),
  explain: (id, { store }) => explain(store, id) ?? null,
  meetings: (query, { store }) => findMeetings(store, query),
  missing: (query, { store }) => findLapses(store, query),

  async export(request, { store, path, settings, signal }) {
    const { exportFound } = await import('../../../sources/export-found.ts');
    const exported = await exportFound(store, request, { contact: settings.contact, signal });
    await writeAtomically(path, exported.text, store.path);
    return { path, count: exported.count, notes: exported.notes };
  },

  corrections: (_, { store }) => store.corrections.all(),
  preview: (request, { store }) => previewCorrection(store, request),
  correct: (request, { store }) => correct(store, request).step ?? null,
  removeCorrection: (request, { store }) => removeCorrection(store, request),
} satisfies Handlers<Contract['search']>;
