import { guardPin } from '../../shared/model/objections.ts';
import { CRAWL, readsSite } from '../../shared/model/places.ts';
import { Refusal } from '../../shared/model/refusal.ts';
import type { Recognition, Report } from '../../shared/model/report.ts';
import { seedKey } from '../../shared/model/seed-address.ts';
import type { Source } from '../../shared/model/source.ts';
import { recognitionIn } from '../../shared/model/verdicts.ts';
import { warningsFor } from '../../shared/model/warnings.ts';
import type { InvestigateOptions } from '../investigation/investigate.ts';
import type { Store } from '../store/store.ts';
import { measureOf } from './baseline.ts';

/** Warnings about how far the probe's crawl got. Each run reads further, and gives its own. */
const OUTDATED_BY_A_RUN = ['dead-links', 'links-unread', 'no-records-yet'];

/** How the operator asked for one look at a Source. */
export type LookOptions = Pick<
  InvestigateOptions,
  'limits' | 'grants' | 'revoked' | 'contact' | 'signal' | 'resolve' | 'waits' | 'onSeed'
>;

export function sourceNamed(store: Store, id: string): Source {
  const source = store.sources.get(id);
  if (!source) throw new Refusal(`There is no Source named "${id}".`);
  return source;
}

/** The named Sources, or all, in the order of their ids. */
export const chooseSources = (store: Store, ids?: string[]): Source[] =>
  ids?.length ? [...new Set(ids)].sort().map((id) => sourceNamed(store, id)) : store.sources.list();

/** The Source that pins this very recognition, whichever seed it came from. */
export function sourcePinning(store: Store, { scope, strategy }: Recognition): Source | undefined {
  const id = store.sources.idForScope(scope);
  const source = id === undefined ? undefined : store.sources.get(id);
  return source?.strategy === strategy ? source : undefined;
}

/** No two Sources share a scope. `id` is the one that may have it already. */
export function checkUncovered(store: Store, scope: string, id?: string): void {
  const twin = store.sources.idForScope(scope);
  if (twin && twin !== id) throw new Refusal(`The Source "${twin}" already covers ${scope}`);
}

/** Every later look at a Source takes its pin, its host's grants, and the limits on a host that a crumb named. */
export const asPinned = (
  { strategy, scope, leftOut, grants, ledBy }: Source,
  options: LookOptions,
): InvestigateOptions => ({
  grants,
  ...options,
  strategy,
  pinned: { scope, leftOut },
  ledBy,
});

/** A crawl starts from the address as it was typed, since the page that this leads to may be renamed. */
function startOf(report: Report, recognition: Recognition): string {
  const { requested, final } = report.seed;
  if (recognition.place) return recognition.place;
  if (recognition.strategy !== CRAWL && !readsSite(report, recognition)) return final;
  const { pathname, search } = new URL(seedKey(requested));
  return new URL(final).origin + pathname + search;
}

/** The part of a Source that comes from one recognition, if the guard lets it by. `id` is the Source that will hold it. */
export function pinOf(store: Store, id: string, report: Report, name: string, despiteWarnings?: boolean) {
  const recognition = recognitionIn(report, name);
  const { scope, strategy, version, keyed, addressesAre, evidence } = recognition;
  checkUncovered(store, scope, id);
  guardPin(report, recognition, despiteWarnings);
  const passedOver = report.recognitions.slice(0, report.recognitions.indexOf(recognition));
  return {
    site: startOf(report, recognition),
    scope,
    strategy,
    strategyVersion: version,
    keyed,
    addressesAre,
    evidence,
    warnings: warningsFor(report, recognition).filter(({ code }) => !OUTDATED_BY_A_RUN.includes(code)),
    measure: measureOf(report, strategy),
    // The operator chose this one over those, so they are no news later.
    dismissed: passedOver.map((other) => `outranked ${other.strategy}`),
  } satisfies Partial<Source>;
}
