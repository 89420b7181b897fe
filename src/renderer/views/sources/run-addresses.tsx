import { Info, SearchX } from 'lucide-react';
import { useState } from 'react';
import type { Difference } from '../../../shared/contract/records.ts';
import { isFiltering, NO_FILTER } from '../../../shared/model/record-filter.ts';
import { type FinishedRun, RUN_FORMATS, type RunDiff } from '../../../shared/model/runs.ts';
import { formatCount } from '../../../shared/wording/format.ts';
import { describeDiff, describeRunBriefly } from '../../../shared/wording/runs.ts';
import { api } from '../../api.ts';
import { ViewedPage } from '../../parts/crawl.tsx';
import { ExportMenu } from '../../parts/export-menu.tsx';
import { Facets } from '../../parts/facets.tsx';
import { RecordList } from '../../parts/record-list.tsx';
import { usePages } from '../../parts/use-pages.ts';
import { Callout, EmptyState, ErrorState, SearchField, Segmented, Spinner, useKept } from '../../ui/index.ts';

type Side = 'all' | Difference['side'];

function tally(run: FinishedRun, { total, diff }: { total: number; diff?: RunDiff }, filtering: boolean): string {
  if (filtering) return `${total ? formatCount(total, run) : 'none'} matching`;
  return diff ? describeDiff(diff) : describeRunBriefly(run);
}

interface Props {
  run: FinishedRun;
  earlier: FinishedRun[];
  /** The page whose records alone are shown. */
  viewed: string | undefined;
  onView: (url: undefined) => void;
}

/** A run's addresses, or how they differ from an `earlier` run's. */
export function RunAddresses({ run, earlier, viewed, onView }: Props) {
  const [chosen, setFilter] = useKept(`sources.addresses.${run.id}`, NO_FILTER);
  const filter = viewed ? { ...chosen, where: [...chosen.where, { field: 'foundOn', text: viewed }] } : chosen;
  const [side, setSide] = useKept<Side>(`sources.side.${run.id}`, 'all');
  const [fromId, setFromId] = useState<number>();
  const from = earlier.find(({ id }) => id === fromId) ?? earlier.at(-1);
  const difference = from && side !== 'all' ? { from: from.id, side } : undefined;
  const { key, page, error, loading, more } = usePages(api.records.ofRun, { run: run.id, difference, filter });
  const provesRemoved = page?.diff?.provesRemoved ?? !run.truncated;
  const sides: { value: Side; title: string }[] = [
    { value: 'all', title: 'All' },
    { value: 'added', title: (page?.diff?.provesAdded ?? !from?.truncated) ? 'Added' : 'Newly seen' },
    { value: 'changed', title: 'Changed' },
    { value: 'missing', title: provesRemoved ? 'Removed' : 'Not seen' },
  ];
  const { origin } = new URL(run.scope);
  return (
    <>
      <div className="run-tools">
        <div className="row wrap">
          {from && <Segmented label="Addresses to show" value={side} options={sides} onChange={setSide} />}
          <SearchField
            label="Search addresses"
            maxLength={1000}
            value={filter.search}
            onChange={(search) => setFilter({ ...chosen, search })}
          />
          {difference ? (
            <select
              aria-label="Compared with"
              value={difference.from}
              onChange={({ target }) => setFromId(Number(target.value))}
            >
              {earlier.toReversed().map(({ id }) => (
                <option key={id} value={id}>{`since run ${id}`}</option>
              ))}
            </select>
          ) : (
            <ExportMenu
              label={isFiltering(filter) ? 'Export matches' : 'Export run'}
              formats={RUN_FORMATS}
              save={(format) => api.records.exportRun({ run: run.id, filter, format })}
              caveat={run.truncated ? 'The run is truncated, so this may not be all.' : undefined}
            />
          )}
        </div>
        {viewed && <ViewedPage url={viewed} origin={origin} onClear={() => onView(undefined)} />}
        <Facets
          sparse={!!difference}
          counts={page?.counts ?? {}}
          where={chosen.where}
          onChange={(where) => setFilter({ ...chosen, where })}
        />
        <div className="row muted small run-tally" role="status">
          {loading ? <Spinner /> : page && tally(run, page, isFiltering(filter))}
        </div>
        {!!page?.diff?.caveats.length && <Callout icon={Info}>{page.diff.caveats.join(' ')}</Callout>}
      </div>
      {error && <ErrorState title="The addresses could not be read">{error}</ErrorState>}
      {page?.total === 0 && <EmptyState icon={SearchX} title="No addresses here" />}
      {!!page?.total && <RecordList key={key} label="Addresses" rows={page.rows} origin={origin} onEnd={more} />}
    </>
  );
}
