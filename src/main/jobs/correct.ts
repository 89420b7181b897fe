import { isDeepStrictEqual } from 'node:util';
import { CorrectionSchema } from '../../shared/model/correction-schema.ts';
import type { Correction, CorrectionPreview, SourceCorrection } from '../../shared/model/corrections.ts';
import { Refusal } from '../../shared/model/refusal.ts';
import type { UndoStep } from '../../shared/model/undo.ts';
import { describeRefiling, describeSetting, describeTarget } from '../../shared/wording/corrections.ts';
import { listFirst, plural } from '../../shared/wording/format.ts';
import { fileRecords, withCorrection } from '../records/corrections.ts';
import { setCorrections } from '../records/refile.ts';
import { chooseSources } from '../sources/pin.ts';
import type { Store } from '../store/store.ts';
import type { Reversal } from '../store/undo-steps.ts';

const EXAMPLES = 50;
const SOURCES_NAMED = 5;

/** Without a Source, a correction is for the one whose records it matches. */
export type CorrectionRequest = { source?: string; correction: Correction };

/** The files of one Source that a correction matches, as they are and as they would be. */
function effectsOn(store: Store, source: string, correction: Correction) {
  const [records, list] = [store.corrections.recordsOf(source), store.corrections.of(source)];
  const site = store.sources.get(source)?.site;
  const before = fileRecords(records, list, site);
  return fileRecords(records, withCorrection(list, correction), site).flatMap(
    ({ record, filing: now, matched }, at) => {
      const { url, title } = record.reading;
      const was = before[at]?.filing ?? {};
      // A new spelling of a body reaches records that the correction does not name.
      const alters = !!describeRefiling(was, now);
      return alters || matched.includes(correction)
        ? { url, title, was, now, alters, isMeeting: record.isMeeting }
        : [];
    },
  );
}

/** A file is corrected in every Source that lists it, since it is one record. Anything wider stays within one. */
function effectsOf(store: Store, { source, correction }: CorrectionRequest) {
  const { of, match } = correction;
  const sources =
    of === 'file'
      ? store.records.find(match).map((record) => record.source)
      : chooseSources(store, source ? [source] : undefined).map(({ id }) => id);
  const reached = sources
    .map((id) => ({ source: id, effects: effectsOn(store, id, correction) }))
    .filter(({ effects }) => effects.length);
  if (of === 'file' || reached.length < 2) return reached;
  const names = listFirst(
    reached.map((each) => each.source),
    SOURCES_NAMED,
  );
  throw new Refusal(`That matches records of several Sources: ${names}. Name one with --source.`);
}

function previewOf(reached: ReturnType<typeof effectsOf>): CorrectionPreview {
  const all = reached[0]?.effects ?? [];
  // The rows in which a site lists its meetings follow their files, and are shown only where there are none.
  const effects = all.some(({ isMeeting }) => !isMeeting) ? all.filter(({ isMeeting }) => !isMeeting) : all;
  const altered = effects.filter(({ alters }) => alters);
  const examples = altered.slice(0, EXAMPLES).map(({ url, title, was, now }) => ({ url, title, was, now }));
  return { matched: effects.length, altered: altered.length, examples };
}

/** Which records a correction would change. Nothing is stored. */
export const previewCorrection = (store: Store, { source, correction }: CorrectionRequest): CorrectionPreview =>
  store.read(() => previewOf(effectsOf(store, { source, correction: CorrectionSchema.parse(correction) })));

/** Gives the way back. */
export function replaceCorrections(store: Store, source: string, list: Correction[]): Reversal {
  const was = store.corrections.of(source);
  setCorrections(store, source, list);
  return { of: 'corrections', id: source, was };
}

/** Making the latest correction again does nothing more, and is no step. */
export function correct(store: Store, request: CorrectionRequest): CorrectionPreview & { step?: UndoStep } {
  const correction = CorrectionSchema.parse(request.correction);
  return store.write(() => {
    const reached = effectsOf(store, { ...request, correction });
    if (!reached.length) throw new Refusal(`No record matches ${describeTarget(correction)}. Nothing was corrected.`);
    const preview = previewOf(reached);
    const reversals = reached.flatMap(({ source }) => {
      const list = store.corrections.of(source);
      return JSON.stringify(list.at(-1)) === JSON.stringify(correction)
        ? []
        : replaceCorrections(store, source, withCorrection(list, correction));
    });
    const what = `Corrected ${plural(preview.matched, 'record')}: ${describeSetting(correction)}.`;
    return { ...preview, step: reversals.length ? store.undoSteps.add(what, reversals) : undefined };
  });
}

export function removeCorrection(store: Store, { source, correction }: SourceCorrection): UndoStep {
  return store.write(() => {
    const list = store.corrections.of(source);
    const at = list.findLastIndex((each) => isDeepStrictEqual(each, correction));
    if (at < 0) throw new Refusal('That correction is no longer there.');
    const reversal = replaceCorrections(store, source, list.toSpliced(at, 1));
    return store.undoSteps.add(`Removed a correction of ${source}: ${describeSetting(correction)}.`, [reversal]);
  });
}
