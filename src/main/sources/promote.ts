import { warningsFor } from '../../shared/format.ts';
import { Refusal } from '../../shared/refusal.ts';
import { type Source, SourceId } from '../../shared/source.ts';
import { verdictsOf } from '../../shared/triage.ts';
import type { Store } from '../store/store.ts';
import { decide, recognitionIn, seedDetail } from './decide.ts';

export function checkNewId(store: Store, id: string): void {
  const { error } = SourceId.safeParse(id);
  if (error) throw new Refusal(error.issues[0]?.message);
  if (store.sources.get(id)) throw new Refusal(`There is already a Source named "${id}".`);
}

/** Pins a recognition as a Source. Promoting is accepting, so one that was not yet accepted is recorded as such. */
export function promote(store: Store, seedId: number, strategy: string, id: string): Source {
  return store.write(() => {
    const { report, request, decisions } = seedDetail(store, seedId);
    const recognition = recognitionIn(report, strategy);
    const { scope, version, keyed, addressesAre, evidence, verdict } = recognition;
    if (!report || verdict !== 'collectable') throw new Refusal(`${strategy} finds nothing to collect on this host.`);
    checkNewId(store, id);
    const twin = store.sources.idForScope(scope);
    if (twin) throw new Refusal(`The Source "${twin}" already covers ${scope}`);

    if (verdictsOf(decisions).get(strategy) !== 'accepted') decide(store, seedId, { strategy, verdict: 'accepted' });
    const source: Source = {
      id,
      site: report.seed.final,
      scope,
      strategy,
      strategyVersion: version,
      keyed,
      addressesAre,
      evidence,
      warnings: warningsFor(report, recognition),
      grants: request.grants ?? {},
      promotedAt: new Date().toISOString(),
    };
    store.sources.add(source, seedId);
    return source;
  });
}
