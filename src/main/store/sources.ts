import type { Source } from '../../shared/source.ts';
import type { Database } from './database.ts';

const parse = ({ definition }: { definition: string }): Source => JSON.parse(definition);

export class Sources {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  add(source: Source, seedId: number | null): void {
    this.#db.run('INSERT INTO sources VALUES (?, ?, ?, ?)', source.id, source.scope, seedId, JSON.stringify(source));
  }

  get(id: string): Source | undefined {
    return this.#db.all<{ definition: string }>('SELECT definition FROM sources WHERE id = ?', id).map(parse)[0];
  }

  idForScope(scope: string): string | undefined {
    return this.#db.get<{ id: string }>('SELECT id FROM sources WHERE scope = ?', scope)?.id;
  }

  idsForSeed(seedId: number): string[] {
    return this.#db
      .all<{ id: string }>('SELECT id FROM sources WHERE seed_id = ? ORDER BY id', seedId)
      .map(({ id }) => id);
  }

  list(): Source[] {
    return this.#db.all<{ definition: string }>('SELECT definition FROM sources ORDER BY id').map(parse);
  }

  remove(id: string): boolean {
    return this.#db.run('DELETE FROM sources WHERE id = ?', id).changes > 0;
  }
}
