import { setFlagsFromString } from 'node:v8';

const WARM_AFTER_MS = 500;

/** Over a long job V8 grows its young heap past 100 MB, for no speed that can be measured. This stops it once warm. */
export function holdYoungHeap(): void {
  setTimeout(() => setFlagsFromString('--semi-space-growth-factor=1'), WARM_AFTER_MS).unref();
}
