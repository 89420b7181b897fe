import { type Leg, SKIP_REASONS, type SkipReason, type Survey, type SurveyRow } from '../model/survey.ts';
import { formatBytes, formatCount, formatNumber, inWords, plural, shortenOn } from './format.ts';

export const PHASES: Record<Survey['phase'], string> = {
  crawl: 'Crawling',
  directories: 'Looking for directories',
  parameters: 'Looking for parameters',
  done: 'Finished',
};

/** An address on the surveyed host, without its origin. */
export const pathOn = ({ seed }: Pick<Survey, 'seed'>, url: string): string =>
  shortenOn(seed.final.slice(0, seed.final.indexOf('/', 8)), url);

export const describeSkip = (reason: SkipReason, { robotsUnreadable }: Pick<Survey, 'robotsUnreadable'>): string =>
  reason === 'robots' && robotsUnreadable
    ? `robots.txt could not be read (${robotsUnreadable.replace(/\.$/, '')})`
    : SKIP_REASONS[reason][0];

export const describeLeg = ({ status, redirectsTo, type, bytes }: Leg, survey: Pick<Survey, 'seed'>): string =>
  redirectsTo
    ? `${status} to ${pathOn(survey, redirectsTo)}`
    : [status, type, formatBytes(bytes)].filter(Boolean).join(', ');

/** How much of a kind of discovery was done, so that "none found" is not said of what was never tried. */
export function describeCandidates({ coverage, phase, seed }: Survey, kind: keyof Survey['coverage']): string {
  const done = coverage[kind];
  if (!done) return 'Not looked for.';
  if (!done.of) return phase === 'done' ? 'No candidate was tried.' : 'Not started yet.';
  const under = 'under' in done && done.under ? ` under ${pathOn({ seed }, done.under)}` : '';
  const where = 'pages' in done ? ` on ${plural(done.pages, 'page')}` : under;
  return `Compared ${formatNumber(done.tried)} of ${plural(done.of, 'candidate')}${where}${where.endsWith('/') ? '' : '.'}`;
}

/** Each limit, with how much of it is spent. */
export function spending({ usage, limits }: Survey): { name: string; spent: number; limit: number; text: string }[] {
  const row = (name: string, spent: number, limit: number, format = formatNumber) => ({
    name,
    spent,
    limit,
    text: `${format(spent)} of ${format(limit)}`,
  });
  return [
    row('pages', usage.pages, limits.maxPages),
    row('requests', usage.requests, limits.maxRequests),
    row('depth', usage.depth, limits.maxDepth),
    row('addresses', usage.addresses, limits.maxAddresses),
    row('bytes', usage.bytes, limits.maxBytes, formatBytes),
    row('time', Math.round(usage.ms / 1000), limits.maxTime, (seconds) => `${formatNumber(seconds)} s`),
  ];
}

export const describeEndpoints = (count: number, extent: Pick<Survey, 'truncated'>): string =>
  count ? `${formatCount(count, extent)} ${count === 1 ? 'endpoint' : 'endpoints'}` : 'no endpoints seen';

export const describeSurveyRow = (row: SurveyRow): string =>
  row.outcome === 'surveyed'
    ? [row.ended, describeEndpoints(row.endpoints, row)].filter(Boolean).join(', ')
    : inWords(row.outcome);
