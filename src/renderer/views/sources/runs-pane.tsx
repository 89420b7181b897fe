import { History, Hourglass, TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import type { Crawler } from '../../../shared/model/host-detail.ts';
import type { Limits } from '../../../shared/model/limits.ts';
import { type FinishedRun, isFinished, type Run } from '../../../shared/model/runs.ts';
import { describeHoldings, describeReading } from '../../../shared/wording/crawl.ts';
import { formatDuration, formatNumber, plural } from '../../../shared/wording/format.ts';
import { describeReach, describeRunBriefly } from '../../../shared/wording/runs.ts';
import { RecordPages, Remainders } from '../../parts/crawl.tsx';
import { WarningList } from '../../parts/warning-list.tsx';
import {
  Button,
  Callout,
  Dialog,
  EmptyState,
  ErrorState,
  formatMoment,
  Pane,
  Segmented,
  SiteText,
  useKept,
} from '../../ui/index.ts';
import { CountChart } from './count-chart.tsx';
import { RunAddresses } from './run-addresses.tsx';

const describeLimits = ({ maxRequests, maxAddresses, maxTime, rps }: Limits): string =>
  `${plural(maxRequests, 'request')}, ${formatNumber(maxAddresses)} addresses, ${formatNumber(maxTime)} s, ${rps ? `${rps} a second` : 'unpaced'}`;

function RunRecord({ run, onClose }: { run: Run; onClose: () => void }) {
  return (
    <Dialog title={`Run ${run.id}`} onClose={onClose}>
      <div className="stack">
        <dl className="facts">
          <dt>Started</dt>
          <dd>{formatMoment(run.startedAt)}</dd>
          <dt>Result</dt>
          <dd>{describeRunBriefly(run)}</dd>
          {isFinished(run) && (
            <>
              <dt>Strategy</dt>
              <dd>{`${run.strategy} v${run.strategyVersion}`}</dd>
              <dt>Spent</dt>
              <dd>{`${plural(run.usage.requests, 'request')}, ${formatDuration(run.usage.ms)}`}</dd>
            </>
          )}
          <dt>Limits</dt>
          <dd>{describeLimits(run.limits)}</dd>
        </dl>
        {'warnings' in run && <WarningList warnings={run.warnings} />}
      </div>
    </Dialog>
  );
}

function Unfinished({ run }: { run: Run }) {
  if (run.state === 'running') return <EmptyState icon={Hourglass} title="This run is still going" />;
  return (
    <ErrorState title={`This run ${run.state === 'failed' ? 'failed' : 'was interrupted'}, and has no count`}>
      <SiteText>
        {run.state === 'failed' ? run.reason : 'Its process ended or the disk filled up. Earlier runs are intact.'}
      </SiteText>
    </ErrorState>
  );
}

type Tab = 'records' | 'pages' | 'counts';

const TABS: { value: Tab; title: string }[] = [
  { value: 'records', title: 'Records' },
  { value: 'pages', title: 'Pages' },
  { value: 'counts', title: 'Counts' },
];

function RunPages({ run, ...pages }: { run: FinishedRun; crawler?: Crawler; onView: (url?: string) => void }) {
  const { crawl, count, offsiteCount = 0, pageCount = 0 } = run;
  const { origin } = new URL(run.scope);
  return (
    <div>
      {crawl && (
        <div className="padded">
          <strong>{describeHoldings(crawl, run)}</strong>
          <p className="muted small">{describeReading(crawl, count + offsiteCount - pageCount)}</p>
        </div>
      )}
      <Remainders extent={run} origin={origin} crawler={pages.crawler} warns />
      <RecordPages crawl={crawl} origin={origin} {...pages} />
    </div>
  );
}

interface RunsProps {
  /** What the pane's choices are kept under. */
  name: string;
  runs: Run[];
  crawler?: Crawler;
}

export function RunsPane({ name, runs, crawler }: RunsProps) {
  const latest = runs.findLast(({ state }) => state !== 'running') ?? runs.at(-1);
  // A pick lasts until a newer run ends.
  const [pick, setPick] = useKept<{ id: number; latest?: number } | undefined>(`sources.run.${name}`, undefined);
  const [wantedTab, setTab] = useKept<Tab>('sources.tab', 'records');
  const [viewed, setViewed] = useKept<string | undefined>(`sources.page.${name}`, undefined);
  const [record, setRecord] = useState<Run>();
  const run = (pick?.latest === latest?.id && runs.find(({ id }) => id === pick?.id)) || latest;
  if (!run) {
    return (
      <Pane title="Runs">
        <EmptyState icon={History} title="No runs yet">
          A full run walks the pinned strategy to its end, and stores every address.
        </EmptyState>
      </Pane>
    );
  }
  const onPick = (id: number): void => setPick({ id, latest: latest?.id });
  const warnings = 'warnings' in run ? run.warnings.length : 0;
  const reach = isFinished(run) && describeReach(run);
  const hasPages = isFinished(run) && !!(run.crawl ?? run.gaps?.length);
  const tabs = TABS.filter(({ value }) => value === 'records' || (value === 'pages' ? hasPages : runs.length > 1));
  const tab = tabs.some(({ value }) => value === wantedTab) ? wantedTab : 'records';
  const view = (url: string | undefined): void => {
    setViewed(url);
    setTab('records');
  };
  const tools = (
    <>
      {tabs.length > 1 && <Segmented label="What to show of the run" value={tab} options={tabs} onChange={setTab} />}
      <select
        aria-label="Run"
        className="run-select"
        value={run.id}
        onChange={({ target }) => onPick(Number(target.value))}
      >
        {runs.toReversed().map((each) => (
          <option key={each.id} value={each.id}>{`Run ${each.id}: ${describeRunBriefly(each)}`}</option>
        ))}
      </select>
      <Button small variant="quiet" icon={warnings ? TriangleAlert : undefined} onClick={() => setRecord(run)}>
        {warnings ? plural(warnings, 'warning') : 'Details'}
      </Button>
    </>
  );
  return (
    <Pane title="Runs" tools={tools}>
      {tab === 'counts' && <CountChart runs={runs} shown={run} onPick={onPick} />}
      {isFinished(run) && run.truncated && (
        <div className="run-note">
          <Callout tone="warn" icon={TriangleAlert}>
            <SiteText>{`This run is truncated. ${run.stoppedBecause}`}</SiteText>
            {hasPages && tab !== 'pages' && (
              <button type="button" className="link" onClick={() => setTab('pages')}>
                See what was not read
              </button>
            )}
          </Callout>
        </div>
      )}
      {reach && <p className="run-note muted small">{reach}</p>}
      {!isFinished(run) && <Unfinished run={run} />}
      {isFinished(run) &&
        (tab === 'pages' ? (
          <RunPages run={run} crawler={crawler} onView={view} />
        ) : (
          <RunAddresses
            key={run.id}
            run={run}
            earlier={runs.filter(isFinished).filter(({ id }) => id < run.id)}
            viewed={viewed}
            onView={view}
          />
        ))}
      {record && <RunRecord run={record} onClose={() => setRecord(undefined)} />}
    </Pane>
  );
}
