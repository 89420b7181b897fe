import { setImmediate as nextTurn } from 'node:timers/promises';

let lastInLine = Promise.resolve();

/**
 * Wait for this before a costly parse. It lets one through at a time, with turns of the event loop between, so that one
 * host's next requests leave while the others are being read, and not after all of them.
 */
export function turnToParse(): Promise<void> {
  lastInLine = lastInLine.then(() => nextTurn()).then(() => nextTurn());
  return lastInLine;
}
