import type { Crumb, Report } from './report.ts';

/** What the operator has already made of a host. */
export interface HostStanding {
  standing: 'open' | 'ignored' | 'source';
  /** Ids of the Sources on it. */
  sources: string[];
  /** Rejections on it that still stand, latest first. */
  rejections: { strategy: string; note: string | null; at: string }[];
}

/** One host, across every investigation and run. Its `url`, `via` and `hint` are those of its best crumb. */
export interface LedgerCrumb extends Crumb, HostStanding {
  /** How many sites point there. */
  sites: number;
}

/** A report beside what the store remembers of its host and of its crumbs. */
export interface RememberedReport extends Report, Pick<HostStanding, 'rejections'> {
  crumbs: (Crumb & HostStanding)[];
}

const DIRECT: Crumb['via'][] = ['recognition', 'redirect'];
const RELEVANCE: Crumb['relevance'][] = ['vendor', 'related', 'other', 'noise'];

const rank = ({ via, relevance }: Crumb): number => (DIRECT.includes(via) ? -1 : RELEVANCE.indexOf(relevance));

/** Most promising first. */
export const byPromise = (a: Crumb, b: Crumb): number =>
  rank(a) - rank(b) || b.links - a.links || (a.host < b.host ? -1 : 1);

export const describeRejection = ({ strategy, note, at }: HostStanding['rejections'][number]): string =>
  `${strategy} was rejected here on ${at.slice(0, 10)}${note ? `: ${note}` : ''}`;

/** What to say beside a host that has come up before. */
export const noteOn = ({ sources = [], rejections = [] }: Partial<HostStanding>): string =>
  [...(sources.length ? [`already a Source: ${sources.join(', ')}`] : []), ...rejections.map(describeRejection)].join(
    '; ',
  );

/** Whether a list keeps the host out of sight until asked. */
export const isFolded = ({ relevance, via, standing }: Crumb & Partial<HostStanding>): boolean =>
  standing === 'ignored' || (relevance === 'noise' && via !== 'redirect');
