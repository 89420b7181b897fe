import type { HistoryState } from '../../history/model.ts';
import type { Database } from '../database.ts';
import { Corrections } from './corrections.ts';
import { chooseLeadingRows } from './history-rows.ts';
import { Marks } from './marks.ts';
import { Tallies } from './tallies.ts';

const COPIED = `identity, type, state, offsite, first_seen, last_seen, changed_at, removed_at,
  reading, correction, pages, tracking`;
const AMONG = 'history_id IN (SELECT value FROM json_each(?))';

/** Copies each record that the heir lacks, from a Source that still lists it if one does. Gives the new rows' identities. */
function copyRecords(db: Database, histories: string, heir: number): Map<string, number> {
  const copies = db.all<{ identity: string; id: number }>(
    `INSERT INTO records (history_id, ${COPIED}) SELECT ?, ${COPIED} FROM (
       SELECT *, row_number() OVER (PARTITION BY identity ORDER BY state != 'listed', id) AS place FROM records WHERE ${AMONG}
     ) WHERE place = 1 AND identity NOT IN (SELECT identity FROM records WHERE history_id = ?)
     ORDER BY id RETURNING identity, id`,
    heir,
    histories,
    heir,
  );
  return new Map(copies.map(({ identity, id }) => [identity, id]));
}

function copyEvents(db: Database, histories: string, heir: number, records: Map<string, number>) {
  const insert = `INSERT INTO record_events (history_id, record_id, change, at, may_be_old, echo, read, was)
    SELECT ?, ?, change, at, may_be_old, echo, read, was FROM record_events WHERE id = ?`;
  return db
    .all<{ history: number; original: number; identity: string }>(
      `SELECT e.history_id AS history, e.id AS original, identity FROM record_events e JOIN records r ON r.id = record_id
       WHERE e.${AMONG} AND NOT echo ORDER BY e.id`,
      histories,
    )
    .flatMap(({ identity, ...event }) => {
      const record = records.get(identity);
      return record ? { ...event, id: db.run(insert, heir, record, event.original).id } : [];
    });
}

/** Gives a Source the records, events and readers' marks of others. Theirs stay as they are, so that undoing it needs nothing. */
export function carryOver(db: Database, from: string[], to: string): void {
  const historyOf = (source: string) =>
    db.get<{ id: number; state: string | null }>('SELECT id, state FROM histories WHERE source_id = ?', source);
  db.write(() => {
    const heir = historyOf(to);
    const donors = from.flatMap((source) => historyOf(source) ?? []).filter(({ id }) => id !== heir?.id);
    const [earliest] = donors
      .flatMap(({ state }) => (JSON.parse(state ?? '{}') as HistoryState).baseline?.at ?? [])
      .sort();
    new Corrections(db).inherit(from, to);
    if (!heir || !earliest) return;
    const ids = donors.map(({ id }) => id);
    const records = copyRecords(db, JSON.stringify(ids), heir.id);
    new Marks(db).inherit(heir.id, ids, copyEvents(db, JSON.stringify(ids), heir.id, records));
    const state: HistoryState = { run: 0, ranAt: earliest, baseline: { at: earliest, method: '', wasWhole: false } };
    db.run('UPDATE histories SET state = coalesce(state, ?) WHERE id = ?', JSON.stringify(state), heir.id);
    chooseLeadingRows(db, [...records.keys()]);
    new Tallies(db).refresh(heir.id);
  });
}
