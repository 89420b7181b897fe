import { isDeepStrictEqual } from 'node:util';
import { type Fields, hasColumns, nameIn } from '../../shared/model/fields.ts';
import type { ListEntry } from '../../shared/model/host-list.ts';
import { bodySubject, type Origin, type StoredEntry } from '../store/entries.ts';
import type { Store } from '../store/store.ts';
import { bodiesOf, isCurrent } from './bodies.ts';
import { fieldsOver } from './fields.ts';
import { IMPORTED } from './import-written.ts';
import { editionsOf, pairRows, site } from './same-body.ts';

const PASTED = 'pasted text';

/** Two counties' files may have one name. The second becomes "bodies.csv #2". */
function freeName(file: string, stored: StoredEntry[]): string {
  const taken = new Set(stored.map(({ list }) => list));
  let name = file;
  for (let number = 2; taken.has(name); number++) name = `${file} #${number}`;
  return name;
}

/** Takes a site that was corrected out of Triage, or `promote --all` would pin it. One that has a Source stays. */
function unlistFormerSites(store: Store, { addresses }: StoredEntry): void {
  for (const address of addresses) {
    if (store.entries.at(address).some(isCurrent)) continue;
    const seed = store.seeds.get(store.seeds.idOf(address) ?? 0);
    if (seed && seed.standing !== 'promoted' && !seed.queued) store.seeds.setListed(seed.id, false);
  }
}

function keepRows(store: Store, entries: ListEntry[], stored: StoredEntry[], file: string | undefined): void {
  const isNamesake = (list: string): boolean => list.replace(/ #\d+$/, '') === file;
  const editions = editionsOf(entries, stored, isNamesake);
  // Only the same file again speaks for what it lacks. A paste or a copy may be a part.
  const replaced = editions.find(isNamesake);
  const list = replaced ?? (file === undefined ? PASTED : freeName(file, stored));
  const pairs = pairRows(entries, stored, editions, replaced);
  const paired = new Set(pairs.values());
  for (const row of stored) if (row.list === replaced && !paired.has(row)) store.entries.setRemoved(row.id, true);

  for (const entry of entries) {
    const row = pairs.get(entry);
    if (!row) {
      if (hasColumns(entry) || !store.entries.at(entry.addresses[0] ?? '').some(isCurrent))
        store.entries.put({ ...entry, list });
    } else if (hasColumns(entry) && (row.list === replaced || !hasColumns(row))) {
      store.entries.put({ ...entry, id: row.id, list });
    } else {
      const position = row.list === replaced || row.removed ? { list, row: entry.row } : row;
      // A list that lacks a body's site, or names only one of its sites, takes none away.
      const addsSites = hasColumns(entry) ? site(entry) : site(entry) === site(row);
      const addresses = addsSites ? entry.addresses : row.addresses;
      store.entries.put({ ...position, id: row.id, addresses, fields: { ...row.fields, ...entry.fields } });
    }
  }
  for (const [entry, row] of pairs) if (site(entry) !== site(row)) unlistFormerSites(store, row);
}

const areOneBody = (a: Fields, b: Fields): boolean =>
  isDeepStrictEqual(a, b) || (nameIn(a) !== undefined && nameIn(a) === nameIn(b));

/** Removes each row that an import made, once the lists have its body over all its Sources. */
function dropStandIns(store: Store, standIns: StoredEntry[]): void {
  if (!standIns.length) return;
  const { entries } = store;
  const sited = entries
    .origins()
    .flatMap((origin) => [origin.site, ...(origin.formerSites ?? [])].map((at) => ({ at, origin })));
  const bySite = Map.groupBy(sited, ({ at }) => at);
  for (const standIn of standIns) {
    const note = entries.noteOn(bodySubject(standIn.id));
    // While it is stored, it hides the rows above it.
    entries.remove(standIn.id);
    const origins = standIn.addresses.flatMap(
      (address): Origin[] => bySite.get(address)?.map(({ origin }) => origin) ?? [{ site: address, seedId: null }],
    );
    const [row, another] = origins[0] ? bodiesOf(store, origins[0]) : [];
    const isListed = row && origins.every((origin) => areOneBody(fieldsOver(store, origin), standIn.fields));
    const heir = bodySubject(isListed ? row.id : entries.put(standIn));
    if (isListed && !another) entries.setFields(row.id, { ...standIn.fields, ...row.fields });
    if (!isListed) entries.setRemoved(standIn.id, standIn.removed);
    if (note) entries.setNote(heir, [entries.noteOn(heir), note].filter(Boolean).join(' '));
  }
}

/** Keeps a list's rows. One that is known is updated, and none is repeated. `file` is the name of the file, if it is one. */
export function keepList(store: Store, entries: ListEntry[], file?: string): void {
  store.write(() => {
    const { standIns = [], own = [] } = Object.groupBy(store.entries.all({ withRemoved: true }), ({ list }) =>
      list === IMPORTED ? 'standIns' : 'own',
    );
    keepRows(store, entries, own, file);
    if (!entries.some(hasColumns)) return;
    dropStandIns(store, standIns);
    store.entries.reviseSeeds();
  });
}
