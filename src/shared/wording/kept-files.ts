import type { FetchProgress, FetchSummary, SkippedFile, SkipReason } from '../model/kept-files.ts';
import { formatBytes, formatNumber, plural } from './format.ts';

/** In the order that they are shown: what needs attention comes first. */
const SKIP_LABELS: Record<SkipReason, string> = {
  failed: 'Could not be fetched',
  'stand-in': 'A page came in place of the file',
  'too-large': 'Over the size limit',
  gone: 'Not on the site',
  viewer: 'A viewer or web page, which gives no file',
  robots: 'Forbidden by robots.txt',
  private: 'A private address',
};

export const groupSkipped = (skipped: SkippedFile[]): { label: string; files: SkippedFile[] }[] =>
  Object.entries(SKIP_LABELS)
    .map(([reason, label]) => ({ label, files: skipped.filter((file) => file.reason === reason) }))
    .filter(({ files }) => files.length);

export function describeFetchProgress({ waiting, done, total, bytes }: FetchProgress): string {
  if (waiting) return 'Waiting for another fetch into this folder to end';
  return `${formatNumber(done)} of ${plural(total, 'file')}, ${formatBytes(bytes)}`;
}

export function describeFetch({ added, amended, held, skipped, total, done, bytes, waiting }: FetchSummary): string {
  if (waiting) return 'Nothing was fetched.';
  if (!total && !held) return 'There are no files to fetch. Run the Sources first, or widen the filters.';
  const kept = [added && plural(added, 'new file'), amended && plural(amended, 'amended file')].filter(Boolean);
  const rest = [
    held && `${formatNumber(held)} kept already`,
    skipped.length && `${formatNumber(skipped.length)} not kept`,
    total - done && `${formatNumber(total - done)} still to fetch`,
  ];
  const lead = kept.length ? `Kept ${kept.join(' and ')} (${formatBytes(bytes)})` : 'Nothing new was kept';
  return `${[lead, ...rest].filter(Boolean).join('; ')}.`;
}
