import type { Command } from 'commander';
import {
  CORRECTED_FIELDS,
  type CorrectedField,
  type Correction,
  type CorrectionPreview,
  typedValue,
} from '../../../shared/model/corrections.ts';
import { NO_FILTER } from '../../../shared/model/record-filter.ts';
import type { Explanation } from '../../../shared/model/record-query.ts';
import { Refusal } from '../../../shared/model/refusal.ts';
import {
  describePreview,
  describeRefiling,
  describeSetting,
  describeTarget,
  explainField,
} from '../../../shared/wording/corrections.ts';
import { formatDay, inert, plural } from '../../../shared/wording/format.ts';
import { describeEvents, titleOf } from '../../../shared/wording/found.ts';
import { correct, previewCorrection, removeCorrection } from '../../jobs/correct.ts';
import { explain } from '../../records/explain.ts';
import { publicRecord } from '../../sources/export-found.ts';
import { chooseSources } from '../../sources/pin.ts';
import { type GlobalOptions, withStore } from '../options.ts';
import { paint, print, printJson, say, table } from '../terminal.ts';
import { readyQuery } from './records.ts';

const EXAMPLES_SHOWN = 10;

/** An address as a browser would spell it, so that one pasted with its spaces or its fragment is found. */
const normalised = (typed: string): string => URL.parse(typed)?.href ?? typed;

function explanationLines(explanation: Explanation): string[] {
  const { record, pages, meeting, decidedBy } = explanation;
  const fields = CORRECTED_FIELDS.flatMap((field) => {
    const { value = 'none', grounds } = explainField(explanation, field);
    return [[field, value], ...grounds.map(({ says, quote }) => ['', `  ${says}${quote ? `: "${quote}"` : ''}`])];
  });
  const others = meeting?.files.filter(({ id }) => id !== record.id) ?? [];
  const facts = [
    ...fields,
    ...(record.excluded && decidedBy.excluded
      ? [['excluded', `You excluded ${describeTarget(decidedBy.excluded)}`]]
      : []),
    ['source', record.source],
    ...pages.map((page, at) => [at ? '' : 'listed on', page]),
    ['first seen', formatDay(record.firstSeen)],
    ...describeEvents(explanation).map(([day, words], at) => [at ? '' : 'since then', `${day} ${words}`]),
    ...others.map(({ kind = 'file', url }, at) => [at ? '' : 'its meeting', `${kind} ${url}`]),
  ];
  return [paint('bold', inert(titleOf(record))), inert(record.url), ...table(facts).map((line) => `  ${line}`)];
}

export function explainRecord(url: string, command: Command): Promise<void> {
  const options = command.optsWithGlobals<GlobalOptions>();
  return withStore(options, (store) => {
    readyQuery(store, NO_FILTER);
    const [record] = store.records.find(normalised(url));
    const explanation = record && explain(store, record.id);
    if (!explanation)
      throw new Refusal(`No run of a Source has listed ${url}. To look for it, use: leadline records WORDS`);
    if (!options.json) return print(explanationLines(explanation));
    const { reading, pages, events, decidedBy } = explanation;
    return printJson({
      ...publicRecord(explanation.record),
      reasons: reading.reasons ?? {},
      reading: { ...reading, reasons: undefined },
      corrections: decidedBy,
      pages,
      events,
    });
  });
}

interface CorrectOptions extends GlobalOptions, Partial<Record<CorrectedField, string>> {
  of: Correction['of'];
  exclude?: boolean;
  include?: boolean;
  source?: string;
  preview?: boolean;
}

function previewLines({ altered, examples }: CorrectionPreview, shown: number): string[] {
  const lines = table(examples.slice(0, shown).map(({ url, was, now }) => [describeRefiling(was, now), url]));
  return altered > lines.length ? [...lines, `and ${plural(altered - lines.length, 'more record')}`] : lines;
}

export function correctRecords(match: string, command: Command): Promise<void> {
  const options = command.optsWithGlobals<CorrectOptions>();
  const { of, source, exclude, include } = options;
  const typed = CORRECTED_FIELDS.flatMap((field) =>
    options[field] === undefined ? [] : [[field, typedValue(options[field])]],
  );
  if (!typed.length && !exclude && !include)
    command.error('error: give --date, --body, --kind, --exclude or --include');
  const correction: Correction = {
    of,
    match: of === 'file' || of === 'page' ? normalised(match) : match,
    ...Object.fromEntries(typed),
    ...((exclude || include) && { excluded: !include }),
  };
  return withStore(options, async (store) => {
    if (options.preview) {
      const preview = previewCorrection(store, { source, correction });
      await (options.json ? printJson(preview) : print(previewLines(preview, preview.examples.length)));
      return say(describePreview(preview));
    }
    const { step, ...result } = correct(store, { source, correction });
    await (options.json ? printJson(result) : print(previewLines(result, EXAMPLES_SHOWN)));
    say(step ? `${step.what} To take it back: leadline undo` : 'That correction was there already.');
  });
}

export function listCorrections(id: string | undefined, command: Command): Promise<void> {
  const options = command.optsWithGlobals<GlobalOptions & { remove?: number }>();
  const { remove } = options;
  if (remove && !id) command.error("error: --remove needs a Source's id");
  return withStore(options, async (store) => {
    if (id) chooseSources(store, [id]);
    const bySource = Map.groupBy(store.corrections.all(), ({ source }) => source);
    const numbered = [...bySource].flatMap(([source, own]) =>
      id && id !== source ? [] : own.map((each, at) => ({ ...each, number: at + 1 })),
    );
    if (remove) {
      const chosen = numbered[remove - 1];
      if (!chosen)
        throw new Refusal(`${id} has ${plural(numbered.length, 'correction')}, so there is no number ${remove}.`);
      return say(removeCorrection(store, chosen).what);
    }
    if (options.json) for (const { correction, ...place } of numbered) await printJson({ ...place, ...correction });
    else
      await print(
        table(
          numbered.map(({ source, number, correction }) => [
            source,
            `${number}`,
            describeSetting(correction),
            describeTarget(correction),
          ]),
        ),
      );
    say(`${plural(numbered.length, 'correction')}.`);
  });
}
