import { expect, test } from 'vitest';
import { folderListing } from '#test/changing-site';
import { runnable } from '#test/runs';
import { html, pdf, plain, times } from '#test/site';
import { brief, changesIn } from '#test/weeks';

/** A folder of files. `answer` may stand in for a file's own. */
async function folder(count, answer = () => undefined) {
  const names = times(count, (n) => `${n}.pdf`);
  const contents = {};
  const site = (request) => {
    const name = request.path.slice(1);
    if (!name) return folderListing(names);
    if (!names.includes(name)) return undefined;
    const { body, headers } = pdf(contents[name] ?? name);
    return answer(request, body) ?? { status: 200, body, headers: { ...headers, 'content-length': body.length } };
  };
  const source = await runnable(site, { strategy: 'listing' });
  return { ...source, names, contents, news: () => brief(changesIn(source.store())) };
}

const asked = ({ requests }) => requests.filter(({ method }) => method === 'HEAD').map(({ path }) => path);

test('a run asks after 200 files at most, and the next takes those that waited', async () => {
  const { run } = await folder(290);
  const [first, second] = [asked(await run()), asked(await run())];
  expect([first.length, second.length, new Set([...first, ...second]).size]).toEqual([200, 200, 290]);
});

test.each([
  ['takes HEAD', () => undefined],
  ['refuses HEAD', ({ method }) => (method === 'HEAD' ? plain('No', 405) : undefined)],
  ['answers HEAD with 404', ({ method }) => (method === 'HEAD' ? plain('No', 404) : undefined)],
])('a file that is replaced at its address is changed, where the server %s', async (_, answer) => {
  const { run, contents, news } = await folder(5, answer);
  await run();
  contents['2.pdf'] = 'The amended agenda';
  await run();
  expect(news()).toEqual(['changed 2.pdf']);
});

test('a file that is made anew for each request is no change', async () => {
  let made = 0;
  const { run, news } = await folder(1, (_, body) => {
    const text = body + ' '.repeat(++made);
    return { status: 200, body: text, headers: { etag: `"${made}"`, 'content-length': text.length } };
  });
  for (let week = 0; week < 4; week++) await run();
  expect(news()).toEqual([]);
});

test.each([
  ['a sign-in', html('<form>Sign in</form>')],
  ['an error', plain('Sorry', 500)],
])('%s in place of every file changes nothing, and leaves the run whole', async (_, instead) => {
  let isDown = false;
  const { run, news } = await folder(30, () => (isDown ? instead : undefined));
  await run();
  isDown = true;
  const during = await run();
  isDown = false;
  await run();
  expect([during.truncated, news()]).toEqual([false, []]);
});

test('a kill while the files are asked after loses no news', async () => {
  const { run, kill, names, news } = await folder(5);
  await run();
  names.push('new.pdf');
  expect(await kill(({ method }) => method === 'HEAD')).toMatchObject({ truncated: true });
  await run();
  expect(news()).toEqual(['added new.pdf']);
});
