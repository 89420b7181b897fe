import { recordsIn } from './recognitions.ts';
import { Refusal } from './refusal.ts';
import type { Probe, Recognition, Report, Warning } from './report.ts';
import { isUnprobed } from './verdicts.ts';
import { warningsFor } from './warnings.ts';

const NO_ADDRESSES: Warning = {
  code: 'no-addresses',
  message: 'The probe found no address, so a run may collect nothing.',
  serious: true,
};

/** The probe's own limits ended it with links still unread, so finding no file says nothing of the site. */
const endedEarly = ({ stoppedBy, crawl }: Probe): boolean =>
  stoppedBy === 'max-requests' ||
  (!!crawl?.unreadCount && !!stoppedBy && (stoppedBy.startsWith('max-') || stoppedBy === 'crawl-delay'));

export const holdsNothing = (probe: Probe): boolean => !recordsIn(probe) && !endedEarly(probe);

/** What the operator must have read before `recognition` is pinned. */
export const objectionsTo = (report: Report, recognition: Recognition): Warning[] => [
  ...warningsFor(report, recognition).filter(({ serious }) => serious),
  ...(report.probe && !holdsNothing(report.probe) ? [] : [NO_ADDRESSES]),
];

/** The one refusal that the operator may overrule. */
export class Objection extends Refusal {
  readonly warnings: Warning[];

  constructor(warnings: Warning[]) {
    super(`It was not pinned, because of a serious warning. ${warnings.map(({ message }) => message).join(' ')}`);
    this.warnings = warnings;
  }
}

/** The guard that every way to pin passes. */
export function guardPin(report: Report, recognition: Recognition, despiteWarnings = false): void {
  const { strategy, verdict } = recognition;
  if (verdict !== 'collectable') throw new Refusal(`${strategy} finds nothing to collect on this host.`);
  if (isUnprobed(report, recognition)) throw new Refusal(`Probe ${strategy} first: its addresses are unchecked.`);
  const objections = objectionsTo(report, recognition);
  if (objections.length && !despiteWarnings) throw new Objection(objections);
}
