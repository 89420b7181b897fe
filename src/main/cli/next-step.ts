import type { Limits } from '../../shared/limits.ts';
import type { Report, StopReason } from '../../shared/report.ts';
import { suggestId } from '../../shared/suggest-id.ts';
import type { Store } from '../store/store.ts';
import { flagOf, flagsFrom, type NetworkOptions } from './options.ts';

/** A report's advice, in the terms of the command line. */
export interface NextStep {
  notes: string[];
  /** The words after `leadline`. */
  command?: string[];
}

const LIMIT_BEHIND: Partial<Record<StopReason, keyof Limits>> = {
  'max-requests': 'maxRequests',
  'max-addresses': 'maxAddresses',
  'max-pages': 'maxPages',
  'max-depth': 'maxDepth',
  'max-bytes': 'maxBytes',
  'max-parse-bytes': 'maxParseBytes',
  'max-time': 'maxTime',
};

export function rejectedOn(store: Store, typed: string): string[] {
  const seedId = store.seeds.idOf(typed);
  return seedId === undefined ? [] : store.decisions.rejected(seedId);
}

/** The flag that lifts whatever stopped the look. */
function wayFurther({ probe, ledger, outcome }: Report): string[] {
  const undecided = outcome === 'unrecognised' || outcome === 'unreachable';
  const reason = undecided ? ledger.find(({ denied }) => denied)?.denied?.reason : probe?.stoppedBy;
  const limit = reason && LIMIT_BEHIND[reason as StopReason];
  if (limit) return [`To look further, raise ${flagOf(limit)}.`];
  const manners = reason === 'robots' || reason === 'crawl-delay';
  return manners ? ["With the leave of the site's keeper, --ignore-robots looks further."] : [];
}

/** The options under which a host that failed may answer. */
function remedy({ failure, limits }: Report): NetworkOptions | undefined {
  if (failure?.cause === 'private-address') return { allowPrivate: true };
  if (failure?.cause === 'tls-missing-intermediate') return { fetchIntermediate: true };
  if (failure?.cause !== 'timeout') return undefined;
  return { timeout: limits.timeout * 4, maxTime: Math.max(limits.maxTime, limits.timeout * 8) };
}

/** Advises on the reports of one command, and never suggests one id twice. */
export function adviser(store: Store, options: NetworkOptions): (report: Report) => NextStep {
  const suggested = new Set<string>();
  // Grants and limits were given for one host and one kind of look.
  const elsewhere = flagsFrom({ store: options.store, contact: options.contact });

  function forRecognised(report: Report): NextStep {
    const rejected = rejectedOn(store, report.seed.requested);
    const chosen = report.recognitions.find(({ strategy }) => !rejected.includes(strategy));
    if (chosen?.verdict !== 'collectable') return { notes: ['Every recognition that collects was rejected.'] };
    const source = store.sources.idForScope(chosen.scope);
    if (source) return { notes: [`The Source "${source}" covers it.`], command: ['enumerate', source, ...elsewhere] };
    const id = suggestId(chosen.scope, (each) => suggested.has(each) || store.sources.get(each) !== undefined);
    suggested.add(id);
    const named = chosen === report.recognitions[0] ? [] : ['--strategy', chosen.strategy];
    const command = ['source', 'add', id, '--site', report.seed.final, ...named, ...flagsFrom(options)];
    return { notes: [report.next, ...wayFurther(report)], command };
  }

  return (report) => {
    const { outcome, seed, crumbs, next, failure } = report;
    if (outcome === 'recognised') return forRecognised(report);
    const notes = [next, ...wayFurther(report)];
    if (outcome === 'wrong-address' && crumbs[0])
      return { notes, command: ['investigate', crumbs[0].url, ...elsewhere] };
    if (outcome === 'unrecognised') {
      const { ignoreRobots, allowPrivate } = options;
      return { notes, command: ['survey', seed.final, ...flagsFrom({ ignoreRobots, allowPrivate }), ...elsewhere] };
    }
    const address = failure?.cause === 'not-tls' ? seed.final.replace(/^https/, 'http') : seed.final;
    const changed = remedy(report);
    if (!changed && address === seed.final) return { notes };
    return { notes, command: ['investigate', address, ...flagsFrom({ ...options, ...changed })] };
  };
}
