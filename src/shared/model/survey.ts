import type { Crumb } from './crumbs.ts';
import type { Extent, StopReason } from './extent.ts';
import type { Failure, Usage } from './ledger.ts';
import { type Limits, MiB } from './limits.ts';
import type { Keyed, Outcome, Recognition, Warning } from './report.ts';

/** A hundred pages at four a second is a crawl of 25 seconds. The rest is room for the two kinds of discovery. */
export const SURVEY_LIMITS: Limits = {
  maxRequests: 1000,
  maxAddresses: 20_000,
  maxPages: 100,
  maxDepth: 5,
  maxBytes: 512 * MiB,
  maxParseBytes: 2 * MiB,
  timeout: 15,
  maxTime: 300,
  rps: 4,
  concurrency: 4,
};

/** The kinds of discovery that are wanted, each with its words. Both send requests that no page linked to. */
export interface Probing {
  directories?: string[];
  parameters?: string[];
  /** How many of the crawled pages are tried with parameters. */
  parameterPages?: number;
}

/** The operator's word that they may probe one host. */
export interface Permission {
  host: string;
  phases: ('directories' | 'parameters')[];
  /** The most probes that they were told it might send. */
  requests: number;
  via: 'window' | 'command line';
  at: string;
}

/** One response of a comparison, as far as a person needs it to judge the observation. */
export interface Leg {
  role: 'baseline' | 'control' | 'candidate' | 'replay';
  /** A random value shows as `{random}`, here and everywhere. */
  url: string;
  status: number;
  type: string;
  bytes: number;
  redirectsTo?: string;
  title?: string;
  /** Its text, from where the candidate's and the control's part ways. */
  excerpt: string;
}

export interface Observation {
  /** How the candidate differs, in a sentence. */
  difference: string;
  legs: Leg[];
}

export interface Endpoint {
  url: string;
  via: 'crawl' | 'directory';
  /** Absent for a document that a page links to, which is listed and not fetched. */
  status?: number;
  type?: string;
  title?: string;
  redirectsTo?: string;
  /** The first page that led here. */
  from?: string;
  observation?: Observation;
}

export interface Form {
  action: string;
  method: 'GET' | 'POST' | 'dialog';
  /** The names of its controls, sorted. */
  controls: string[];
  /** The first page that carried it, and how many did. */
  page: string;
  pages: number;
}

export interface Parameter {
  url: string;
  name: string;
  observation: Observation;
}

/** Each reason for a skip, gravest first: in words, and the reason for which it leaves the survey incomplete, if it does. */
export const SKIP_REASONS = {
  cancelled: ['the survey was cancelled', 'cancelled'],
  'max-time': ['the time limit was reached', 'max-time'],
  'max-requests': ['the request limit was reached', 'max-requests'],
  'max-bytes': ['the byte limit was reached', 'max-bytes'],
  'crawl-delay': ["robots.txt's Crawl-delay runs past the time limit", 'crawl-delay'],
  'rate-limited': ['the host asked us to slow down', 'rate-limited'],
  'turned-away': ['the host began to refuse pages that it had served', 'blocked'],
  'max-pages': ['the page limit was reached', 'max-pages'],
  'max-addresses': ['there were more links than the survey keeps', 'max-addresses'],
  'max-depth': ['it lies below the depth limit', 'max-depth'],
  blocked: ['a bot wall answered', 'blocked'],
  'max-parse-bytes': ['the response is over the parse cap', 'max-parse-bytes'],
  'no-start': ['the seed is no page, so the crawl had no start', 'failed-branch'],
  failed: ['no usable response came', 'failed-branch'],
  unparsable: ['the markup is too deep or too large to parse', 'failed-branch'],
  denied: ['the host refuses it, or asks for a login', 'failed-branch'],
  robots: ['robots.txt forbids it', 'robots'],
  'redirect-loop': ['it redirects in a circle, or without end', 'loop'],
  unstable: ['the control responses differ from each other', 'unverified'],
  'not-reproducible': ['the replay differs from the first answer', 'unverified'],
  'probe-marker': ['it already holds a probe marker', 'unverified'],
  'unsafe-word': ['the word is not safe to try'],
  'out-of-scope': ['the address is too long, or holds a password'],
  'http-status': ['it is a dead link'],
  'missing-page': ["it reads as the host's page for a missing address"],
  'not-html': ['it is not HTML, so it was not read for links'],
  document: ['it is named like a document, so it was listed and not fetched'],
} as const satisfies Record<string, readonly [string, StopReason?]>;
export type SkipReason = keyof typeof SKIP_REASONS;

export interface Skip {
  url: string;
  reason: SkipReason;
  detail?: string;
}

/** A page on which a recogniser saw something. It is unconfirmed until it has been investigated. */
export interface SurveySeed {
  url: string;
  strategy: string;
  keyed: Keyed;
  verdict: Recognition['verdict'];
  scope: string;
  /** What matched. */
  what: string;
}

/** How many candidates of a kind of discovery were compared, out of those it had. */
export interface Compared {
  tried: number;
  of: number;
}

export interface Survey extends Pick<Extent, 'truncated' | 'stoppedBy' | 'stoppedBecause'> {
  seed: { requested: string; final: string };
  outcome: 'surveyed' | Extract<Outcome, 'wrong-address' | 'blocked' | 'unreachable'>;
  /** Why there was nothing to survey, for any outcome but `surveyed`. */
  problem?: string;
  /** The request that failed, where the host is unreachable. */
  failure?: Failure & { origin: string };
  /** Why robots.txt could not be read, which holds back every request after the seed. */
  robotsUnreadable?: string;
  /** A stored survey that is not `done` was interrupted. */
  phase: 'crawl' | 'directories' | 'parameters' | 'done';
  endpoints: Endpoint[];
  forms: Form[];
  parameters: Parameter[];
  skipped: Skip[];
  seeds: SurveySeed[];
  crumbs: Crumb[];
  warnings: Warning[];
  /** `under` is the folder in which directories were looked for. */
  coverage: { directories?: Compared & { under?: string }; parameters?: Compared & { pages: number } };
  /** The discovery that was asked for, so that it can be asked for again. */
  probing?: Probing;
  permission?: Permission;
  usage: Usage & { pages: number; depth: number; addresses: number };
  limits: Limits;
  /** The limits that the operator set for this survey alone. The others came from Settings. */
  chosenLimits?: Partial<Limits>;
  startedAt: string;
}

/** A stored survey, as a list shows it. */
export interface SurveyRow extends Pick<Survey, 'outcome' | 'truncated'> {
  id: number;
  address: string;
  at: string;
  endpoints: number;
  /** Set where it did not come to its end. An interrupted one holds what it had last saved. */
  ended?: 'cancelled' | 'interrupted';
}
