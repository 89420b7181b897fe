import { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test } from 'vitest';
import { times } from '#test/site';
import { ReadingThread } from './reading-thread.ts';

/** It counts its pieces, so a reader that is shared or started afresh would show. */
const READER = `() => {
  let count = 0;
  return {
    read(text, last) {
      if (text.includes('throw')) throw new Error('It is unreadable.');
      if (text.includes('exit')) process.exit();
      return { start: text.slice(0, 4).trim(), count: ++count, last, aside: true };
    },
  };
}`;
const ENTRY = `import('${new URL('./piece-reader.ts', import.meta.url)}').then(({ serveReaders }) => serveReaders(${READER}))`;

function replyOf(pieces, { cut = false, broken } = {}) {
  async function* body() {
    for (const piece of pieces) yield Buffer.from(piece.padEnd(1024));
    if (broken) throw broken;
  }
  return { headers: {}, body: body(), cut };
}

async function hired() {
  const workers = [];
  const thread = new ReadingThread(
    () => ({ read: () => ({ aside: false }) }),
    (options) => workers[workers.push(new Worker(ENTRY, { ...options, eval: true })) - 1],
  );
  onTestFinished(() => Promise.all(workers.map((worker) => worker.terminate())));
  const read = (...reply) => Array.fromAsync(thread.read(replyOf(...reply)));
  for (let body = 0; body < 3; body++) await read(times(1000, String));
  expect(workers, 'small bodies start no thread, however many').toEqual([]);
  expect((await read(times(1100, String))).some(({ aside }) => aside)).toBe(false);
  return { thread, read, workers };
}

test('after one large body, others are read on the thread, each in order and by a reader of its own', async () => {
  const { read, workers } = await hired();
  const [whole, cut] = await Promise.all([read(times(50, String)), read(['a'], { cut: true })]);
  expect(whole.slice(0, 50)).toEqual(times(50, (i) => ({ start: `${i}`, count: i + 1, last: false, aside: true })));
  expect([whole.at(-1).last, cut.at(-1).last, cut[0].count, workers.length]).toEqual([true, false, 1, 1]);
});

test.each([
  ['the body breaks', ['a', 'b'], new Error('It broke.'), 'It broke.'],
  ['the reader throws', ['a', 'b', 'throw', 'c'], undefined, 'It is unreadable.'],
  ['the thread dies', ['a', 'b', 'exit', 'c'], undefined, 'stopped'],
])('when %s, what came before is kept, and the next body is read', async (_, pieces, broken, message) => {
  const { thread, read, workers } = await hired();
  const starts = [];
  const reading = async () => {
    for await (const { start } of thread.read(replyOf(pieces, { broken }))) starts.push(start);
  };
  await expect(reading()).rejects.toThrow(message);
  expect(starts).toEqual(['a', 'b']);
  if (message === 'stopped') await expect.poll(() => workers[0].threadId).toBe(-1);
  expect((await read(['a'])).length).toBeGreaterThan(0);
});

test('an idle thread ends, even after a body was left half read', async () => {
  const { thread, workers } = await hired();
  const readings = thread.read(replyOf(times(50, String)));
  await readings.next();
  await readings.return();
  await expect.poll(() => workers[0].threadId, { timeout: 10_000 }).toBe(-1);
});
