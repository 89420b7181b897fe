import * as z from 'zod';
import type { Limits } from './limits.ts';

const count = z.number().int().nonnegative();
const positive = z.number().positive();

export const LimitsSchema = z.object({
  maxRequests: positive.int(),
  maxAddresses: positive.int(),
  maxPages: positive.int(),
  maxDepth: count,
  maxBytes: positive.int(),
  maxParseBytes: positive.int(),
  timeout: positive,
  maxTime: positive,
  rps: z.number().nonnegative(),
  concurrency: positive.int().max(64),
}) satisfies z.ZodType<Limits>;

/** A serious warning says that the addresses may not be what they seem; promoting past one takes a deliberate act. */
export const Warning = z.object({ code: z.string(), message: z.string(), serious: z.boolean().optional() });
export type Warning = z.infer<typeof Warning>;

export const Evidence = z.object({
  what: z.string(),
  url: z.string(),
  /** The ledger entry of the response that it came from. */
  request: count,
  part: z.enum(['body', 'header', 'url']),
  /** Where `excerpt.match` starts in the response's decoded text, for a match in the body. */
  offset: count.optional(),
  excerpt: z.object({ before: z.string(), match: z.string(), after: z.string() }),
});
export type Evidence = z.infer<typeof Evidence>;

/** There is no jurisdiction variant: a strategy keys on something that ships to many sites. */
export const Keyed = z.object({
  kind: z.enum(['product', 'framework', 'server-default', 'standard']),
  name: z.string(),
});
export type Keyed = z.infer<typeof Keyed>;

export const AddressKind = z.enum(['pages', 'documents']);
export type AddressKind = z.infer<typeof AddressKind>;

export const Recognition = z.object({
  strategy: z.string(),
  version: count,
  keyed: Keyed,
  addressesAre: AddressKind,
  verdict: z.enum(['collectable', 'refused', 'wrong-address']),
  /** What one Source covers: `origin/`, or a tenant, mount or folder under it. */
  scope: z.string(),
  /** The fetchable address, when the verdict is `wrong-address`. */
  target: z.string().optional(),
  evidence: z.array(Evidence),
  warnings: z.array(Warning),
});
export type Recognition = z.infer<typeof Recognition>;

/** `date` is `YYYY-MM-DD`; `size` is in bytes, as near as the site shows it. */
export const Address = z.object({
  url: z.string(),
  title: z.string().optional(),
  date: z.string().optional(),
  size: z.number().optional(),
});
export type Address = z.infer<typeof Address>;

/** Why a set of addresses may be incomplete. The `max-` reasons are named after the limit to raise. */
export const StopReason = z.enum([
  'max-requests',
  'max-addresses',
  'max-pages',
  'max-depth',
  'max-bytes',
  'max-parse-bytes',
  'max-time',
  'cancelled',
  'robots',
  'crawl-delay',
  'rate-limited',
  'blocked',
  'failed-branch',
  'server-cap',
  'declared-total',
  'window',
  'stalled',
  'loop',
  'unverified',
]);
export type StopReason = z.infer<typeof StopReason>;

export const FailureCause = z.enum([
  'invalid-address',
  'dns',
  'refused',
  'reset',
  'network',
  'proxy',
  'timeout',
  'tls',
  'tls-missing-intermediate',
  'not-tls',
  'malformed-http',
  'bad-encoding',
  'private-address',
  'redirect-loop',
  'bad-redirect',
  'http-status',
  'limit',
  'cancelled',
]);
export type FailureCause = z.infer<typeof FailureCause>;

export const Failure = z.object({ cause: FailureCause, message: z.string() });
export type Failure = z.infer<typeof Failure>;

export const DenialReason = z.enum([
  'out-of-scope',
  'max-requests',
  'max-bytes',
  'max-time',
  'cancelled',
  'robots',
  'crawl-delay',
  'rate-limited',
]);
export type DenialReason = z.infer<typeof DenialReason>;

const HeaderFields = z.record(z.string(), z.string());

/** One request or one denial. Times are milliseconds since the authority opened. Cookies are never recorded. */
export const LedgerEntry = z.object({
  id: count,
  purpose: z.string(),
  method: z.enum(['GET', 'POST']),
  url: z.string(),
  startedAt: z.number(),
  headersAt: z.number().optional(),
  endedAt: z.number().optional(),
  status: count.optional(),
  bytes: count,
  requestHeaders: HeaderFields.optional(),
  headers: HeaderFields.optional(),
  /** The body was abandoned before its end. */
  cut: z.boolean().optional(),
  denied: z.object({ reason: DenialReason, message: z.string() }).optional(),
  failure: Failure.optional(),
});
export type LedgerEntry = z.infer<typeof LedgerEntry>;

