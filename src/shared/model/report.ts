import * as z from 'zod';
import { Address, AddressUnit } from './address.ts';
import { count } from './count.ts';
import type { HostStanding } from './crumbs.ts';
import { Failure, LedgerEntry, Usage } from './ledger.ts';
import type { Limits } from './limits.ts';
import { Crumb, Extent, Unchecked } from './part-schemas.ts';
import type { WarningCode } from './warning-codes.ts';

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
export const Warning = z.object({
  // An import may hold the codes of another release.
  code: z.string() as z.ZodType<WarningCode>,
  message: z.string(),
  serious: z.boolean().optional(),
});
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

export const Recognition = z.object({
  strategy: z.string(),
  version: count,
  keyed: Keyed,
  addressesAre: AddressUnit,
  verdict: z.enum(['collectable', 'refused', 'wrong-address']),
  /** What one Source covers: `origin/`, or a tenant, mount or folder under it. */
  scope: z.string(),
  /** The page where it answered, when the front door led there from the seed. A Source starts at that page. */
  place: z.string().optional(),
  /** The fetchable address, when the verdict is `wrong-address`. */
  target: z.string().optional(),
  evidence: z.array(Evidence),
  warnings: z.array(Warning),
});
export type Recognition = z.infer<typeof Recognition>;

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

export const Probe = Extent.extend({
  strategy: z.string(),
  place: z.string().optional(),
  /** How many addresses the walk found. A full run streams them, and keeps only the first few hundred here. */
  count,
  addresses: z.array(Address),
  /** Records' files on other hosts. They are never requested, and `count` leaves them out. */
  offsite: z.array(Address).optional(),
  offsiteCount: count.optional(),
  check: SampleCheck,
});
export type Probe = z.infer<typeof Probe>;

export const Outcome = z.enum(['recognised', 'refused', 'wrong-address', 'unrecognised', 'blocked', 'unreachable']);
export type Outcome = z.infer<typeof Outcome>;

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
  unchecked: z.array(Unchecked).optional(),
  probe: Probe.nullable(),
  crumbs: z.array(Crumb),
  /** Facts about the host and the probe. Each recognition holds its own besides. */
  warnings: z.array(Warning),
  /** Seconds that robots.txt asks for between requests, where that was obeyed. */
  /** The host asked not to be asked again before this time. */
  retryAt: z.string().optional(),
  crawlDelay: positive.optional(),
  usage: Usage,
  limits: LimitsSchema,
  ledger: z.array(LedgerEntry),
  startedAt: z.string(),
});
export type Report = z.infer<typeof Report>;

/** A report beside what the store remembers of its host and of its crumbs. */
export interface RememberedReport extends Report, Pick<HostStanding, 'rejections'> {
  crumbs: (z.infer<typeof Crumb> & HostStanding)[];
}

/** The decoded text of a response that evidence quotes, by ledger entry. */
export interface QuotedResponse {
  request: number;
  text: string;
}

export const Sighting = z.object({ host: z.string(), status: z.enum(['captured', 'reported']) });
export type Sighting = z.infer<typeof Sighting>;

/** A strategy as the window and the CLI list it. */
export interface StrategyInfo {
  name: string;
  version: number;
  keyed: Keyed;
  addressesAre: AddressUnit;
  description: string;
  /** The product's stock robots.txt forbids what the walk needs, so collecting takes its keeper's leave. */
  closedByDefault?: true;
  sightings: readonly Sighting[];
}
