import { MAX_HOPS } from '../authority/requests.ts';
import { isWebAddress, onOrigin } from '../authority/scope.ts';

/** Where a redirect leads: to an address that may be asked next, or else why it ends there. */
export type Hop = { to: string } | { end: 'elsewhere' | 'unusable' | 'loop' };

/** Judges a redirect from `from`, which `hops` redirects led to. Each hop is a new, charged request of the caller's. */
export function nextHop(from: string, location: string, hops: number): Hop {
  const [here, target] = [new URL(from), new URL(location)];
  if (!isWebAddress(target)) return { end: 'unusable' };
  const local = onOrigin(target, here);
  // The same path under another scheme or name is served only there.
  if (!local || (local !== target && local.href === from)) return { end: 'elsewhere' };
  // An address may come twice, since a cookie gate sends its visitor back to where they were.
  return hops < MAX_HOPS ? { to: local.href } : { end: 'loop' };
}
