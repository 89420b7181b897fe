import type { ChangesOverview, RecordRow, Trouble } from '../model/changes.ts';
import type { Counts } from '../model/record-counts.ts';
import { describeShare, formatDay, formatNumber, hostNameOf, listFirst, shortenOn } from './format.ts';
import { titleOf } from './found.ts';
import { describeWas } from './records.ts';

/** What kind of news it is, in a word or two. */
export function describeChange({ change, category, newlySeen, meetingStatus, was = {} }: RecordRow) {
  if (change === 'removed') return 'Removed';
  const isCancellation = change === 'added' ? category === 'meeting' : was.meetingStatus;
  if (isCancellation && meetingStatus === 'cancelled') return 'Cancelled';
  if (change === 'changed') {
    if (was.file && was.file !== 'missing') return 'Replaced';
    return was.url ? 'Moved' : 'Changed';
  }
  if (category === 'meeting' || category === 'portal') return `New ${category}` as const;
  return newlySeen ? 'Newly seen' : 'Added';
}

/** A meeting's address is only that of the page that lists it, and a portal's own path says nothing. */
export function headlineOf(row: RecordRow): string {
  if (row.category === 'meeting') return row.title ?? 'Meeting';
  return row.category === 'portal' ? (row.title ?? hostNameOf(row.url)) : titleOf(row);
}

/** An old address, less the folder or the origin that it shares with the new one. */
function shortened(old: string, now: string): string {
  const folder = new URL('.', now).href;
  return (old.startsWith(folder) && old.slice(folder.length)) || shortenOn(new URL(now).origin, old);
}

/** What its label and its fields leave unsaid. */
export function explainChange(row: RecordRow): string {
  if (row.category === 'meeting' && row.meetingStatus === 'cancelled') return '';
  if (row.change !== 'added') return describeWas(row, row.was?.url && shortened(row.was.url, row.url));
  if (row.category === 'portal') return `records may now be posted on ${hostNameOf(row.url)}`;
  return row.newlySeen ? 'may be old: no earlier run had looked where it is' : '';
}

/** "3 added, 1 changed", from the counts by `change`. */
export const describeChanges = (counts: Counts): string =>
  counts
    .toSorted(([a], [b]) => (a < b ? -1 : 1))
    .map(([change, count]) => `${formatNumber(count)} ${change}`)
    .join(', ');

const describeCompared = ({ compared, sources }: ChangesOverview): string =>
  `${describeShare(compared, sources, 'Source')} compared`;

/** "2 failing, 1 cut short". */
const describeTroubles = (troubles: Trouble[]): string =>
  [...Map.groupBy(troubles, ({ state }) => state)]
    .map(([state, { length }]) => `${formatNumber(length)} ${state}`)
    .join(', ');

/** The week in one line. It never says "No changes" alone while a Source is failing, or under a filter. */
export function describeWeek(counts: Counts, overview: ChangesOverview, none = 'No changes'): string {
  const found = counts.length ? describeChanges(counts) : none;
  const parts = [overview.filtered ? `${found} under this filter` : found, describeCompared(overview)];
  return [...parts, describeTroubles(overview.troubles)].filter(Boolean).join('; ');
}

export const describeTrouble = ({ state, since }: Trouble): string => `${state} since ${formatDay(since)}`;

const SOURCES_NAMED = 5;

export const describeCaveat = (
  { message, sources }: ChangesOverview['caveats'][number],
  named = SOURCES_NAMED,
): string => `${message}: ${listFirst(sources, named)}.`;
