import Heap from 'tinyqueue';
import type { Limits } from '../../shared/model/limits.ts';
import { SeenSet } from './seen-set.ts';

/** Requests wait at the gate this many times the concurrency ahead of the one being read, so no connection idles. */
export const LOOKAHEAD = 4;
/** Choosing a step looks at each group, so any further ones share a queue. */
const MAX_GROUPS = 64;

export interface Ordering {
  /** Higher goes first. Equals go in the order in which they came. */
  priority?: number;
  /** Steps of one group rise and fall together, by the frontier's `bonusOf`. */
  group?: string;
}

interface Waiting<Step> {
  step: Step;
  priority: number;
  order: number;
}

interface Sent<Step, Answer> {
  step: Step;
  answer: Promise<Answer>;
  arrived: boolean;
}

export type Refusal = 'repeat' | 'max-depth' | 'max-pages';

const byPriority = <Step>(a: Waiting<Step>, b: Waiting<Step>): number => b.priority - a.priority || a.order - b.order;

/**
 * The steps of a walk or a crawl: a priority queue that lets each address in once. Steps are sent ahead, but read in the
 * order in which they were sent, so no result depends on which response arrives first.
 */
export class Frontier<Step extends { depth: number }, Answer> {
  readonly #limits: Pick<Limits, 'maxDepth' | 'maxPages'>;
  readonly #bonusOf: (group: string) => number;
  readonly #known = new SeenSet();
  readonly #groups = new Map<string, Heap<Waiting<Step>>>();
  readonly #sent: Sent<Step, Answer>[] = [];
  #waiting = 0;
  #order = 0;

  constructor(limits: Pick<Limits, 'maxDepth' | 'maxPages'>, bonusOf: (group: string) => number = () => 0) {
    this.#limits = limits;
    this.#bonusOf = bonusOf;
  }

  /** How many steps have not been sent. */
  get waiting(): number {
    return this.#waiting;
  }

  /** How many steps have been sent, and not read. */
  get underWay(): number {
    return this.#sent.length;
  }

  /** The step that `receive` would give. */
  get next(): Step | undefined {
    return this.#sent[0]?.step;
  }

  /** Whether `receive` would give an answer at once. */
  get hasAnswer(): boolean {
    return this.#sent[0]?.arrived ?? false;
  }

  /** Queues a step under the name of what it asks for, or says why not. */
  add(key: string, step: Step, ordering?: Ordering): Refusal | undefined {
    if (step.depth > this.#limits.maxDepth) return 'max-depth';
    if (this.#known.size >= this.#limits.maxPages) return this.#known.has(key) ? 'repeat' : 'max-pages';
    if (!this.#known.add(key)) return 'repeat';
    this.requeue(step, ordering);
    return undefined;
  }

  /** Queues a step that has been let in already: a redirect's next hop, or a page to read again. */
  requeue(step: Step, { priority = 0, group = '' }: Ordering = {}): void {
    const name = this.#groups.has(group) || this.#groups.size < MAX_GROUPS ? group : '';
    const heap = this.#groups.get(name) ?? new Heap<Waiting<Step>>([], byPriority);
    this.#groups.set(name, heap);
    heap.push({ step, priority, order: this.#order++ });
    this.#waiting++;
  }

  /** Sends the best steps while there is room. `send` may put a step off by giving nothing, or drop it. */
  sendAhead(hasRoom: () => boolean, send: (step: Step) => Promise<Answer> | 'dropped' | undefined): void {
    while (this.#waiting && hasRoom()) {
      const group = this.#bestGroup();
      const step = this.#groups.get(group)?.peek()?.step;
      const answer = step && send(step);
      if (!step || !answer) return;
      this.#pop(group);
      if (answer === 'dropped') continue;
      const sent = { step, answer, arrived: false };
      const arrive = () => (sent.arrived = true);
      answer.then(arrive, arrive);
      this.#sent.push(sent);
    }
  }

  /** The oldest step under way, with its answer. */
  async receive(): Promise<{ step: Step; answer: Answer } | undefined> {
    const sent = this.#sent.shift();
    return sent && { step: sent.step, answer: await sent.answer };
  }

  /** Gives up the steps that are under way or waiting, and gives them, best first. */
  clear(): Step[] {
    const waiting = [...this.#groups].flatMap(([group, { data }]) =>
      data.map((each) => ({ ...each, priority: each.priority + this.#bonusOf(group) })),
    );
    this.#groups.clear();
    this.#waiting = 0;
    return [...this.#sent.splice(0), ...waiting.sort(byPriority)].map(({ step }) => step);
  }

  #bestGroup(): string {
    let best = { group: '', priority: Number.NEGATIVE_INFINITY, order: 0 };
    for (const [group, heap] of this.#groups) {
      const { priority: own = 0, order = 0 } = heap.peek() ?? {};
      const priority = own + this.#bonusOf(group);
      if (priority > best.priority || (priority === best.priority && order < best.order))
        best = { group, priority, order };
    }
    return best.group;
  }

  #pop(group: string): void {
    const heap = this.#groups.get(group);
    heap?.pop();
    if (!heap?.length) this.#groups.delete(group);
    this.#waiting--;
  }
}
