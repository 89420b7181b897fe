import type { ShownChange } from '../../../../shared/contract/changes.ts';
import type { Contract } from '../../../../shared/contract/index.ts';
import type { ChangeRow } from '../../../../shared/model/changes.ts';
import { countRows } from '../../../../shared/model/record-counts.ts';
import { changeOptions, markRead } from '../../../jobs/read-changes.ts';
import { type Changes, changesOf, countUnread, WINDOW } from '../../../sources/records/changes.ts';
import { exportChanges, filterChanges, newsOf } from '../../../sources/records/news.ts';
import type { Store } from '../../../store/store.ts';
import type { Handlers } from '../handler.ts';
import { latest } from '../latest.ts';
import { save } from '../save-records.ts';

const latestChanges = latest<Changes>();

const changesSince = (store: Store, since?: string): Changes =>
  latestChanges([since, store.revision()], () => changesOf(store, { since, reader: WINDOW }));

function withRecord(store: Store, row: ChangeRow): ShownChange {
  const record = (row.category === 'record' || row.category === 'file') && store.records.get(row.id);
  return record ? { ...row, record: { ...record, fields: row.fields } } : row;
}

export default {
  list({ since, filter, limit }, { store }) {
    const { rows, overview } = newsOf(store, filterChanges(store, changesSince(store, since), filter));
    const shown = rows.slice(0, limit).map((row) => withRecord(store, row));
    return { total: rows.length, counts: countRows(rows, 'change'), rows: shown, overview };
  },
  options: ({ since, filter, field }, { store }) => changeOptions(store, changesSince(store, since), filter, field),
  unread: (_, { store }) => countUnread(store),
  markRead: (shown, { store }) => markRead(store, shown),
  export({ since, filter, format }, context) {
    const { store } = context;
    const changes = filterChanges(store, changesSince(store, since), filter);
    return save(context, (options) => exportChanges(store, changes, format, options));
  },
} satisfies Handlers<Contract['changes']>;
