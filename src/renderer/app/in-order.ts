import { attempt } from '../ui/index.ts';

let last: Promise<unknown> = Promise.resolve();
let pending = 0;

/** Keys may come faster than answers, so each act waits for the one before. */
export function inOrder(work: () => unknown): Promise<unknown> {
  pending++;
  return (last = last.then(() => attempt(work)).finally(() => pending--));
}

/** At once, unless an act is still under way. */
export const afterPending = (work: () => void): void => (pending ? void inOrder(work) : work());
