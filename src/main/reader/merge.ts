import type { Address } from '../../shared/model/address.ts';
import { RULE_NAMES, type Rule } from '../../shared/wording/rules.ts';
import { chiefStatus } from './find-details.ts';
import { type Candidate, compareText, resolve } from './resolver.ts';

const INFERRED = ['date', 'period', 'body', 'kind'] as const;
type Inferred = (typeof INFERRED)[number];

/** A nearer rule outweighs all farther ones together. A value with no reason is a product's own, and outweighs any. */
function candidatesOf(record: Address, field: Inferred): Candidate[] {
  const value = record[field];
  const { rule = 'data', quote = '' } = record.reasons?.[field] ?? {};
  const rank = record.reasons?.[field] ? RULE_NAMES.indexOf(rule as Rule) + 1 : 0;
  return value ? [{ value, rule: rule as Rule, quote, weight: 2 ** (RULE_NAMES.length - rank) }] : [];
}

const detailOf = (record: Address): number => INFERRED.filter((field) => record[field]).length;

/** One file as several pages list it, the same in whatever order they were read. */
export function mergeRecords(records: [Address, ...Address[]]): Address {
  if (records.length === 1) return records[0];
  const ranked = records.toSorted(
    (a, b) =>
      detailOf(b) - detailOf(a) ||
      compareText(a.foundOn ?? '', b.foundOn ?? '') ||
      compareText(JSON.stringify(a), JSON.stringify(b)),
  );
  const {
    date: _date,
    period: _period,
    body: _body,
    kind: _kind,
    reasons: _reasons,
    ...fullest
  } = ranked[0] ?? records[0];
  const merged: Address = fullest;
  for (const field of INFERRED) {
    // A day of change stands in for a date only where no page gives one.
    const giving = ranked.filter(
      (record) => field !== 'date' || record.reasons?.date || record.date !== record.modified,
    );
    const resolved = resolve(giving.flatMap((record) => candidatesOf(record, field)));
    if (!resolved || (field === 'period' && merged.date)) continue;
    const isInferred = giving.every((record) => record[field] !== resolved.value || record.reasons?.[field]);
    Object.assign(merged, { [field]: resolved.value });
    if (isInferred) merged.reasons = { ...merged.reasons, [field]: resolved.reason };
  }
  const first = <Field extends 'title' | 'size' | 'modified'>(field: Field): Address[Field] =>
    ranked.find((record) => record[field])?.[field];
  const [title, size, modified] = [first('title'), first('size'), first('modified')];
  const meetingStatus = chiefStatus(ranked.map((record) => record.meetingStatus));
  const isDatedByChange = !merged.date && !merged.period && ranked.some(({ date }) => date && date === modified);
  return {
    ...merged,
    ...(isDatedByChange && { date: modified }),
    ...(title && { title }),
    ...(size && { size }),
    ...(modified && { modified }),
    ...(meetingStatus && { meetingStatus }),
  };
}
