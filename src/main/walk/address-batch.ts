import type { Address } from '../../shared/model/address.ts';
import { fingerprints } from './fingerprints.ts';

export const LARGEST_BATCH = 4096;

/** Some of a walk's addresses, on their way to the store and the screen. */
export interface AddressBatch {
  addresses: Address[];
  /** Their URLs, each ending its line. They are encoded once, for telling repeats, storing and printing alike. */
  lines: Buffer;
  /** The lines' fingerprints. */
  prints: Int32Array;
  /** They are records' files on other hosts, which are never requested and never counted among the addresses. */
  offsite?: boolean;
}

export function batchOf(addresses: Address[]): AddressBatch {
  const urls = addresses.map(({ url }) => url);
  urls.push('');
  const lines = Buffer.from(urls.join('\n'));
  return { addresses, lines, prints: fingerprints(lines, addresses.length) };
}
