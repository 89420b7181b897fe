import { jsonLine, plural } from '../../../shared/wording/format.ts';
import { type RobotsFilter, robotsFilter } from '../../records/files/robots-filter.ts';
import type { Store } from '../../store/store.ts';
import type { AddressBatch } from '../../walk/address-batch.ts';
import { say, write } from '../terminal.ts';

/** Prints runs' addresses, one a line. Only JSON can mark an offsite file, or name the `source`. */
export class AddressPrinter {
  readonly #store: Store;
  readonly #json: boolean | undefined;
  readonly #filters = new Map<string, RobotsFilter>();
  #forbidden = 0;

  constructor(store: Store, json: boolean | undefined) {
    this.#store = store;
    this.#json = json;
  }

  print(batch: AddressBatch, source?: string): Promise<void> | undefined {
    const { addresses, offsite } = batch;
    if (!this.#json) return offsite ? undefined : write(this.#allowedLines(batch));
    const lines = addresses.map((address) => (source || offsite ? { source, ...address, offsite } : address));
    return write(lines.map(jsonLine).join(''));
  }

  sayLeftOut(): void {
    if (!this.#forbidden) return;
    say(
      `Left out ${plural(this.#forbidden, 'address', 'addresses')} that robots.txt forbids. The run keeps all, and --json prints all.`,
    );
  }

  /** Bare addresses may be piped to a program that fetches whatever it is given. A batch is on one origin. */
  #allowedLines({ addresses, lines }: AddressBatch): string | Buffer {
    if (!addresses[0]) return lines;
    const { origin } = new URL(addresses[0].url);
    const { grants, robots } = this.#store;
    const filter =
      this.#filters.get(origin) ??
      robotsFilter(origin, (!grants.of(origin).ignoreRobots && robots.of(origin)?.text) || '');
    this.#filters.set(origin, filter);
    const allowed = filter(addresses.map(({ url }) => url));
    this.#forbidden += addresses.length - allowed.length;
    return allowed.length < addresses.length ? allowed.map((url) => `${url}\n`).join('') : lines;
  }
}
