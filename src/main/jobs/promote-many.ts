import { setMaxListeners } from 'node:events';
import { nameIn } from '../../shared/model/fields.ts';
import type { Promotions } from '../../shared/model/promotion.ts';
import { keyOf } from '../../shared/model/recognitions.ts';
import { Refusal } from '../../shared/model/refusal.ts';
import type { Recognition, Report } from '../../shared/model/report.ts';
import type { SeedRow } from '../../shared/model/triage.ts';
import type { UndoStep } from '../../shared/model/undo.ts';
import { isUnprobed } from '../../shared/model/verdicts.ts';
import { plural } from '../../shared/wording/format.ts';
import { describePromoted } from '../../shared/wording/sources.ts';
import { fieldsOver } from '../sources/fields.ts';
import { resultOf, seedNumbered } from '../sources/results.ts';
import { Offer } from '../sources/superseded.ts';
import type { Store } from '../store/store.ts';
import type { Reversal } from '../store/undo-steps.ts';
import { Breadth } from './breadth.ts';
import type { JobContext } from './context.ts';
import { HostPool } from './host-pool.ts';
import type { Place } from './look.ts';
import { acceptAndPin, inHand, type PinChoices, type Pinned, pin } from './promote.ts';

export interface ManyChoices extends Pick<PinChoices, 'documents' | 'replace'> {
  /** The step that promoted what was in hand. The rest becomes part of it, or is dropped if it was undone meanwhile. */
  joins?: number;
}

interface Wanted extends Place {
  row: SeedRow;
  /** Its probe, where the seed's own look made it. */
  report?: Report;
}

type Probed = Required<Pick<Wanted, 'row' | 'report'>> & Place;

/** The listed seeds that have something to collect, which the operator has not turned down. */
const candidates = (store: Store): number[] =>
  store.seeds
    .listed()
    .filter(({ outcome, standing }) => outcome === 'recognised' && standing !== 'rejected')
    .filter(
      ({ standing, investigationId }) =>
        standing === 'promoted' || !store.investigations.showsUnwanted(investigationId ?? 0),
    )
    .map(({ id }) => id);

function openPlacesOf(store: Store, row: SeedRow): Wanted[] {
  const report = row.openPlaces.length && !row.queued && resultOf(store, row);
  if (!report) return [];
  const wanted = (each: Recognition): Wanted => ({
    row,
    strategy: each.strategy,
    place: each.place,
    report: isUnprobed(report, each) ? undefined : report,
  });
  return report.recognitions.filter((each) => row.openPlaces.includes(keyOf(each))).map(wanted);
}

/** Every pin needs a probe of its own, and an investigation made only that of the recognition in hand. */
async function probeAll(context: JobContext, places: Wanted[]): Promise<Probed[]> {
  const pool = new HostPool(new Breadth('probe', () => context));
  setMaxListeners(0, context.signal);
  const probe = async (wanted: Wanted): Promise<Report> => {
    const { probePlace } = await import('./look.ts');
    return pool.run(wanted.row.address, (onSeed) => probePlace(context, wanted.row, wanted, onSeed));
  };
  const probed = await Promise.all(
    places.map(async (each) => ({ ...each, report: each.report ?? (await probe(each)) })),
  );
  if (context.signal.aborted) throw new Refusal('Cancelled. Nothing was promoted.');
  return probed;
}

/** Gathers pins into one step, and the reason for each that was left. */
class Batch {
  readonly #context: JobContext;
  readonly #choices: ManyChoices & { spared: Set<string> };
  readonly #result: Promotions = { promoted: [], left: [] };
  readonly #reversals: Reversal[] = [];

  constructor(context: JobContext, { documents, replace, joins }: ManyChoices) {
    this.#context = context;
    this.#choices = { documents, replace, joins, spared: new Set() };
  }

  pinInHand(row: SeedRow): void {
    this.#attempt(row, '', () => acceptAndPin(this.#context, row, inHand(this.#context.store, row), this.#choices));
  }

  pinPlace({ row, report, ...place }: Probed, choices: PinChoices = {}): void {
    const key = keyOf(place);
    this.#attempt(row, `${key}: `, () => {
      const recognition = report.recognitions.find((each) => keyOf(each) === key);
      const why = report.warnings.find(({ code }) => code === 'seed-status')?.message ?? report.summary;
      if (!recognition) throw new Refusal(`It could not be probed now. ${why}`);
      return pin(this.#context, row, { report, recognition }, { ...this.#choices, ...choices });
    });
  }

  #attempt({ id: seedId, address }: SeedRow, subject: string, act: () => Pinned): void {
    try {
      const { source, replaced, reversals } = act();
      const { id, documents = false } = source;
      this.#result.promoted.push({ seedId, address, id, documents, replaced: replaced.length ? replaced : undefined });
      // A section that is promoted beside its site was asked for in its own right.
      this.#choices.spared.add(id);
      this.#reversals.push(...reversals);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const name = nameIn(fieldsOver(this.#context.store, { site: address, seedId }));
      const offer = error instanceof Offer && { why: error.message, replaces: error.ids };
      this.#result.left.push({ seedId, address, name, why: subject + error.message, ...offer });
    }
  }

  #step(): UndoStep {
    const { undoSteps } = this.#context.store;
    const { promoted } = this.#result;
    const { joins } = this.#choices;
    const replaced = promoted.flatMap((each) => each.replaced ?? []).length;
    const instead = replaced ? `, in place of ${plural(replaced, 'Source')}` : '';
    if (joins)
      return undoSteps.extend(joins, `Also ${promoted.map(({ id }) => id).join(', ')}${instead}.`, this.#reversals);
    const reading = promoted.filter(({ documents }) => documents).length;
    const what = `${describePromoted(this.#result)}${reading ? `, ${reading} with documents` : ''}${instead}.`;
    return undoSteps.add(what, this.#reversals);
  }

  end(): Promotions {
    return this.#reversals.length ? { ...this.#result, step: this.#step() } : this.#result;
  }
}

/**
 * Promotes what is in hand on these seeds, or on all that wait for it, and their other places, as one step. A serious
 * warning always bars the place that it is about.
 */
export async function promoteMany(context: JobContext, seedIds?: number[], choices: ManyChoices = {}) {
  const { store } = context;
  const ids = [...new Set(seedIds ?? candidates(store))];
  const probed = await probeAll(
    context,
    ids.flatMap((id) => openPlacesOf(store, seedNumbered(store, id))),
  );
  const bySeed = Map.groupBy(probed, ({ row }) => row.id);
  return store.write((): Promotions => {
    const batch = new Batch(context, choices);
    if (choices.joins && !store.undoSteps.get(choices.joins)) return batch.end();
    // Each seed is read in its turn, since the Source of one may serve the next.
    for (const id of ids) {
      const row = seedNumbered(store, id);
      if (row.standing !== 'promoted' && !choices.joins) batch.pinInHand(row);
      for (const place of bySeed.get(id) ?? [])
        if (seedNumbered(store, id).openPlaces.includes(keyOf(place))) batch.pinPlace(place);
    }
    return batch.end();
  });
}

/** Probes places on a seed's host, and promotes each that is sound, or that the operator vouches for, as one step. */
export async function promotePlaces(context: JobContext, seedId: number, places: Place[], choices: PinChoices = {}) {
  const { store } = context;
  const row = seedNumbered(store, seedId);
  const probed = await probeAll(
    context,
    places.map((place) => ({ ...place, row })),
  );
  return store.write((): Promotions => {
    const batch = new Batch(context, choices);
    for (const place of probed) batch.pinPlace(place, choices);
    return batch.end();
  });
}
