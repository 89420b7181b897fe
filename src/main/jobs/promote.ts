import { nameIn } from '../../shared/model/fields.ts';
import { RUN_LIMITS } from '../../shared/model/limits.ts';
import { guardPin, objectionsTo } from '../../shared/model/objections.ts';
import { CRAWL, crawlsIn, listsSitePages, placesIn, readsSite } from '../../shared/model/places.ts';
import type { Proposal } from '../../shared/model/promotion.ts';
import { keyOf } from '../../shared/model/recognitions.ts';
import { Refusal } from '../../shared/model/refusal.ts';
import type { Recognition, Report } from '../../shared/model/report.ts';
import { type Source, SourceId } from '../../shared/model/source.ts';
import { type Naming, suggestId } from '../../shared/model/suggest-id.ts';
import type { SeedRow } from '../../shared/model/triage.ts';
import type { UndoStep } from '../../shared/model/undo.ts';
import { recognitionIn, recognitionInHand } from '../../shared/model/verdicts.ts';
import { hostNameOf, plural } from '../../shared/wording/format.ts';
import { describeDocumentsCost } from '../../shared/wording/runs.ts';
import { inheritBaseline } from '../sources/baseline.ts';
import { fieldsOver } from '../sources/fields.ts';
import { checkUncovered, pinOf, sourceNamed, sourcePinning } from '../sources/pin.ts';
import { resultOf, seedNumbered } from '../sources/results.ts';
import { Offer, supersede, supersededBy } from '../sources/superseded.ts';
import type { Store } from '../store/store.ts';
import type { Reversal } from '../store/undo-steps.ts';
import type { JobContext } from './context.ts';
import { bearsOn, decide, setVerdict } from './decide.ts';
import { setLeftOut } from './leave-out.ts';

export interface PinChoices {
  /** Without it, a free one that suits the body. */
  id?: string;
  /** Without it, the recognition in hand. */
  strategy?: string;
  /** Without it, as the proposal suggests. */
  documents?: boolean;
  despiteWarnings?: boolean;
  /** Whether a site's Source takes the place of those of its pages. Without it, there must be none. */
  replace?: boolean;
  /** Sources that it never takes the place of. */
  spared?: ReadonlySet<string>;
}

export interface Found {
  report: Report;
  recognition: Recognition;
}

export function checkNewId(store: Store, id: string): void {
  const { error } = SourceId.safeParse(id);
  if (error) throw new Refusal(error.issues[0]?.message);
  if (store.sources.get(id)) throw new Refusal(`There is already a Source named "${id}".`);
}

/** The site's Source bears the body's name alone. A product beside it, or behind a crumb, adds its own. */
function namingOf(store: Store, row: SeedRow, { report, recognition }: Found): Naming {
  const { scope, strategy, place } = recognition;
  // Bodies that share a host are named one after another.
  const name = nameIn(fieldsOver(store, { site: row.address, seedId: row.id }))?.split('; ')[0];
  const isPart = !!place || row.parentId !== null || (placesIn(report).length > 1 && !readsSite(report, recognition));
  if (!isPart) return { scope, name };
  const { hostname, pathname } = new URL(scope);
  return { scope, name, part: strategy === CRAWL ? (pathname.split('/').findLast(Boolean) ?? hostname) : strategy };
}

/** Refuses a recognition that no choice of the operator's could pin. `isTaken` knows of more ids than the store does. */
export function propose(
  { store, settings }: JobContext,
  row: SeedRow,
  found: Found,
  isTaken: (id: string) => boolean = () => false,
): Proposal {
  const { report, recognition } = found;
  checkUncovered(store, recognition.scope);
  guardPin(report, recognition, true);
  const { probe } = report;
  const documents = probe && {
    suggested: listsSitePages(report, recognition) || probe.check.samples.some(({ encloses }) => encloses.length),
    cost: describeDocumentsCost(probe, settings.runLimits.rps ?? RUN_LIMITS.rps),
  };
  return {
    id: suggestId(namingOf(store, row, found), (id) => isTaken(id) || store.sources.get(id) !== undefined),
    objections: objectionsTo(report, recognition),
    documents: (recognition.addressesAre === 'pages' && documents) || undefined,
    replaces: supersededBy(store, row, report, recognition).map(({ id }) => id),
  };
}

export function inHand(store: Store, row: SeedRow, strategy?: string): Found {
  const report = resultOf(store, row);
  if (row.queued) throw new Refusal('This host is still being investigated.');
  if (!report) throw new Refusal('This host has not been investigated yet.');
  if (!report.recognitions.length) throw new Refusal(report.summary);
  const recognition = strategy
    ? recognitionIn(report, strategy)
    : recognitionInHand(report, store.decisions.verdicts(row.id));
  return { report, recognition };
}

