import fc from 'fast-check';
import { expect, test } from 'vitest';
import { byDateWindow } from './date-windows.ts';

const CAP = 3;

/** Runs the steps against `matching`, which plays the server. */
function search(matching) {
  const read = (_page, window) => {
    const units = matching(window).slice(0, CAP);
    return { units, capped: units.length === CAP };
  };
  const steps = [byDateWindow({ request: ({ from, to }) => `/${from}/${to}`, read })];
  const [found, reasons] = [new Set(), new Set()];
  for (const step of steps) {
    const { units, children = [], incomplete } = step.read();
    for (const unit of units) found.add(unit);
    if (incomplete) reasons.add(incomplete.reason);
    steps.push(...children);
  }
  return { found: [...found].sort(), reasons: [...reasons], requests: steps.length };
}

test('every day is found, wherever the days lie', () => {
  const day = fc
    .date({ min: new Date('1900-01-01'), max: new Date('2099-12-31'), noInvalidDate: true })
    .map((date) => date.toISOString().slice(0, 10));
  const property = fc.property(fc.uniqueArray(day, { maxLength: 40 }), (days) => {
    const result = search(({ from, to }) => days.filter((each) => each >= from && each <= to));
    expect(result).toMatchObject({ found: days.toSorted(), reasons: [] });
  });
  fc.assert(property, { seed: 3 });
});

test('a single day over the cap is reported', () => {
  const crowded = ({ from, to }) => (from <= '2020-02-29' && to >= '2020-02-29' ? ['a', 'b', 'c', 'd'] : []);
  expect(search(crowded)).toMatchObject({ found: ['a', 'b', 'c'], reasons: ['server-cap'] });
});

test('a server that ignores the dates is given up on', () => {
  const { reasons, requests } = search(() => ['a', 'b', 'c']);
  expect(reasons).toContain('stalled');
  expect(requests).toBeLessThan(64);
});
