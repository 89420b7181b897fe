import fc from 'fast-check';
import { expect, test } from 'vitest';
import { times } from '#test/site';
import { SeenSet } from './seen-set.ts';
import { Tally } from './tally.ts';

const HOME = new URL('https://town.test/');

test('the short cut past the URL parser never changes an address', () => {
  const piece = fc.oneof(
    fc.constantFrom('/', '//', '.', '..', '%2e', '%2E', '?', '#', '\\', "'", ' ', '@', ':8', 'a'),
    fc.string({ maxLength: 2 }),
  );
  const property = fc.property(fc.array(piece, { maxLength: 8 }), (pieces) => {
    const href = HOME.origin + pieces.join('');
    const parsed = URL.parse(href);
    if (parsed) parsed.hash = '';
    const [kept] = new Tally(HOME, 1, () => {}).take({ addresses: [{ url: href }] }, HOME.href);
    expect(kept?.url).toBe(parsed?.origin === HOME.origin && !parsed.username ? parsed.href : undefined);
  });
  fc.assert(property, { seed: 3, numRuns: 5000 });
});

test('the seen set agrees with a Set', () => {
  const property = fc.property(fc.array(fc.string({ maxLength: 3 }), { maxLength: 600, size: 'max' }), (texts) => {
    const seen = new SeenSet();
    expect(texts.filter((text) => seen.add(text))).toEqual([...new Set(texts)]);
  });
  fc.assert(property, { seed: 3, numRuns: 30 });
});

test('the seen set tells apart addresses that differ by one digit', () => {
  const seen = new SeenSet();
  for (const address of times(200_000, (i) => `https://town.test/view?id=${i}`)) seen.add(address);
  expect(seen.size).toBe(200_000);
});
