import * as z from 'zod';
import { CHANGE_FORMATS, type ChangeRow, type ChangesOverview } from '../model/changes.ts';
import { count } from '../model/count.ts';
import type { Counts } from '../model/record-counts.ts';
import type { FilterOption, FoundRecord } from '../model/record-query.ts';
import type { UndoStep } from '../model/undo.ts';
import { fileJob, job, type Saved, saveDialog } from './define.ts';
import { nothing, rowId } from './inputs.ts';
import { filter } from './records.ts';

/** Without `since`, what the analyst has not marked as read. */
const Query = z.object({ since: z.iso.datetime().optional(), filter });

/** A file's change comes with its record, for the panel. */
export type ShownChange = ChangeRow & { record?: FoundRecord };

export interface ChangesPage {
  /** How many pass the filter, in all and by `change`. */
  total: number;
  counts: Counts;
  rows: ShownChange[];
  overview: ChangesOverview;
}

const Row = z.object({ id: rowId, change: z.enum(['added', 'changed', 'removed']) });

/** The Changes view. */
export const changes = {
  list: job(Query.extend({ limit: count })).gives<ChangesPage>(),
  /** `fields` stands for all of the analyst's columns. */
  options: job(Query.extend({ field: z.enum(['change', 'source', 'body', 'kind', 'fields']) })).gives<FilterOption[]>(),
  unread: job(nothing).gives<number>(),
  /** `upTo` is the overview's, so that news which came since stays unread. */
  markRead: job(z.object({ upTo: count, filter, only: Row.optional() })).gives<UndoStep | null>(),
  export: fileJob(Query.extend({ format: z.enum(CHANGE_FORMATS) }), ({ format }) =>
    saveDialog('Export changes', 'changes', format === 'urls' ? 'txt' : format),
  ).gives<Saved>(),
};
