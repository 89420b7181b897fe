import { availableParallelism } from 'node:os';
import { MessageChannel, type Worker, type WorkerOptions } from 'node:worker_threads';
import type { BirpcReturn } from 'birpc';
import { lendCommons } from '../authority/commons.ts';
import { callsOver, type Order, type Task, type TaskName } from './task.ts';

/** The thread that hands out the work, and stores what comes of it, cannot feed more. */
const MOST_THREADS = 3;
const IDLE_MS = 2000;
/** Left to itself, V8 grows each thread's young heap past 100 MB. */
const YOUNG_HEAP_MB = 24;

/** One piece of a task, under way on another thread. */
export interface Engagement<Methods extends object> extends Disposable {
  methods: BirpcReturn<Methods, object>;
}

export class Thread {
  /** Its engagements. */
  load = 0;
  /** For each task that it was asked to load, whether it has. */
  readonly loaded = new Map<string, boolean>();
  readonly #worker: Worker;
  readonly #idle: NodeJS.Timeout;

  constructor(worker: Worker, onEnd: () => void) {
    this.#worker = worker;
    const retire = (): void => {
      if (this.load || [...this.loaded.values()].includes(false)) return;
      onEnd();
      void worker.terminate();
    };
    this.#idle = setTimeout(retire, IDLE_MS).unref();
    worker.on('message', (name: string) => {
      this.loaded.set(name, true);
      this.#idle.refresh();
    });
    worker.on('exit', onEnd);
    worker.unref();
  }

  prepare({ name }: TaskName): void {
    this.#idle.refresh();
    if (this.loaded.has(name)) return;
    this.loaded.set(name, false);
    this.#worker.postMessage({ name } satisfies Order);
  }

  engage<Methods extends object, Caller extends object>(
    { name }: TaskName<Task<Methods, Caller>>,
    caller: Caller,
  ): Engagement<Methods> {
    const { port1, port2: port } = new MessageChannel();
    this.#worker.postMessage({ name, port } satisfies Order, [port]);
    this.load++;
    return {
      methods: callsOver<Methods>(port1, caller),
      [Symbol.dispose]: () => {
        port1.close();
        this.load--;
        this.#idle.refresh();
      },
    };
  }
}

/** A thread for each spare core. They only add speed: whoever finds none ready does the work itself. */
class ThreadPool {
  /** Starts a thread that calls `serveTasks`. Only a build has one, so each program's entry sets it. */
  start: ((options: WorkerOptions) => Worker) | undefined;
  readonly #threads = new Set<Thread>();
  #enlistedFor = '';

  /** Says that enough of a task is coming to repay starting the threads. Left idle, they end by themselves. */
  expect(task: TaskName): void {
    const wanted = Math.min(availableParallelism() - 1, MOST_THREADS);
    while (this.start && this.#threads.size < Math.max(wanted, 1)) {
      const commons = lendCommons();
      const resourceLimits = { maxYoungGenerationSizeMb: YOUNG_HEAP_MB };
      const worker = this.start({ workerData: commons, transferList: [commons], resourceLimits });
      worker.on('error', (error) => {
        // Another might fail in the same way, again and again.
        this.start = undefined;
        process.emitWarning(error);
      });
      const thread: Thread = new Thread(worker, () => this.#threads.delete(thread));
      this.#threads.add(thread);
    }
    for (const thread of this.#threads) thread.prepare(task);
  }

  /** The least busy thread for a long task, which is worth waiting for while it loads. */
  enlist(task: TaskName): Thread | undefined {
    this.expect(task);
    this.#enlistedFor = task.name;
    return [...this.#threads].sort((a, b) => a.load - b.load)[0];
  }

  /** Whether the threads have whole jobs of their own, and so no time for the parts of another. */
  get areEnlisted(): boolean {
    return [...this.#threads].some(({ load, loaded }) => load > 0 && loaded.has(this.#enlistedFor));
  }

  /** The least busy of the threads that are ready for a task. */
  idlest({ name }: TaskName): Thread | undefined {
    return [...this.#threads].filter(({ loaded }) => loaded.get(name)).sort((a, b) => a.load - b.load)[0];
  }
}

export const threads = new ThreadPool();
