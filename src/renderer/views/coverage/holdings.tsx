import { Fragment } from 'react';
import { type CoverageRow, MAIN_KINDS } from '../../../shared/model/coverage.ts';
import { formatCount, plural } from '../../../shared/wording/format.ts';
import { describeYearsHeld } from '../../../shared/wording/records.ts';
import { ExternalLink, formatMoment, SiteText } from '../../ui/index.ts';
import { COLUMNS } from './sorting.ts';
import { YearStrip } from './year-strip.tsx';

/** What a body's Sources hold, once one has run. */
export function Holdings({ row }: { row: CoverageRow }) {
  const { lastRun, records = 0, otherFiles, pages, offsite, truncated = false, years = [], newest, newestByKind } = row;
  if (!lastRun) return null;
  const besides = [otherFiles && plural(otherFiles, 'other file'), pages && plural(pages, 'page')].filter(Boolean);
  return (
    <>
      {years.length > 0 && <YearStrip years={years} labelled />}
      <dl className="facts">
        <dt>Records</dt>
        <dd>
          {formatCount(records, { truncated })}
          {besides.length > 0 && <span className="muted">, and {besides.join(' and ')}</span>}
          {!!offsite && <span className="muted">; {plural(offsite, 'file')} on other hosts</span>}
        </dd>
        {years.length > 0 && (
          <>
            <dt>Years</dt>
            <dd>{describeYearsHeld(years)}</dd>
            {newest && (
              <>
                <dt>Newest</dt>
                <dd>
                  <span className="figure">{newest.date}</span>{' '}
                  <ExternalLink url={newest.url}>
                    <SiteText className="break">{newest.title ?? newest.url}</SiteText>
                  </ExternalLink>
                </dd>
              </>
            )}
            {MAIN_KINDS.map((kind) => (
              <Fragment key={kind}>
                <dt>{COLUMNS[kind].title}</dt>
                <dd className="figure">{newestByKind?.[kind] ?? <span className="muted">none seen</span>}</dd>
              </Fragment>
            ))}
          </>
        )}
        <dt>Last run</dt>
        <dd>{formatMoment(lastRun)}</dd>
      </dl>
    </>
  );
}
