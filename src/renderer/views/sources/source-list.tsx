import { CirclePause, CloudOff, SearchX, TriangleAlert } from 'lucide-react';
import { useRef } from 'react';
import { fieldsHold, nameIn } from '../../../shared/model/fields.ts';
import type { ListedSource, RemovedSource, SourceListing } from '../../../shared/model/source.ts';
import { formatNumber, plural } from '../../../shared/wording/format.ts';
import { describeWait } from '../../../shared/wording/runs.ts';
import { describeLatestCount } from '../../../shared/wording/sources.ts';
import { useCommands } from '../../app/commands.ts';
import { stepCommands } from '../../app/list-commands.ts';
import { Mark, type Marking, markCommands, Unmark } from '../../parts/marks.tsx';
import {
  Badge,
  EmptyState,
  SearchField,
  Segmented,
  type Selection,
  SiteText,
  Spinner,
  VirtualList,
} from '../../ui/index.ts';
import { useRunState } from './jobs.ts';

export type Row = ListedSource | RemovedSource;

export interface Filter {
  text: string;
  only: 'all' | 'drifted' | 'failing' | 'removed';
}

const STATES: { value: Filter['only']; title: string }[] = [
  { value: 'all', title: 'All' },
  { value: 'drifted', title: 'Drifted' },
  { value: 'failing', title: 'Failing' },
  { value: 'removed', title: 'Removed' },
];

export const isRemoved = (row: Row): row is RemovedSource => 'runs' in row;

export const keyOfRow = (row: Row): string => (isRemoved(row) ? `${row.id} ${row.site}` : row.id);

const isFailing = (row: ListedSource): boolean => row.unreachable || row.failed;

function standingOf(row: ListedSource): string {
  if (row.drifted) return 'drifted';
  if (isFailing(row)) return 'failing';
  if (row.paused) return 'paused';
  if (!row.ranAt) return 'not run yet';
  return row.truncated ? 'incomplete' : 'ran whole';
}

/** "43 Sources, 40 ran whole, 3 failing". */
export function describeSources(rows: ListedSource[]): string {
  const groups = [...Map.groupBy(rows, standingOf)].sort(([, a], [, b]) => b.length - a.length);
  const parts = groups.map(([standing, { length }]) => `${formatNumber(length)} ${standing}`);
  return [plural(rows.length, 'Source'), ...parts].join(', ');
}

export function matching({ sources, removed }: SourceListing, { text, only }: Filter): Row[] {
  const wanted = text.trim().toLowerCase();
  const holds = (...texts: string[]): boolean => texts.join(' ').toLowerCase().includes(wanted);
  if (only === 'removed' || !sources.length) return removed.filter(({ id, site }) => holds(id, site));
  return sources
    .filter((row) => only === 'all' || (only === 'drifted' ? row.drifted : isFailing(row)))
    .filter(({ id, site, strategy, fields }) => holds(id, site, strategy) || fieldsHold(fields, wanted));
}

function Status({ row }: { row: ListedSource }) {
  if (row.drifted)
    return (
      <Badge tone="warn" icon={TriangleAlert}>
        drifted
      </Badge>
    );
  if (row.unreachable || row.failed)
    return (
      <Badge tone="bad" icon={CloudOff}>
        {row.unreachable ? 'unreachable' : 'failed'}
      </Badge>
    );
  if (row.paused) return <Badge icon={CirclePause}>paused</Badge>;
  return <span className="muted small">{row.strategy}</span>;
}

const shortSite = (site: string): string => site.replace(/^https:\/\/|\/$/g, '');

const describeUncounted = ({ failed }: ListedSource): string => (failed ? 'no count' : 'not run');

function SourceLines({ row }: { row: ListedSource }) {
  const run = useRunState(row.id);
  const estimate = run?.secondsLeft === undefined ? undefined : describeWait(run.secondsLeft);
  const latest = row.count === null ? describeUncounted(row) : describeLatestCount(row);
  return (
    <div className="two-lines">
      <strong className="row">
        <SiteText className="clip">{nameIn(row.fields) ?? row.id}</SiteText>
      </strong>
      {run ? (
        <span className="row muted small figure">
          {run.waiting ? (
            'waiting'
          ) : (
            <>
              <Spinner />
              {formatNumber(run.count ?? 0)}
            </>
          )}
        </span>
      ) : (
        <Status row={row} />
      )}
      <span className="muted small clip">{shortSite(row.site)}</span>
      <span className="muted small figure">{run ? estimate : latest}</span>
    </div>
  );
}

const RemovedLines = ({ row }: { row: RemovedSource }) => (
  <div className="two-lines">
    <strong className="clip">{row.id}</strong>
    <Badge>{row.id === row.site ? 'no Source' : 'removed'}</Badge>
    <span className="muted small clip">{shortSite(row.site)}</span>
    <span className="muted small figure">{plural(row.runs, 'run')}</span>
  </div>
);

interface Props extends Marking<string> {
  rows: Row[];
  selection: Selection<Row>;
  /** Whether a removed Source has left runs behind. */
  anyRemoved: boolean;
  filter: Filter;
  onFilter: (filter: Filter) => void;
}

export function SourceList({ rows, selection, anyRemoved, filter, onFilter, ...marking }: Props) {
  const search = useRef<HTMLInputElement>(null);
  const { current, index, select, step } = selection;
  useCommands('Sources', [
    ...stepCommands('Source', step),
    ...markCommands(marking, rows, current?.id),
    { id: 'filter-sources', title: 'Filter the Sources', keys: '/', run: () => search.current?.focus() },
  ]);
  return (
    <div className="master">
      <div className="master-tools">
        <SearchField
          ref={search}
          label="Filter Sources"
          placeholder="Filter by name, host or your columns"
          value={filter.text}
          onChange={(text) => onFilter({ ...filter, text })}
        />
        <div className="row wrap">
          <Segmented
            label="State"
            value={filter.only}
            options={STATES.filter(({ value }) => value !== 'removed' || anyRemoved || filter.only === value)}
            onChange={(only) => onFilter({ ...filter, only })}
          />
          <span className="grow" />
          <Unmark {...marking} />
        </div>
      </div>
      {rows.length ? (
        <VirtualList label="Sources" items={rows} rowHeight={48} selected={index} onSelect={select}>
          {(row) =>
            isRemoved(row) ? (
              <RemovedLines row={row} />
            ) : (
              <>
                <Mark id={row.id} {...marking} />
                <SourceLines row={row} />
              </>
            )
          }
        </VirtualList>
      ) : (
        <EmptyState icon={SearchX} title="No Source matches" />
      )}
    </div>
  );
}
