import { CircleCheck, FileDiff, Info, SearchX } from 'lucide-react';
import { useRef, useState } from 'react';
import { CHANGE_FORMATS, type ChangesOverview, readSince } from '../../../shared/model/changes.ts';
import { isFiltering, NO_FILTER } from '../../../shared/model/record-filter.ts';
import { describeCaveat, describeChanges, describeCompared } from '../../../shared/wording/records.ts';
import { api, useQuery } from '../../api.ts';
import { useCommands } from '../../app/commands.ts';
import { show } from '../../app/navigation.ts';
import { ExportMenu } from '../../parts/export-menu.tsx';
import { Facets } from '../../parts/facets.tsx';
import { RecordList } from '../../parts/record-list.tsx';
import { usePages } from '../../parts/use-pages.ts';
import { Button, Callout, EmptyState, ErrorState, SearchField, Segmented, Spinner, View } from '../../ui/index.ts';
import './changes.css';

const PERIODS = [
  { value: 'latest', title: 'Unread' },
  { value: 'since', title: 'Since' },
];

function weekAgo(): string {
  const day = new Date();
  day.setDate(day.getDate() - 7);
  // Sweden writes its days as ISO does.
  return day.toLocaleDateString('sv');
}

function NoChanges({ overview, onClear }: { overview: ChangesOverview; onClear?: () => void }) {
  if (onClear) {
    return (
      <EmptyState
        icon={SearchX}
        title="No change matches"
        actions={<Button onClick={onClear}>Clear the filters</Button>}
      />
    );
  }
  if (overview.compared) return <EmptyState icon={CircleCheck} tone="good" title="No changes" />;
  return (
    <EmptyState
      icon={FileDiff}
      title="Nothing to compare yet"
      actions={<Button onClick={() => show('sources')}>Go to Sources</Button>}
    >
      Once a Source has run twice, its added, changed and removed records are listed here.
    </EmptyState>
  );
}

export default function ChangesView() {
  const [period, setPeriod] = useState('latest');
  const [day, setDay] = useState(weekAgo);
  const [filter, setFilter] = useState(NO_FILTER);
  const query = { since: period === 'since' ? readSince(day) : undefined, filter };
  const { data: revision } = useQuery(() => api.sources.revision());
  const [marks, setMarks] = useState(0);
  const { key, page, error, loading, more } = usePages(api.records.changes, query, (revision ?? 0) + marks);
  const markRead = (upTo: number) => void api.records.markRead({ upTo }).then(() => setMarks(marks + 1));
  const search = useRef<HTMLInputElement>(null);
  useCommands('Changes', [
    { id: 'search-changes', title: 'Search the changes', keys: '/', run: () => search.current?.focus() },
  ]);

  const tools = (
    <>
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
      {period === 'latest' && !!page?.total && !isFiltering(filter) && (
        <Button onClick={() => markRead(page.overview.upTo)}>Mark as read</Button>
      )}
      <ExportMenu
        label={isFiltering(filter) ? 'Export matches' : 'Export changes'}
        formats={CHANGE_FORMATS}
        save={(format) => api.records.exportChanges({ ...query, format })}
      />
    </>
  );
  const note = (
    <span role="status">
      {loading ? (
        <Spinner />
      ) : (
        page && `${describeChanges(page.counts.change ?? [])}; ${describeCompared(page.overview)}`
      )}
    </span>
  );
  return (
    <View title="Changes" note={note} tools={tools}>
      <div className="list-and-details">
        <section className="master change-filters" aria-label="Filters">
          <SearchField
            ref={search}
            label="Search changes"
            maxLength={1000}
            value={filter.search}
            onChange={(typed) => setFilter({ ...filter, search: typed })}
          />
          <Facets
            sparse
            counts={page?.counts ?? {}}
            where={filter.where}
            onChange={(where) => setFilter({ ...filter, where })}
          />
        </section>
        <div className="details change-list">
          {!!page?.overview.caveats.length && (
            <Callout icon={Info}>
              {page.overview.caveats.map((caveat) => (
                <p key={caveat.message}>{describeCaveat(caveat)}</p>
              ))}
            </Callout>
          )}
          {error && <ErrorState title="The changes could not be read">{error}</ErrorState>}
          {page?.total === 0 && (
            <NoChanges
              overview={page.overview}
              onClear={isFiltering(filter) ? () => setFilter(NO_FILTER) : undefined}
            />
          )}
          {!!page?.total && <RecordList key={key} label="Changes" rows={page.rows} onEnd={more} />}
        </div>
      </div>
    </View>
  );
}
