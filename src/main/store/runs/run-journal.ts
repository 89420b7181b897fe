import type { Address } from '../../../shared/model/address.ts';
import { MiB } from '../../../shared/model/limits.ts';
import type { Run } from '../../../shared/model/runs.ts';
import type { Fetched } from '../../authority/messages.ts';
import type { AddressRange, Journal, JournalEntry, KeptEntry } from '../../walk/journal.ts';
import type { Database } from '../database.ts';
import { isIntact, pack, unpackBytes } from '../packing.ts';
import { Chunks } from './chunks.ts';

/** Packed. A run reads on past this, and the next one asks for the rest again. */
const LARGEST_JOURNAL = 256 * MiB;

const FIND = `SELECT key, branch, gist AS summary, leads_on AS leadsOn, about, body FROM journal_entries
  WHERE journal_id = ? AND key = ?`;
/** An entry that is kept again keeps its id, and so its place in the order. */
const KEEP = `INSERT INTO journal_entries (journal_id, key, branch, gist, leads_on, about, body) VALUES (?, ?, ?, ?, ?, ?, ?)
  ON CONFLICT DO UPDATE SET gist = excluded.gist, leads_on = excluded.leads_on, about = excluded.about, body = excluded.body`;

type Row = Omit<JournalEntry, 'leadsOn'> & { leadsOn: number; about: string; body: Uint8Array | null };

/** One run's hold on a journal. Entries are packed as they come, so that a save is too brief to idle the connections. */
export class RunJournal implements Journal {
  /** Given when the run goes on from earlier ones: the first of them, and when it began. */
  readonly resumes: { firstRun: number; startedAt: number } | undefined;
  readonly #db: Database;
  readonly #id: number;
  readonly #runId: number;
  /** Entries up to this id are from earlier runs. */
  readonly #inherited: number;
  readonly #edges: Set<string>;
  readonly #unsaved = new Map<string, Row>();
  #size: number;

  constructor(db: Database, runId: number, journal: { id: number; firstRun: number; startedAt: number }) {
    const { id } = journal;
    this.resumes = journal.firstRun === runId ? undefined : journal;
    this.#db = db;
    this.#id = id;
    this.#runId = runId;
    const ends = db.all<{ id: number; key: string; leadsOn: number; size: number }>(
      `SELECT max(id) AS id, key, leads_on AS leadsOn, total(length(body)) AS size FROM journal_entries
       WHERE journal_id = ? GROUP BY branch ORDER BY 1`,
      id,
    );
    this.#inherited = ends.at(-1)?.id ?? 0;
    this.#edges = new Set(ends.filter((end) => end.leadsOn || end.id === this.#inherited).map(({ key }) => key));
    this.#size = ends.reduce((sum, { size }) => sum + size, 0);
  }

  begin(summary: string): void {
    const update = 'UPDATE journals SET gist = ? WHERE id = ? AND gist IS NOT ?';
    this.#db.write(() => {
      if (this.#db.run(update, summary, this.#id, summary).changes) this.forget();
    });
  }

  find(key: string): KeptEntry | undefined {
    if (!this.resumes) return undefined;
    const row = this.#unsaved.get(key) ?? this.#db.get<Row>(FIND, this.#id, key);
    const content = row && this.#contentOf(row);
    const isEdge = this.#edges.has(key);
    return content && { key, branch: row.branch, summary: row.summary, leadsOn: !!row.leadsOn, isEdge, content };
  }

  keep(entry: JournalEntry, content: Fetched | AddressRange): void {
    if (this.#size >= LARGEST_JOURNAL) return;
    const body = 'bytes' in content ? pack(content.bytes) : null;
    const about = JSON.stringify(body ? { ...content, bytes: undefined } : { ...content, run: this.#runId });
    this.#unsaved.set(entry.key, { ...entry, leadsOn: Number(entry.leadsOn), about, body });
    this.#size += body?.length ?? 0;
  }

  forget(branch?: string): void {
    const forget = 'DELETE FROM journal_entries WHERE journal_id = ? AND id <= ? AND branch = coalesce(?, branch)';
    this.#db.run(forget, this.#id, this.#inherited, branch ?? null);
    // What was replayed and kept again is an earlier run's too.
    for (const [key, row] of this.#unsaved) {
      if (!row.body && (branch ?? row.branch) === row.branch) this.#unsaved.delete(key);
    }
  }

  /** Call it in the write that stores the run's addresses, to which its stretches point. */
  save(): void {
    for (const { key, branch, summary, leadsOn, about, body } of this.#unsaved.values()) {
      this.#db.run(KEEP, this.#id, key, branch, summary, leadsOn, about, body);
    }
    this.#unsaved.clear();
  }

  /** For a run that leaves nothing to go on from. */
  discard(): void {
    this.#unsaved.clear();
    this.#db.run('DELETE FROM journals WHERE id = ?', this.#id);
  }

  /** Nothing where it is damaged, or its run has been pruned. */
  #contentOf({ about, body }: Row): KeptEntry['content'] | undefined {
    if (body) return isIntact(body) ? { response: { ...JSON.parse(about), bytes: unpackBytes(body) } } : undefined;
    const { run, ...range }: AddressRange & { run: number } = JSON.parse(about);
    // This run has given those addresses already.
    if (run === this.#runId) return { addresses: [] };
    const chunks = new Chunks(this.#db);
    return chunks.counts(run).count >= range.to ? { addresses: addressesIn(chunks, run, range) } : undefined;
  }
}

function* addressesIn(chunks: Chunks, run: number, { from, to }: AddressRange): Generator<Address[]> {
  let start = 0;
  for (const chunk of chunks.of(run)) {
    if (start >= to) return;
    if (start + chunk.count > from) yield chunks.records(chunk).slice(Math.max(from - start, 0), to - start);
    start += chunk.count;
  }
}

/** Long enough for a run of twelve hours to be paused overnight. What is older must not pass for today's. */
const LIFE_MS = 48 * 3600 * 1000;
const IDLE = "latest_run NOT IN (SELECT id FROM runs WHERE state = 'running')";

export const hasJournal = (db: Database, source: string): boolean =>
  !!db.get(`SELECT 1 FROM journals WHERE owner = ? AND started_at > ? AND ${IDLE}`, source, Date.now() - LIFE_MS);

/**
 * The journal for a run: the last one's, unless that is old or was kept under another `pin`. Nothing while another run
 * of the same Source or address is using it.
 */
export function openJournal(
  db: Database,
  run: Pick<Run, 'id' | 'source' | 'site'>,
  pin: string,
  restart: boolean,
): RunJournal | undefined {
  const owner = run.source ?? run.site;
  const now = Date.now();
  const spent = `DELETE FROM journals WHERE ${IDLE} AND (started_at <= ? OR (owner = ? AND (pin != ? OR ?)))`;
  const take = `INSERT INTO journals (owner, pin, first_run, latest_run, started_at) VALUES (?, ?, ?, ?, ?)
    ON CONFLICT (owner) DO UPDATE SET latest_run = excluded.latest_run WHERE ${IDLE}
    RETURNING id, first_run AS firstRun, started_at AS startedAt`;
  return db.write(() => {
    db.run(spent, now - LIFE_MS, owner, pin, Number(restart));
    const row = db.get<{ id: number; firstRun: number; startedAt: number }>(take, owner, pin, run.id, run.id, now);
    return row && new RunJournal(db, run.id, row);
  });
}
