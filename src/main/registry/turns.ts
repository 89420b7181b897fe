import { setImmediate as nextTurn } from 'node:timers/promises';

const EMPTY_TURN_MS = 0.25;
/** A busy network must not starve the parsers. */
const MOST_TURNS = 4;

const urgent: (() => void)[] = [];
const spare: (() => void)[] = [];
let serving = false;

/** Waits for a turn of the event loop with nothing in it. An answer takes several turns to become the next request. */
async function lull(): Promise<void> {
  await nextTurn();
  for (let turns = 0; turns < MOST_TURNS; turns++) {
    const began = performance.now();
    await nextTurn();
    if (performance.now() - began < EMPTY_TURN_MS) return;
  }
}

async function serve(): Promise<void> {
  serving = true;
  while (urgent.length || spare.length) {
    await lull();
    (urgent.shift() ?? spare.shift())?.();
  }
  serving = false;
}

const waitIn = (line: (() => void)[]): Promise<void> =>
  new Promise((resolve) => {
    line.push(resolve);
    if (!serving) void serve();
  });

/**
 * Wait for this before a costly parse. It lets one through at a time, with turns of the event loop between, so that one
 * host's next requests leave while the others are being read, and not after all of them.
 */
export const turnToParse = (): Promise<void> => waitIn(urgent);

/** The same, for work that no request waits on. It goes last, and so is mostly done during a round trip. */
export const spareTurn = (): Promise<void> => waitIn(spare);
