import { addAbortListener } from 'node:events';
import type { EndedRun } from '../../../shared/model/runs.ts';
import type { Source } from '../../../shared/model/source.ts';
import { type Thread, threads } from '../../threads/pool.ts';
import type { TaskName } from '../../threads/task.ts';
import { batchOf } from '../../walk/address-batch.ts';
import type { JobContext } from '../context.ts';
import type { RunTask } from './run.task.ts';
import { type RunWishes, runSource } from './run-source.ts';

/** Fewer Sources do not repay a thread's start. */
const WORTH_A_THREAD = 8;

const RUN: TaskName<RunTask> = { name: 'run' };

/** Hands on the addresses of a run that has been stored. */
export async function replayAddresses({ store }: JobContext, run: EndedRun, onAddresses: RunWishes['onAddresses']) {
  for (const chunk of onAddresses && run.state === 'finished' ? store.chunks.of(run.id) : []) {
    await onAddresses?.({ ...batchOf(store.chunks.records(chunk)), offsite: chunk.offsite || undefined });
  }
}

async function runOn(thread: Thread, context: JobContext, source: Source, wishes: RunWishes): Promise<EndedRun> {
  const { store, settings, limits, signal } = context;
  const { restart, onSeed, onProgress } = wishes;
  using there = thread.engage(RUN, {
    onSeed: (stage) => onSeed?.(stage),
    onProgress: (progress) => onProgress?.(progress),
  });
  const pausing = addAbortListener(signal, () => void there.methods.pause().catch(() => {}));
  const run = there.methods.run({ storePath: store.path, source, settings, limits, restart });
  return await run.finally(() => pausing[Symbol.dispose]());
}

/** Shares a batch's runs among the cores. Each thread writes its own runs to the store. */
export class Runner {
  readonly #context: JobContext;
  readonly #isShared: boolean;
  #runningHere = 0;

  constructor(context: JobContext, sources: number) {
    this.#context = context;
    this.#isShared = sources > WORTH_A_THREAD && !context.resolve;
  }

  /** A run whose thread dies is made here, and goes on from what that one had saved. */
  async run(source: Source, wishes: RunWishes): Promise<EndedRun> {
    const thread = this.#isShared ? threads.enlist(RUN) : undefined;
    if (!thread || this.#runningHere < thread.load) return this.#runHere(source, wishes);
    const run = await runOn(thread, this.#context, source, wishes).catch(() => undefined);
    if (!run) return this.#runHere(source, wishes);
    await replayAddresses(this.#context, run, wishes.onAddresses);
    return run;
  }

  #runHere(source: Source, wishes: RunWishes): Promise<EndedRun> {
    this.#runningHere++;
    return runSource(this.#context, source, wishes).finally(() => this.#runningHere--);
  }
}
