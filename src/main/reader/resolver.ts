import type { Reason } from '../../shared/model/address.ts';
import { RULE_NAMES, type Rule } from '../../shared/wording/rules.ts';

const LONGEST_QUOTE = 120;
const MOST_RIVALS = 3;

/** A value that a finder offers for a field. */
export interface Candidate<Value extends string = string> {
  value: Value;
  rule: Rule;
  /** The words that it was read from. */
  quote: string;
  weight: number;
}

export interface Resolved<Value extends string = string> {
  value: Value;
  reason: Reason;
}

/** Rules that read the same words, or words that are copied from each other, are one witness. */
const WITNESSES: Partial<Record<Rule, Rule>> = { tooltip: 'file-name', time: 'row', above: 'heading', page: 'heading' };

const witnessOf = ({ rule }: Candidate): Rule => WITNESSES[rule] ?? rule;

export const compareText = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** A total order, so that the result does not depend on the order of a page's links. */
const strongestFirst = (a: Candidate, b: Candidate): number =>
  b.weight - a.weight ||
  RULE_NAMES.indexOf(a.rule) - RULE_NAMES.indexOf(b.rule) ||
  compareText(a.value, b.value) ||
  compareText(a.quote, b.quote);

const cited = ({ rule, quote }: Candidate): Reason => ({ rule, quote: quote.slice(0, LONGEST_QUOTE) });

/** The sum of each witness's strongest vote. `votes` are strongest first. */
function scoreOf(votes: Candidate[]): number {
  const heard = new Set<Rule>();
  let score = 0;
  for (const vote of votes) {
    if (!heard.has(witnessOf(vote))) score += vote.weight;
    heard.add(witnessOf(vote));
  }
  return score;
}

/**
 * The value with the most weight from independent witnesses, or nothing on a tie.
 * `broaderOf` gives a value that also votes for this one, as a month does for each of its days.
 */
export function resolve<Value extends string>(
  candidates: Candidate<Value>[],
  broaderOf?: (value: Value) => string,
): Resolved<Value> | undefined {
  const sorted = candidates.length > 1 ? candidates.toSorted(strongestFirst) : candidates;
  const [first] = sorted;
  if (!first) return undefined;
  if (sorted.every(({ value }) => value === first.value)) return { value: first.value, reason: cited(first) };

  const votesFor = Map.groupBy(sorted, ({ value }): string => value);
  const [best, next, ...rest] = [...votesFor.values()]
    .map((votes) => {
      const leader = votes[0] ?? first;
      const broader = broaderOf?.(leader.value) ?? leader.value;
      const support = broader === leader.value ? [] : (votesFor.get(broader) ?? []).slice(0, RULE_NAMES.length);
      return { leader, broader, score: scoreOf([...votes, ...support].sort(strongestFirst)) };
    })
    // A day outranks its own month, where one witness gave both.
    .sort((a, b) => b.score - a.score || Number(a.broader === a.leader.value) - Number(b.broader === b.leader.value));
  if (!best || !next) return undefined;
  const losers = [next, ...rest].filter(({ leader }) => leader.value !== best.broader);
  if (losers[0]?.score === best.score) return undefined;
  const rivals = losers.slice(0, MOST_RIVALS).map(({ leader }) => ({ value: leader.value, ...cited(leader) }));
  return { value: best.leader.value, reason: { ...cited(best.leader), ...(rivals.length > 0 && { rivals }) } };
}

/** A finder's candidate, or none when it found no value. */
export const offer = <Value extends string>(
  value: Value | undefined,
  rule: Rule,
  quote: string,
  weight: number,
): Candidate<Value>[] => (value ? [{ value, rule, quote, weight }] : []);
