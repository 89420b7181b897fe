import * as z from 'zod';
import type { FetchProgress, FetchSummary, KeptVersion } from '../model/kept-files.ts';
import { call, fileJob, folderDialog, job } from './define.ts';
import { nothing, rowId } from './inputs.ts';
import { recordQuery } from './search.ts';

/** One that the store knows already, from `chooseFolder` or a fetch. */
const folder = z.string();
export const keptPlace = z.object({ folder, path: z.string().optional() });

export const kept = {
  latestFolder: call(nothing).gives<string | null>(),
  chooseFolder: fileJob(nothing, () => folderDialog('Choose the folder to keep files in')).gives<string>(),
  fetch: job(z.object({ folder, query: recordQuery, recheck: z.boolean() })).gives<FetchSummary, FetchProgress>(),
  /** Of the record with this id. A job, since a manifest may be long. */
  versions: job(rowId).gives<KeptVersion[]>(),
  locate: call(keptPlace).gives<{ place: string; openable: boolean }>(),
};
