// Lays the analyst's corrections, and one spelling of each body, over what was read. A run compares only readings, so
// nothing here can show as a site's change.
import {
  CORRECTED_FIELDS,
  CORRECTION_TARGETS,
  type Correction,
  type Filing,
  filingOf,
} from '../../shared/model/corrections.ts';
import type { Explanation } from '../../shared/model/record-query.ts';
import { folded } from '../../shared/model/search-terms.ts';
import { identityOf } from '../history/identity.ts';
import { keyOfBody } from '../page/words.ts';
import { bestSpellings } from '../reader/body-names.ts';
import type { ReadRecord } from '../store/records/corrections.ts';

const SETTINGS = [...CORRECTED_FIELDS, 'excluded'] as const;

/** Whether `text` is the parts in order, with anything between them. A regular expression could take exponential time. */
function fits(text: string, [first = '', ...rest]: string[]): boolean {
  const last = rest.pop();
  if (last === undefined) return text === first;
  let at = first.length;
  for (const part of rest) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return text.startsWith(first) && text.endsWith(last) && text.length - last.length >= at;
}

/** A pattern is of a whole address, or of its path and query if it starts with a slash. */
function patternTest(pattern: string): (identity: string) => boolean {
  const parts = folded(identityOf(pattern)).split('*');
  return (identity) => fits(folded(identity).replace(pattern.startsWith('/') ? /^[^/]*/ : '', ''), parts);
}

/** A name in a script that `keyOfBody` does not read is its own key. */
const bodyKeyOf = (name: string): string => keyOfBody(name) || name;

/** The one spelling of each name that the site uses. */
type Spellings = Map<string, string>;

type Test = (record: ReadRecord, body?: string) => boolean;

function testOf({ of, match }: Correction, spellings: Spellings, typed: string[]): Test {
  if (of === 'body') {
    const isMatch = (name: string): boolean => bodyKeyOf(name) === bodyKeyOf(match);
    // The site's best spelling may have become another since the correction was made.
    const names = new Set([
      ...[...spellings].flatMap(([name, best]) => (isMatch(name) ? best : [])),
      ...typed.filter(isMatch),
    ]);
    return (_, body = '') => names.has(body);
  }
  if (of === 'pattern') {
    const test = patternTest(match);
    return ({ isMeeting, identity }) => !isMeeting && test(identity);
  }
  const identity = identityOf(match);
  if (of === 'file') return (record) => !record.isMeeting && record.identity === identity;
  return ({ pages, reading }) => [...pages, reading.foundOn].some((page) => page && identityOf(page) === identity);
}

export interface Filed {
  record: ReadRecord;
  filing: Filing;
  decidedBy: Explanation['decidedBy'];
  /** The corrections that apply to it, whether or not they decided anything. */
  matched: Correction[];
}

const widthOf = ({ of }: Correction): number => -CORRECTION_TARGETS.indexOf(of);

/** The narrower correction wins, and of two alike the later. A body's new name reaches whatever has its old one by then. */
function file(record: ReadRecord, spellings: Spellings, rules: [Correction, Test][]): Filed {
  const filing = { ...filingOf(record.reading), body: spellings.get(record.reading.body ?? '') };
  const filed: Filed = { record, filing, decidedBy: {}, matched: [] };
  for (const [correction, applies] of rules) {
    if (!applies(record, filed.filing.body)) continue;
    filed.matched.push(correction);
    for (const field of SETTINGS) {
      const [value, earlier] = [correction[field], filed.decidedBy[field]];
      if (value === undefined || (record.isMeeting && (field === 'date' || field === 'kind'))) continue;
      const renames = correction.of === 'body' && field === 'body';
      if (earlier && !renames && widthOf(correction) > widthOf(earlier)) continue;
      Object.assign(filed.filing, { [field]: value || undefined });
      filed.decidedBy[field] = correction;
    }
  }
  return filed;
}

/** The row that lists a meeting goes where its papers were moved, or it would stay behind as a meeting that has none. */
function moveRowsWithPapers(all: Filed[]): void {
  const { rows = [], files = [] } = Object.groupBy(all, ({ record }) => (record.isMeeting ? 'rows' : 'files'));
  const meetingOf = ({ record: { reading } }: Filed): string => `${reading.date} ${reading.body}`;
  const papersOf = Map.groupBy(files, meetingOf);
  for (const row of rows) {
    const [first, ...others] = papersOf.get(meetingOf(row)) ?? [];
    for (const field of ['date', 'body'] as const) {
      const value = first?.filing[field];
      if (!first?.decidedBy[field] || others.some(({ filing }) => filing[field] !== value)) continue;
      row.filing[field] = value;
      row.decidedBy[field] = first.decidedBy[field];
    }
  }
}

/** All of one Source's records, as its corrections leave them. The analyst's spelling of a body beats the site's. */
export function fileRecords(records: ReadRecord[], corrections: Correction[], site = ''): Filed[] {
  const names = new Set(records.flatMap(({ reading }) => reading.body || []));
  const best = [...bestSpellings(names, URL.parse(site)?.hostname)];
  const spellings: Spellings = new Map(best.map(([name, spelling]) => [name, keyOfBody(name) ? spelling : name]));
  const typed = corrections.flatMap(({ body }) => body || []);
  const rules = corrections.map((correction): [Correction, Test] => [correction, testOf(correction, spellings, typed)]);
  const all = records.map((record) => file(record, spellings, rules));
  if (corrections.length) moveRowsWithPapers(all);

  const latest = new Map(typed.map((name) => [bodyKeyOf(name), name]));
  const respelt = new Map([...spellings.values(), ...typed].map((name) => [name, latest.get(bodyKeyOf(name)) ?? name]));
  for (const { filing } of all) filing.body &&= respelt.get(filing.body);
  return all;
}

/** The list with one more correction. It takes the place of whatever was said before of the same fields and target. */
export function withCorrection(list: Correction[], added: Correction): Correction[] {
  const kept = list.flatMap((earlier) => {
    // Each rename may rest on the one before it.
    if (earlier.of !== added.of || earlier.match !== added.match || (earlier.of === 'body' && earlier.body))
      return earlier;
    const left = SETTINGS.filter((field) => earlier[field] !== undefined && added[field] === undefined);
    const { of, match } = earlier;
    return left.length ? { of, match, ...Object.fromEntries(left.map((field) => [field, earlier[field]])) } : [];
  });
  return [...kept, added];
}
