import { hostOf, spellingsOf } from '../../shared/model/host.ts';
import { CRAWL, placesIn, readsSite } from '../../shared/model/places.ts';
import { keyOf } from '../../shared/model/recognitions.ts';
import { Refusal } from '../../shared/model/refusal.ts';
import type { Recognition, Report } from '../../shared/model/report.ts';
import type { Source } from '../../shared/model/source.ts';
import type { SeedRow } from '../../shared/model/triage.ts';
import type { DecidedReport } from '../../shared/model/verdicts.ts';
import { describeOffer } from '../../shared/wording/sources.ts';
import type { Store } from '../store/store.ts';
import type { Reversal } from '../store/undo-steps.ts';
import { bodiesOf } from './bodies.ts';
import { handOnNotes, sourceSubject } from './notes.ts';
import { sourceNamed } from './pin.ts';

/** The refusal that asks whether Sources are to be replaced. */
export class Offer extends Refusal {
  readonly ids: string[];

  constructor(ids: string[]) {
    super(describeOffer(ids));
    this.ids = ids;
  }
}

/** The Sources of pages and sections that the site's own would cover. One that belongs to another body's row stays. */
export function supersededBy(store: Store, row: SeedRow, report: Report, site: Recognition): Source[] {
  if (!readsSite(report, site)) return [];
  const sections = spellingsOf(hostOf(site.scope))
    .flatMap((host) => store.sources.onHost(host))
    .filter(({ strategy, scope }) => strategy === CRAWL && scope !== site.scope);
  if (!sections.length) return [];
  const own = new Set(bodiesOf(store, { site: row.address, seedId: row.id }).map(({ id }) => id));
  return sections.filter(({ id }) =>
    store.entries.origins(id).every((origin) => bodiesOf(store, origin).every((entry) => own.has(entry.id))),
  );
}

/** The ids of the Sources whose place a site's own could take, while it has none and is not rejected. */
export function offerOn(store: Store, row: SeedRow, report: DecidedReport): string[] {
  const site = placesIn(report).find((each) => readsSite(report, each));
  if (!site || report.verdicts?.[keyOf(site)] === 'rejected' || store.sources.idForScope(site.scope)) return [];
  return supersededBy(store, row, report, site).map(({ id }) => id);
}

/** Hands the Sources' records and notes to `heir`, removes them, and gives the way back. */
export function supersede(store: Store, ids: string[], heir: Pick<Source, 'id' | 'site'>): Reversal[] {
  if (!ids.length) return [];
  store.carryOver(ids, heir.id);
  const address = sourceSubject(heir);
  const was = store.entries.noteOn(address) ?? '';
  handOnNotes(
    store,
    ids.map((id) => sourceNamed(store, id)),
    heir,
  );
  const reversals: Reversal[] = [{ of: 'note', address, was, now: store.entries.noteOn(address) ?? '' }];
  for (const kept of ids.map((id) => store.sources.snapshot(id))) {
    store.sources.remove(kept.id);
    store.sources.markUnwanted(kept.scope);
    reversals.push({ of: 'source', kept });
  }
  return reversals;
}
