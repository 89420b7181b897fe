import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';
import { MiB } from '../../shared/model/limits.ts';

const YOUNG_ENOUGH = 32 * MiB;
const LOOK_EVERY_MS = 100;

/**
 * Over a long job V8 grows its young heap past 100 MB, and lets garbage reach several times what is live, for little
 * speed. This stops both once the young heap is large enough. It waits until then because code that is loaded after a
 * change of flags cannot come from the compile cache.
 */
export function holdHeap(): void {
  const watch = setInterval(() => {
    const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space');
    if (young && young.space_size < YOUNG_ENOUGH) return;
    // A thread that starts later cannot grow either, so it starts large.
    setFlagsFromString('--semi-space-growth-factor=1 --min-semi-space-size=8 --heap-growing-percent=80');
    clearInterval(watch);
  }, LOOK_EVERY_MS).unref();
  // A new thread's first collection often meets one page's tree, all alive, and V8 then makes every later tree in the old heap.
  process.once('worker', (thread) =>
    thread.once('message', () => setFlagsFromString('--no-allocation-site-pretenuring')),
  );
}
