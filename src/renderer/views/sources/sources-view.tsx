import { Database, Download, FastForward, RefreshCw, Upload } from 'lucide-react';
import { useMemo, useState } from 'react';
import type { SourceListing } from '../../../shared/model/source.ts';
import { formatNumber } from '../../../shared/wording/format.ts';
import { describeRecheck } from '../../../shared/wording/sources.ts';
import { api, useQuery } from '../../api.ts';
import { useCommands } from '../../app/commands.ts';
import { onArrival, show } from '../../app/navigation.ts';
import { Button, EmptyState, ErrorState, keep, Spinner, useKept, useSelection, View } from '../../ui/index.ts';
import { BatchBar } from './batch-bar.tsx';
import { ExportDialog, type ExportSubject } from './export-dialog.tsx';
import { useImport } from './import-dialog.tsx';
import { startBatch, startRecheck, useJobs } from './jobs.ts';
import { RemovedDetails } from './removed-sources.tsx';
import { SourceDetails } from './source-details.tsx';
import { describeSources, type Filter, isRemoved, keyOfRow, matching, SourceList } from './source-list.tsx';
import './sources.css';

const NO_FILTER: Filter = { text: '', only: 'all' };

let known: { revision: number; listing: SourceListing } | undefined;

/** A full run writes many times a second, and none of that changes the list. */
async function loadListing(): Promise<SourceListing> {
  const revision = await api.sources.revision();
  if (known?.revision !== revision) known = { revision, listing: await api.sources.list() };
  return known.listing;
}

// The filter gives way to a Source that is asked for, or another would be shown in its place.
onArrival('sources', (id) => {
  if (id === undefined) return;
  const shows = (filter: Filter) => known && matching(known.listing, filter).some((row) => keyOfRow(row) === id);
  keep<Filter>('sources.filter', (filter) => (filter && shows(filter) ? filter : NO_FILTER));
  keep('sources.selected', id);
});

export default function SourcesView() {
  const { data: listing, error } = useQuery(loadListing);
  const rows = listing?.sources;
  const batching = useJobs(({ batch }) => !!batch);
  const recheck = useJobs((jobs) => jobs.recheck);
  const [filter, setFilter] = useKept('sources.filter', NO_FILTER);
  const [marks, setMarks] = useKept<ReadonlySet<string>>('sources.marks', new Set());
  const [exporting, setExporting] = useState<ExportSubject>();
  const importing = useImport();

  const shown = useMemo(() => (listing ? matching(listing, filter) : []), [listing, filter]);
  const marked = useMemo(() => rows?.flatMap(({ id }) => (marks.has(id) ? id : [])) ?? [], [rows, marks]);
  const selection = useSelection('sources.selected', shown, keyOfRow);
  const { current } = selection;
  const currentId = current?.id;
  const any = !!rows?.length;
  const anyRemoved = !!listing?.removed.length;
  const [many, ids] = marked.length ? [`${formatNumber(marked.length)} marked`, marked] : ['all', undefined];
  const openExport = (): void => {
    const kept = shown.flatMap((row) => (isRemoved(row) ? [] : row.id));
    setExporting({ total: rows?.length ?? 0, marked, shown: kept, current: kept.find((id) => id === currentId) });
  };

  useCommands('Sources', [
    {
      id: 'export-sources',
      title: 'Export Sources…',
      icon: Download,
      keys: 'e',
      enabled: any,
      run: openExport,
    },
    { id: 'import-sources', title: 'Import Sources…', icon: Upload, run: importing.start },
    {
      id: 'recheck-sources',
      title: `Recheck ${many}`,
      icon: RefreshCw,
      keys: 'shift+c',
      enabled: any && !recheck,
      run: () => startRecheck(ids),
    },
    {
      id: 'run-sources',
      title: `Run ${many}`,
      icon: FastForward,
      keys: 'shift+f',
      enabled: any && !batching,
      run: () => startBatch(ids),
    },
  ]);

  const summary = any && describeSources(rows);
  const tools = (
    <div className="row wrap">
      <Button icon={FastForward} disabled={!any || batching} onClick={() => void startBatch(ids)}>
        Run {many}
      </Button>
      {recheck ? (
        <>
          <Spinner />
          <span className="muted figure">{recheck.progress ? describeRecheck(recheck.progress) : 'Rechecking…'}</span>
          <Button onClick={recheck.cancel}>Stop</Button>
        </>
      ) : (
        <Button icon={RefreshCw} disabled={!any} onClick={() => void startRecheck(ids)}>
          Recheck {many}
        </Button>
      )}
      <Button icon={Upload} onClick={importing.start}>
        Import…
      </Button>
      <Button icon={Download} disabled={!any} onClick={openExport}>
        Export…
      </Button>
    </div>
  );
  return (
    <View title="Sources" note={summary} tools={tools}>
      {error && <ErrorState title="The Sources could not be read">{error}</ErrorState>}
      <BatchBar />
      {rows && !any && !anyRemoved && (
        <EmptyState
          icon={Database}
          title="No Sources yet"
          actions={<Button onClick={() => show('triage')}>Go to Triage</Button>}
        >
          A Source pins the strategy that finds a host’s addresses. Accept a recognition in Triage and promote it, or
          import a JSON export.
        </EmptyState>
      )}
      {(any || anyRemoved) && (
        <div className="list-and-details">
          <SourceList
            rows={shown}
            selection={selection}
            anyRemoved={anyRemoved}
            filter={filter}
            onFilter={setFilter}
            marks={marks}
            onMarks={setMarks}
          />
          {current && (isRemoved(current) ? <RemovedDetails removed={current} /> : <SourceDetails id={current.id} />)}
        </div>
      )}
      {exporting && <ExportDialog {...exporting} onClose={() => setExporting(undefined)} />}
      {importing.dialog}
    </View>
  );
}
