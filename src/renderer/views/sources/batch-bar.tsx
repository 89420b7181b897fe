import { CircleCheck, CirclePause, Pause, Play, TriangleAlert, X } from 'lucide-react';
import { useState } from 'react';
import {
  BATCH_LASTS_HOURS,
  type BatchProgress,
  type BatchSummary,
  hasLasted,
  isNews,
  type RunOutcome,
  type UnfinishedBatch,
} from '../../../shared/model/run-batch.ts';
import {
  describeBatch,
  describeBatchProgress,
  detailOf,
  labelOf,
  noteworthy,
} from '../../../shared/wording/run-batch.ts';
import { api, useQuery } from '../../api.ts';
import { show } from '../../app/navigation.ts';
import { Badge, Button, Dialog, IconButton, SiteText, Spinner } from '../../ui/index.ts';
import { startBatch, useJobs } from './jobs.ts';

const isTrouble = (outcome: RunOutcome): boolean => isNews(outcome) || hasLasted(outcome);

function Progress({ progress, pause }: { progress: BatchProgress | undefined; pause: () => void }) {
  const done = progress && progress.total - progress.running.length - progress.waiting.length;
  return (
    <>
      <Spinner />
      <span className="figure">{progress ? describeBatchProgress(progress) : 'Starting…'}</span>
      <progress className="grow" aria-label="Sources run" value={done} max={progress?.total} />
      <Button icon={Pause} onClick={pause}>
        Pause all
      </Button>
    </>
  );
}

function Summary({ summary }: { summary: BatchSummary }) {
  const [open, setOpen] = useState(false);
  const outcomes = noteworthy(summary.outcomes);
  const showSource = (id: string): void => {
    setOpen(false);
    show('sources', id);
  };
  return (
    <>
      {outcomes.some(isTrouble) ? <TriangleAlert data-tone="warn" /> : <CircleCheck data-tone="good" />}
      <span className="grow">{describeBatch(summary)}</span>
      {outcomes.length > 0 && <Button onClick={() => setOpen(true)}>Details</Button>}
      <Button onClick={() => show('changes')}>See what changed</Button>
      <IconButton icon={X} label="Put the summary away" onClick={() => useJobs.setState({ summary: undefined })} />
      {open && (
        <Dialog title="Sources that did not run whole, or drifted" size="wide" onClose={() => setOpen(false)}>
          <ul className="outcomes">
            {outcomes.map((outcome) => (
              <li key={outcome.source}>
                <Badge tone={isTrouble(outcome) ? 'bad' : 'plain'}>{labelOf(outcome)}</Badge>
                <Button small label={outcome.source} onClick={() => showSource(outcome.source)} />
                <SiteText className="muted break">{detailOf(outcome)}</SiteText>
              </li>
            ))}
          </ul>
        </Dialog>
      )}
    </>
  );
}

function Unfinished({ ids, lapsed }: UnfinishedBatch) {
  return (
    <>
      <CirclePause data-tone="accent" />
      <span className="grow">
        A run of {ids ? 'the marked' : 'all'} Sources stopped part-way
        {lapsed
          ? ` over ${BATCH_LASTS_HOURS} hours ago, so those that had finished will run again.`
          : '. It keeps what it had.'}
      </span>
      <Button onClick={() => void startBatch(ids, true)}>Start afresh</Button>
      <Button icon={Play} onClick={() => void startBatch(ids)}>
        Resume all
      </Button>
    </>
  );
}

/** Where a run of many Sources stands: under way, ended, or waiting to be resumed. */
export function BatchBar() {
  const batch = useJobs((jobs) => jobs.batch);
  const summary = useJobs((jobs) => jobs.summary);
  const { data: unfinished } = useQuery(() => api.sources.unfinishedBatch(), !!batch);
  if (!batch && !summary && !unfinished) return null;
  return (
    <section className="batch-bar row" aria-label="Run of many Sources">
      {batch && <Progress progress={batch.progress} pause={batch.cancel} />}
      {!batch && (summary ? <Summary summary={summary} /> : <Unfinished {...unfinished} />)}
    </section>
  );
}
