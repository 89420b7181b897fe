import { isClosed, keyOf } from '../../../shared/model/recognitions.ts';
import type { DecidedReport } from '../../../shared/model/verdicts.ts';
import { shownIn, warningsFor } from '../../../shared/model/warnings.ts';
import { inWords } from '../../../shared/wording/format.ts';
import { describeMeasure } from '../../../shared/wording/runs.ts';
import { clipped } from '../terminal.ts';

export const REPORT_HEADINGS = ['HOST', 'OUTCOME', 'STRATEGY', 'FOUND', 'NOTE'];

const WIDEST_STRATEGY = 28;
const WIDEST_NOTE = 80;

/** One report as a row. The host is as it was typed, and whole, so that it can be given to another command. */
export function reportRow(report: DecidedReport): string[] {
  const { seed, outcome, probe, summary, next, retryAt } = report;
  const shown = shownIn(report);
  const serious = warningsFor(report, shown).find((warning) => warning.serious);
  const note = retryAt ? next : (serious?.message ?? (outcome === 'recognised' ? '' : summary));
  return [
    seed.requested,
    isClosed(report) ? 'closed' : inWords(outcome),
    shown ? clipped(keyOf(shown), WIDEST_STRATEGY) : '',
    probe && shown ? describeMeasure(probe, shown.addressesAre) : '',
    clipped(note, WIDEST_NOTE),
  ];
}
