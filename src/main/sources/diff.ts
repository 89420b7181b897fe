import type { FinishedRun, RunDiff } from '../../shared/runs.ts';
import { SeenSet } from '../registry/seen-set.ts';
import type { Store } from '../store/store.ts';
import { narrow, type Selection, sizeOf, urlsIn, wholeRun } from './selection.ts';

/** The addresses of `selection` that `other` lacks. A run holds none twice, so to be new to the set is to be lacking. */
function without(store: Store, selection: Selection, other: Selection): Selection {
  const seen = new SeenSet();
  for (const urls of urlsIn(store, other)) for (const url of urls) seen.add(url);
  return narrow(selection, (chunk) => {
    const urls = store.chunks.column(chunk, 'url').split('\n');
    return (at) => seen.add(urls[at] ?? '');
  });
}

function doubtAbout({ id, truncated, count }: FinishedRun): string | undefined {
  if (truncated) return `Run ${id} is truncated`;
  return count ? undefined : `Run ${id} is empty`;
}

export function diffRuns(store: Store, from: FinishedRun, to: FinishedRun) {
  const [older, newer] = [wholeRun(store, from.id), wholeRun(store, to.id)];
  const added = without(store, newer, older);
  const missingCount = from.count - (to.count - sizeOf(added));
  const missing = missingCount ? without(store, older, newer) : [];

  const alike = from.strategy === to.strategy && from.scope === to.scope;
  const [fromDoubt, toDoubt] = [doubtAbout(from), doubtAbout(to)];
  const caveats = [
    !alike && 'The runs differ in strategy or scope, so what one lacks says nothing of the site.',
    fromDoubt && `${fromDoubt}, so an address that it lacks may have been there already.`,
    toDoubt && `${toDoubt}, so it proves no removal.`,
  ].flatMap((caveat) => caveat || []);
  const diff: RunDiff = {
    from,
    to,
    added: sizeOf(added),
    missing: missingCount,
    provesAdded: alike && !fromDoubt,
    provesRemoved: alike && !toDoubt,
    caveats,
  };
  return { diff, added, missing };
}
