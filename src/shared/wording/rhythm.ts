import type { FoundLapse } from '../model/record-query.ts';
import type { Lapse } from '../model/rhythm.ts';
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

const describeRhythm = (everyDays: number): string => USUAL_GAPS.find(([most]) => everyDays <= most)?.[1] ?? 'yearly';

export const LAPSE_TITLES = { overdue: 'Minutes overdue', quiet: 'Gone quiet' };

export function describeLapse({ lapse, date, body }: Lapse): string {
  if (lapse === 'overdue') return `No minutes of ${date}`;
  return body ? `No meeting since ${date}` : `No dated record since ${date}`;
}

/** Why it is a lapse for this body. */
export function describeLapseGrounds({ lapse, everyDays, asOf, truncated }: FoundLapse): string {
  const pace = everyDays && describeRhythm(everyDays);
  const run = `The run of ${asOf}${truncated ? ', which did not read everything,' : ''}`;
  if (lapse === 'overdue')
    return `It ${pace ? `meets about ${pace}, and ` : ''}usually posts its minutes. ${run} found none.`;
  return `${pace ? `It met about ${pace}. ` : ''}${run} found nothing newer. It may publish elsewhere now.`;
}

export function describeLapses(lapses: Lapse[]): string {
  const quiet = lapses.filter(({ lapse }) => lapse === 'quiet').length;
  return `${plural(lapses.length - quiet, 'meeting')} with minutes overdue; ${plural(quiet, 'body', 'bodies')} gone quiet`;
}
