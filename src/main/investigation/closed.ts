import type { Probe, Warning } from '../../shared/model/report.ts';
import { formatNumber, plural } from '../../shared/wording/format.ts';
import type { Seed } from '../registry/strategy.ts';
import { spread } from './spread.ts';

/** Most hosts forbid none of their addresses, which a few show. */
const SPOT_CHECKS = 12;

const closed = (why: string): Warning[] => [
  { code: 'closed', message: `The host is closed to collectors: ${why}`, serious: true },
];

/** `warnings`, for a host whose robots.txt can never be read. What its seed alone lists does not make it open. */
export const closedByUnreadableRobots = (warnings: Warning[], why: string): Warning[] => [
  ...closed(`robots.txt cannot be read, since ${why}, and that forbids everything.`),
  ...warnings.filter(({ code }) => code !== 'closed' && code !== 'forbidden-addresses'),
];

/** Says when robots.txt leaves a walk empty, or forbids what it lists: a collector could fetch none of that. */
export function warnIfClosed(probe: Probe, { forbids }: Pick<Seed, 'forbids'>): Warning[] {
  const { addresses, offsite, stoppedBy, stoppedBecause } = probe;
  if (!addresses.length) return stoppedBy === 'robots' && !offsite?.length ? closed(stoppedBecause ?? '') : [];
  if (!spread(addresses, SPOT_CHECKS).some(({ url }) => forbids(url))) return [];
  const forbidden = addresses.filter(({ url }) => forbids(url)).length;
  if (forbidden === addresses.length) return closed('robots.txt forbids every address that was found.');
  const message = `robots.txt forbids ${formatNumber(forbidden)} of ${plural(addresses.length, 'address', 'addresses')} seen.`;
  return [{ code: 'forbidden-addresses', message, serious: forbidden * 2 > addresses.length || undefined }];
}
