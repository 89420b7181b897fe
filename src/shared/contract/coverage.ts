import * as z from 'zod';
import { COVERAGE_FORMATS, COVERAGE_STATUSES, type CoverageRow, LAPSES } from '../model/coverage.ts';
import type { UndoStep } from '../model/undo.ts';
import { call, fileJob, job, type Saved, saveDialog } from './define.ts';
import { address, nothing } from './inputs.ts';

/** A body's id, a Source's id, or an address in the list of hosts. */
const subject = z.union([z.int(), address]);
const filter = z.object({
  statuses: z.array(z.enum(COVERAGE_STATUSES)).optional(),
  lapses: z.array(z.enum(LAPSES)).optional(),
  search: z.string().optional(),
});

export const coverage = {
  rows: job(nothing).gives<CoverageRow[]>(),
  export: fileJob(z.object({ filter, format: z.enum(COVERAGE_FORMATS) }), ({ format }) =>
    saveDialog('Export coverage', 'coverage', format),
  ).gives<Saved>(),
  note: call(subject).gives<string>(),
  setNote: call(z.object({ subject, note: z.string() })).gives<UndoStep | null>(),
  dismissCrumb: call(z.object({ id: z.int(), url: address })).gives<UndoStep>(),
  remove: call(z.array(z.int())).gives<UndoStep>(),
};
