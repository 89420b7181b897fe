import { changes } from './changes.ts';
import { coverage } from './coverage.ts';
import { crumbs } from './crumbs.ts';
import { desktop } from './desktop.ts';
import { files } from './files.ts';
import { kept } from './kept.ts';
import { queue } from './queue.ts';
import { records } from './records.ts';
import { runs } from './runs.ts';
import { search } from './search.ts';
import { sources } from './sources.ts';
import { strategies } from './strategies.ts';
import { survey } from './survey.ts';
import { triage } from './triage.ts';

/** Everything that the window may ask for, by area. Each area but `desktop` is served by `desktop/workers/handlers/AREA.ts`. */
export const contract = {
  changes,
  coverage,
  crumbs,
  desktop,
  files,
  kept,
  queue,
  records,
  runs,
  search,
  sources,
  strategies,
  survey,
  triage,
};
export type Contract = typeof contract;
