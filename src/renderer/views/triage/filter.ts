import { fieldsHold } from '../../../shared/model/fields.ts';
import type { Outcome } from '../../../shared/model/report.ts';
import type { SeedRow } from '../../../shared/model/triage.ts';

export interface Filter {
  text: string;
  outcome: Outcome | 'serious' | 'all';
  standing: SeedRow['standing'] | 'all';
}

export const NO_FILTER: Filter = { text: '', outcome: 'all', standing: 'all' };

/** A host on which nothing answered has nothing to decide, so it is not "undecided". */
export const awaitsDecision = (row: SeedRow): boolean =>
  row.standing === 'promoted' ? row.openPlaces.length > 0 : row.standing === 'undecided' && row.strategy !== null;

export const hasFailed = (row: SeedRow): boolean =>
  !row.queued && (row.setback || (row.outcome ?? 'unreachable') === 'unreachable');

/** The choice of the decision filter that shows a row. */
const standingOf = (row: SeedRow): string =>
  awaitsDecision(row) ? 'undecided' : row.standing.replace('undecided', '');

/** How many rows each choice of a filter would show, in one pass: a batch changes them many times a second. */
export function countChoices(rows: SeedRow[], by: 'outcome' | 'standing'): Record<string, number> {
  const counts: Record<string, number> = {};
  const count = (choice: string): number => (counts[choice] = (counts[choice] ?? 0) + 1);
  for (const row of rows) {
    count(by === 'standing' ? standingOf(row) : (row.outcome ?? ''));
    if (by === 'outcome' && row.serious) count('serious');
  }
  return counts;
}

export function matcher({ text, outcome, standing }: Filter): (row: SeedRow) => boolean {
  const wanted = text.trim().toLowerCase();
  return (row) =>
    (outcome === 'all' || (outcome === 'serious' ? row.serious : row.outcome === outcome)) &&
    (standing === 'all' || standingOf(row) === standing) &&
    (!wanted ||
      `${row.address} ${row.typed} ${row.strategy ?? ''}`.toLowerCase().includes(wanted) ||
      fieldsHold(row.fields ?? {}, wanted));
}
