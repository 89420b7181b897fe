import type { Correction } from '../../shared/model/corrections.ts';
import type { Fields } from '../../shared/model/fields.ts';
import type { Grants } from '../../shared/model/grants.ts';
import type { Decision } from '../../shared/model/triage.ts';
import type { UndoStep } from '../../shared/model/undo.ts';
import type { Database } from './database.ts';
import type { SourceSnapshot } from './sources.ts';

/** How one thing stood before an act. */
export type Reversal =
  | ({ of: 'verdict'; seedId: number; investigationId: number | null } & Pick<Decision, 'strategy' | 'verdict'>)
  | { of: 'new source'; id: string; promotedAt: string }
  | { of: 'source'; kept: SourceSnapshot }
  | { of: 'corrections'; id: string; was: Correction[] }
  | { of: 'documents'; id: string; on?: boolean }
  | { of: 'left out'; owner: string | number; pages: string[]; leftOut: boolean }
  | { of: 'entry'; id: number; was?: Fields; now: Fields }
  | { of: 'bodies'; ids: number[] }
  | { of: 'dismissed crumb'; ids: number[]; url: string }
  | { of: 'note'; address: string; was: string; now: string }
  | { of: 'listing'; seedIds: number[]; queued: number[] }
  | { of: 'read'; events: number[] }
  | { of: 'crumb'; host: string; ignored: boolean }
  | { of: 'grants'; address: string; grants: Grants };

const DEPTH = 200;

/** The operator's latest acts, whether in the window or the CLI. */
export class UndoSteps {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Call it in the act's own write. */
  add(what: string, reversals: Reversal[]): UndoStep {
    const insert = 'INSERT INTO undo_steps (at, what, reversals) VALUES (?, ?, ?)';
    const { id } = this.#db.run(insert, new Date().toISOString(), what, JSON.stringify(reversals));
    this.#db.run('DELETE FROM undo_steps WHERE id <= ?', id - DEPTH);
    return { id, what };
  }

  get(id: number): UndoStep | undefined {
    return this.#db.get('SELECT id, what FROM undo_steps WHERE id = ?', id);
  }

  /** Adds to an act that ends later than it began, so that it is still taken back whole. */
  extend(id: number, more: string, reversals: Reversal[]): UndoStep {
    const what = `${this.get(id)?.what} ${more}`;
    const all = JSON.stringify([...this.reversalsOf(id), ...reversals]);
    this.#db.run('UPDATE undo_steps SET what = ?, reversals = ? WHERE id = ?', what, all, id);
    return { id, what };
  }

  /** Cheap enough to ask after every write. */
  get latest(): (UndoStep & { at: string }) | undefined {
    return this.#db.get('SELECT id, at, what FROM undo_steps ORDER BY id DESC LIMIT 1');
  }

  reversalsOf(id: number): Reversal[] {
    const row = this.#db.get<{ reversals: string }>('SELECT reversals FROM undo_steps WHERE id = ?', id);
    return row ? JSON.parse(row.reversals) : [];
  }

  remove(id: number): void {
    this.#db.run('DELETE FROM undo_steps WHERE id = ?', id);
  }
}
