import { Refusal } from '../../shared/model/refusal.ts';
import type { Source } from '../../shared/model/source.ts';
import type { UndoStep } from '../../shared/model/undo.ts';
import { recognitionIn } from '../../shared/model/verdicts.ts';
import { shownIn } from '../../shared/model/warnings.ts';
import { plural } from '../../shared/wording/format.ts';
import { sourceNamed } from '../sources/pin.ts';
import { asDecided, seedNumbered } from '../sources/results.ts';
import type { JobContext } from './context.ts';
import { type Lead, listCrumb } from './hosts.ts';
import { keepLook, lookAt } from './look.ts';
import { checkNewId, type PinChoices, promoteFrom } from './promote.ts';

export interface SourceOrder extends PinChoices {
  id: string;
  site: string;
  /** The site is a crumb of this seed. */
  from?: Omit<Lead, 'url'>;
}

/** Investigates a site, then pins the named recognition or the one in hand. */
export async function addSource(context: JobContext, { site, from, ...choices }: SourceOrder): Promise<Source> {
  const { store, signal } = context;
  const { id, strategy, documents = false } = choices;
  checkNewId(store, id);
  const seedId = store.write(() => (from ? listCrumb(store, { url: site, ...from }) : store.seeds.put(site)));
  const look = await lookAt(context, seedNumbered(store, seedId), { strategy });
  if (signal.aborted) throw new Refusal('Cancelled. No Source was added.');
  keepLook(store, seedId, look);
  const { report } = look;
  const decided = asDecided(store, seedId, report);
  const recognition = strategy && report.recognitions.length ? recognitionIn(report, strategy) : shownIn(decided);
  if (!recognition) throw new Refusal(`${decided.summary} ${decided.next}`);
  return promoteFrom(context, seedNumbered(store, seedId), { report, recognition }, { ...choices, documents }).source;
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
