import { CheckCheck, CircleCheck, FileDiff, SearchX } from 'lucide-react';
import { useCallback } from 'react';
import type { ChangesPage } from '../../../shared/contract/changes.ts';
import { CHANGE_FORMATS, type ChangeRow, readSince } from '../../../shared/model/changes.ts';
import { addDays, localDay } from '../../../shared/model/days.ts';
import { isFiltering, NO_FILTER } from '../../../shared/model/record-filter.ts';
import { describeWeek } from '../../../shared/wording/changes.ts';
import { plural } from '../../../shared/wording/format.ts';
import { api, useLatest, useQuery } from '../../api.ts';
import { buttonFor, useCommands } from '../../app/commands.ts';
import { inOrder } from '../../app/in-order.ts';
import { show } from '../../app/navigation.ts';
import { ExportMenu } from '../../parts/export-menu.tsx';
import { CorrectDialog } from '../../parts/record/correct-dialog.tsx';
import { FilterRow, PICKERS } from '../../parts/record/filter-row.tsx';
import { done } from '../../parts/undo.tsx';
import {
  Button,
  EmptyState,
  ErrorState,
  formatMoment,
  Segmented,
  Skeleton,
  Spinner,
  useKept,
  View,
} from '../../ui/index.ts';
import { ChangeTable } from './change-table.tsx';
import { Caveats, Troubles } from './troubles.tsx';
import './changes.css';

const FIRST_ROWS = 200;
const CHANGE_PICKERS = [{ title: 'Change', field: 'change', keys: 'h' } as const, ...PICKERS];
const PERIODS = [
  { value: 'unread', title: 'Unread' },
  { value: 'since', title: 'Since' },
];

interface NoChangesProps {
  overview: ChangesPage['overview'];
  onClear?: () => void;
  /** Given while the list is of what is unread. */
  onLookBack?: () => void;
}

function NoChanges({ overview: { ranAt, sources, compared, troubles }, onClear, onLookBack }: NoChangesProps) {
  if (onClear) {
    const clear = <Button onClick={onClear}>Clear the filters</Button>;
    return <EmptyState icon={SearchX} title="No change matches" actions={clear} />;
  }
  const toSources = <Button onClick={() => show('sources')}>Go to Sources</Button>;
  if (!ranAt || (onLookBack && !compared && !troubles.length)) {
    return (
      <EmptyState icon={FileDiff} title="Nothing to compare yet" actions={toSources}>
        From a Source's second run on, its added, changed and removed records are listed here.
      </EmptyState>
    );
  }
  const isSure = compared === sources && !troubles.length;
  const lookBack = onLookBack && <Button onClick={onLookBack}>Show earlier changes</Button>;
  return (
    <EmptyState
      icon={isSure ? CircleCheck : FileDiff}
      tone={isSure ? 'good' : 'plain'}
      title={onLookBack ? 'Nothing unread' : 'No changes'}
      actions={lookBack}
    >
      The latest run began on {formatMoment(ranAt)}.
      {troubles.length > 0 && ` News may be missing from ${plural(troubles.length, 'Source')} above.`}
    </EmptyState>
  );
}

export default function ChangesView() {
  const [period, setPeriod] = useKept('changes.period', 'unread');
  const [day, setDay] = useKept('changes.day', addDays(localDay(), -7));
  const [filter, setFilter] = useKept('changes.filter', NO_FILTER);
  const query = { since: period === 'since' ? readSince(day) : undefined, filter };
  const name = JSON.stringify(query);
  const [longer, setLonger] = useKept('changes.length', { name, limit: FIRST_ROWS });
  const limit = longer.name === name ? longer.limit : FIRST_ROWS;
  const { data: revision } = useQuery(() => api.sources.revision());
  // The page carries its own query, so that an act is about what is shown, and not what is still being typed.
  const load = async () => ({ name, query, revision: revision ?? 0, ...(await api.changes.list({ ...query, limit })) });
  const { data: page, error, stale } = useLatest(load, revision === undefined ? undefined : [name, limit, revision]);
  const isFull = page?.name === name && page.rows.length === limit;
  const more = useCallback(() => isFull && setLonger({ name, limit: limit * 2 }), [isFull, name, limit, setLonger]);

  const canMark = !!page?.total && !page.query.since;
  const markRead = async (row?: ChangeRow): Promise<unknown> => {
    if (!page) return;
    const only = row && { id: row.id, change: row.change };
    const shown = { upTo: page.overview.upTo, filter: page.query.filter, only };
    return inOrder(async () => done(await api.changes.markRead(shown)));
  };
  const markAll = {
    id: 'mark-read',
    title: page && isFiltering(page.query.filter) ? 'Mark these as read' : 'Mark as read',
    icon: CheckCheck,
    keys: 'shift+r',
    enabled: canMark,
    run: () => markRead(),
  };
  useCommands('Changes', [markAll]);
  const lookBack = (): void => {
    const ranOn = localDay(new Date(page?.overview.ranAt ?? Date.now()));
    if (ranOn < day) setDay(ranOn);
    setPeriod('since');
  };

  const note = (
    <span className="row records-note">
      <Segmented label="Period" value={period} options={PERIODS} onChange={setPeriod} />
      {period === 'since' && (
        <input
          type="date"
          aria-label="Since"
          max="9999-12-31"
          value={day}
          onChange={({ target }) => setDay(target.value || day)}
        />
      )}
      <span role="status" className="clip">
        {page && page.name === name
          ? describeWeek(page.counts, page.overview, query.since ? undefined : 'Nothing unread')
          : stale && <Spinner />}
      </span>
    </span>
  );
  const tools = (
    <>
      {period === 'unread' && <Button disabled={!canMark} {...buttonFor(markAll)} />}
      <ExportMenu
        label={isFiltering(filter) ? 'Export matches' : 'Export changes'}
        formats={CHANGE_FORMATS}
        unit={(format) => (format === 'urls' ? ['address', 'addresses'] : ['change', 'changes'])}
        save={(format) => api.changes.export({ ...query, format })}
      />
    </>
  );
  return (
    <View title="Changes" note={note} tools={tools}>
      <FilterRow
        subject="changes"
        query={filter}
        onChange={setFilter}
        pickers={CHANGE_PICKERS}
        optionsOf={(field) => api.changes.options({ ...query, field })}
      >
        {page && <Caveats caveats={page.overview.caveats} />}
      </FilterRow>
      {error && <ErrorState title="The changes could not be read">{error}</ErrorState>}
      {!page && !error && <Skeleton />}
      {page && <Troubles troubles={page.overview.troubles} />}
      {page?.total === 0 && (
        <NoChanges
          overview={page.overview}
          onClear={isFiltering(filter) ? () => setFilter(NO_FILTER) : undefined}
          onLookBack={page.query.since ? undefined : lookBack}
        />
      )}
      {!!page?.total && (
        <ChangeTable
          key={page.name}
          rows={page.rows}
          revision={page.revision}
          onEnd={more}
          onRead={canMark ? markRead : undefined}
        />
      )}
      <CorrectDialog />
    </View>
  );
}
