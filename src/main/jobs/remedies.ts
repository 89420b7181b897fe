import type { Grants } from '../../shared/model/grants.ts';
import { furtherLimits, limitReached, patientTime } from '../../shared/model/look-further.ts';
import { isClosed } from '../../shared/model/recognitions.ts';
import type { Remedy } from '../../shared/model/remedy.ts';
import { type DecidedReport, isUnprobed } from '../../shared/model/verdicts.ts';
import { shownIn } from '../../shared/model/warnings.ts';
import { wentUnanswered } from '../authority/statuses.ts';

const wasForbidden = ({ probe, ledger }: DecidedReport): boolean =>
  probe
    ? probe.stoppedBy === 'robots' || probe.stoppedBy === 'crawl-delay'
    : ledger.some(({ denied }) => denied?.reason === 'robots');

function* offers(report: DecidedReport): Generator<Remedy> {
  const { outcome, failure, seed, crumbs, unchecked = [] } = report;
  if (outcome === 'blocked') return;
  // Neither leave nor a larger limit gets past a host that has asked us to wait.
  if (report.retryAt) return Date.parse(report.retryAt) > Date.now() ? undefined : yield { kind: 'retry' };
  const robots = report.ledger.findLast(({ purpose, denied }) => purpose === 'robots.txt' && !denied);
  if (robots?.status === 429 || seed.status === 429) return yield { kind: 'retry' };
  if (isUnprobed(report, shownIn(report))) return yield { kind: 'probe' };
  if (outcome === 'wrong-address' && crumbs[0]) return yield { kind: 'follow', url: crumbs[0].url };
  if (isClosed(report)) {
    if (robots && wentUnanswered(robots)) yield { kind: 'retry' };
    return yield { kind: 'grant', grant: 'ignoreRobots' };
  }
  if (failure?.cause === 'tls-missing-intermediate') yield { kind: 'fetch-certificate' };
  if (failure?.cause === 'private-address') yield { kind: 'grant', grant: 'allowPrivate' };
  if (failure?.cause === 'not-tls') yield { kind: 'plain-http', url: seed.final.replace(/^https/, 'http') };
  const [seconds, limit, limits] = [patientTime(report), limitReached(report), furtherLimits(report)];
  if (seconds) yield { kind: 'patient-look', seconds };
  else if (limit && limits) yield { kind: 'look-further', limit, limits };
  const mayPass = failure ? failure.cause !== 'invalid-address' : unchecked.some(({ cause }) => cause === 'failed');
  if (mayPass || (!failure && robots && wentUnanswered(robots))) yield { kind: 'retry' };
  if (wasForbidden(report)) yield { kind: 'grant', grant: 'ignoreRobots' };
  if (outcome === 'unrecognised') yield { kind: 'survey' };
}

/** A grant that was given since the look needs only another look. */
const RETRY: Remedy = { kind: 'retry' };

const distinct = (remedies: Remedy[]): Remedy[] =>
  remedies.filter(({ kind }, at) => kind !== 'retry' || remedies.findIndex((each) => each.kind === kind) === at);

/** What may get past whatever stopped a look, likeliest first. `grants` are those that the host has now. */
export const remediesFor = (report: DecidedReport, grants: Grants): Remedy[] =>
  distinct([...offers(report)].map((remedy) => (remedy.kind === 'grant' && grants[remedy.grant] ? RETRY : remedy)));
