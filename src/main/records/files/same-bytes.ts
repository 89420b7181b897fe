import type { KeptFile } from '../../../shared/model/kept-files.ts';
import type { Warning } from '../../../shared/model/report.ts';
import { formatNumber } from '../../../shared/wording/format.ts';

/** One notice or form is often linked at a few addresses. */
const SUSPICIOUS_COPIES = 5;

/** Finds the sets of addresses that gave one and the same file, as when a site sends a placeholder for each record. */
export class SameBytes {
  readonly #counts = new Map<string, number>();
  /** A path for each file that this fetch kept. An old set is not warned of again until it grows. */
  readonly #fresh = new Map<string, string>();

  add({ sha256, path }: Pick<KeptFile, 'sha256' | 'path'>, isFresh: boolean): void {
    this.#counts.set(sha256, (this.#counts.get(sha256) ?? 0) + 1);
    if (isFresh) this.#fresh.set(sha256, path);
  }

  get warnings(): Warning[] {
    return [...this.#fresh].flatMap(([sha256, path]) => {
      const count = this.#counts.get(sha256) ?? 0;
      const message = `${formatNumber(count)} addresses gave copies of the same file, such as ${path}. It may be a placeholder, and not the records.`;
      return count < SUSPICIOUS_COPIES ? [] : { code: 'identical-samples', message, serious: true };
    });
  }
}
