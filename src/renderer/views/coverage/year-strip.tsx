import { useState } from 'react';
import type { Counts } from '../../../shared/model/record-counts.ts';
import { plural } from '../../../shared/wording/format.ts';
import { describeYearsHeld } from '../../../shared/wording/records.ts';

const YEARS_SHOWN = 12;
const LOWEST_BAR_PERCENT = 30;

/** A bar for each of the latest years, on one axis for every body. A past year with no record, after its first, is a gap. */
export function YearStrip({ years, labelled }: { years: Counts; labelled?: boolean }) {
  const [thisYear] = useState(() => new Date().getFullYear());
  if (!years.length) return <span />;
  const counts = new Map(years.map(([year, count]) => [Number(year), count]));
  const shown = Array.from({ length: YEARS_SHOWN }, (_, at) => thisYear - YEARS_SHOWN + 1 + at);
  const most = Math.max(...shown.map((year) => counts.get(year) ?? 0));
  const firstYear = Number(years[0]?.[0]);
  return (
    <span className="year-strip" data-labelled={labelled} role="img" aria-label={describeYearsHeld(years)}>
      {shown.map((year) => {
        const count = counts.get(year) ?? 0;
        const empty = year > firstYear && year < thisYear ? 'gap' : 'none';
        const height = count ? `${Math.max(LOWEST_BAR_PERCENT, (100 * count) / most)}%` : undefined;
        return (
          <span key={year} data-year={String(year).slice(2)} title={`${year}: ${plural(count, 'record')}`}>
            <span data-holds={count ? 'records' : empty} style={{ height }} />
          </span>
        );
      })}
    </span>
  );
}
