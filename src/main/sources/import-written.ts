import { isDeepStrictEqual } from 'node:util';
import { type Fields, nameIn } from '../../shared/model/fields.ts';
import type { ExportedSource } from '../../shared/model/source.ts';
import type { Origin } from '../store/entries.ts';
import type { Store } from '../store/store.ts';
import type { Reversal } from '../store/undo-steps.ts';
import { bodiesOf } from './bodies.ts';
import { fieldsOver, writtenOfSource } from './fields.ts';
import { sourceSubject } from './notes.ts';

/** Its rows stand in for bodies that none of the analyst's lists has. */
export const IMPORTED = 'imported Sources';

export interface Imported {
  source: ExportedSource;
  /** It takes the place of a stored Source, whose columns and note then yield to the file's. */
  replaces: boolean;
}

/** An export repeats a body's note on each of its Sources, so only one that differs becomes the Source's own. */
function keepNote(store: Store, { id, site, note }: ExportedSource): Reversal[] {
  if (!note || note === writtenOfSource(store, id).note) return [];
  const subject = sourceSubject({ id, site });
  const was = store.entries.noteOn(subject) ?? '';
  store.entries.setNote(subject, note);
  return [{ of: 'note', address: subject, was, now: note }];
}

/** Gives a Source's own row the file's columns. Bodies that share a Source cannot be told apart in those, and stay. */
function updateRow(store: Store, origin: Origin, now: Fields): Reversal[] {
  const [row, another] = bodiesOf(store, origin);
  if (!row || another) return [];
  store.entries.setFields(row.id, now);
  return [{ of: 'entry', id: row.id, was: row.fields, now }];
}

/** Keeps the columns and notes of Sources from a file, and gives the way back. A body that no list has gets one row. */
export function keepWritten(store: Store, imported: Imported[]): Reversal[] {
  const reversals: Reversal[] = [];
  const unlisted: { site: string; fields: Fields }[] = [];
  for (const each of imported) {
    const { id, site, fields = {} } = each.source;
    const [origin = { site, seedId: null }] = store.entries.origins(id);
    reversals.push(...keepNote(store, each.source));
    const known = fieldsOver(store, origin);
    if (!Object.keys(fields).length || isDeepStrictEqual(known, fields)) continue;
    if (each.replaces && Object.keys(known).length) reversals.push(...updateRow(store, origin, fields));
    else if (!nameIn(known) || nameIn(known) !== nameIn(fields)) unlisted.push({ site, fields });
  }
  let row = store.entries.all().filter(({ list }) => list === IMPORTED).length;
  for (const [text, sources] of Map.groupBy(unlisted, ({ fields }) => JSON.stringify(fields))) {
    const fields: Fields = JSON.parse(text);
    const addresses = [...new Set(sources.map(({ site }) => site))];
    reversals.push({
      of: 'entry',
      id: store.entries.put({ list: IMPORTED, row: ++row, addresses, fields }),
      now: fields,
    });
  }
  if (reversals.length) store.entries.reviseSeeds();
  return reversals;
}
