import { fingerprints } from './fingerprints.ts';

const randomOdd = (): number => (Math.random() * 2 ** 32) | 1;
/** A site cannot foresee them, and so cannot crowd its addresses into one stretch of the table. */
const [HIGH_FACTOR, LOW_FACTOR] = [randomOdd(), randomOdd()];

/** It is one line whatever it holds, and an address has the print that it has in a batch. */
const printOf = (text: string): Int32Array => fingerprints(Buffer.from(text.replaceAll('\n', '\0')), 1);

/**
 * Remembers strings by their 64-bit fingerprints, in 16 bytes each; a Set of a million addresses costs ten times
 * that. The chance of any collision among five million is under one in a million.
 */
export class SeenSet {
  #slots = new Int32Array(2 * 256);
  #size = 0;

  get size(): number {
    return this.#size;
  }

  /** Whether the text is new. */
  add(text: string): boolean {
    return this.addAll(printOf(text))[0] === 1;
  }

  has(text: string): boolean {
    const [high = 0, low = 0] = printOf(text);
    return this.#slots[slotFor(this.#slots, high || 1, low)] !== 0;
  }

  /** For each fingerprint, 1 if it is new. */
  addAll(prints: Int32Array): Uint8Array {
    const isNew = new Uint8Array(prints.length / 2);
    while ((this.#size + isNew.length) * 4 > this.#slots.length) this.#grow();
    const slots = this.#slots;
    // A large table is not in the cache. Reads that decide nothing wait for memory together, and not one by one.
    for (let at = 0; at < isNew.length; at++)
      isNew[at] = slots[firstSlot(slots, prints[2 * at] ?? 0, prints[2 * at + 1] ?? 0)] ?? 0;
    for (let at = 0; at < isNew.length; at++) {
      // Zero marks an empty slot.
      const placed = place(slots, prints[2 * at] || 1, prints[2 * at + 1] ?? 0) ? 1 : 0;
      isNew[at] = placed;
      this.#size += placed;
    }
    return isNew;
  }

  #grow(): void {
    const old = this.#slots;
    // A page of memory that is read before it is written faults twice.
    const slots = new Int32Array(old.length * 2).fill(0);
    for (let at = 0; at < old.length; at += 2) if (old[at]) place(slots, old[at] ?? 0, old[at + 1] ?? 0);
    this.#slots = slots;
  }
}

/** By the top bits, so that a table keeps its order as it grows, and is copied from start to end. */
const firstSlot = (slots: Int32Array, high: number, low: number): number =>
  ((Math.imul(high, HIGH_FACTOR) + Math.imul(low, LOW_FACTOR)) >>> (Math.clz32(slots.length) + 1)) & ~1;

/** The slot that holds a fingerprint, or else the empty one that would. */
function slotFor(slots: Int32Array, high: number, low: number): number {
  const mask = slots.length - 2;
  let at = firstSlot(slots, high, low);
  while (slots[at] !== 0 && (slots[at] !== high || slots[at + 1] !== low)) at = (at + 2) & mask;
  return at;
}

function place(slots: Int32Array, high: number, low: number): boolean {
  const at = slotFor(slots, high, low);
  if (slots[at] !== 0) return false;
  slots[at] = high;
  slots[at + 1] = low;
  return true;
}
