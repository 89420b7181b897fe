const randomWord = (): number => (Math.random() * 2 ** 32) | 0;

/**
 * Remembers strings by a randomly seeded 64-bit hash, in 16 bytes each; a Set of a million addresses costs ten times
 * that. The chance of any collision among five million is under one in a million.
 */
export class SeenSet {
  #slots = new Int32Array(2 * 256);
  #size = 0;
  readonly #highSeed = randomWord();
  readonly #lowSeed = randomWord();

  get size(): number {
    return this.#size;
  }

  /** Whether the text is new. `from` skips a start that all such texts share. */
  add(text: string, from = 0): boolean {
    const { length } = text;
    let high = this.#highSeed ^ (length - from);
    let low = this.#lowSeed;
    for (let at = from; at < length; at += 2) {
      const word = text.charCodeAt(at) | (at + 1 < length ? text.charCodeAt(at + 1) << 16 : 0);
      high = Math.imul(high ^ word, 0x9e3779b1);
      high ^= high >>> 15;
      low = (Math.imul(low ^ word, 0x85ebca6b) + high) | 0;
      low ^= low >>> 13;
    }
    return this.addHash(high, low);
  }

  /** As `add`, for a caller with a 64-bit hash of its own. */
  addHash(high: number, low: number): boolean {
    // Zero marks an empty slot.
    if (!this.#place(high || 1, low)) return false;
    if (++this.#size * 4 > this.#slots.length) this.#grow();
    return true;
  }

  #place(high: number, low: number): boolean {
    const slots = this.#slots;
    const mask = slots.length - 2;
    let at = (low << 1) & mask;
    while (slots[at] !== 0) {
      if (slots[at] === high && slots[at + 1] === low) return false;
      at = (at + 2) & mask;
    }
    slots[at] = high;
    slots[at + 1] = low;
    return true;
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(old.length * 2);
    for (let at = 0; at < old.length; at += 2) if (old[at]) this.#place(old[at] ?? 0, old[at + 1] ?? 0);
  }
}
