import { setFlagsFromString } from 'node:v8';

const WARM_AFTER_MS = 500;

/**
 * Over a long job V8 grows its young heap past 100 MB, and lets garbage reach several times what is live, for little
 * speed. This stops both once the job is warm.
 */
export function holdHeap(): void {
  setTimeout(
    () => setFlagsFromString('--semi-space-growth-factor=1 --heap-growing-percent=100'),
    WARM_AFTER_MS,
  ).unref();
}
