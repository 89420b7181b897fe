import { walk } from '../walk/walk.ts';
import { Sampling } from './sampling.ts';
import { emptyProbe, noteBatch, type Stage } from './stage.ts';

const UPDATE_EVERY_MS = 100;

/** A short walk that keeps its addresses in the report, and shows them as they come. */
export const probe: Stage = async (recognition, enumerate, context) => {
  const { authority, seed, draft, onCrumb, update, recognising, crawls, exploration } = context;
  const { maxAddresses } = authority.limits;
  const found = emptyProbe(recognition);
  draft.probe = found;
  const sampling = new Sampling(found, context);
  let updatedAt = performance.now();

  const crawled = crawls ? exploration : undefined;
  for (const batch of crawled?.batches ?? []) noteBatch(found, batch, maxAddresses);
  const { extent, warnings } =
    crawled?.tally ??
    (await walk(enumerate, {
      authority,
      seed,
      recognition,
      ...sampling.walksShare,
      onCrumb,
      onAddresses: (batch) => noteBatch(found, batch, maxAddresses),
      onProgress({ expected }) {
        sampling.sendEarly(Math.min(expected, maxAddresses));
        if (performance.now() - updatedAt < UPDATE_EVERY_MS) return;
        updatedAt = performance.now();
        update?.();
      },
    }));
  await recognising;
  Object.assign(found, extent);
  draft.warnings.push(...warnings);
  const checking = sampling.check(recognition);
  update?.();
  await checking;
};
