import { Ellipsis, FolderOpen, ListChecks, SearchX } from 'lucide-react';
import { useMemo } from 'react';
import type { SeedRow } from '../../../../shared/model/triage.ts';
import { formatNumber } from '../../../../shared/wording/format.ts';
import { afterPending } from '../../../app/in-order.ts';
import { OUTCOMES } from '../../../parts/outcomes.ts';
import { attempt, Button, EmptyState, IconButton, Menu, Pane, SearchField, VirtualList } from '../../../ui/index.ts';
import { listCommands } from '../commands.ts';
import { countChoices, type Filter, hasFailed, NO_FILTER } from '../filter.ts';
import { focusList, openList } from '../intake.ts';
import { useTriage } from '../state.ts';
import { select, setFilter } from '../sync.ts';
import { Composer } from './composer.tsx';
import { Markable, MarksBar, markShown } from './marks.tsx';
import { SeedItem } from './seed-item.tsx';
import './seeds.css';

const CHOICES = {
  outcome: {
    all: 'Any outcome',
    ...Object.fromEntries(Object.entries(OUTCOMES).map(([outcome, { title }]) => [outcome, title])),
    serious: 'Suspect',
  },
  standing: {
    all: 'Any decision',
    undecided: 'To decide',
    accepted: 'Accepted',
    rejected: 'Rejected',
    promoted: 'Promoted',
  },
};

function Choice({ by, label, rows }: { by: 'outcome' | 'standing'; label: string; rows: SeedRow[] }) {
  const value = useTriage(({ filter }) => filter[by]);
  const counts = useMemo(() => countChoices(rows, by), [by, rows]);
  const options = Object.entries(CHOICES[by]).map(([choice, title]) => (
    <option key={choice} value={choice}>
      {choice === 'all' ? title : `${title} (${formatNumber(counts[choice] ?? 0)})`}
    </option>
  ));
  return (
    <select
      aria-label={label}
      data-active={value !== 'all'}
      value={value}
      onChange={({ target }) => setFilter({ [by]: target.value } as Partial<Filter>)}
    >
      {options}
    </select>
  );
}

function Filters({ rows }: { rows: SeedRow[] }) {
  const text = useTriage(({ filter }) => filter.text);
  return (
    <div className="seed-filters">
      <SearchField
        label="Filter hosts"
        value={text}
        onChange={(typed) => setFilter({ text: typed })}
        onKeyDown={({ key }) => (key === 'Enter' || key === 'ArrowDown') && focusList()}
      />
      <Choice by="outcome" label="Filter by outcome" rows={rows} />
      <Choice by="standing" label="Filter by decision" rows={rows} />
    </div>
  );
}

function SeedList() {
  const shown = useTriage((state) => state.shown);
  const selectedId = useTriage((state) => state.selectedId);
  if (!shown.length) {
    const clear = (
      <Button small onClick={() => setFilter(NO_FILTER)}>
        Clear the filters
      </Button>
    );
    return <EmptyState icon={SearchX} title="No host matches" actions={clear} />;
  }
  return (
    <div className="seed-list">
      <VirtualList
        label="Hosts"
        items={shown}
        rowHeight={50}
        selected={shown.findIndex(({ id }) => id === selectedId)}
        // A key that was pressed before the click still acts on the host that it was pressed for.
        onSelect={({ id }) => afterPending(() => select(id))}
      >
        {(row) => (
          <Markable id={row.id}>
            <SeedItem row={row} />
          </Markable>
        )}
      </VirtualList>
    </div>
  );
}

export function SeedsPane() {
  const rows = useTriage((state) => state.rows);
  const shownCount = useTriage(({ shown }) => shown.length);
  const busy = useTriage(({ progress }) => progress.waiting > 0);
  const more = [
    { title: 'Mark all shown', icon: ListChecks, keys: 'shift+m', enabled: shownCount > 0, run: markShown },
    { ...listCommands['retry-failed'], enabled: rows.some(hasFailed) },
    { ...listCommands['stop-all'], enabled: busy },
    { ...listCommands['unlist-shown'], enabled: shownCount > 0 },
  ];
  const tools = (
    <span className="tools">
      <IconButton
        small
        icon={FolderOpen}
        label="Open a host list"
        keys="mod+o"
        onClick={() => void attempt(openList)}
      />
      <Menu items={more}>
        <IconButton small icon={Ellipsis} label="More for the list" />
      </Menu>
    </span>
  );
  const count = `${shownCount < rows.length ? `${formatNumber(shownCount)} of ` : ''}${formatNumber(rows.length)}`;
  return (
    <Pane title="Seeds" note={rows.length > 0 && count} tools={tools} scrolls={false}>
      <Composer autoFocus={!rows.length} />
      {rows.length > 0 && (
        <>
          <Filters rows={rows} />
          <SeedList />
          <MarksBar />
        </>
      )}
    </Pane>
  );
}
