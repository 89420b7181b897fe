import { expect, test } from 'vitest';
import { runnable } from '#test/runs';
import { html, times } from '#test/site';
import { diffRuns } from '../sources/records/diff.ts';
import { identityOf } from './identity.ts';

test.each([
  ['/a.pdf?t=202403011200', '/a.pdf'],
  ['https://www.elm.example/a.pdf?_=1709294400&page=2', 'elm.example/a.pdf?page=2'],
  ['/blob/7?sv=2020-08-04&se=2024-03-01&sr=b&sp=r&sig=abc%3D', '/blob/7'],
  ['/get?id=7&X-Amz-Date=20240301&X-Amz-Signature=abc', '/get?id=7'],
  ['/Minutes%20%28caf%c3%a9%29%2F1.pdf', '/Minutes (café)%2F1.pdf'],
  ['https://drive.google.com/open?id=0B-x', 'drive.google.com/0B-x'],
  ['https://drive.google.com/file/d/0B-x/view?usp=sharing', 'drive.google.com/0B-x'],
  ['/view.php?t=1709294400', '/view.php?t=1709294400'],
  ['/a.pdf?v=2&se=1', '/a.pdf?v=2&se=1'],
])('%s is the record %s', (url, identity) => expect(identityOf(url)).toBe(identity));

test('links that are signed anew for each visit keep their signature, and are no change', async () => {
  let visit = 0;
  const link = (at) => `<li><a href="https://files.test/${at}.pdf?sig=${visit}">Minutes, May 4, 2020</a>`;
  const { run, store } = await runnable(
    { '/minutes': () => html(times(5 + visit, link).join('')) },
    { seed: '/minutes' },
  );
  const before = await run();
  visit++;
  const after = await run();
  expect(after.records[0].url).toBe('https://files.test/0.pdf?sig=1');
  expect(diffRuns(store(), before, after).diff).toMatchObject({ added: 1, changed: 0, missing: 0 });
});
