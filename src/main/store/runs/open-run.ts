import { type CrawlSummary, isResumable } from '../../../shared/model/extent.ts';
import type { EndedRun, RunFailure, RunResult, RunStart } from '../../../shared/model/runs.ts';
import type { AddressBatch } from '../../walk/address-batch.ts';
import type { Database } from '../database.ts';
import { ChunkWriter } from './chunk-writer.ts';
import { StoredPageCache } from './page-cache.ts';
import { openJournal, type RunJournal } from './run-journal.ts';
import { RunLock } from './run-lock.ts';

/** Ends a run that is running, and says whether it was. Without an ending it is interrupted, and keeps no addresses. */
export function closeRun(db: Database, id: number, ending?: RunResult | RunFailure): boolean {
  const update = "UPDATE runs SET state = ?, ending = ? WHERE id = ? AND state = 'running'";
  const { changes } = db.run(update, ending?.state ?? 'interrupted', ending ? JSON.stringify(ending) : null, id);
  db.run('DELETE FROM run_floors WHERE run_id = ?', id);
  if (!ending) db.run('DELETE FROM chunks WHERE run_id = ?', id);
  return changes > 0;
}

/** A run in progress. Nothing reads its addresses before it ends. Always `release` it. */
export class OpenRun {
  readonly #db: Database;
  readonly #start: RunStart;
  readonly #lock: RunLock;
  readonly #writer: ChunkWriter;
  #journal: RunJournal | undefined;
  #cache: StoredPageCache | undefined;
  #unsaved = false;

  constructor(db: Database, start: RunStart) {
    this.#db = db;
    this.#start = start;
    this.#writer = new ChunkWriter(db, start.id);
    this.#lock = new RunLock(db.path, start.id);
    this.#lock.take();
  }

  /** What earlier runs of this `pin` left to go on from. A `restart` throws that away. */
  recall(pin: Pick<RunResult, 'scope' | 'strategy' | 'strategyVersion'>, restart = false) {
    const { scope, strategy, strategyVersion } = pin;
    this.#journal = openJournal(this.#db, this.#start, JSON.stringify([scope, strategy, strategyVersion]), restart);
    this.#cache = new StoredPageCache(this.#db, scope);
    if (restart) this.#cache.distrust();
    return { journal: this.#journal, cache: this.#cache, resumesFrom: this.#journal?.resumes?.startedAt };
  }

  add(batch: AddressBatch): void {
    this.#writer.add(batch);
    this.#unsaved = true;
  }

  /** Makes all that it has been given outlast a kill, after which it will have ended as `floor`. */
  save(floor: RunResult): void {
    this.#db.write(() => {
      this.#flush();
      this.#db.run('REPLACE INTO run_floors VALUES (?, ?)', this.#start.id, JSON.stringify(floor));
    });
  }

  end(ending: RunResult | RunFailure): EndedRun {
    const db = this.#db;
    return db.write(() => {
      if (ending.state === 'finished' && !isResumable(ending)) this.#journal?.discard();
      this.#flush();
      if (!closeRun(db, this.#start.id, ending)) {
        throw new Error('The run was taken for interrupted, because its lock file was removed.');
      }
      if (ending.state === 'finished') this.#replaceFloors(ending.count);
      if (ending.state === 'finished' && ending.crawl) this.#replaceCrawl(ending.crawl);
      // Within the write, so that no kill leaves the file of a run that has ended.
      this.release();
      return { ...this.#start, ...ending };
    });
  }

  /** Leaves no trace of a run that nobody wants. A journal that it went on from is left for the next. */
  abandon(reason: string): EndedRun {
    this.#db.write(() => {
      if (!this.#journal?.resumes) this.#journal?.discard();
      this.#db.run('DELETE FROM runs WHERE id = ?', this.#start.id);
    });
    return { ...this.#start, state: 'failed', reason, warnings: [] };
  }

  release(): void {
    this.#lock.release();
  }

  #flush(): void {
    if (this.#unsaved) this.#writer.flush();
    this.#unsaved = false;
    this.#journal?.save();
    this.#cache?.save();
  }

  /** A crawl's account of its pages is most of what a quiet week would add, so only the latest of like ones is kept. */
  #replaceCrawl({ recordPages }: CrawlSummary): void {
    const { id, source } = this.#start;
    const update = `UPDATE runs SET ending = json_remove(ending, '$.crawl')
      WHERE id = (SELECT max(id) FROM runs WHERE source_id = ? AND id < ? AND state = 'finished')
        AND ending -> '$.crawl.recordPages' = ?`;
    this.#db.run(update, source, id, JSON.stringify(recordPages));
  }

  /** The runs that this one went on from were its own earlier parts. */
  #replaceFloors(count: number): void {
    const { id, source, site } = this.#start;
    const remove = `DELETE FROM runs WHERE id >= ? AND id < ? AND source_id IS ? AND site = ?
      AND state = 'finished' AND truncated AND count <= ?`;
    this.#db.run(remove, this.#journal?.resumes?.firstRun ?? id, id, source, site, count);
  }
}
