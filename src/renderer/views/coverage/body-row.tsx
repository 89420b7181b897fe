import { ArrowDown, ArrowUp } from 'lucide-react';
import { type CoverageRow, MAIN_KINDS } from '../../../shared/model/coverage.ts';
import { describeLapseOf, STATUS_TITLES, titleOfBody } from '../../../shared/wording/coverage.ts';
import { formatCount, hostNameOf } from '../../../shared/wording/format.ts';
import { Badge, SiteText } from '../../ui/index.ts';
import { COLUMNS, type ColumnName, type Sort, sortAfterClick } from './sorting.ts';
import { MARKS, markOf } from './statuses.ts';
import { YearStrip } from './year-strip.tsx';

export function BodyHeadings({ sort, onSort }: { sort: Sort; onSort: (sort: Sort) => void }) {
  const Arrow = sort.descending ? ArrowDown : ArrowUp;
  return (
    <div className="coverage-cells coverage-headings" role="group" aria-label="Sort by">
      {(Object.keys(COLUMNS) as ColumnName[]).map((name) => (
        <button
          key={name}
          type="button"
          className={`label coverage-${name}`}
          aria-pressed={sort.by === name}
          title={name === 'years' ? 'Sort by the newest record' : undefined}
          onClick={() => onSort(sortAfterClick(sort, name))}
        >
          {COLUMNS[name].title}
          {sort.by === name && <Arrow />}
        </button>
      ))}
    </div>
  );
}

export function BodyRow({ row }: { row: CoverageRow }) {
  const { name, sites, cause, records, truncated = false, years = [], newestByKind } = row;
  const mark = markOf(row);
  const remark = [describeLapseOf(row), row.formerSources && 'Its former site is still read', cause]
    .filter(Boolean)
    .join('. ');
  return (
    <div className="coverage-cells">
      <SiteText className="clip coverage-body">{titleOfBody(row)}</SiteText>
      <span>
        <Badge {...MARKS[mark]}>{STATUS_TITLES[mark]}</Badge>
      </span>
      <span className="figure clip coverage-records">
        {records !== undefined && formatCount(records, { truncated })}
      </span>
      <YearStrip years={years} />
      {MAIN_KINDS.map((kind) => (
        <span key={kind} className="figure small clip">
          {newestByKind?.[kind]?.slice(0, kind === 'budget' ? 'YYYY'.length : undefined)}
        </span>
      ))}
      <SiteText className="muted small clip coverage-host">{name && sites[0] ? hostNameOf(sites[0]) : ''}</SiteText>
      <SiteText className="muted small clip coverage-remark">{remark}</SiteText>
    </div>
  );
}
