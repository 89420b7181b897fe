import { expect, test } from 'vitest';
import { describeMeasure } from './runs.ts';

test.each([
  [{ count: 0, offsiteCount: 40, truncated: false }, '40 offsite files'],
  [{ count: 0, offsiteCount: 40, truncated: true }, 'at least 40 offsite files'],
  [{ count: 3, offsiteCount: 40, truncated: true }, 'at least 3 documents and 40 offsite files'],
])('a floor is no total, wherever the files are kept: %#', (measure, words) => {
  expect(describeMeasure(measure, 'documents')).toBe(words);
});
