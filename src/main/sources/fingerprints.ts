const NEWLINE = 10;

const rotate = (word: number, by: number): number => (word << by) | (word >>> (32 - by));
const [HIGH_SEED = 0, LOW_SEED = 0] = crypto.getRandomValues(new Int32Array(2));

/**
 * A randomly seeded 64-bit hash of each of `count` lines, as two words. It mixes as MurmurHash3 does, four bytes a
 * step, which is several times faster than making each line a string and hashing that.
 */
export function fingerprints(lines: Buffer, count: number): Int32Array {
  const prints = new Int32Array(2 * count);
  const view = new DataView(lines.buffer, lines.byteOffset, lines.length);
  for (let line = 0, at = 0; line < count; line++) {
    const end = line === count - 1 ? lines.length : lines.indexOf(NEWLINE, at);
    let high = HIGH_SEED ^ (end - at);
    let low = LOW_SEED;
    while (at < end) {
      let word = 0;
      if (at + 4 <= end) word = view.getInt32((at += 4) - 4, true);
      else while (at < end) word = (word << 8) | view.getUint8(at++);
      high =
        (Math.imul(rotate(high ^ Math.imul(rotate(Math.imul(word, 0xcc9e2d51), 15), 0x1b873593), 13), 5) + low) | 0;
      low = (Math.imul(rotate(low ^ Math.imul(rotate(Math.imul(word, 0xab0e9789), 17), 0x38b34ae5), 17), 5) + high) | 0;
    }
    prints[2 * line] = high;
    prints[2 * line + 1] = rotate(Math.imul(low, 0x85ebca6b), 16);
    at = end + 1;
  }
  return prints;
}
