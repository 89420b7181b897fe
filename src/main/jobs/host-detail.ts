import type { HostDetail } from '../../shared/model/host-detail.ts';
import { crawlsIn } from '../../shared/model/places.ts';
import { keyOf } from '../../shared/model/recognitions.ts';
import { Refusal } from '../../shared/model/refusal.ts';
import type { Recognition, Report } from '../../shared/model/report.ts';
import type { SeedChanges, SeedRow } from '../../shared/model/triage.ts';
import { chosenIn, verdictsOf } from '../../shared/model/verdicts.ts';
import { fieldsOver } from '../sources/fields.ts';
import { noteOfHost } from '../sources/notes.ts';
import { sourcePinning } from '../sources/pin.ts';
import { asDecided, describeSetback, resultOf, seedNumbered, setbackOf } from '../sources/results.ts';
import { offerOn } from '../sources/superseded.ts';
import type { Store } from '../store/store.ts';
import type { JobContext } from './context.ts';
import { leftOutBy } from './leave-out.ts';
import { propose } from './promote.ts';
import { remediesFor } from './remedies.ts';

function trailTo(store: Store, { parentId }: SeedRow): HostDetail['trail'] {
  const parent = parentId === null ? undefined : store.seeds.get(parentId);
  return parent ? [...trailTo(store, parent), { id: parent.id, address: parent.address }] : [];
}

/** What promoting would do, or why it cannot be done. */
export function proposalFor(
  context: JobContext,
  report: Report,
  recognition: Recognition,
  isTaken?: (id: string) => boolean,
): NonNullable<HostDetail['proposal']> {
  const { store } = context;
  try {
    const row = seedNumbered(store, store.seeds.idOf(report.seed.requested) ?? 0);
    return propose(context, row, { report, recognition }, isTaken);
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message };
    throw error;
  }
}

const withFields = (store: Store, row: SeedRow): SeedRow => ({
  ...row,
  fields: fieldsOver(store, { site: row.address, seedId: row.id }),
});

/** The rows of the list of hosts that changed after a revision, a page at a time. */
export function seedChanges({ store }: JobContext, revision: number): SeedChanges {
  const changes = store.seeds.changesAfter(revision);
  return store.entries.haveFields ? { ...changes, rows: changes.rows.map((row) => withFields(store, row)) } : changes;
}

export function hostDetail(context: JobContext, seedId: number): HostDetail {
  const { store } = context;
  const row = withFields(store, seedNumbered(store, seedId));
  const [result, failed] = [resultOf(store, row), setbackOf(store, row)];
  const report = result && asDecided(store, seedId, result);
  const grants = store.grants.of(row.address);
  const decisions = store.decisions.of(seedId);
  const verdicts = verdictsOf(decisions);
  const chosen = report && chosenIn(report, verdicts);
  const crawls = report?.recognitions.filter((each) => crawlsIn(report, each)) ?? [];
  const owner = crawls.map((each) => sourcePinning(store, each)?.id).find(Boolean) ?? seedId;
  return {
    row,
    report,
    remedies: report ? remediesFor(report, grants) : [],
    setback: failed
      ? { ...describeSetback(failed), remedies: failed.failure ? remediesFor(failed, grants) : [{ kind: 'retry' }] }
      : undefined,
    grants,
    note: noteOfHost(store, row.address),
    decisions,
    verdicts,
    sources: [...store.sources.idsForSeed(seedId), ...store.sources.idsSharedBy(seedId)],
    pins: Object.fromEntries(report?.recognitions.map((each) => [keyOf(each), sourcePinning(store, each)?.id]) ?? []),
    proposal: chosen ? proposalFor(context, report, chosen) : undefined,
    replaces: report ? offerOn(store, row, report) : [],
    crawler: { owner, leftOut: leftOutBy(store, owner) },
    trail: trailTo(store, row),
  };
}
