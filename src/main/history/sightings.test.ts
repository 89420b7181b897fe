import { expect, test } from 'vitest';
import { read } from '#test/reader';
import { fileSightings } from './sightings.ts';

test('a file that two pages list has the fields of both, whichever was read first', () => {
  const visits = [
    ['https://town.example/', '<p>[Latest minutes|same]'],
    ['https://town.example/trees', '<h1>Tree Board</h1><p>March 5, 2024 [Download|same]'],
  ].map(([url, markup]) => ({ url, state: 'read', files: read(markup, url) }));
  const [one, other] = [visits, visits.toReversed()].map(
    (order) => fileSightings({ files: order[0].files, visits: order })[0].reading,
  );
  expect(one).toMatchObject({ date: '2024-03-05', body: 'Tree Board', kind: 'minutes' });
  expect(other).toEqual(one);
});
