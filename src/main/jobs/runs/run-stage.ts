import type { Extent } from '../../../shared/model/extent.ts';
import type { Recognition } from '../../../shared/model/report.ts';
import type { RunProgress, RunResult } from '../../../shared/model/runs.ts';
import type { Source } from '../../../shared/model/source.ts';
import type { Stage, StageContext } from '../../investigation/stage.ts';
import { READER_VERSION } from '../../reader/version.ts';
import type { OpenRun } from '../../store/runs/open-run.ts';
import type { AddressBatch } from '../../walk/address-batch.ts';
import { forecaster } from './forecast.ts';
import type { Observer } from './observer.ts';
import { type Past, quotesRobots } from './past.ts';

/** A kill loses no more than this. */
const SAVE_EVERY_MS = 1000;

const KILLED: Extent = {
  truncated: true,
  stoppedBy: 'cancelled',
  stoppedBecause: 'Leadline was stopped before the run had ended.',
};

export interface RunChoices {
  /** Go on from nothing that an earlier run left. */
  restart?: boolean;
  /** Also list the documents on its pages. By default, as the Source says. */
  documents?: boolean;
  /** After each response. */
  onProgress?: (progress: RunProgress) => void;
  /** Sees each batch once the store has it. The run waits for it. */
  onAddresses?: (batch: AddressBatch) => void | Promise<void>;
}

/** The stage of one stored run: it gives the walk what earlier runs left, and keeps what the walk finds. */
export class RunStage {
  /** What the run has found so far, once it has begun to walk. */
  result: RunResult | undefined;
  /** Only a Source has a history to observe for. */
  readonly #observer: Observer | undefined;
  readonly #run: OpenRun;
  readonly #source: Source | undefined;
  readonly #past: Past;
  readonly #choices: RunChoices;
  /** A save that failed, which ends the run at its next batch. */
  #failure: unknown;

  constructor(run: OpenRun, source: Source | undefined, past: Past, choices: RunChoices, observer?: Observer) {
    this.#run = run;
    this.#source = source;
    this.#observer = observer;
    this.#past = past;
    this.#choices = choices;
  }

  readonly walk: Stage = async (recognition, enumerate, context) => {
    const { walkInFull } = await import('../../investigation/full-run.ts');
    const { restart, onAddresses, onProgress } = this.#choices;
    const result = this.#resultFor(recognition, context);
    const lacksDeclaredSitemaps = this.#past.wasLedByRobots && !quotesRobots(recognition);
    // A refusal proves nothing however long it lasts. Any other answer is believed the second time.
    if (lacksDeclaredSitemaps ? (await context.authority.robots).refused : quotesRobots(recognition))
      result.ledByRobots = true;
    const { journal, ...remembered } = this.#run.recall(result, restart);
    if (remembered.resumesFrom) result.resumed = true;
    this.result = result;

    const usual = this.#past.usualCount;
    const [listing, reading] = [forecaster(), forecaster()];
    const saving = setInterval(() => this.#save(result, context), SAVE_EVERY_MS);
    try {
      this.#save(result, context);
      const extent = await walkInFull(recognition, enumerate, context, {
        journal,
        lacksDeclaredSitemaps,
        lacksEarlier: (has) => this.#past.listedMoreThan(has),
        onPage: this.#observer?.onPage,
        onMeetings: this.#observer?.onMeetings,
        onAddresses: (batch) => {
          if (this.#failure) throw this.#failure;
          this.#run.add(batch);
          this.#observer?.addBatch(batch, result.addressesAre === 'pages' && result.pageCount === undefined);
          if (batch.offsite) result.offsiteCount = (result.offsiteCount ?? 0) + batch.addresses.length;
          else result.count += batch.addresses.length;
          return onAddresses?.(batch);
        },
        onProgress({ count, expected: seeming, declared = 0 }) {
          const expected = Math.round(Math.max(seeming, declared, usual));
          onProgress?.({ count, expected, secondsLeft: listing(count, expected) });
        },
        documents: result.documents,
        crawl: {
          ...remembered,
          leftOut: this.#source?.leftOut,
          leaveTo: this.#past.otherScopes,
          onProgress(read, of) {
            const { count } = result;
            const files = count - (result.pageCount ?? 0);
            const expected = count + Math.round((files * (of - read)) / Math.max(read, 1));
            onProgress?.({ count, expected, pages: { read, of }, secondsLeft: reading(read, of) });
          },
        },
        onPagesListed: () => (result.pageCount = result.count),
      });
      // Until this is done, a kill must leave a floor: the history has yet to hear of the run.
      await this.#observer?.endWalk(context.authority, extent, result.addressesAre === 'pages');
      Object.assign(result, extent);
    } finally {
      clearInterval(saving);
    }
  };

  #resultFor(recognition: Recognition, { authority }: StageContext): RunResult {
    const { scope, strategy, version, addressesAre, warnings } = recognition;
    const source = this.#source;
    const documents = addressesAre === 'pages' && (this.#choices.documents ?? source?.documents);
    return {
      state: 'finished',
      scope,
      strategy,
      strategyVersion: version,
      readerVersion: READER_VERSION,
      addressesAre,
      count: 0,
      offsiteCount: 0,
      documents: documents || undefined,
      ...KILLED,
      warnings: source?.warnings ?? warnings,
      usage: authority.usage,
    };
  }

  #save(result: RunResult, { authority }: StageContext): void {
    try {
      this.#run.save({ ...result, usage: authority.usage });
    } catch (error) {
      this.#failure = error;
    }
  }
}
