import type { Provenance, RecordRow } from '../../../shared/model/changes.ts';
import type { Listed } from '../../../shared/model/columns.ts';
import { type Breakdown, breakDown, countCells } from '../../../shared/model/record-counts.ts';
import { cellOf, columnBehind, isFiltering, type RecordFilter, testFor } from '../../../shared/model/record-filter.ts';
import type { StoredRecord } from '../../../shared/model/record-history.ts';
import { identityOf } from '../../history/identity.ts';
import type { StoredChunk } from '../../store/runs/chunks.ts';
import type { Store } from '../../store/store.ts';

/** Records that need no unpacking. */
interface InHand extends Omit<StoredChunk, 'packs'> {
  records: RecordRow[];
}

/** Positions within a part must fit two bytes. */
const LARGEST_PART = 4096;

interface Part {
  chunk: StoredChunk | InHand;
  /** Positions within the chunk. Without them, all of it. */
  only?: Uint16Array;
  about?: Provenance;
}

/** Some records, in their runs' order. A filter, a diff, a page and an export all work on one. */
export type Selection = Part[];

const sizeOfPart = ({ chunk, only }: Part): number => only?.length ?? chunk.count;

const picked = <T>(part: Part, itemAt: (at: number) => T): T[] => {
  const items: T[] = [];
  for (let i = 0, size = sizeOfPart(part); i < size; i++) items.push(itemAt(part.only?.[i] ?? i));
  return items;
};

/** Those on the Source's own host come first. */
export function inHand(all: RecordRow[]): Selection {
  return [false, true].flatMap((offsite) => {
    const records = all.filter((record) => !!record.offsite === offsite);
    return Array.from({ length: Math.ceil(records.length / LARGEST_PART) }, (_, at) => {
      const some = records.slice(at * LARGEST_PART, (at + 1) * LARGEST_PART);
      return { chunk: { count: some.length, offsite, records: some } };
    });
  });
}

/** A run's records, with the corrections of its Source laid over them, and without excluded files and dead links. */
export function wholeRun(store: Store, runId: number): Selection {
  const source = store.runs.get(runId)?.source;
  const corrections = new Map<string, Partial<StoredRecord>>();
  if (source) {
    for (const record of store.records.corrected(source)) corrections.set(identityOf(record.url), record);
    for (const identity of store.records.deadLinks(source)) corrections.set(identity, { excluded: true });
  }
  function corrected(record: Listed): Listed | [] {
    const correction = corrections.get(identityOf(record.url));
    if (!correction) return record;
    const { title, date, period, body, kind, excluded } = correction;
    return excluded ? [] : { ...record, title, date, period, body, kind };
  }
  return store.chunks.of(runId).flatMap((chunk): Selection => {
    const urls = corrections.size ? store.chunks.cells(chunk, 'url') : [];
    const isCorrected = urls.some((url) => corrections.has(identityOf(url)));
    return isCorrected ? inHand(store.chunks.records(chunk).flatMap(corrected)) : [{ chunk }];
  });
}

export const sizeOf = (selection: Selection): number => selection.reduce((sum, part) => sum + sizeOfPart(part), 0);

export const offsiteIn = (selection: Selection): number => sizeOf(selection.filter(({ chunk }) => chunk.offsite));

export const labelled = (selection: Selection, about: Provenance): Selection =>
  selection.map((part) => ({ ...part, about: { ...part.about, ...about } }));

/** The records of `part` at the positions that pass. */
function narrowed(part: Part, passes: (at: number) => boolean): Selection {
  const kept = picked(part, (at) => at).filter(passes);
  return kept.length ? [{ ...part, only: Uint16Array.from(kept) }] : [];
}

/** One field of a whole chunk, as a `FieldReader` gives it. */
function fieldOf(store: Store, { chunk, about }: Part, field: string): string {
  const column = columnBehind(field);
  if (!column) return cellOf({ ...about, offsite: chunk.offsite || undefined }, field);
  if ('records' in chunk) return chunk.records.map((record) => cellOf(record, field)).join('\n');
  const lines = store.chunks.column(chunk, column);
  if (field !== 'year' || !chunk.packs.period) return lines;
  const days = lines.split('\n');
  return store.chunks
    .cells(chunk, 'period')
    .map((period, at) => days[at] || period)
    .join('\n');
}

export function filtered(store: Store, selection: Selection, filter: RecordFilter): Selection {
  if (!isFiltering(filter)) return selection;
  return selection.flatMap((part) => {
    const passes = testFor(filter, (field) => fieldOf(store, part, field));
    return passes ? narrowed(part, passes) : [];
  });
}

export function* cellsIn(store: Store, selection: Selection, field: string): Generator<string[]> {
  for (const part of selection) {
    const cells = fieldOf(store, part, field).split('\n');
    yield picked(part, (at) => cells[at] ?? cells[0] ?? '');
  }
}

export const urlsIn = (store: Store, selection: Selection): Generator<string[]> => cellsIn(store, selection, 'url');

function rowsOf(store: Store, part: Part): RecordRow[] {
  const { source, change, ...tail } = part.about ?? {};
  const { chunk } = part;
  const head = { source, change };
  const rows =
    'records' in chunk ? chunk.records.map((record) => ({ ...head, ...record })) : store.chunks.records(chunk, head);
  return picked(part, (at) => Object.assign(rows[at] as RecordRow, tail));
}

export function* rowsIn(store: Store, selection: Selection): Generator<RecordRow[]> {
  for (const part of selection) yield rowsOf(store, part);
}

/** `limit` records from `offset`. It reads only the chunks that hold them. */
export function pageOf(store: Store, selection: Selection, offset: number, limit: number): RecordRow[] {
  let end = 0;
  return selection.flatMap((part) => {
    const start = end;
    end += sizeOfPart(part);
    if (end <= offset || start >= offset + limit) return [];
    return rowsOf(store, part).slice(Math.max(offset - start, 0), offset + limit - start);
  });
}

/** What passes the filter, and its counts by each of `fields`. */
export function sifted(store: Store, selection: Selection, { search, where }: RecordFilter, fields: string[]) {
  const found = filtered(store, selection, { search, where: [] });
  const passing = filtered(store, found, { search: '', where });
  const counts: Breakdown = breakDown(fields, where, (field, others) => {
    const among = others.length === where.length ? passing : filtered(store, found, { search: '', where: others });
    return countCells(field, cellsIn(store, among, field));
  });
  return { passing, counts };
}