export interface Pinned {
  source: Source;
  /** The ids of the Sources whose place it took. */
  replaced: string[];
  reversals: Reversal[];
}

/** The seed's decisions that bear on a new Source. They end with its acceptance. */
function decisionsFor(store: Store, row: SeedRow, { report, recognition }: Found, at: string): Source['decisions'] {
  const strategy = keyOf(recognition);
  const seen = row.openPlaces.includes(strategy) ? resultOf(store, row) : report;
  const decisions = store.decisions.of(row.id).filter((decision) => bearsOn(recognition.scope, seen, decision));
  const isAccepted = decisions.findLast((each) => each.strategy === strategy)?.verdict === 'accepted';
  return isAccepted ? decisions : [...decisions, { strategy, verdict: 'accepted', at }];
}

/** Pins a recognition as a Source, and gives the way back. */
export function pin(context: JobContext, row: SeedRow, found: Found, choices: PinChoices): Pinned {
  const { store } = context;
  const { report, recognition } = found;
  const proposal = propose(context, row, found);
  const { id = proposal.id, documents = proposal.documents?.suggested, replace } = choices;
  checkNewId(store, id);
  const pinned = pinOf(store, id, report, keyOf(recognition), choices.despiteWarnings);
  // A list of pages alone is no heir to Sources of documents.
  const listsDocuments = !proposal.documents || documents;
  const offered = listsDocuments ? proposal.replaces.filter((each) => !choices.spared?.has(each)) : [];
  if (offered.length && replace === undefined) throw new Offer(offered);
  const replaced = replace ? offered : [];
  const promotedAt = new Date().toISOString();
  const { ledBy, leftOut } = store.seeds.requestOf(row.id);
  const source = {
    id,
    ...pinned,
    documents: (proposal.documents && documents) || undefined,
    ledBy,
    promotedAt,
    decisions: decisionsFor(store, row, found, promotedAt),
  };
  store.sources.add(source, row.id);
  inheritBaseline(store, sourceNamed(store, id), report);
  if (leftOut && crawlsIn(report, recognition)) setLeftOut(store, id, leftOut, true);
  const reversals: Reversal[] = [{ of: 'new source', id, promotedAt }, ...supersede(store, replaced, source)];
  return { source: sourceNamed(store, id), replaced, reversals };
}

/** Promoting is accepting, so the recognition in hand is recorded as accepted on its seed too. */
export function acceptAndPin(context: JobContext, row: SeedRow, found: Found, choices: PinChoices): Pinned {
  const { store } = context;
  const strategy = keyOf(found.recognition);
  return store.write(() => {
    const isAccepted = store.decisions.verdicts(row.id)[strategy] === 'accepted';
    const accepting = isAccepted ? [] : [setVerdict(store, row, { strategy, verdict: 'accepted' })];
    const pinned = pin(context, row, found, choices);
    return { ...pinned, reversals: [...accepting, ...pinned.reversals] };
  });
}

type Promoted = UndoStep & { source: Source };

/** Promotes a recognition of a look that the caller has in hand. */
export function promoteFrom(context: JobContext, row: SeedRow, found: Found, choices: PinChoices): Promoted {
  const { store } = context;
  return store.write(() => {
    const { source, replaced, reversals } = acceptAndPin(context, row, found, choices);
    const instead = replaced.length ? `, in place of ${plural(replaced.length, 'Source')}` : '';
    const what = `Promoted ${hostNameOf(row.address)} as ${source.id}${instead}.`;
    return { ...store.undoSteps.add(what, reversals), source };
  });
}

export function promote(context: JobContext, seedId: number, choices: PinChoices = {}): Promoted {
  const row = seedNumbered(context.store, seedId);
  return promoteFrom(context, row, inHand(context.store, row, choices.strategy), choices);
}

/** The one key for a good host: promotes what collects, and accepts what does not. Anything to weigh makes it a question. */
export function approve(context: JobContext, seedId: number): { step?: UndoStep | null; asks?: boolean } {
  const { store } = context;
  const row = seedNumbered(store, seedId);
  if (!row.queued && (!row.strategy || !row.outcome || row.standing === 'rejected')) return {};
  const found = inHand(store, row);
  if (found.recognition.verdict !== 'collectable') return { step: decide(context, seedId, { verdict: 'accepted' }) };
  if (sourcePinning(store, found.recognition)) return {};
  const { objections, replaces } = propose(context, row, found);
  return objections.length || replaces.length ? { asks: true } : { step: promoteFrom(context, row, found, {}) };
}
