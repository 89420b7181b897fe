import {
  type CoverageRow,
  type CoverageStatus,
  countLapses,
  countStatuses,
  type LapseKind,
} from '../model/coverage.ts';
import { formatNumber, hostNameOf, plural } from './format.ts';

export const STATUS_TITLES: Record<CoverageStatus | LapseKind, string> = {
  covered: 'covered',
  partly: 'partly covered',
  failing: 'failing',
  'no-records': 'no official records',
  'not-run': 'not run yet',
  undecided: 'undecided',
  waiting: 'waiting',
  crumb: 'crumb to follow',
  closed: 'closed to robots',
  blocked: 'blocked',
  nothing: 'nothing found',
  unreachable: 'unreachable',
  'no-host': 'no host',
  overdue: 'overdue on minutes',
  quiet: 'gone quiet',
};

export const titleOfBody = ({ name, sites: [site], row }: Pick<CoverageRow, 'name' | 'sites' | 'row'>): string =>
  name ?? (site ? hostNameOf(site) : `Row ${row}`);

export const ASK_KEEPER = "Ask the site's keeper to open it.";

export const ASKS = {
  closed: (host: string): string =>
    `Ask the keeper of ${host} to add "User-agent: Leadline" and "Allow: /" to its robots.txt, or for written leave to collect its records.`,
  blocked: (host: string): string => `Ask the keeper of ${host} to let the user agent "Leadline" through its bot wall.`,
  refused: (host: string): string => `Ask the keeper of ${host} for a bulk export: it only answers searches.`,
};

/** "Quiet since 2019-04-02", or "Minutes overdue for 2 meetings". Empty when nothing is amiss. */
export function describeLapseOf({ quietSince, overdue = [] }: CoverageRow): string {
  if (quietSince) return `Quiet since ${quietSince}`;
  return overdue.length ? `Minutes overdue for ${plural(overdue.length, 'meeting')}` : '';
}

/** "58 bodies: 40 covered, 3 undecided. Among them: 2 gone quiet." */
export function describeCoverageRows(rows: CoverageRow[]): string {
  const listed = (counts: [CoverageStatus | LapseKind, number][]): string =>
    counts.map(([value, count]) => `${formatNumber(count)} ${STATUS_TITLES[value]}`).join(', ');
  const lapses = listed(countLapses(rows));
  return `${plural(rows.length, 'body', 'bodies')}: ${listed(countStatuses(rows))}.${lapses && ` Among them: ${lapses}.`}`;
}
