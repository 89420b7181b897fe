import type { AddressUnit } from '../model/address.ts';
import type { Probe } from '../model/report.ts';
import { type FinishedRun, isFinished, type Run, type RunDiff } from '../model/runs.ts';
import type { Measure } from '../model/source.ts';
import { describeCount, formatNumber, plural } from './format.ts';
import { describeOffsite } from './records.ts';

/** "12 pages", or "3 documents and 40 offsite files". */
export function describeMeasure(measure: Measure, unit: AddressUnit): string {
  const { count, offsiteCount } = measure;
  if (!offsiteCount) return describeCount(measure, unit);
  if (count) return `${describeCount(measure, unit)} and ${describeOffsite(offsiteCount)}`;
  return `${measure.truncated ? 'at least ' : ''}${describeOffsite(offsiteCount)}`;
}

export function describeRunBriefly(run: Run): string {
  if (!isFinished(run)) return run.state;
  const { count, pageCount, offsiteCount } = run;
  const parts = [
    describeCount({ ...run, count: pageCount ?? count }, run.addressesAre),
    pageCount !== undefined && plural(count - pageCount, 'document'),
    offsiteCount && describeOffsite(offsiteCount),
  ].filter(Boolean);
  return [parts.slice(0, -1).join(', '), parts.at(-1)].filter(Boolean).join(' and ');
}

/** What a run leaves out when it names pages and has not read them. */
export const describeReach = ({ addressesAre, documents }: FinishedRun): string | undefined =>
  addressesAre === 'pages' && !documents ? 'It lists pages only, and not the documents on them.' : undefined;

/** A wait, as roughly as it can be known. */
export function describeWait(seconds: number): string {
  if (seconds < 60) return 'under a minute';
  const minutes = Math.round(seconds / 60);
  return `about ${minutes < 90 ? plural(minutes, 'minute') : plural(Math.round(minutes / 60), 'hour')}`;
}

/** What it costs a Source of so many pages to list their documents too, at a run's pace in requests a second. */
export function describeDocumentsCost(
  pages: Pick<Probe, 'count' | 'truncated' | 'declaredTotal'>,
  rps: number,
): string {
  const count = Math.max(pages.count, pages.declaredTotal ?? 0);
  const truncated = pages.truncated && count !== pages.declaredTotal;
  const time = rps ? `, which takes ${describeWait(count / rps)}${truncated ? ' or more' : ''}` : '';
  const first = `The first run reads ${describeCount({ count, truncated }, 'pages')}${time}.`;
  return `${first} Later runs download only what has changed, where the site can say.`;
}

export function describeRun(run: Run): string {
  if (run.state === 'failed') return `failed. ${run.reason}`;
  if (!isFinished(run)) return run.state;
  const resumed = run.resumed ? '; resumed, so part of it was read before a pause' : '';
  return `${describeRunBriefly(run)}${resumed}${run.truncated ? `; truncated. ${run.stoppedBecause}` : ''}`;
}

export const describeDiff = ({ added, changed, missing, provesAdded, provesRemoved }: RunDiff): string =>
  [
    `${formatNumber(added)} ${provesAdded ? 'added' : 'newly seen'}`,
    `${formatNumber(missing)} ${provesRemoved ? 'removed' : 'not seen'}`,
    ...(changed ? [`${formatNumber(changed)} changed`] : []),
  ].join(', ');
