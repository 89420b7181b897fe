import { availableParallelism } from 'node:os';
import { once } from '../../shared/model/once.ts';
import { usualLimits } from '../../shared/model/usual-limits.ts';
import type { SeedStage } from '../investigation/investigate.ts';
import type { JobContext } from './context.ts';

const LEAST = 8;
const FIRST = 32;
/** So many far hosts keep a core busy. More would only wait for it, each holding its pages. A run holds more of them. */
const FOR_EACH_CORE = { probe: 80, run: 32 };
const MOST_CORES = 4;
/** A seed's body that takes longer is a sign that our own line is full. */
const PROMPT_BODY_MS = 1000;
const GROWTH = 3;
const SILENT_AFTER_MS = 2000;
/** The store, the threads and the hosts that the operator is waiting for need files too. */
const SHARE_OF_FILES = 0.6;

const cores = once(() => Math.min(availableParallelism(), MOST_CORES));

const openFilesLimit = once((): number => {
  // Otherwise the report asks the DNS about every open socket.
  Object.assign(process.report, { excludeNetwork: true });
  const { userLimits } = process.report.getReport() as { userLimits?: { open_files: { soft: number | 'unlimited' } } };
  return Number(userLimits?.open_files.soft) || Number.POSITIVE_INFINITY;
});

/** A host's place among those that run at once. */
export interface Seat {
  onSeed: (stage: SeedStage) => void;
  leave(): void;
}

/**
 * How many hosts are worked on at once. It widens with each seed that downloads promptly and narrows with each that does
 * not, within what the machine can serve. A host that has said nothing costs only its connections, so it makes room.
 */
export class Breadth {
  readonly #kind: 'probe' | 'run';
  readonly #context: () => JobContext;
  readonly #seats = new Set<Seat>();
  readonly #silent = new Set<Seat>();
  #width = FIRST;

  constructor(kind: 'probe' | 'run', context: () => JobContext) {
    this.#kind = kind;
    this.#context = context;
  }

  get width(): number {
    return this.#width;
  }

  get hasRoom(): boolean {
    const { size } = this.#seats;
    if (size - this.#silent.size >= this.#width) return false;
    const { limits, settings } = this.#context();
    const { concurrency } = { ...usualLimits(settings, this.#kind), ...limits };
    // Asking the system takes a while, which a few hosts need not spend.
    return size < 2 * LEAST || (size + 1) * concurrency <= openFilesLimit() * SHARE_OF_FILES;
  }

  /** `onRoom` is told when there may be more of it. */
  take(onRoom: () => void): Seat {
    // The network may have changed since the last list.
    if (!this.#seats.size) this.#width = FIRST;
    let answeredAt = 0;
    const silence = setTimeout(() => {
      this.#silent.add(seat);
      onRoom();
    }, SILENT_AFTER_MS);
    const heard = (): void => {
      clearTimeout(silence);
      this.#silent.delete(seat);
    };
    const seat: Seat = {
      onSeed: (stage) => {
        heard();
        if (stage === 'answered') answeredAt = performance.now();
        else this.#adjust(performance.now() - answeredAt < PROMPT_BODY_MS ? GROWTH : -1);
        onRoom();
      },
      leave: () => {
        heard();
        this.#seats.delete(seat);
      },
    };
    this.#seats.add(seat);
    return seat;
  }

  #adjust(change: number): void {
    this.#width = Math.max(Math.min(this.#width + change, FOR_EACH_CORE[this.#kind] * cores()), LEAST);
  }
}
