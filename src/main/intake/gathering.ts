import type { Fields } from '../../shared/model/fields.ts';
import { HOST_LIST_LIMITS, type HostList } from '../../shared/model/host-list.ts';
import { Refusal } from '../../shared/model/refusal.ts';
import { withoutLinkedPasswords, withoutPasswords } from '../../shared/model/seed-address.ts';
import { formatNumber } from '../../shared/wording/format.ts';
import { hostsWrittenIn } from './written-hosts.ts';

const SHOWN_LENGTH = 120;

const masked = (fields: Fields): Fields =>
  Object.fromEntries(Object.entries(fields).map(([heading, cell]) => [heading, withoutLinkedPasswords(cell)]));

/** A host list as it is read, row by row. */
export class Gathering {
  readonly list: HostList = { hosts: [], entries: [], skipped: [], skippedCount: 0 };
  readonly #keys = new Set<string>();
  /** By host and columns together, since two bodies may share a host. */
  readonly #firstRows = new Map<string, number>();

  /** Takes the hosts in `text`, and says whether anything there was written like one. With `fields`, it is one body's. */
  take(row: number, text: string, fields?: Fields): boolean {
    const { written } = hostsWrittenIn(text);
    const columns = fields ? JSON.stringify(fields) : '';
    const addresses: string[] = [];
    for (const { text: host, key, problem = '' } of written) {
      const firstRow = key && this.#firstRows.get(key + columns);
      if (!key) this.skip(row, host, problem);
      else if (firstRow) this.skip(row, host, `it repeats row ${firstRow}`);
      else {
        this.#firstRows.set(key + columns, row);
        addresses.push(key);
        if (!this.#keys.has(key)) this.list.hosts.push(host);
        this.#keys.add(key);
      }
    }
    const repeats = !addresses.length && written.some(({ key }) => key);
    if (!fields) for (const address of addresses) this.list.entries.push({ row, addresses: [address], fields: {} });
    else if (!repeats) this.list.entries.push({ row, addresses, fields: masked(fields) });
    if (Math.max(this.list.hosts.length, this.list.entries.length) > HOST_LIST_LIMITS.hosts) {
      throw new Refusal(`The list holds more than ${formatNumber(HOST_LIST_LIMITS.hosts)} hosts. Split it.`);
    }
    return written.length > 0;
  }

  skip(row: number, text: string, reason: string): void {
    if (this.list.skippedCount++ >= HOST_LIST_LIMITS.skippedListed) return;
    const whole = withoutPasswords(text.trim());
    this.list.skipped.push({
      row,
      text: whole.length > SHOWN_LENGTH ? `${whole.slice(0, SHOWN_LENGTH)}…` : whole,
      reason,
    });
  }
}
