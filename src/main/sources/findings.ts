import { doubtsAbout, isUnconfirmed } from '../../shared/model/doubts.ts';
import { recordsIn } from '../../shared/model/recognitions.ts';
import type { Recognition, Report, Warning } from '../../shared/model/report.ts';
import type { Source } from '../../shared/model/source.ts';
import type { DriftKind } from '../../shared/model/warning-codes.ts';
import { isHostsTrouble } from '../authority/statuses.ts';
import { SPECIFICITY } from '../registry/registry.ts';
import { baselineOf, collapseFrom, measurementOf } from './baseline.ts';

/** One way in which a look disagrees with a pin. */
interface Disagreement {
  kind: DriftKind;
  message: string;
  /** Names a finding that stays quiet once dismissed. Without one it comes back, if it is found again. */
  key?: string;
}

export interface Judgement {
  findings: Disagreement[];
  /** The recognition that the operator could accept instead. */
  offer?: Recognition;
  /** Why the look cannot tell whether the pin holds. */
  doubt?: string;
  /** The pinned strategy's newer version, when it finds the same site. */
  upgrade?: number;
}

const blocked = (message: string): Judgement => ({ findings: [{ kind: 'blocked', message }] });

const isClosed = ({ code }: Warning): boolean => code === 'closed';

const refuses = (status?: number): boolean => status === 401 || status === 403;

/** Why the pinned strategy did not answer. Only a site that answered all it was asked can have changed. */
function lost(source: Source, report: Report, offer: Recognition | undefined): Judgement {
  const { outcome, summary, seed, crumbs, ledger } = report;
  if (outcome === 'blocked') return blocked(`The host now blocks us. ${summary}`);
  if (outcome === 'wrong-address') {
    return {
      findings: [{ kind: 'redirected', message: `The site now leads elsewhere: ${crumbs[0]?.url ?? summary}` }],
    };
  }
  const status = seed.status ?? 0;
  if (refuses(status)) return blocked(`The host now blocks us: it answers with status ${status}.`);
  if (outcome === 'unreachable') return { findings: [], doubt: summary };
  if (isHostsTrouble(status)) return { findings: [], doubt: `The site answers with status ${status}.` };

  const doubts = doubtsAbout(report, source.strategy);
  const passing = doubts.find(({ cause }) => cause === 'failed' || cause === 'limit');
  if (passing) return { findings: [], doubt: `${source.strategy} could not be checked. ${passing.message}` };
  const [barred] = doubts;
  if (barred?.cause === 'robots') {
    return blocked(`A rule in robots.txt now forbids what ${source.strategy} reads. ${barred.message}`);
  }
  if (barred) return blocked(`The host now blocks what ${source.strategy} reads. ${barred.message}`);
  const refused = ledger.find((entry) => refuses(entry.status) && source.evidence.some(({ url }) => url === entry.url));
  // Hosts refuse robots.txt now and then, and what it declares is unknown for that day.
  if (refused?.purpose === 'robots.txt') return { findings: [], doubt: `robots.txt answers ${refused.status}.` };
  if (refused)
    return blocked(`The host now answers ${refused.status} for ${refused.url}, which ${source.strategy} reads.`);
  const why = status >= 400 ? `Its page answers with status ${status}.` : summary;
  const message = `${source.strategy} no longer recognises the site. ${why}`;
  return { findings: [{ kind: 'unrecognised', message }], offer };
}

/** Versions count from 1. A pin at an earlier one is carried forward while the strategy finds the same scope. */
const succeeds = ({ version, scope }: Recognition, source: Source): boolean =>
  source.strategyVersion >= 1 && version > source.strategyVersion && scope === source.scope;

function* changes(source: Source, pinned: Recognition, report: Report): Generator<Disagreement> {
  const { strategy, version, scope } = pinned;
  if (version !== source.strategyVersion && !succeeds(pinned, source)) {
    const covers = scope === source.scope ? '' : `, which covers ${scope}`;
    const message = `${strategy} is now at version ${version}${covers}; the Source pins version ${source.strategyVersion}.`;
    yield { kind: 'version', message, key: `version ${version}` };
  } else if (scope !== source.scope) {
    yield { kind: 'redirected', message: `The site has moved from ${source.scope} to ${scope}`, key: `moved ${scope}` };
  }
  const [baseline, reading] = [baselineOf(source), measurementOf(report, strategy)];
  if (!reading) return;
  const { stoppedBy, count } = reading.measure;
  const why = report.probe?.stoppedBecause;
  if (stoppedBy === 'blocked') yield { kind: 'blocked', message: `The host now blocks the walk. ${why}` };
  if (
    stoppedBy === 'robots' &&
    count < (baseline?.count ?? 0) &&
    baseline?.stoppedBy !== 'robots' &&
    hasRules(report)
  ) {
    const message = `A rule in robots.txt now forbids ${count ? 'part of ' : ''}the walk. ${why}`;
    yield { kind: 'blocked', message, key: count ? 'robots' : undefined };
  } else if (report.warnings.some(isClosed) && !source.warnings.some(isClosed) && count && hasRules(report)) {
    // A listing of one page is read as the seed, whatever robots.txt says, so its count does not fall.
    yield { kind: 'blocked', message: 'A rule in robots.txt now forbids all that it lists.', key: 'closed' };
  }
  const collapse = baseline && collapseFrom(baseline, reading, source.addressesAre);
  if (collapse) yield { kind: 'collapsed', message: reading.exhaustive && why ? `${collapse} ${why}` : collapse };
}

/** A robots.txt that cannot be read forbids everything too, but only for today. */
function hasRules({ ledger }: Report): boolean {
  const { status, failure } = ledger.findLast(({ purpose }) => purpose === 'robots.txt') ?? {};
  return status === 200 && !failure;
}

/** Holds a look at a Source against its pin. `covered` says that another Source has a scope. */
export function findDrift(source: Source, report: Report, covered: (scope: string) => boolean): Judgement {
  const isNews = ({ key }: Pick<Disagreement, 'key'>): boolean => !key || !source.dismissed.includes(key);
  const usable = report.recognitions.filter(({ verdict }) => verdict === 'collectable');
  const pinned = usable.find(({ strategy }) => strategy === source.strategy);
  const others = usable.filter(
    ({ strategy, scope, warnings, place }) =>
      !place && strategy !== source.strategy && !covered(scope) && !warnings.some(isUnconfirmed),
  );
  if (!pinned) return lost(source, report, others[0]);

  const findings = [...changes(source, pinned, report)].filter(isNews);
  const better = others.find(
    ({ strategy, keyed }) =>
      SPECIFICITY[keyed.kind] < SPECIFICITY[pinned.keyed.kind] && isNews({ key: `outranked ${strategy}` }),
  );
  if (better) {
    const message = `A more specific strategy now answers: ${better.strategy} (${better.keyed.kind}: ${better.keyed.name}).`;
    findings.unshift({ kind: 'outranked', message, key: `outranked ${better.strategy}` });
  }
  // A pin that now gives nothing, or is blocked, is not worth accepting again.
  const works = !!report.probe && recordsIn(report.probe) > 0 && !findings.some(({ kind }) => kind === 'blocked');
  return {
    findings,
    offer: better ?? (works ? pinned : undefined),
    doubt: pinned.warnings.find(isUnconfirmed)?.message,
    upgrade: works && !findings.length && succeeds(pinned, source) ? pinned.version : undefined,
  };
}
