import * as z from 'zod';
import type { Fields } from '../model/fields.ts';
import type { RecheckTally } from '../model/recheck.ts';
import type { Warning } from '../model/report.ts';
import type { BatchProgress, BatchSummary, UnfinishedBatch } from '../model/run-batch.ts';
import type { EndedRun, Run, RunProgress } from '../model/runs.ts';
import { type Carriage, type Look, type Source, SourceFormat, SourceId, type SourceListing } from '../model/source.ts';
import type { ImportFile, ImportResult } from '../model/source-import.ts';
import type { UndoStep } from '../model/undo.ts';
import { call, fileJob, folderDialog, job, type Saved, saveDialog } from './define.ts';
import { note, nothing } from './inputs.ts';

export interface SourceDetail {
  source: Source;
  look?: Look;
  /** The seed that it was promoted from, unless it was imported. */
  seedId: number | null;
  /** Oldest first. */
  runs: Run[];
  /** Its last run was stopped, and the next goes on from there. */
  canResume: boolean;
  fields: Fields;
  note?: string;
}

/** Without ids, all Sources. */
const ids = z.array(SourceId).min(1).optional();
const removed = z.object({ id: z.string(), site: z.string() });
const verdict = z.object({ id: SourceId, note });
const EXTENSIONS = {
  json: 'json',
  csv: 'csv',
  toml: 'toml',
  browsertrix: 'yaml',
  'civic-scraper': 'csv',
  jsonl: 'jsonl',
  urls: 'txt',
};

export const sources = {
  revision: call(nothing).gives<number>(),
  list: call(nothing).gives<SourceListing>(),
  detail: call(SourceId).gives<SourceDetail>(),
  remove: job(SourceId).gives<UndoStep>(),
  leftBehind: call(removed).gives<Run[]>(),
  deleteLeftBehind: job(removed).gives<number>(),
  setDocuments: job(z.object({ id: SourceId, documents: z.boolean() })).gives<UndoStep>(),
  run: job(z.object({ id: SourceId, restart: z.boolean() })).gives<EndedRun, RunProgress>(),
  runAll: job(z.object({ ids, restart: z.boolean() })).gives<BatchSummary, BatchProgress>(),
  unfinishedBatch: call(nothing).gives<UnfinishedBatch | null>(),
  recheck: job(ids).gives<RecheckTally, RecheckTally>(),
  /** Gives the step, or the serious warnings that kept it from pinning `offer`. */
  accept: job(verdict.extend({ offer: z.string(), despiteWarnings: z.boolean() })).gives<UndoStep | Warning[]>(),
  dismiss: job(verdict).gives<UndoStep>(),
  carriage: job(ids).gives<Partial<Record<SourceFormat, Carriage>>>(),
  export: fileJob(z.object({ format: SourceFormat, ids }), ({ format }) =>
    format === 'sitemap'
      ? folderDialog('Choose a folder for the sitemaps')
      : saveDialog('Export Sources', 'sources', EXTENSIONS[format]),
  ).gives<Saved>(),
  /** Apart from `import`, so that the operator's choices apply to the very text that prompted them. */
  readFile: fileJob(nothing, () => ({
    mode: 'open',
    title: 'Import Sources',
    filters: [{ name: 'JSON', extensions: ['json'] }],
  })).gives<ImportFile>(),
  import: job(
    z.object({
      file: z.object({ path: z.string(), text: z.string() }),
      replace: z.boolean().optional(),
      grants: z.enum(['keep', 'drop']).optional(),
    }),
  ).gives<ImportResult>(),
};
