import { posix, win32 } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { safeName, staysInside, stemFor, stemOfVersion } from './paths.ts';

const minutes = { source: 'elm', body: 'Town Council', date: '2025-06-14', kind: 'minutes' };

test.each([
  [{ ...minutes, title: 'Special meeting' }, 'elm/Town Council/2025/2025-06-14 minutes - Special meeting'],
  [{ ...minutes, title: 'Minutes (PDF, 1.2 MB)' }, 'elm/Town Council/2025/2025-06-14 minutes - tc0614'],
  [{ ...minutes, title: 'Download' }, 'elm/Town Council/2025/2025-06-14 minutes - tc0614'],
  [{ source: 'elm', period: '2026', kind: 'budget', title: 'Adopted.pdf' }, 'elm/2026/2026 budget - Adopted'],
  [{ source: 'elm', title: 'Dog licence' }, 'elm/Undated/Dog licence'],
  [{ source: 'con', body: '../..', title: 'NUL.txt' }, 'con_/Undated/NUL_.txt'],
  [{ source: 'elm', body: 'Parks/Trees: "East"', title: '-rf $(x)\u202e' }, 'elm/Parks Trees East/Undated/rf (x)'],
])('%j is kept as %s', (record, stem) => expect(stemFor(record, 'tc0614')).toBe(stem));

test('a version goes beside the one before it', () => {
  expect(stemOfVersion('elm/2025/a.b.pdf', 2)).toBe('elm/2025/a.b (version 2)');
  expect(stemOfVersion('elm/2025/a (2) (version 2).pdf', 3)).toBe('elm/2025/a (2) (version 3)');
});

test("whatever a site's words, the path stays in the folder and every system takes it", () => {
  const pieces = fc.constantFrom('..', '/', '\\', 'C:', '.', ' ', 'aux', 'COM1', '\0', '\ud800', '議事録'.repeat(40));
  const words = fc.array(fc.oneof(pieces, fc.string({ unit: 'binary' }))).map((parts) => parts.join(''));
  fc.assert(
    fc.property(fc.record({ source: words, body: words, title: words, date: words }), words, (record, name) => {
      const path = `${stemFor(record, name)}.pdf`;
      expect(staysInside(path)).toBe(true);
      expect(posix.resolve('/kept', path)).toBe(`/kept/${path}`);
      expect(win32.resolve('C:\\kept', path)).toBe(`C:\\kept\\${path.replaceAll('/', '\\')}`);
      for (const part of path.split('/')) {
        expect(part).not.toMatch(/[<>:"|?*\p{C}]|^[ .]|[ .]$|^(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)/iu);
        expect(Buffer.byteLength(part)).toBeLessThan(200);
      }
    }),
    { seed: 24, numRuns: 300 },
  );
});

test('a long name is cut between characters', () => expect(safeName('é'.repeat(9), 5)).toBe('éé'));
