import type { Lapse, Standing } from '../model/rhythm.ts';
import { plural } from './format.ts';

const USUAL_GAPS: [mostDays: number, words: string][] = [
  [10, 'weekly'],
  [18, 'every two weeks'],
  [24, 'every three weeks'],
  [42, 'monthly'],
  [75, 'every two months'],
  [120, 'quarterly'],
  [270, 'twice a year'],
];

export const describeRhythm = (everyDays: number): string =>
  USUAL_GAPS.find(([most]) => everyDays <= most)?.[1] ?? 'yearly';

export function describeLapse({ lapse, date, everyDays, body }: Lapse): string {
  if (lapse === 'overdue') return `No minutes for the meeting of ${date}.`;
  if (!body || !everyDays) return `No dated record since ${date}.`;
  return `No meeting since ${date}. It met about ${describeRhythm(everyDays)}.`;
}

/** "Quiet since 2019-04-02", or "Minutes overdue for 2 meetings". Empty when nothing is amiss. */
export function describeStanding({ quietSince, overdue }: Standing): string {
  if (quietSince) return `Quiet since ${quietSince}`;
  return overdue.length ? `Minutes overdue for ${plural(overdue.length, 'meeting')}` : '';
}
