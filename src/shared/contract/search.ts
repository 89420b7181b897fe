import * as z from 'zod';
import { CorrectionSchema } from '../model/correction-schema.ts';
import type { CorrectionPreview, SourceCorrection } from '../model/corrections.ts';
import { count } from '../model/count.ts';
import { isDayOrPeriod } from '../model/days.ts';
import {
  type Explanation,
  type FilterOption,
  type FoundLapse,
  type FoundMeeting,
  type FoundRecord,
  LIST_NAMES,
  RECORD_FORMATS,
  RECORD_STATES,
  type RecordQuery,
} from '../model/record-query.ts';
import { MAX_SEARCH_LENGTH } from '../model/search-terms.ts';
import type { UndoStep } from '../model/undo.ts';
import { call, fileJob, job, type Saved, saveDialog } from './define.ts';
import { nothing, rowId } from './inputs.ts';

const when = z.string().refine(isDayOrPeriod).optional();

export const recordQuery = z.object({
  search: z.string().max(MAX_SEARCH_LENGTH),
  where: z.array(z.object({ field: z.string(), text: z.string() })),
  from: when,
  to: when,
  state: z.enum(RECORD_STATES).optional(),
}) satisfies z.ZodType<RecordQuery>;

const List = z.object({ list: z.enum(LIST_NAMES), query: recordQuery });

const OneCorrection = z.object({ source: z.string(), correction: CorrectionSchema });

/** The Records view. */
export const search = {
  /** Brings the index up to date. The rest read it as it stands. */
  prepare: job(nothing).gives<void, { left: number }>(),
  records: call(z.object({ query: recordQuery, limit: count })).gives<FoundRecord[]>(),
  count: job(recordQuery).gives<number>(),
  /** `fields` stands for all of the analyst's columns. */
  options: job(List.extend({ field: z.enum(['source', 'body', 'kind', 'year', 'state', 'fields']) })).gives<
    FilterOption[]
  >(),
  explain: call(rowId).gives<Explanation | null>(),
  meetings: job(recordQuery).gives<FoundMeeting[]>(),
  missing: job(recordQuery).gives<FoundLapse[]>(),
  export: fileJob(List.extend({ format: z.enum(RECORD_FORMATS) }), ({ list, format }) =>
    saveDialog(`Export ${list}`, list, format === 'urls' ? 'txt' : format),
  ).gives<Saved>(),

  corrections: call(nothing).gives<SourceCorrection[]>(),
  preview: job(OneCorrection).gives<CorrectionPreview>(),
  correct: job(OneCorrection).gives<UndoStep | null>(),
  removeCorrection: job(OneCorrection).gives<UndoStep>(),
};
