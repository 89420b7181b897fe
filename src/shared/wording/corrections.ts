import type { Reason } from '../model/address.ts';
import {
  CORRECTED_FIELDS,
  type CorrectedField,
  type Correction,
  type CorrectionPreview,
  type Filing,
  filingOf,
} from '../model/corrections.ts';
import type { Explanation } from '../model/record-query.ts';
import { formatNumber, plural } from './format.ts';
import { describeRule } from './rules.ts';

const TARGETS = { file: 'the file', page: 'the files on', pattern: 'addresses like', body: 'the records of' };

export const describeTarget = ({ of, match }: Correction): string => `${TARGETS[of]} ${match}`;

/** "body Zoning Board, no date", or "excluded". */
export function describeSetting(correction: Correction): string {
  const { excluded } = correction;
  return [
    ...CORRECTED_FIELDS.flatMap((field) => {
      const value = correction[field];
      if (value === undefined) return [];
      return value ? `${field} ${value}` : `no ${field}`;
    }),
    ...(excluded === undefined ? [] : [excluded ? 'excluded' : 'included']),
  ].join(', ');
}

/** "body Planning Commission → Zoning Board". */
export function describeRefiling(was: Filing, now: Filing): string {
  const fields = CORRECTED_FIELDS.filter((field) => was[field] !== now[field]);
  return [
    ...fields.map((field) => `${field} ${was[field] ?? 'none'} → ${now[field] ?? 'none'}`),
    ...(!was.excluded === !now.excluded ? [] : [now.excluded ? 'excluded' : 'included']),
  ].join('; ');
}

export function describePreview({ matched, altered }: CorrectionPreview): string {
  if (!matched) return 'No record matches.';
  const others = matched - altered;
  const rest = others
    ? ` ${formatNumber(others)} more ${others === 1 ? 'matches, and stays as it is' : 'match, and stay as they are'}.`
    : '';
  return `${plural(altered, 'record')} would change.${rest}`;
}

/** One step in how a field came by its value, with the site's own words for it. */
export interface Ground {
  says: string;
  quote?: string;
}

const rivalsOf = ({ rivals = [] }: Reason): Ground[] =>
  rivals.map(({ value, rule, quote }) => ({ says: `Not ${value}, from ${describeRule(rule)}`, quote }));

/** A field's value, and why: the analyst's correction first, then the rule that read it, then the values that lost. */
export function explainField({ record, reading, decidedBy }: Explanation, field: CorrectedField) {
  const value = filingOf(record)[field];
  const reason = reading.reasons?.[field] ?? (field === 'date' ? reading.reasons?.period : undefined);
  const [read, correction] = [filingOf(reading)[field], decidedBy[field]];
  const grounds: Ground[] = [];
  if (correction)
    grounds.push({ says: `Your correction of ${correction.of === 'file' ? 'this file' : describeTarget(correction)}` });
  else if (read !== value) grounds.push({ says: 'Spelt as elsewhere in this Source' });
  const isLastChange = field === 'date' && read === record.modified;
  const unreasoned = isLastChange ? 'the day of its last change' : "the site's listing";
  const from = reason ? describeRule(reason.rule) : unreasoned;
  if (read)
    grounds.push({ says: read === value ? `From ${from}` : `Read as ${read}, from ${from}`, quote: reason?.quote });
  else if (!correction) grounds.push({ says: 'Nothing on its page settles it' });
  return { value, corrected: !!correction, grounds: [...grounds, ...(reason ? rivalsOf(reason) : [])] };
}
