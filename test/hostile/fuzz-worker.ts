import { createRequire } from 'node:module';
import { parentPort, workerData } from 'node:worker_threads';
import fc from 'fast-check';
import { GRAMMARS, isRefusal, READERS } from './readers.ts';

// The build supplies this to the parsers that load on demand.
globalThis.require = createRequire(import.meta.url);

const fuzzed = Object.entries(GRAMMARS).map(([name, { pieces, places }]) => {
  const piece = fc.oneof(
    { weight: 20, arbitrary: fc.constantFrom(...pieces) },
    { weight: 2, arbitrary: fc.string({ unit: 'binary', maxLength: 3 }) },
    { weight: 1, arbitrary: fc.constantFrom(...pieces).map((each) => each.repeat(100)) },
  );
  const jumble = fc.array(piece, { maxLength: 60, size: 'max' });
  const property = fc.property(fc.constantFrom(...places), jumble, (place, parts) => {
    try {
      READERS[name](place.replace('$', () => parts.join('')));
    } catch (error) {
      if (!isRefusal(error)) throw error;
    }
  });
  fc.assert(property, workerData);
  return name;
});
parentPort.postMessage(fuzzed);
