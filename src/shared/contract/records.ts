import * as z from 'zod';
import type { RecordRow } from '../model/changes.ts';
import { count } from '../model/count.ts';
import type { Breakdown } from '../model/record-counts.ts';
import type { RecordFilter } from '../model/record-filter.ts';
import { RUN_FORMATS, type RunDiff } from '../model/runs.ts';
import { fileJob, job, type Saved, saveDialog } from './define.ts';
import { rowId } from './inputs.ts';

const paging = { offset: count, limit: count.max(5000) };

export const filter = z.object({
  search: z.string().max(1000),
  where: z.array(z.object({ field: z.string(), text: z.string() })),
}) satisfies z.ZodType<RecordFilter>;

const RunQuery = z.object({ run: rowId, filter });
/** Only the records that differ in this way from the run `from`. */
const Difference = z.object({ from: rowId, side: z.enum(['added', 'changed', 'missing']) });
export type Difference = z.infer<typeof Difference>;

export interface RecordPage {
  /** How many pass the filter. */
  total: number;
  rows: RecordRow[];
  counts: Breakdown;
}

export const records = {
  ofRun: job(RunQuery.extend({ difference: Difference.optional(), ...paging })).gives<
    RecordPage & { diff?: RunDiff }
  >(),
  exportRun: fileJob(RunQuery.extend({ format: z.enum(RUN_FORMATS) }), ({ run, format }) =>
    saveDialog('Export addresses', `run-${run}`, format === 'urls' ? 'txt' : format),
  ).gives<Saved>(),
};
