import type * as z from 'zod';
import type * as schemas from './part-schemas.ts';

/** Why a set of addresses may be incomplete. The `max-` reasons are named after the limit to raise. */
export type StopReason = z.infer<typeof schemas.StopReason>;

/** How far a walk got. With `truncated`, its count is a floor. */
export type Extent = z.infer<typeof schemas.Extent>;

export type Gap = z.infer<typeof schemas.Gap>;
export type CrawlSummary = z.infer<typeof schemas.CrawlSummary>;

/** The walk was stopped on its way by something that passes, so the next run goes on from there. */
export const isResumable = ({ stoppedBy }: Extent): boolean =>
  stoppedBy === 'cancelled' || stoppedBy === 'max-time' || stoppedBy === 'outage' || stoppedBy === 'rate-limited';

const SITES_OWN: StopReason[] = ['server-cap', 'declared-total', 'window', 'unverified', 'stalled', 'loop'];

/** The walk went as far as the site leads. After any other stop, its count says nothing of the site's size. */
export const isSitesOwn = (reason: StopReason): boolean => SITES_OWN.includes(reason);
