import { Refusal } from '../../../shared/model/refusal.ts';
import { type FinishedRun, isFinished, isWhole } from '../../../shared/model/runs.ts';
import { applyRun } from '../../history/apply-run.ts';
import { identityOf } from '../../history/identity.ts';
import type { History, HistoryState, Observations, PageDifference } from '../../history/model.ts';
import { methodOf } from '../../history/model.ts';
import { isBarePage } from '../../history/sightings.ts';
import type { Database } from '../database.ts';
import { Chunks, keyOfChunk } from '../runs/chunks.ts';
import type { Runs } from '../runs/runs.ts';
import { RowWriter, readTracked, type Written } from './history-rows.ts';
import { Marks } from './marks.ts';
import { PackedPages } from './packed-pages.ts';
import { Tallies } from './tallies.ts';

type StoredHistory = History & { id: number };

/** How far a Source's history has come, and whether its latest run failed. */
export type Progress = Partial<HistoryState> & { source: string; failed: boolean };

/** Each Source's records over time. */
export class Histories {
  readonly #db: Database;
  readonly #runs: Runs;
  readonly #pages: PackedPages;

  constructor(db: Database, runs: Runs) {
    this.#db = db;
    this.#runs = runs;
    this.#pages = new PackedPages(db);
  }

  of(source: string): StoredHistory | undefined {
    const query = 'SELECT id, state FROM histories WHERE source_id = ?';
    const row = this.#db.get<{ id: number; state: string | null }>(query, source);
    if (!row) return undefined;
    return { id: row.id, state: row.state ? JSON.parse(row.state) : undefined, records: readTracked(this.#db, row.id) };
  }

  /** Of every Source, by id. */
  progress(): Progress[] {
    return this.#db
      .all<{ source: string; state: string | null; failure: number | null }>(
        `SELECT source_id AS source, state,
           (SELECT max(id) FROM runs WHERE source_id = h.source_id AND runs.state = 'failed') AS failure
         FROM histories h WHERE source_id NOT NULL ORDER BY source_id`,
      )
      .map(({ source, state, failure }) => {
        const known: Partial<HistoryState> = JSON.parse(state ?? '{}');
        return { ...known, source, failed: (failure ?? 0) > (known.run ?? 0) };
      });
  }

  /** Adds a run that has ended to its Source's history. `settle` may correct the rows before they are counted. */
  add(run: FinishedRun, seen: Observations, settle?: (written: Written) => void): void {
    const db = this.#db;
    db.write(() => {
      const history = run.source === null ? undefined : this.of(run.source);
      if (!history) return;
      const { id } = history;
      const truncated = !isWhole(run);
      const { state, outcomes } = applyRun(
        history,
        { ...run, truncated },
        seen,
        this.#comparePages(history, run, seen),
      );
      const written = new RowWriter(db, id, history.state?.ranAt).write(outcomes);
      db.run('UPDATE histories SET state = ? WHERE id = ?', JSON.stringify(state), id);
      settle?.(written);

      const isNewBaseline = state.run === run.id && (!truncated || !history.state?.baseline?.strategy);
      const pages = run.addressesAre === 'pages' ? run.count - seen.files.filter(({ offsite }) => !offsite).length : 0;
      if (isNewBaseline && pages) this.#pages.keep(id, run.id);
      else if (isNewBaseline) this.#pages.forget(id);
      const isRecounted = isNewBaseline || run.stoppedBy !== 'cancelled';
      new Tallies(db).refresh(id, isRecounted ? pages : undefined);
    });
  }

  /** Builds the history of each Source that has runs and none: those of an older store, or that it took over. */
  rebuild(source?: string): void {
    const query = 'SELECT id, source_id AS source FROM histories WHERE state IS NULL AND source_id';
    const histories = source
      ? this.#db.all<{ id: number; source: string }>(`${query} = ?`, source)
      : this.#db.all<{ id: number; source: string }>(`${query} NOT NULL`);
    for (const history of histories) {
      const runs = this.#runs.ofSource(history.source).filter(isFinished);
      if (!runs.length) continue;
      this.#db.write(() => {
        let before: string | undefined;
        for (const run of runs) before = this.#replay(run, run === runs.at(-1) ? undefined : before);
        new Marks(this.#db).startAtLatestRun(history.id);
      });
    }
  }

  /** Gives a key to what the run held. One with the key `before` adds nothing, as is so of most weeks. */
  #replay(run: FinishedRun, before: string | undefined): string | undefined {
    const store = new Chunks(this.#db);
    try {
      const chunks = store.of(run.id);
      const key = [methodOf(run), run.stoppedBy, ...chunks.map(keyOfChunk)].join();
      if (key === before) return key;
      const pages = run.addressesAre === 'pages' ? (run.pageCount ?? run.count) : 0;
      const records = Iterator.from(chunks).flatMap((chunk) => store.records(chunk));
      const files = records.filter((record, at) => at >= pages || !isBarePage(record)).toArray();
      this.add(run, { files, isReplay: true });
      return key;
    } catch (error) {
      // A damaged run says so when it is read. It must not keep the whole store from opening.
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  }

  #comparePages(
    { id, state, records }: StoredHistory,
    run: FinishedRun,
    seen: Observations,
  ): PageDifference | undefined {
    if (run.addressesAre !== 'pages' || !state?.baseline?.strategy) return undefined;
    const files = new Set([
      ...seen.files.map(({ url }) => identityOf(url)),
      ...records.flatMap(({ type, identity }) => (type === 'file' ? identity : [])),
    ]);
    return this.#pages.compare(id, run.id, (url) => files.has(identityOf(url)));
  }
}
