import type * as z from 'zod';
import type * as schemas from './part-schemas.ts';

export type Crumb = z.infer<typeof schemas.Crumb>;

/** What the operator has already made of a host. */
export interface HostStanding {
  standing: 'open' | 'ignored' | 'source';
  /** Ids of the Sources on it. */
  sources: string[];
  /** Rejections on it that still stand, latest first. */
  rejections: { strategy: string; note: string | null; at: string }[];
  /** The outcome of its latest investigation, if it has had one. */
  investigated?: string;
}

/** One host, across every investigation and run. Its `url`, `via` and `hint` are those of its best crumb. */
export interface KnownCrumb extends Crumb, HostStanding {
  /** How many sites point there. */
  sites: number;
}

const DIRECT: Crumb['via'][] = ['recognition', 'redirect'];
/** A link to "Agendas and minutes" (3) is worth more than a vendor's host that says nothing, and "Budget" (2) less. */
const RELEVANCE: Record<Crumb['relevance'], number> = { vendor: 2.5, related: 1.25, other: 0, noise: -10 };
/** A frame has no words to promise with, but it is the page's own content, and so goes before a sister site in a menu. */
const BY_WAY: Partial<Record<Crumb['via'], number>> = { frame: 1.5, script: -1.5 };

const worth = ({ via, relevance, promise = 0 }: Crumb): number =>
  DIRECT.includes(via) ? 10 : RELEVANCE[relevance] + promise + (BY_WAY[via] ?? 0);

/** Most promising first. */
export const byPromise = (a: Crumb, b: Crumb): number =>
  worth(b) - worth(a) || b.links - a.links || (a.host < b.host ? -1 : 1);

/** Whether a list keeps the host out of sight until asked. */
export const isFolded = ({ relevance, via, standing }: Crumb & Partial<HostStanding>): boolean =>
  standing === 'ignored' || (relevance === 'noise' && via !== 'redirect');
