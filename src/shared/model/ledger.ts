import * as z from 'zod';
import { count } from './count.ts';

export const FailureCause = z.enum([
  'invalid-address',
  'dns',
  'refused',
  'reset',
  'network',
  'proxy',
  'timeout',
  'outage',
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
  method: z.enum(['GET', 'HEAD', 'POST']),
  url: z.string(),
  /** Why the request was sent again. */
  resent: z.string().optional(),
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

export const Usage = z.object({ requests: count, bytes: count, ms: count });
export type Usage = z.infer<typeof Usage>;
