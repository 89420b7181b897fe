import { FolderOpen, ListChecks } from 'lucide-react';
import { COVERAGE_FORMATS, type CoverageFilter } from '../../../shared/model/coverage.ts';
import { api, useQuery } from '../../api.ts';
import { runCommand } from '../../app/commands.ts';
import { ExportMenu } from '../../parts/export-menu.tsx';
import { Button, EmptyState, ErrorState, Spinner, useKept, View } from '../../ui/index.ts';
import { BodyList } from './body-list.tsx';
import { SummaryBar } from './summary-bar.tsx';
import './coverage.css';

export default function CoverageView() {
  const { data: rows, error } = useQuery(() => api.coverage.rows());
  const [filter, setFilter] = useKept<CoverageFilter>('coverage.filter', {});
  const open = (
    <Button icon={FolderOpen} onClick={() => void runCommand('open-list')}>
      Open a list
    </Button>
  );
  const tools = !!rows?.length && (
    <>
      {open}
      <ExportMenu
        label={filter.search || filter.statuses?.length || filter.lapses?.length ? 'Export matches' : 'Export coverage'}
        unit={['row', 'rows']}
        formats={COVERAGE_FORMATS}
        save={(format) => api.coverage.export({ filter, format })}
      />
    </>
  );
  return (
    <View title="Coverage" note={!rows && !error && <Spinner />} tools={tools}>
      {error && <ErrorState title="The coverage could not be read">{error}</ErrorState>}
      {rows?.length === 0 && (
        <EmptyState icon={ListChecks} title="No list yet" actions={open}>
          Open your spreadsheet of public bodies. Each of its rows shows here, with its records or what stands in their
          way.
        </EmptyState>
      )}
      {!!rows?.length && (
        <>
          <SummaryBar rows={rows} filter={filter} onFilter={setFilter} />
          <BodyList rows={rows} filter={filter} onFilter={setFilter} />
        </>
      )}
    </View>
  );
}