export const ContentKind = z.enum(['html', 'xml', 'json', 'text', 'pdf', 'binary', 'empty']);
export type ContentKind = z.infer<typeof ContentKind>;

export const Sample = z.object({
  url: z.string(),
  request: count.optional(),
  status: count.optional(),
  kind: ContentKind.optional(),
  title: z.string().optional(),
  redirectsTo: z.string().optional(),
  /** Why it could not be read. */
  problem: z.string().optional(),
  /** Documents that the page links or embeds. Empty where the addresses are documents themselves. */
  encloses: z.array(z.string()),
});
export type Sample = z.infer<typeof Sample>;

export const SampleCheck = z.object({
  state: z.enum(['pending', 'passed', 'suspect', 'not-checked']),
  message: z.string(),
  samples: z.array(Sample),
});
export type SampleCheck = z.infer<typeof SampleCheck>;

/** How far a walk got. With `truncated`, its count is a floor. */
export const Extent = z.object({
  truncated: z.boolean(),
  stoppedBy: StopReason.optional(),
  /** `stoppedBy`, as a sentence. */
  stoppedBecause: z.string().optional(),
  declaredTotal: count.optional(),
  /** What the site counts in `declaredTotal`, such as "meetings". */
  declaredUnit: z.string().optional(),
});
export type Extent = z.infer<typeof Extent>;

export const Probe = Extent.extend({
  strategy: z.string(),
  /** How many addresses the walk found. A full run streams them, and keeps only the first few hundred here. */
  count,
  addresses: z.array(Address),
  check: SampleCheck,
});
export type Probe = z.infer<typeof Probe>;

export const Crumb = z.object({
  host: z.string(),
  /** The address to investigate. */
  url: z.string(),
  links: count,
  /** The strongest way in which the site pointed there. */
  via: z.enum(['recognition', 'redirect', 'refresh', 'frame', 'enumeration', 'link']),
  /** Pages that carried the links; the first few. */
  pages: z.array(z.string()),
  /** `vendor` and `related` (same registrable domain) sort first; `noise` (social, fonts, CDNs, analytics) folds away. */
  relevance: z.enum(['vendor', 'related', 'other', 'noise']),
  /** The product that the address suggests. A hint, never a recognition. */
  hint: z.string().optional(),
});
export type Crumb = z.infer<typeof Crumb>;

export const Outcome = z.enum(['recognised', 'refused', 'wrong-address', 'unrecognised', 'blocked', 'unreachable']);
export type Outcome = z.infer<typeof Outcome>;

export const Usage = z.object({ requests: count, bytes: count, ms: count });
export type Usage = z.infer<typeof Usage>;

export const Report = z.object({
  seed: z.object({
    /** Exactly as typed. */
    requested: z.string(),
    final: z.string(),
    status: count.nullable(),
    bytes: count,
    kind: ContentKind.nullable(),
    title: z.string().optional(),
    /** Redirects taken or refused, and the marks of a bot wall. */
    evidence: z.array(Evidence),
  }),
  outcome: Outcome,
  /** The outcome in a sentence, and what to do next. */
  summary: z.string(),
  next: z.string(),
  failure: Failure.optional(),
  recognitions: z.array(Recognition),
  probe: Probe.nullable(),
  crumbs: z.array(Crumb),
  /** Facts about the host and the probe. Each recognition holds its own besides. */
  warnings: z.array(Warning),
  usage: Usage,
  limits: LimitsSchema,
  ledger: z.array(LedgerEntry),
  startedAt: z.string(),
});
export type Report = z.infer<typeof Report>;

/** The decoded text of a response that evidence quotes, by ledger entry. */
export interface QuotedResponse {
  request: number;
  text: string;
}

/** What the operator has granted for one host. Each grant is recorded, and carried as a warning. */
export const Grants = z.object({
  /** The operator has the site's leave to go where robots.txt forbids. */
  ignoreRobots: z.boolean().optional(),
  /** A public name may resolve to a private address, as on a network with its own DNS. */
  allowPrivate: z.boolean().optional(),
  /** PEM certificates that complete the host's chain. They add no trust: the chain must still end at a trusted root. */
  intermediates: z.array(z.string()).optional(),
});
export type Grants = z.infer<typeof Grants>;

export const Sighting = z.object({ host: z.string(), status: z.enum(['captured', 'reported']) });
export type Sighting = z.infer<typeof Sighting>;

/** A strategy as the window and the CLI list it. */
export interface StrategyInfo {
  name: string;
  version: number;
  keyed: Keyed;
  addressesAre: AddressKind;
  description: string;
  sightings: readonly Sighting[];
}
