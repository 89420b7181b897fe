import { SearchX, Trash2 } from 'lucide-react';
import { useMemo, useRef } from 'react';
import { type CoverageFilter, type CoverageRow, matchesCoverage } from '../../../shared/model/coverage.ts';
import { api } from '../../api.ts';
import { buttonFor, type Command, runCommand, useCommands } from '../../app/commands.ts';
import { stepCommands } from '../../app/list-commands.ts';
import { manyHostsCommands } from '../../parts/many-hosts.tsx';
import { Mark, markCommands, Unmark } from '../../parts/marks.tsx';
import { done } from '../../parts/undo.tsx';
import { Button, EmptyState, SearchField, useKept, useSelection, VirtualList } from '../../ui/index.ts';
import { BodyDetails } from './body-details.tsx';
import { BodyHeadings, BodyRow } from './body-row.tsx';
import { MOST_URGENT_FIRST, sorted } from './sorting.ts';

/** Removing takes the rows themselves, whether or not they have hosts. */
function actsOn(rows: CoverageRow[], onDone: () => void): Command[] {
  const remove: Command = {
    id: 'remove-marked',
    title: 'Remove marked',
    icon: Trash2,
    enabled: rows.length > 0,
    run: () =>
      api.coverage
        .remove(rows.map(({ id }) => id))
        .then(done)
        .then(onDone),
  };
  const onHosts = manyHostsCommands([...new Set(rows.flatMap(({ seedIds }) => seedIds))], onDone);
  return [...onHosts.filter(({ id }) => id !== remove.id), remove];
}

interface Props {
  rows: CoverageRow[];
  filter: CoverageFilter;
  onFilter: (filter: CoverageFilter) => void;
}

export function BodyList({ rows, filter, onFilter }: Props) {
  const [sort, setSort] = useKept('coverage.sort', MOST_URGENT_FIRST);
  const [marks, onMarks] = useKept<ReadonlySet<number>>('coverage.marks', new Set());
  const search = useRef<HTMLInputElement>(null);
  const shown = useMemo(() => sorted(rows.filter(matchesCoverage(filter)), sort), [rows, filter, sort]);
  const { current, index, select, step } = useSelection('coverage.selected', shown, ({ id }) => id);
  // A mark that the filter hides is not acted on.
  const marked = shown.filter(({ id }) => marks.has(id));
  const marking = { marks: new Set(marked.map(({ id }) => id)), onMarks };
  // Rows that are marked while an act is under way stay marked.
  const acts = actsOn(marked, () => onMarks((now) => now.difference(marking.marks)));
  useCommands('Coverage', [
    ...stepCommands('body', step),
    { id: 'filter-bodies', title: 'Filter the bodies', keys: '/', run: () => search.current?.focus() },
    ...markCommands(marking, shown, current?.id),
    ...acts,
  ]);
  const showAll = <Button onClick={() => onFilter({})}>Show all</Button>;
  return (
    <div className="list-and-details coverage">
      <div className="master">
        <div className="master-tools">
          <div className="row wrap coverage-tools">
            <SearchField
              ref={search}
              label="Filter bodies"
              placeholder="Filter by any of your columns"
              value={filter.search ?? ''}
              onChange={(text) => onFilter({ ...filter, search: text })}
            />
            {marked.length > 0 &&
              acts.map((act) => <Button key={act.id} small disabled={!act.enabled} {...buttonFor(act)} />)}
            <Unmark {...marking} />
            {!marked.length && shown.length > 0 && (
              <Button small variant="quiet" keys="shift+m" onClick={() => void runCommand('mark-all')}>
                Mark all
              </Button>
            )}
          </div>
        </div>
        <BodyHeadings sort={sort} onSort={setSort} />
        {current ? (
          <VirtualList label="Bodies" items={shown} rowHeight={48} selected={index} onSelect={select}>
            {(row) => (
              <>
                <Mark id={row.id} {...marking} />
                <BodyRow row={row} />
              </>
            )}
          </VirtualList>
        ) : (
          <EmptyState icon={SearchX} title="No body matches" actions={showAll} />
        )}
      </div>
      {current && <BodyDetails row={current} />}
    </div>
  );
}
