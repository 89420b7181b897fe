import { Objection } from '../../shared/model/objections.ts';
import { CRAWL, isUnclaimedPage, listsSitePages } from '../../shared/model/places.ts';
import { Refusal } from '../../shared/model/refusal.ts';
import type { Report } from '../../shared/model/report.ts';
import type { SeedRow } from '../../shared/model/triage.ts';
import type { UndoStep } from '../../shared/model/undo.ts';
import { recognitionIn, recognitionNamed } from '../../shared/model/verdicts.ts';
import { shownIn, warningsFor } from '../../shared/model/warnings.ts';
import { plural } from '../../shared/wording/format.ts';
import { sourceNamed } from '../sources/pin.ts';
import { asDecided, resultOf, seedNumbered } from '../sources/results.ts';
import type { Store } from '../store/store.ts';
import type { JobContext } from './context.ts';
import { type Lead, listCrumb } from './hosts.ts';
import { isSetback, keepLook, lookAt } from './look.ts';
import { checkNewId, type PinChoices, promoteFrom } from './promote.ts';

export interface SourceOrder extends PinChoices {
  site: string;
  /** The site is a crumb of this seed. */
  from?: Omit<Lead, 'url'>;
}

/** A look whose samples failed does not lift the serious warnings of the one before. */
function checkStillSuspect(store: Store, row: SeedRow, report: Report): void {
  const before = isSetback(store, row.id, report) && resultOf(store, row);
  if (before && report.probe && before.probe?.check.state === 'suspect')
    throw new Objection(warningsFor(before, shownIn(before)).filter(({ serious }) => serious));
}

/** Investigates a site, then pins the named recognition or the one in hand. `despiteWarnings` pins any page that answers. */
export async function addSource(context: JobContext, { site, from, ...choices }: SourceOrder) {
  const { store, signal } = context;
  const { id, despiteWarnings, replace = false } = choices;
  if (id !== undefined) checkNewId(store, id);
  const seedId = store.write(() => (from ? listCrumb(store, { url: site, ...from }) : store.seeds.put(site)));
  const row = seedNumbered(store, seedId);
  let { strategy } = choices;
  let look = await lookAt(context, row, { strategy });
  if (despiteWarnings && !strategy && isUnclaimedPage(look.report)) {
    strategy = CRAWL;
    look = await lookAt(context, row, { strategy });
  }
  if (signal.aborted) throw new Refusal('Cancelled. No Source was added.');
  const { report } = look;
  if (!despiteWarnings) checkStillSuspect(store, row, report);
  keepLook(store, seedId, look);
  const decided = asDecided(store, seedId, report);
  const recognition = strategy && report.recognitions.length ? recognitionIn(report, strategy) : shownIn(decided);
  if (!recognition) throw new Refusal(`${decided.summary} ${decided.next}`);
  const { documents = listsSitePages(report, recognition) } = choices;
  return promoteFrom(context, seedNumbered(store, seedId), { report, recognition }, { ...choices, documents, replace });
}

/** Pins the page of a seed on which nothing was recognised, to hear when a file appears there. */
export async function pinPage(context: JobContext, seedId: number, id?: string) {
  const { store, signal } = context;
  if (id !== undefined) checkNewId(store, id);
  const look = await lookAt(context, seedNumbered(store, seedId), { strategy: CRAWL });
  if (signal.aborted) throw new Refusal('Cancelled. No Source was added.');
  const { report } = look;
  const recognition = recognitionNamed(report.recognitions, CRAWL);
  if (!recognition) throw new Refusal(`It was not pinned. ${report.summary}`);
  return store.write(() => {
    keepLook(store, seedId, look);
    const choices = { id, despiteWarnings: true, replace: false };
    return promoteFrom(context, seedNumbered(store, seedId), { report, recognition }, choices);
  });
}

/** Removes Sources, as one step. Their runs stay until they are pruned. */
export function removeSources({ store }: JobContext, ids: string[]): UndoStep {
  return store.write(() => {
    const kept = [...new Set(ids)].map((id) => store.sources.snapshot(sourceNamed(store, id).id));
    for (const { id, scope } of kept) {
      store.sources.remove(id);
      store.sources.markUnwanted(scope);
    }
    const what = kept.length === 1 ? `the Source ${ids[0]}` : plural(kept.length, 'Source');
    return store.undoSteps.add(
      `Removed ${what}.`,
      kept.map((each) => ({ of: 'source', kept: each })),
    );
  });
}

/** Says whether a Source's runs also list the documents on its pages. */
export function setDocuments({ store }: JobContext, id: string, on: boolean): UndoStep {
  return store.write(() => {
    const before = sourceNamed(store, id);
    const source = { ...before, documents: on || undefined };
    if (on && source.addressesAre !== 'pages') throw new Refusal(`"${id}" lists documents already, and no pages.`);
    const what = `Switched the documents of ${id} ${on ? 'on' : 'off'}.`;
    store.sources.update(source);
    return store.undoSteps.add(what, [{ of: 'documents', id, on: before.documents }]);
  });
}
