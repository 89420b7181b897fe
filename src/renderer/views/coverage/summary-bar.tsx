import { type CoverageFilter, type CoverageRow, countLapses, countStatuses } from '../../../shared/model/coverage.ts';
import { STATUS_TITLES } from '../../../shared/wording/coverage.ts';
import { formatNumber, plural } from '../../../shared/wording/format.ts';
import { MARKS, type Mark, markOf } from './statuses.ts';

interface KeysProps<Value> {
  counts: [Value, number][];
  chosen: Value[] | undefined;
  onChoose: (chosen: Value[]) => void;
}

function Keys<Value extends Mark>({ counts, chosen = [], onChoose }: KeysProps<Value>) {
  // A chosen key stays when its last row has moved on, or it could not be let go.
  const emptied = chosen
    .filter((value) => !counts.some(([each]) => each === value))
    .map((value) => [value, 0] as const);
  return [...counts, ...emptied].map(([value, count]) => {
    const { icon: Icon, tone } = MARKS[value as Mark];
    return (
      <button
        key={value}
        type="button"
        className="coverage-key"
        aria-pressed={chosen.includes(value)}
        onClick={() => onChoose([...new Set(chosen).symmetricDifference(new Set([value]))])}
      >
        <Icon data-tone={tone} />
        <strong className="figure">{formatNumber(count)}</strong> {STATUS_TITLES[value]}
      </button>
    );
  });
}

interface Props {
  rows: CoverageRow[];
  filter: CoverageFilter;
  onFilter: (filter: CoverageFilter) => void;
}

/** How many bodies are covered, the share of each status, and a key whose entries filter the rows. */
export function SummaryBar({ rows, filter, onFilter }: Props) {
  const statuses = countStatuses(rows);
  const covered = new Map(statuses).get('covered') ?? 0;
  const byMark = Map.groupBy(rows, markOf);
  const lapsed = covered - (byMark.get('covered')?.length ?? 0);
  const shares = new Set<Mark>(['covered', 'overdue', 'quiet', ...statuses.map(([status]) => status)]);
  return (
    <div className="coverage-summary">
      <p className="coverage-headline">
        <strong>
          {formatNumber(covered)} of {plural(rows.length, 'body', 'bodies')} covered
        </strong>
        {lapsed > 0 && <span className="muted">{formatNumber(lapsed)} of them behind with their own publishing</span>}
      </p>
      <div className="coverage-bar" aria-hidden>
        {[...shares].map(
          (mark) =>
            byMark.has(mark) && (
              <span key={mark} data-tone={MARKS[mark].tone} style={{ flexGrow: byMark.get(mark)?.length }} />
            ),
        )}
      </div>
      <div className="row wrap" role="group" aria-label="Show only">
        <Keys
          counts={statuses}
          chosen={filter.statuses}
          onChoose={(chosen) => onFilter({ ...filter, statuses: chosen })}
        />
        <span className="grow" />
        <Keys
          counts={countLapses(rows)}
          chosen={filter.lapses}
          onChoose={(lapses) => onFilter({ ...filter, lapses })}
        />
      </div>
    </div>
  );
}
