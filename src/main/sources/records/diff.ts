import { type FinishedRun, isWhole, type RunDiff } from '../../../shared/model/runs.ts';
import { differenceOf } from '../../history/difference.ts';
import { keyOfChunk, type StoredChunk } from '../../store/runs/chunks.ts';
import type { Store } from '../../store/store.ts';
import { writtenOfSource } from '../fields.ts';
import { inHand, labelled, sizeOf } from './selection.ts';

const doubtAbout = (run: FinishedRun): string | undefined =>
  isWhole(run) ? undefined : `Run ${run.id} is ${run.truncated ? 'truncated' : 'empty'}`;

/** A chunk that both runs have is never unpacked, so the cost is that of the change. */
function compare(store: Store, from: FinishedRun, to: FinishedRun, withOffsite: boolean) {
  const chunksOf = ({ id }: FinishedRun) => store.chunks.of(id).filter(({ offsite }) => withOffsite || !offsite);
  const [before, now] = [chunksOf(from), chunksOf(to)];
  const shared = new Set(before.map(keyOfChunk)).intersection(new Set(now.map(keyOfChunk)));
  const rest = (chunks: StoredChunk[]) =>
    chunks.flatMap((chunk) => (shared.has(keyOfChunk(chunk)) ? [] : store.chunks.records(chunk)));
  const alike = now.reduce((sum, chunk) => sum + (shared.has(keyOfChunk(chunk)) ? chunk.count : 0), 0);
  const { added, changed, missing } = differenceOf(
    { ...from, records: rest(before) },
    { ...to, records: rest(now) },
    alike,
  );
  return { added: inHand(added), changed: inHand(changed), missing: inHand(missing) };
}

/** How two runs differ, whatever lay between them or before. */
export function diffRuns(store: Store, from: FinishedRun, to: FinishedRun) {
  const lacksOffsite = [from, to].find((run) => run.earlyFields && (from.offsiteCount || to.offsiteCount));
  const { added, changed, missing } = compare(store, from, to, !lacksOffsite);
  const alike = (['strategy', 'strategyVersion', 'scope', 'documents'] as const).every((key) => from[key] === to[key]);
  const [fromDoubt, toDoubt] = [doubtAbout(from), doubtAbout(to)];
  const caveats = [
    !alike && 'The runs differ in strategy, version, scope or --documents, so what one lacks says nothing of the site.',
    fromDoubt && `${fromDoubt}, so an address that it lacks may have been there already.`,
    toDoubt && `${toDoubt}, so it proves no removal.`,
    lacksOffsite && `Run ${lacksOffsite.id} is older than offsite files, so they are left out.`,
  ].flatMap((caveat) => caveat || []);
  const diff: RunDiff = {
    from,
    to,
    added: sizeOf(added),
    changed: sizeOf(changed),
    missing: sizeOf(missing),
    provesAdded: alike && !fromDoubt,
    provesRemoved: alike && !toDoubt,
    caveats,
  };
  return { diff, added, changed, missing };
}

/** As `diffRuns`, with only the removals that it proves, and with all three sides as one list of changes. */
export function provedChanges(store: Store, from: FinishedRun, to: FinishedRun) {
  const { diff, added, changed, missing } = diffRuns(store, from, to);
  const removed = diff.provesRemoved ? missing : [];
  const changes = labelled(
    [
      ...labelled(added, { change: 'added', newlySeen: !diff.provesAdded || undefined }),
      ...labelled(changed, { change: 'changed' }),
      ...labelled(removed, { change: 'removed' }),
    ],
    { source: to.source ?? undefined, fields: to.source ? writtenOfSource(store, to.source).fields : {} },
  );
  return { diff, added, changed, removed, changes };
}
