import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../../shared/model/refusal.ts';
import type { NextUndo, Undone } from '../../shared/model/undo.ts';
import { distinctWarnings, isDrift } from '../../shared/model/warnings.ts';
import { plural } from '../../shared/wording/format.ts';
import { setCorrections } from '../records/refile.ts';
import { IMPORTED } from '../sources/import-written.ts';
import { sourceNamed } from '../sources/pin.ts';
import { seedNumbered } from '../sources/results.ts';
import type { Store } from '../store/store.ts';
import type { Reversal } from '../store/undo-steps.ts';
import type { JobContext } from './context.ts';
import { awaitsProbe, recordDecision } from './decide.ts';
import { lookAgain, stopLooking } from './hosts.ts';
import { setLeftOut } from './leave-out.ts';

type Of<Kind> = Extract<Reversal, { of: Kind }>;

/** Its id may have gone to another Source since. */
const stillStands = (store: Store, { id, promotedAt }: Of<'new source'>): boolean =>
  store.sources.get(id)?.promotedAt === promotedAt;

function cautionOn(store: Store, reversals: Reversal[]): string | undefined {
  const [first, ...others] = reversals
    .flatMap((each) => (each.of === 'new source' && stillStands(store, each) ? each.id : []))
    .map((id) => ({ id, runs: store.runs.ofSource(id).length }))
    .filter(({ runs }) => runs);
  if (!first) return undefined;
  return others.length
    ? `It removes ${plural(others.length + 1, 'Source')} that have runs.`
    : `It removes the Source ${first.id}, which has ${plural(first.runs, 'run')}.`;
}

/** What `undo` would take back. */
export function nextUndo({ store }: JobContext): NextUndo | null {
  const step = store.undoSteps.latest;
  return step ? { ...step, caution: cautionOn(store, store.undoSteps.reversalsOf(step.id)) } : null;
}

/** The look that the verdict was made on returns with it, so that undoing needs no answer from the host. */
function restoreVerdict(context: JobContext, { seedId, strategy, verdict, investigationId }: Of<'verdict'>): void {
  const { store } = context;
  const row = seedNumbered(store, seedId);
  recordDecision(store, seedId, { strategy, verdict });
  if (row.queued) stopLooking(context, [seedId]);
  if (investigationId && awaitsProbe(store, row)) store.seeds.setResult(seedId, investigationId);
  if (awaitsProbe(store, seedNumbered(store, seedId))) lookAgain(context, [seedId]);
}

/** A run is no step, so what one has found since about the same pin stays. */
function restoreSource(store: Store, { kept }: Of<'source'>): string | void {
  const { id, scope } = kept;
  const twin = store.sources.idForScope(scope) ?? id;
  if (twin !== id) return `${id} cannot return: ${twin} covers its scope now.`;
  const [now, { look }] = [store.sources.get(id), store.sources.localFacts(id)];
  store.sources.restore(kept);
  const restored = sourceNamed(store, id);
  if (now?.strategy !== restored.strategy || now.site !== restored.site) return;
  if (look) store.sources.setLook(id, look);
  if (!now.drift) return;
  const warnings = distinctWarnings([...now.warnings.filter(isDrift), ...restored.warnings]);
  const drift = { ...now.drift, since: restored.drift?.since ?? now.drift.since };
  store.sources.update({ ...restored, warnings, drift });
}

/** Opening a list is no step, so a row may have changed since, and then it stays. So may a note. */
function restoreEntry({ entries }: Store, { id, was, now }: Of<'entry'>): void {
  const entry = entries.get(id);
  if (!entry || !isDeepStrictEqual(entry.fields, now)) return;
  if (was) entries.setFields(id, was);
  else if (entry.list === IMPORTED) entries.remove(id);
}

/** Says why, if it cannot be done. */
function reverse(context: JobContext, reversal: Reversal): string | void {
  const { store } = context;
  switch (reversal.of) {
    case 'verdict':
      return restoreVerdict(context, reversal);
    case 'new source':
      if (stillStands(store, reversal)) store.sources.remove(reversal.id);
      return;
    case 'source':
      return restoreSource(store, reversal);
    case 'documents': {
      const source = store.sources.get(reversal.id);
      return source && store.sources.update({ ...source, documents: reversal.on });
    }
    case 'corrections':
      return setCorrections(store, reversal.id, reversal.was);
    case 'left out':
      return setLeftOut(store, reversal.owner, reversal.pages, reversal.leftOut);
    case 'entry':
      return restoreEntry(store, reversal);
    case 'bodies':
      for (const id of reversal.ids) store.entries.setRemoved(id, false);
      return store.entries.reviseSeeds();
    case 'dismissed crumb':
      for (const id of reversal.ids) store.entries.setDismissed(id, reversal.url, false);
      return;
    case 'note':
      if ((store.entries.noteOn(reversal.address) ?? '') === reversal.now)
        store.entries.setNote(reversal.address, reversal.was);
      return;
    case 'listing':
      for (const id of reversal.seedIds) store.seeds.setListed(id, true);
      return lookAgain(context, reversal.queued);
    case 'read':
      return store.events.setRead(reversal.events, false);
    case 'crumb':
      return store.crumbs.setIgnored(reversal.host, reversal.ignored);
    case 'grants':
      return store.grants.set(reversal.address, reversal.grants);
  }
}

function subjectOf(store: Store, first: Reversal | undefined): Pick<Undone, 'seedId' | 'sourceId'> {
  if (first?.of === 'source') return { sourceId: first.kept.id };
  if (first?.of === 'documents') return { sourceId: first.id };
  if (first?.of === 'new source') return { seedId: store.sources.localFacts(first.id).seedId ?? undefined };
  if (first?.of === 'listing') return { seedId: first.seedIds[0] };
  return first?.of === 'verdict' ? { seedId: first.seedId } : {};
}

/** Takes back the latest act, whole. `id` is the step that the operator was shown: another is never taken in its place. */
export function undo(context: JobContext, { id, confirmed = false }: { id: number; confirmed?: boolean }): Undone {
  const { store } = context;
  return store.write(() => {
    const step = nextUndo(context);
    if (step?.id !== id) throw new Refusal('Something else was done since, so nothing was undone.');
    if (step.caution && !confirmed) throw new Refusal(`Nothing was undone. ${step.caution}`);
    const reversals = store.undoSteps.reversalsOf(id);
    const subject = subjectOf(store, reversals[0]);
    const left = reversals.toReversed().flatMap((reversal) => reverse(context, reversal) ?? []);
    if (reversals.some(({ of }) => of === 'entry')) store.entries.reviseSeeds();
    store.undoSteps.remove(id);
    return { id, what: step.what, left, ...subject };
  });
}
