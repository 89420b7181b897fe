import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseSeedAddress, seedKey } from './seed-address.ts';
import { SourceId } from './source.ts';
import { suggestId } from './suggest-id.ts';

test.each([
  ['Example.GOV', 'https://example.gov/'],
  ['\u00a0 example.gov./Docs#top\u200b\t', 'https://example.gov/Docs'],
  ['HTTP://example.gov:80', 'http://example.gov/'],
  ['example.gov:8080/a?b', 'https://example.gov:8080/a?b'],
  ['//example.gov', 'https://example.gov/'],
  ['münchen.example', 'https://xn--mnchen-3ya.example/'],
  ['[::1]:81', 'https://[::1]:81/'],
])('%j is %s', (typed, href) => expect(seedKey(typed)).toBe(href));

test.each([
  '',
  'two words',
  'ftp://example.gov',
  'javascript:alert(1)',
  'clerk@example.gov',
  'https://me:pw@example.gov',
  'a..b',
  'a,b',
])('%j is refused with a reason', (typed) => expect(parseSeedAddress(typed).problem).toMatch(/^(its?|only) /));

test('any text is refused or becomes an address that reads back as itself', () => {
  const property = fc.property(fc.oneof(fc.string({ unit: 'binary' }), fc.string(), fc.webUrl()), (typed) => {
    const { url, problem } = parseSeedAddress(typed);
    if (url) expect(seedKey(url.href)).toBe(url.href);
    else expect(problem).toBeTruthy();
  });
  fc.assert(property, { seed: 4, numRuns: 1000 });
});

test('a suggested id is valid, and never one that is taken', () => {
  expect(suggestId({ scope: 'https://www.clerk.example.gov/' }, () => false)).toBe('clerk-example');
  const property = fc.property(fc.webUrl({ withQueryParameters: true }), (scope) => {
    const first = suggestId({ scope }, () => false);
    const second = suggestId({ scope }, (id) => id === first);
    expect(SourceId.parse(second)).not.toBe(SourceId.parse(first));
  });
  fc.assert(property, { seed: 4 });
});
