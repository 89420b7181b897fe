import type { Promotions } from '../model/promotion.ts';
import type { RecheckTally } from '../model/recheck.ts';
import type { Omission, SourceRow } from '../model/source.ts';
import type { ImportResult } from '../model/source-import.ts';
import { describeShare, formatCount, formatNumber, listFirst, plural } from './format.ts';

const IDS_NAMED = 5;
const GRANT_WORDS = { ignoreRobots: 'to ignore robots.txt', allowPrivate: 'to reach private addresses' };

/** "Promoted 3 hosts as 5 Sources". */
export function describePromoted({ promoted }: Promotions): string {
  const hosts = new Set(promoted.map(({ seedId }) => seedId)).size;
  const sources = hosts < promoted.length ? ` as ${plural(promoted.length, 'Source')}` : '';
  return `Promoted ${plural(hosts, 'host')}${sources}`;
}

export const describeOffer = (ids: string[]): string =>
  `One Source for the whole site can take the place of ${listFirst(ids, IDS_NAMED)}, and keep what is known of the records.`;

/** `keys` name recognitions, each with its place. */
export const describeOpenPlaces = (keys: string[]): string =>
  `It has more records, in no Source yet. Promote or reject ${keys.join(' and ')}.`;

/** "40", "3 + 40 offsite" or "40 offsite". */
export function describeLatestCount({
  count,
  offsite,
  truncated,
}: Pick<SourceRow, 'count' | 'offsite' | 'truncated'>): string {
  if (!offsite) return formatCount(count ?? 0, { truncated });
  return `${count ? `${formatCount(count, { truncated })} + ${formatNumber(offsite)}` : formatCount(offsite, { truncated })} offsite`;
}

export function describeRecheck({ total, agrees, drifted, unreachable, inconclusive }: RecheckTally): string {
  const done = agrees + drifted + unreachable + inconclusive;
  const share = describeShare(done, total, 'Source');
  const unsure = inconclusive ? `, ${formatNumber(inconclusive)} inconclusive` : '';
  return `Rechecked ${share}: ${formatNumber(drifted)} drifted, ${formatNumber(unreachable)} unreachable${unsure}.`;
}

export const RECHECK_CAVEAT = 'A recheck looks at the pin, not at the records.';

export const describeOmission = ({ ids, why }: Omission, named = ids.length): string =>
  `${why}: ${listFirst(ids, named)}.`;

export function describeImport(result: ImportResult): string[] {
  const { added, replaced, unchanged, conflicts, asking } = result;
  if (asking.length) {
    return [
      'Nothing was imported yet: the file holds grants that only you can give.',
      ...asking.map(({ id, grants }) => `${id} asks ${grants.map((grant) => GRANT_WORDS[grant]).join(' and ')}.`),
    ];
  }
  const [kept, taken] = [unchanged, replaced].map(({ length }) => formatNumber(length));
  return [
    `${plural(added.length, 'Source')} added, ${taken} replaced, ${kept} unchanged, ${plural(conflicts.length, 'conflict')}.`,
    ...conflicts.map(({ id, why }) => `${id} was left out: ${why}`),
    ...result.private.map((id) => `${id} is at a private address, which a recheck or a run will contact.`),
  ];
}
