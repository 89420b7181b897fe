import type { RecordKind } from '../../../shared/model/address.ts';
import type { Listed } from '../../../shared/model/columns.ts';
import type { Counts } from '../../../shared/model/record-counts.ts';
import type { RecordTally } from '../../../shared/model/record-history.ts';
import type { Database } from '../database.ts';
import { FIELD_COLUMNS, recordFrom } from './record-rows.ts';

const LISTED = `history_id IN (SELECT value FROM json_each(?)) AND state = 'listed' AND type = 'file' AND NOT excluded`;

const GROUPS = `SELECT category, offsite, kind, body, substr(day, 1, 4) AS year, max(day) AS day, count(*) AS count
  FROM (SELECT min(id), category, offsite, kind, body, coalesce(date, period) AS day FROM records WHERE ${LISTED} GROUP BY identity)
  GROUP BY 1, 2, 3, 4, 5`;

interface Group {
  category: 'record' | 'file';
  offsite: number;
  kind: RecordKind | null;
  body: string | null;
  year: string | null;
  day: string | null;
  count: number;
}

const tallyOfGroup = ({ category, offsite, kind, body, year, day, count }: Group): RecordTally => ({
  records: category === 'record' ? count : 0,
  files: category === 'file' ? count : 0,
  pages: 0,
  offsite: offsite ? count : 0,
  body: body ? [[body, count]] : [],
  kind: kind ? [[kind, count]] : [],
  year: year ? [[year, count]] : [],
  newestByKind: kind && day ? { [kind]: day } : {},
});

/** Of tallies that have no record in common. */
function sumOf(tallies: RecordTally[]): RecordTally {
  const total = (name: 'records' | 'files' | 'pages' | 'offsite'): number =>
    tallies.reduce((sum, tally) => sum + tally[name], 0);
  function counts(name: 'body' | 'kind' | 'year'): Counts {
    const sums = new Map<string, number>();
    for (const tally of tallies)
      for (const [value, count] of tally[name]) sums.set(value, (sums.get(value) ?? 0) + count);
    return [...sums].sort(name === 'year' ? ([a], [b]) => Number(a) - Number(b) : ([, a], [, b]) => b - a);
  }
  const days = tallies.flatMap(({ newestByKind }) => Object.entries(newestByKind));
  const newest = tallies.flatMap((tally) => tally.newest ?? []);
  return {
    records: total('records'),
    files: total('files'),
    pages: total('pages'),
    offsite: total('offsite'),
    body: counts('body'),
    kind: counts('kind'),
    year: counts('year'),
    newest: newest.sort((a, b) => (b.date ?? '').localeCompare(a.date ?? ''))[0],
    newestByKind: Object.fromEntries(days.sort(([, a], [, b]) => a.localeCompare(b))),
  };
}

/** The counts of each Source's records, kept so that a list of thousands of bodies reads no record. */
export class Tallies {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Gives the tally of any Sources together, as the store is now. */
  reader(): (sources: string[]) => RecordTally {
    const rows = this.#db.all<{ source: string; id: number; tally: string; shares: number }>(
      `SELECT source_id AS source, id, tally, EXISTS (SELECT 1 FROM records WHERE history_id = h.id AND duplicate) AS shares
       FROM histories h WHERE source_id NOT NULL AND tally NOT NULL`,
    );
    const bySource = new Map(rows.map((row) => [row.source, row]));
    return (sources) => {
      const histories = [...new Set(sources)].flatMap((source) => bySource.get(source) ?? []);
      const tallies = histories.map(({ tally }): RecordTally => JSON.parse(tally));
      if (tallies.length === 1 && tallies[0]) return tallies[0];
      const sum = sumOf(tallies);
      return histories.some(({ shares }) => shares)
        ? { ...this.#count(histories.map(({ id }) => id)), pages: sum.pages }
        : sum;
    };
  }

  /** Bare pages have no rows, so a run says how many it had. */
  refresh(history: number, pages?: number): void {
    const update = `UPDATE histories SET tally = json_set(?, '$.pages', coalesce(?, tally ->> 'pages', 0)) WHERE id = ?`;
    this.#db.run(update, JSON.stringify(this.#count([history])), pages ?? null, history);
  }

  #count(histories: number[]): RecordTally {
    const ids = JSON.stringify(histories);
    const latest = `SELECT id FROM records WHERE ${LISTED} AND date NOT NULL ORDER BY date DESC, id LIMIT 1`;
    const newest = this.#db.get<object>(`SELECT ${FIELD_COLUMNS} FROM records WHERE id = (${latest})`, ids);
    return {
      ...sumOf(this.#db.all<Group>(GROUPS, ids).map(tallyOfGroup)),
      newest: newest && recordFrom<Listed>(newest),
    };
  }
}
