import { setMaxListeners } from 'node:events';
import type { BatchProgress, BatchSummary, RunOutcome } from '../../../shared/model/run-batch.ts';
import { type EndedRun, type FinishedRun, isFinished, ranItsCourse } from '../../../shared/model/runs.ts';
import type { Source } from '../../../shared/model/source.ts';
import { messageOf } from '../../../shared/wording/format.ts';
import { chooseSources } from '../../sources/pin.ts';
import type { AddressBatch } from '../../walk/address-batch.ts';
import { Breadth, type Seat } from '../breadth.ts';
import type { JobContext } from '../context.ts';
import { HostPool } from '../host-pool.ts';
import { Runner, replayAddresses } from './any-thread.ts';
import { type Pending, progressOf } from './batch-progress.ts';
import { outcomeOf } from './run-outcome.ts';

const PROGRESS_EVERY_MS = 250;

export interface BatchOptions {
  /** Go on from nothing that an earlier batch or run left. */
  restart?: boolean;
  /** Aborts when whoever was reading the addresses has gone. */
  unread?: AbortSignal;
  onProgress?: (progress: BatchProgress) => void;
  /** The run waits for it. It also sees the addresses of the runs that an interrupted attempt had finished. */
  onAddresses?: (source: string, batch: AddressBatch) => void | Promise<void>;
}

/** One attempt at a batch. */
class Batch {
  readonly outcomes: RunOutcome[] = [];
  readonly pending = new Set<Pending>();
  /** How long each run of this attempt took. */
  readonly seconds: number[] = [];
  resumed = 0;
  readonly #context: JobContext;
  readonly #runner: Runner;
  readonly #afterRun: number;
  readonly #options: BatchOptions;

  constructor(context: JobContext, afterRun: number, sources: number, options: BatchOptions) {
    this.#runner = new Runner(context, sources);
    this.#context = context;
    this.#afterRun = afterRun;
    this.#options = options;
  }

  /** It reads the Source only now: it may have been changed, removed or run while it waited. */
  async run(pending: Pending, onSeed: Seat['onSeed']): Promise<void> {
    const { store, signal } = this.#context;
    const source = signal.aborted ? undefined : store.sources.get(pending.source);
    const runs = source ? store.runs.ofSource(source.id) : [];
    if (!source || runs.some(({ state }) => state === 'running')) return;

    const ended = runs.filter(ranItsCourse);
    const earlier = ended.filter(({ id }) => id <= this.#afterRun);
    const kept = ended.slice(earlier.length).findLast(isFinished);
    const run = await (kept ? this.#recall(source.id, kept) : this.#walk(pending, source, onSeed));
    if (!store.sources.get(source.id)) return;
    // Whatever stopped a run after the operator did says nothing of its Source.
    if (kept || !signal.aborted || (isFinished(run) && ranItsCourse(run))) {
      this.outcomes.push(outcomeOf(source, run, earlier));
    }
  }

  async #recall(source: string, run: FinishedRun): Promise<EndedRun> {
    const { onAddresses } = this.#options;
    this.resumed++;
    await replayAddresses(this.#context, run, onAddresses && ((batch) => onAddresses(source, batch)));
    return run;
  }

  async #walk(pending: Pending, source: Source, onSeed: Seat['onSeed']): Promise<EndedRun> {
    const { restart, unread, onAddresses } = this.#options;
    const started = { at: performance.now(), progress: { count: 0, expected: 0 } };
    pending.started = started;
    const run = await this.#runner.run(source, {
      restart,
      unread,
      onSeed,
      onProgress: (progress) => (started.progress = progress),
      onAddresses: onAddresses && ((batch) => onAddresses(source.id, batch)),
    });
    this.seconds.push((performance.now() - started.at) / 1000);
    return run;
  }
}

/**
 * Runs the named Sources, or all, with different servers side by side. A failure stops no other. Aborting pauses it,
 * and the same call then goes on from there, as it does after a kill.
 */
export async function runAll(
  context: JobContext,
  ids: string[] = [],
  options: BatchOptions = {},
): Promise<BatchSummary> {
  const { store, signal } = context;
  const sources = chooseSources(store, ids);
  const named = ids.length ? sources.map(({ id }) => id) : [];
  if (options.restart) store.runs.batches.close(named);
  const batch = new Batch(context, store.runs.batches.open(named), sources.length, options);
  const { outcomes, pending, seconds } = batch;

  const took = new Map(store.sources.rows().map(({ id, tookMs }) => [id, tookMs === null ? undefined : tookMs / 1000]));
  const all = sources.map(({ id, site }) => ({ source: id, host: new URL(site).host, seconds: took.get(id) }));
  // The longest go first, so that none is left to run alone at the end.
  for (const each of all.sort((a, b) => (b.seconds ?? 0) - (a.seconds ?? 0))) pending.add(each);

  const breadth = new Breadth('run', () => context);
  const report = (): void => options.onProgress?.(progressOf([...pending], all.length, seconds, breadth.width));
  const reporting = setInterval(report, PROGRESS_EVERY_MS);
  report();
  const pool = new HostPool(breadth);
  setMaxListeners(0, signal);
  const attempt = async (each: Pending, onSeed: Seat['onSeed']): Promise<void> => {
    try {
      await batch.run(each, onSeed);
      if (each.started) store.runs.batches.touch(named);
    } catch (error) {
      outcomes.push({ source: each.source, standing: 'failed', count: 0, result: messageOf(error) });
    }
    pending.delete(each);
  };
  await Promise.all([...pending].map((each) => pool.run(`http://${each.host}/`, (onSeed) => attempt(each, onSeed))));
  clearInterval(reporting);

  const paused = signal.aborted && outcomes.length < all.length;
  if (!paused) store.runs.batches.close(named);
  outcomes.sort((a, b) => (a.source < b.source ? -1 : 1));
  return { total: all.length, outcomes, resumed: batch.resumed, paused };
}
