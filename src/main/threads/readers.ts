import { MiB } from '../../shared/model/limits.ts';
import type { Fetched } from '../authority/messages.ts';
import { threads } from './pool.ts';
import type { Task } from './task.ts';

/** A thread costs about as much to start as this much markup costs to parse. */
const WORTH_A_THREAD = 4 * MiB;
/** With so many waiting, a thread stays busy while this one reads a page too. */
const LONG_QUEUE = 8;

type ReadingTask<Reading, Context> = Task<{ read(response: Fetched, context: Context): Reading | Promise<Reading> }>;

/** Reads responses on this thread, or on others once there is enough to read. The answer is the same on any. */
export class Readers<Reading, Context = void> {
  readonly #task: ReadingTask<Reading, Context>;
  #lastHere: Promise<unknown> = Promise.resolve();
  #readingHere = 0;

  constructor(task: ReadingTask<Reading, Context>) {
    this.#task = task;
  }

  /** Says how many bytes are known to be coming, so that threads start before they are needed, or never. */
  expect(bytes: number): void {
    if (bytes >= WORTH_A_THREAD && !threads.areEnlisted) threads.expect(this.#task);
  }

  async read(response: Fetched, context: Context): Promise<Reading> {
    const thread = threads.idlest(this.#task);
    const isBetterHere = thread && thread.load >= LONG_QUEUE && !this.#readingHere;
    if (!thread || response.cut || isBetterHere) return this.#readHere(response, context);
    using there = thread.engage(this.#task, {});
    return await (there.methods.$call('read', response, context) as Promise<Reading>).catch(() =>
      this.#readHere(response, context),
    );
  }

  // One at a time, so that one tree is in memory.
  #readHere(response: Fetched, context: Context): Promise<Reading> {
    const reading = this.#lastHere.then(() => this.#task.begin({}).read(response, context));
    this.#readingHere++;
    this.#lastHere = reading.catch(() => {}).then(() => this.#readingHere--);
    return reading;
  }
}
