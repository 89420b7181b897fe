import { create } from 'zustand';
import type { RecheckTally } from '../../../shared/model/recheck.ts';
import type { BatchProgress, BatchSummary } from '../../../shared/model/run-batch.ts';
import type { RunProgress } from '../../../shared/model/runs.ts';
import { describeBatch } from '../../../shared/wording/run-batch.ts';
import { describeRun } from '../../../shared/wording/runs.ts';
import { describeRecheck, RECHECK_CAVEAT } from '../../../shared/wording/sources.ts';
import { api } from '../../api.ts';
import { show, usePlace } from '../../app/navigation.ts';
import { attempt, toast } from '../../ui/index.ts';

interface Running<Progress> {
  progress?: Progress;
  cancel: () => void;
}

interface Jobs {
  /** Runs that were started alone, by Source. */
  runs: Map<string, Running<RunProgress> | undefined>;
  batch?: Running<BatchProgress>;
  /** Of the last batch, until the operator puts it away. */
  summary?: BatchSummary;
  recheck?: Running<RecheckTally>;
}

/** Runs and rechecks go on while the operator is in another view. */
export const useJobs = create<Jobs>(() => ({ runs: new Map() }));

/** A Source's run, whether alone or in a batch. One that is `waiting` has only an estimate. */
export interface RunState extends Partial<RunProgress> {
  waiting?: boolean;
  inBatch?: boolean;
  pause: () => void;
}

export function useRunState(id: string): RunState | undefined {
  const alone = useJobs(({ runs }) => runs.get(id));
  const batch = useJobs((jobs) => jobs.batch);
  if (alone) return { ...alone.progress, pause: alone.cancel };
  if (!batch?.progress) return undefined;
  const shared = { inBatch: true, pause: batch.cancel };
  const running = batch.progress.running.find(({ source }) => source === id);
  const waiting = batch.progress.waiting.find(({ source }) => source === id);
  return running ? { ...running, ...shared } : waiting && { waiting: true, secondsLeft: waiting.seconds, ...shared };
}

async function track<Progress, Result>(
  set: (running?: Running<Progress>) => void,
  start: (options: { signal: AbortSignal; onProgress(progress: Progress): void }) => Promise<Result>,
): Promise<Result | undefined> {
  const controller = new AbortController();
  const cancel = (): void => controller.abort();
  set({ cancel });
  const result = await attempt(() =>
    start({ signal: controller.signal, onProgress: (progress) => set({ progress, cancel }) }),
  );
  set();
  return result;
}

export async function startRun(id: string, restart = false): Promise<void> {
  if (useJobs.getState().runs.get(id)) return;
  const run = await track(
    (running?: Running<RunProgress>) => useJobs.setState(({ runs }) => ({ runs: new Map(runs).set(id, running) })),
    async (options) => ({ ...(await api.sources.run({ id, restart }, options)), paused: options.signal.aborted }),
  );
  if (!run) return;
  const action = { title: 'Show', run: () => show('sources', id) };
  if (run.paused && (run.state === 'failed' || run.stoppedBy === 'cancelled'))
    return toast(`${id} is paused.`, { action });
  const serious = run.state === 'finished' && run.warnings.find((warning) => warning.serious);
  const tone = run.state === 'failed' || run.truncated || serious ? 'bad' : 'good';
  toast(`${id}: ${describeRun(run)}${serious ? ` (${serious.message})` : ''}`, { tone, action });
}

/** Runs the named Sources, or all. An unfinished batch of the same Sources goes on, unless `restart`. */
export async function startBatch(ids?: string[], restart = false): Promise<void> {
  if (useJobs.getState().batch) return;
  const summary = await track(
    (batch?: Running<BatchProgress>) => useJobs.setState({ batch, summary: undefined }),
    (options) => api.sources.runAll({ ids, restart }, options),
  );
  if (!summary || summary.paused) return;
  useJobs.setState({ summary });
  const action = { title: 'Show', run: () => show('sources') };
  if (usePlace.getState().view !== 'sources') toast(describeBatch(summary), { action });
}

export async function startRecheck(ids?: string[]): Promise<void> {
  const tally = await track(
    (recheck?: Running<RecheckTally>) => useJobs.setState({ recheck }),
    (options) => api.sources.recheck(ids, options),
  );
  if (!tally) return;
  toast(`${describeRecheck(tally)} ${RECHECK_CAVEAT}`, { tone: tally.agrees < tally.total ? 'bad' : 'good' });
}
