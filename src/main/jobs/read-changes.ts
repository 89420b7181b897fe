import type { ChangeRow } from '../../shared/model/changes.ts';
import { countCells } from '../../shared/model/record-counts.ts';
import type { RecordFilter } from '../../shared/model/record-filter.ts';
import type { FilterOption } from '../../shared/model/record-query.ts';
import type { UndoStep } from '../../shared/model/undo.ts';
import { plural } from '../../shared/wording/format.ts';
import { optionsFor } from '../records/filter-options.ts';
import { type Changes, changesOf, WINDOW } from '../sources/records/changes.ts';
import { filterListing } from '../sources/records/listing.ts';
import { cellsIn, rowsIn } from '../sources/records/selection.ts';
import type { Store } from '../store/store.ts';

/** What some changes can be narrowed to by one field. */
export function changeOptions(store: Store, { listing }: Changes, filter: RecordFilter, field: string): FilterOption[] {
  const columns = new Map(listing.selection.map(({ about }) => [about?.source ?? '', about?.fields ?? {}]));
  return optionsFor(field, filter.where, columns, (counted, where) => {
    const { selection } = filterListing(store, listing, { ...filter, where });
    return countCells(counted, cellsIn(store, selection, counted)).map(([text, count]) => ({ text, count }));
  });
}

/** What was on screen: the unread changes up to an event, under a filter, or one row of them. */
export interface Shown {
  upTo: number;
  filter: RecordFilter;
  only?: Pick<ChangeRow, 'id' | 'change'>;
}

/** Marks what was shown as read in the window. What has come since stays unread, even of the same record. */
export function markRead(store: Store, { upTo, filter, only }: Shown): UndoStep | null {
  return store.write(() => {
    const { listing, eventsOf } = changesOf(store, { reader: WINDOW, upTo });
    const shown = [...rowsIn(store, filterListing(store, listing, filter).selection)].flat() as ChangeRow[];
    const rows = shown.filter(({ id, change }) => !only || (id === only.id && change === only.change));
    if (!rows.length) return null;
    const events = rows.flatMap(eventsOf);
    store.events.setRead(events, true);
    return store.undoSteps.add(`Marked ${plural(rows.length, 'change')} as read.`, [{ of: 'read', events }]);
  });
}
