import { formatNumber, plural } from './format.ts';

/** How a recheck of `total` Sources stands. */
export interface RecheckTally {
  total: number;
  agrees: number;
  drifted: number;
  unreachable: number;
}

export function describeRecheck({ total, agrees, drifted, unreachable }: RecheckTally): string {
  const done = agrees + drifted + unreachable;
  const share = `${done < total ? `${formatNumber(done)} of ` : ''}${plural(total, 'Source')}`;
  return `Rechecked ${share}: ${formatNumber(drifted)} drifted, ${formatNumber(unreachable)} unreachable.`;
}
