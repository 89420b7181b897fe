import type { StopReason } from '../../../shared/model/extent.ts';
import type { Standing } from '../../../shared/model/rhythm.ts';
import type { Database } from '../database.ts';

/** What each Source had failed to publish at its latest run. */
export class Standings {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** By Source, with why its latest run was a floor. One that has never run has none. */
  all(): Map<string, Standing & { truncated?: StopReason }> {
    const rows = this.#db.all<{ source: string; standing: string; truncated: StopReason | null }>(
      `SELECT h.source_id AS source, standing, iif(truncated, ending ->> 'stoppedBy', NULL) AS truncated
       FROM standings JOIN histories h ON h.id = history_id LEFT JOIN runs ON runs.id = h.state ->> 'run'
       WHERE h.source_id NOT NULL`,
    );
    return new Map(
      rows.map(({ source, standing, truncated }) => [
        source,
        { ...JSON.parse(standing), truncated: truncated ?? undefined },
      ]),
    );
  }

  /** The Sources that have run and were never judged: after an upgrade, or with records taken over from others. */
  lacking(): string[] {
    const select = `SELECT source_id AS source FROM histories
      WHERE source_id NOT NULL AND id NOT IN (SELECT history_id FROM standings) AND state ->> 'ranAt' NOT NULL`;
    return this.#db.all<{ source: string }>(select).map(({ source }) => source);
  }

  /** When the Source's latest run began. */
  ranAt(source: string): string | undefined {
    const select = "SELECT state ->> 'ranAt' AS ranAt FROM histories WHERE source_id = ?";
    return this.#db.get<{ ranAt: string | null }>(select, source)?.ranAt ?? undefined;
  }

  set(source: string, standing: Standing): void {
    this.#db.run(
      'REPLACE INTO standings SELECT id, ? FROM histories WHERE source_id = ?',
      JSON.stringify(standing),
      source,
    );
  }
}
