import * as z from 'zod';
import { AddressKind, Evidence, Grants, Keyed, Warning } from './report.ts';

export const SourceId = z.string().regex(/^[a-z0-9_-]{1,64}$/, 'An id is 1 to 64 of a-z, 0-9, "_" and "-".');

/** A claim about a site: this strategy, at this version, on this evidence, finds its addresses. */
export const Source = z.object({
  id: SourceId,
  /** The address that a run starts from. */
  site: z.string(),
  /** The host, tenant, mount or folder that it covers. No two Sources share one. */
  scope: z.string(),
  strategy: z.string(),
  strategyVersion: z.number().int(),
  keyed: Keyed,
  addressesAre: AddressKind,
  evidence: z.array(Evidence),
  warnings: z.array(Warning),
  grants: Grants,
  promotedAt: z.string(),
});
export type Source = z.infer<typeof Source>;
