import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { isFiltering, NO_FILTER } from '../../../shared/model/record-filter.ts';
import { isNarrowed } from '../../../shared/model/record-query.ts';
import { useCommands } from '../../app/commands.ts';
import { stepCommands } from '../../app/list-commands.ts';
import { Button, EmptyState, ErrorState, Skeleton, useSelection, VirtualList } from '../../ui/index.ts';
import { useRecordQuery } from './state.ts';

const ROW_HEIGHT = 30;

interface TableProps<Row> {
  /** The list's name, and that of one row. */
  label: string;
  noun: 'record' | 'meeting' | 'lapse';
  headings: string[];
  answer: { data?: Row[]; error?: string };
  /** The list starts again from its top when this changes. */
  resetOn: string;
  keyOf: (row: Row) => string | number;
  cells: (row: Row, above?: Row) => ReactNode;
  panel: (row: Row) => ReactNode;
  /** Shown when there is no row, and no filter to blame. */
  empty: ReactNode;
  onEnd?: () => void;
}

function Rows<Row>({
  label,
  noun,
  headings,
  rows,
  resetOn,
  keyOf,
  cells,
  panel,
  onEnd,
}: TableProps<Row> & { rows: Row[] }) {
  const { current, index, select, step } = useSelection(`records.selected ${noun} ${resetOn}`, rows, keyOf);
  // The arrows work wherever the focus is, since each new search replaces the list that had it.
  useCommands(
    'Records',
    stepCommands(noun, step).map((command, at) => ({ ...command, alias: ['arrowdown', 'arrowup'][at] })),
  );
  return (
    <div className="list-and-details records-table" data-rows={noun}>
      <div className="master">
        <div className="table-cells table-headings label" aria-hidden>
          {headings.map((heading) => (
            <span key={heading} className="clip">
              {heading}
            </span>
          ))}
        </div>
        <VirtualList label={label} items={rows} rowHeight={ROW_HEIGHT} selected={index} onSelect={select} onEnd={onEnd}>
          {(row, at) => <div className="table-cells">{cells(row, rows[at - 1])}</div>}
        </VirtualList>
      </div>
      {current && panel(current)}
    </div>
  );
}

/** One of the view's lists, with its selected row's panel beside it. */
export function Table<Row>(props: TableProps<Row>) {
  const [query, setQuery] = useRecordQuery();
  const { answer, noun, resetOn, empty } = props;
  if (answer.error) return <ErrorState title="That could not be read">{answer.error}</ErrorState>;
  if (!answer.data) return <Skeleton />;
  if (answer.data.length) return <Rows key={resetOn} {...props} rows={answer.data} />;
  if (!(noun === 'record' ? isNarrowed(query) : isFiltering(query))) return empty;
  const clear = <Button onClick={() => setQuery(NO_FILTER)}>Clear the filters</Button>;
  return (
    <EmptyState icon={SearchX} title={noun === 'lapse' ? 'Nothing matches' : `No ${noun} matches`} actions={clear} />
  );
}
