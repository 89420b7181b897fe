import type { ColumnName } from '../../../shared/model/columns.ts';
import { countCells, type RunSummary } from '../../../shared/model/record-counts.ts';
import type { Database } from '../database.ts';
import { Chunks, type StoredChunk } from './chunks.ts';

/** The gist of each finished run, kept so that a list of Sources unpacks no records. */
export class Summaries {
  readonly #db: Database;
  readonly #chunks: Chunks;

  constructor(db: Database) {
    this.#db = db;
    this.#chunks = new Chunks(db);
  }

  /** Of a run that has ended. The first call works it out, and keeps it. */
  of(runId: number): RunSummary {
    const kept = this.#db.get<{ summary: string }>('SELECT summary FROM summaries WHERE run_id = ?', runId);
    if (kept) return JSON.parse(kept.summary);
    const summary = this.#summarise(runId);
    const insert = 'INSERT OR IGNORE INTO summaries SELECT id, ? FROM runs WHERE id = ?';
    if (this.#db.writable) this.#db.run(insert, JSON.stringify(summary), runId);
    return summary;
  }

  /** Of each Source's latest finished run, by the Source's id. */
  latest(): Map<string, RunSummary> {
    const rows = this.#db.all<{ source: string; run: number; summary: string | null }>(
      `SELECT source, run, summary
       FROM (SELECT source_id AS source, max(id) AS run FROM runs
             WHERE source_id NOT NULL AND state = 'finished' GROUP BY source_id)
       LEFT JOIN summaries ON run_id = run`,
    );
    return new Map(rows.map(({ source, run, summary }) => [source, summary ? JSON.parse(summary) : this.of(run)]));
  }

  #summarise(runId: number): RunSummary {
    const chunks = this.#chunks.of(runId);
    const cellsIn = (name: ColumnName) => chunks.values().map((chunk) => this.#chunks.cells(chunk, name));
    let newest: { day: string; chunk?: StoredChunk; at: number } = { day: '', at: 0 };
    const days = cellsIn('date').map((cells, index) => {
      for (const [at, day] of cells.entries()) if (day > newest.day) newest = { day, chunk: chunks[index], at };
      return cells;
    });
    const year = countCells('year', days);
    const years = year.map(([name]) => Number(name));
    const { count, offsiteCount } = this.#chunks.counts(runId);
    return {
      records: count,
      offsite: offsiteCount,
      firstYear: years[0],
      lastYear: years.at(-1),
      newest: newest.chunk && this.#chunks.records(newest.chunk)[newest.at],
      body: countCells('body', cellsIn('body')),
      kind: countCells('kind', cellsIn('kind')),
      year,
    };
  }
}
