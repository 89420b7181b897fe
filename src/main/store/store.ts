import { Crumbs } from './crumbs.ts';
import { Database } from './database.ts';
import { Decisions } from './decisions.ts';
import { Entries } from './entries.ts';
import { HostGrants } from './grants.ts';
import { Investigations } from './investigations.ts';
import { KeptFolders } from './kept-folders.ts';
import { Queue } from './queue.ts';
import { carryOver } from './records/carry-over.ts';
import { Corrections } from './records/corrections.ts';
import { Events } from './records/events.ts';

import { Histories } from './records/histories.ts';
import { Marks } from './records/marks.ts';
import { Records } from './records/records.ts';
import { SearchIndex } from './records/search-index.ts';
import { Standings } from './records/standings.ts';
import { Tallies } from './records/tallies.ts';
import { RobotsCache } from './robots-cache.ts';
import { Chunks } from './runs/chunks.ts';
import { Runs } from './runs/runs.ts';
import { Seeds } from './seeds.ts';
import { type SourceState, sourceStates } from './source-states.ts';
import { Sources } from './sources.ts';
import { Surveys } from './surveys.ts';
import { UndoSteps } from './undo-steps.ts';
import { StoredWaits } from './waits.ts';

/** Opens the store at `path`, creating or migrating it. Throws a `Refusal` on a file that it must not touch. */
export function openStore(path: string) {
  const db = new Database(path, (migrated) => new Histories(migrated, new Runs(migrated)).rebuild());
  const runs = new Runs(db);
  return {
    path,
    seeds: new Seeds(db),
    entries: new Entries(db),
    investigations: new Investigations(db),
    decisions: new Decisions(db),
    sources: new Sources(db),
    surveys: new Surveys(db),
    runs,
    chunks: new Chunks(db),
    crumbs: new Crumbs(db),
    histories: new Histories(db, runs),
    records: new Records(db),
    events: new Events(db),
    marks: new Marks(db),
    tallies: new Tallies(db),
    corrections: new Corrections(db),
    standings: new Standings(db),
    searchIndex: new SearchIndex(db),
    carryOver: (from: string[], to: string): void => carryOver(db, from, to),
    waits: new StoredWaits(db),
    robots: new RobotsCache(db),
    keptFolders: new KeptFolders(db),
    queue: new Queue(db),
    grants: new HostGrants(db),
    undoSteps: new UndoSteps(db),
    sourceStates: (): SourceState[] => sourceStates(db),
    read: <T>(work: () => T): T => db.read(work),
    write: <T>(work: () => T): T => db.write(work),
    writeDerived: <T>(work: () => T): T => db.writeDerived(work),
    dataVersion: (): number => db.dataVersion,
    revision: (): string => db.revision,
    close: (): void => db.close(),
  };
}

export type Store = ReturnType<typeof openStore>;
