import type { RecordKind } from '../../../shared/model/address.ts';
import type { Verdict } from '../../../shared/model/coverage.ts';
import type { Counts } from '../../../shared/model/record-counts.ts';
import type { RecordTally } from '../../../shared/model/record-history.ts';
import { formatNumber, plural } from '../../../shared/wording/format.ts';
import type { SourceState } from '../../store/source-states.ts';

/** Only a body that governs makes these. Any club or firm has reports, notices and dated newsletters. */
const OFFICIAL_KINDS: string[] = [
  'agenda',
  'minutes',
  'packet',
  'resolution',
  'budget',
  'opinion',
  'dataset',
] satisfies RecordKind[];
/** A few such files may be strays or misread, and the more so the larger the site. Any one of these is enough. */
const OFFICIAL_SERIES = [
  { least: 12, share: 0 },
  { least: 3, share: 1 / 10 },
  { least: 1, share: 1 / 2 },
];
/** Where the language gives no kinds, a site of records is one whose files nearly all have dates. */
const DATED_SERIES = { least: 6, share: 4 / 5 };

const LOOK_ELSEWHERE = 'If it keeps its records elsewhere, put that address in your list.';

const total = (counts: Counts): number => counts.reduce((sum, [, count]) => sum + count, 0);

/** Whether what a body's Sources list is a public body's records, and not just pages, forms and brochures. */
export function verdictOnRecords(sources: SourceState[], { records, files, pages, kind, year }: RecordTally): Verdict {
  const all = records + files;
  const official = total(kind.filter(([name]) => OFFICIAL_KINDS.includes(name)));
  const fills = (count: number, { least, share }: typeof DATED_SERIES): boolean =>
    count >= Math.max(least, all * share);
  const isPortal = records > 0 && sources.some(({ keyed }) => keyed.kind === 'product');
  if (isPortal || OFFICIAL_SERIES.some((series) => fills(official, series)) || fills(total(year), DATED_SERIES))
    return { status: 'covered' };

  const unread = pages > 0 && sources.find(({ listsPagesOnly }) => listsPagesOnly);
  if (unread) {
    const cause = `Its Source lists ${plural(pages, 'page')}, and does not read them for files.`;
    return {
      status: 'no-records',
      cause,
      next: `Switch on the documents of ${unread.id}, and run it.`,
      source: unread.id,
    };
  }
  if (!all) return { status: 'no-records', cause: 'Its site was read, and links to no file.', next: LOOK_ELSEWHERE };
  return {
    status: official ? 'partly' : 'no-records',
    cause: `Of its ${plural(all, 'file')}, ${official ? `only ${formatNumber(official)}` : 'none'} ${official > 1 ? 'read' : 'reads'} as an agenda, minutes, a budget or the like.`,
    next: `${LOOK_ELSEWHERE} If files were misread, correct their kind in Records.`,
  };
}
