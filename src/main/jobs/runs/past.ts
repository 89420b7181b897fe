import { Refusal } from '../../../shared/model/refusal.ts';
import type { Recognition } from '../../../shared/model/report.ts';
import { type FinishedRun, isFinished, type Run } from '../../../shared/model/runs.ts';
import type { Source } from '../../../shared/model/source.ts';
import type { Store } from '../../store/store.ts';

export const quotesRobots = ({ evidence }: Pick<Recognition, 'evidence'>): boolean =>
  evidence.some(({ url }) => url.endsWith('/robots.txt'));

/** What the earlier runs of a Source or an address lead the next to expect. */
export class Past {
  /** How many addresses its strategy last gave. */
  readonly usualCount: number;
  /** robots.txt told the last look where to walk. */
  readonly wasLedByRobots: boolean;
  /** The parts of its host whose documents a product's Source lists. A crawl leaves those alone. */
  readonly otherScopes: string[];
  readonly #chunks: Store['chunks'];
  readonly #lastWhole: FinishedRun | undefined;

  constructor({ chunks, sources }: Store, runs: Run[], source: Source | undefined) {
    const finished = runs.filter(isFinished);
    const last = finished.at(-1);
    this.usualCount = last?.pageCount ?? last?.count ?? 0;
    this.wasLedByRobots = last ? !!last.ledByRobots : !!source && quotesRobots(source);
    this.otherScopes = (source ? sources.onHost(new URL(source.site).host) : [])
      .filter(
        ({ keyed, addressesAre, documents }) =>
          keyed.kind !== 'standard' && (addressesAre === 'documents' || documents),
      )
      .map(({ scope }) => scope)
      .filter((scope) => !source?.scope.startsWith(scope));
    this.#chunks = chunks;
    this.#lastWhole = finished.findLast(({ truncated }) => !truncated);
  }

  /** Whether the last whole run's strategy listed something that a walk `has` not. A run that cannot be read may have. */
  listedMoreThan(has: (url: string) => boolean): boolean {
    const run = this.#lastWhole;
    if (!run) return false;
    try {
      // The documents on its pages come after the pages.
      return Iterator.from(this.#chunks.of(run.id))
        .flatMap((chunk) => this.#chunks.cells(chunk, 'url').slice(0, chunk.count))
        .take(run.pageCount ?? Number.POSITIVE_INFINITY)
        .some((url) => !has(url));
    } catch (error) {
      if (error instanceof Refusal) return true;
      throw error;
    }
  }
}
