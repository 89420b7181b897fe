import type { ChangeFormat, ChangeRow, News } from '../../../shared/model/changes.ts';
import { ANALYSTS, filterRows, isFiltering, type RecordFilter } from '../../../shared/model/record-filter.ts';
import { sourceNameOf } from '../../../shared/wording/found.ts';
import type { ScreenOptions } from '../../records/files/url-screen.ts';
import type { Store } from '../../store/store.ts';
import { atomFeed } from './atom.ts';
import type { Changes } from './changes.ts';
import { digest } from './digest.ts';
import { exportRecords, type RecordsExport } from './export-records.ts';
import { fieldNamed, filterListing } from './listing.ts';
import { rowsIn } from './selection.ts';

/** The changes that pass a filter. Only a condition on Sources hides a failing one: what it would have listed is unknown. */
export function filterChanges(store: Store, changes: Changes, filter: RecordFilter): Changes {
  const { listing, overview } = changes;
  const where = filter.where
    .map((condition) => ({ ...condition, field: fieldNamed(condition.field, listing.headings) }))
    .filter(({ field }) => field === 'source' || field.startsWith(ANALYSTS));
  return {
    ...changes,
    listing: filterListing(store, listing, filter),
    overview: {
      ...overview,
      filtered: isFiltering(filter),
      troubles: filterRows(overview.troubles, { search: '', where }),
    },
  };
}

/** A portal may hold all that follows, and what may be old can wait. */
function rankOf({ category, newlySeen }: ChangeRow): number {
  if (category === 'portal') return 0;
  if (category === 'page') return 3;
  return newlySeen ? 2 : 1;
}

const dayOf = ({ date, period }: ChangeRow): string => date ?? period ?? '';

/** Changes in the order in which a person reads them: by the body's name, and then the latest meeting first. */
export function newsOf(store: Store, { listing, overview }: Changes): News {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const all = [...rowsIn(store, listing.selection)].flat() as ChangeRow[];
  const rows = [...Map.groupBy(all, ({ source }) => source).values()]
    .map((its) => ({ name: sourceNameOf(its[0] as ChangeRow), its }))
    .sort((a, b) => compare(a.name, b.name))
    .flatMap(({ its }) =>
      its.sort((a, b) => rankOf(a) - rankOf(b) || compare(dayOf(b), dayOf(a)) || compare(a.body ?? '', b.body ?? '')),
    );
  return { rows, overview };
}

export async function exportChanges(
  store: Store,
  changes: Changes,
  format: ChangeFormat,
  options?: ScreenOptions,
): Promise<RecordsExport> {
  if (format !== 'atom' && format !== 'html') return exportRecords(store, changes.listing, format, options);
  const news = newsOf(store, changes);
  return {
    text: format === 'atom' ? atomFeed(news, store.path) : digest(news),
    outcome: () => ({ count: news.rows.length, notes: {} }),
  };
}
