import { type CoverageRow, type CoverageStatus, countStatuses } from '../model/coverage.ts';
import { formatNumber, hostNameOf, plural } from './format.ts';
import { describeYears } from './records.ts';
import { describeLatestCount } from './sources.ts';

export const STATUS_TITLES: Record<CoverageStatus, string> = {
  covered: 'covered',
  partly: 'partly covered',
  failing: 'failing',
  'not-run': 'not run yet',
  undecided: 'undecided',
  waiting: 'waiting',
  crumb: 'crumb to follow',
  closed: 'closed to robots',
  blocked: 'blocked',
  nothing: 'nothing found',
  unreachable: 'unreachable',
  'no-host': 'no host',
};

export const titleOfBody = ({ name, sites: [site], row }: Pick<CoverageRow, 'name' | 'sites' | 'row'>): string =>
  name ?? (site ? hostNameOf(site) : `Row ${row}`);

export const ASKS = {
  closed: (host: string): string =>
    `Ask the keeper of ${host} to add "User-agent: Leadline" and "Allow: /" to its robots.txt, or for written leave to collect its records.`,
  blocked: (host: string): string => `Ask the keeper of ${host} to let the user agent "Leadline" through its bot wall.`,
  refused: (host: string): string => `Ask the keeper of ${host} for a bulk export: it only answers searches.`,
};

export const describeRecordCount = ({ records, offsite = 0, truncated = false }: CoverageRow): string =>
  records === undefined ? '' : describeLatestCount({ count: records, offsite, truncated });

export const describeSpan = ({ firstYear, lastYear }: CoverageRow): string =>
  firstYear && lastYear ? describeYears({ from: firstYear, to: lastYear }) : '';

/** "58 bodies: 40 covered, 3 undecided, …". */
export function describeCoverageRows(rows: CoverageRow[]): string {
  const parts = countStatuses(rows).map(([status, count]) => `${formatNumber(count)} ${STATUS_TITLES[status]}`);
  return `${plural(rows.length, 'body', 'bodies')}: ${parts.join(', ')}.`;
}
