const NEWLINE = 10;

const rotate = (word: number, by: number): number => (word << by) | (word >>> (32 - by));
/** Stored chunks are cut by these prints. With another seed, a run would share none with the last. */
const SEED = { high: 0x4c454144, low: 0x4c494e45 };

/** Whether one of a word's four bytes is a newline: a byte that is zero borrows when one is taken from it. */
function holdsNewline(word: number): boolean {
  const zeroed = word ^ 0x0a0a0a0a;
  return (((zeroed - 0x01010101) | 0) & ~zeroed & 0x80808080) !== 0;
}

/**
 * A 64-bit hash of each of `count` lines, as two words. It mixes as MurmurHash3 does, four bytes a
 * step, which is several times faster than making each line a string and hashing that.
 */
export function fingerprints(lines: Uint8Array, count: number): Int32Array {
  const prints = new Int32Array(2 * count);
  const { length } = lines;
  const view = new DataView(lines.buffer, lines.byteOffset, length);
  for (let line = 0, at = 0; line < count; line++, at++) {
    let { high, low } = SEED;
    for (let last = false; !last; ) {
      let word = at + 4 <= length ? view.getInt32(at, true) : NEWLINE;
      last = holdsNewline(word);
      if (!last) at += 4;
      // The leading 1 tells how many bytes were left.
      else for (word = 1; at < length && lines[at] !== NEWLINE; ) word = (word << 8) | (lines[at++] ?? 0);
      high =
        (Math.imul(rotate(high ^ Math.imul(rotate(Math.imul(word, 0xcc9e2d51), 15), 0x1b873593), 13), 5) + low) | 0;
      low = (Math.imul(rotate(low ^ Math.imul(rotate(Math.imul(word, 0xab0e9789), 17), 0x38b34ae5), 17), 5) + high) | 0;
    }
    prints[2 * line] = high;
    prints[2 * line + 1] = rotate(Math.imul(low, 0x85ebca6b), 16);
  }
  return prints;
}
