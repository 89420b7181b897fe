import type { Outcome } from '../../../shared/report.ts';
import type { SeedRow } from '../../../shared/triage.ts';

export interface Filter {
  text: string;
  outcome: Outcome | 'serious' | 'all';
  standing: SeedRow['standing'] | 'all';
}

export const NO_FILTER: Filter = { text: '', outcome: 'all', standing: 'all' };

/** A host on which nothing answered has nothing to decide, so it is not "undecided". */
export const awaitsDecision = (row: SeedRow): boolean => row.standing === 'undecided' && row.strategy !== null;

export const hasFailed = (row: SeedRow): boolean => !row.queued && (row.outcome ?? 'unreachable') === 'unreachable';

export function matcher({ text, outcome, standing }: Filter): (row: SeedRow) => boolean {
  const wanted = text.trim().toLowerCase();
  return (row) =>
    (outcome === 'all' || (outcome === 'serious' ? row.serious : row.outcome === outcome)) &&
    (standing === 'all' || (standing === 'undecided' ? awaitsDecision(row) : row.standing === standing)) &&
    (!wanted || `${row.address} ${row.typed} ${row.strategy ?? ''}`.toLowerCase().includes(wanted));
}
