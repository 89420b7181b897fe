import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { cli } from '#test/cli';
import { elm } from './elm.ts';
import { releasedSites } from './sites.ts';

/** Today's CLI on the store in which commit 7302412 pinned two of a town's pages, and ran them twice. */
async function upgraded() {
  const proxy = await releasedSites();
  onTestFinished(proxy.close);
  const town = (proxy.sites.elm = elm());
  town.meetings++;
  const { run, store } = cli({ env: proxy.env });
  writeFileSync(store, gunzipSync(readFileSync(join(import.meta.dirname, 'fixtures/elm.sqlite.gz'))));
  const sources = async () => JSON.parse((await run('source', 'export')).stdout).sources;
  /** Runs all Sources, and gives what is news. */
  const week = async () => {
    expect(await run('enumerate', '--all', '--rps', '0')).toMatchObject({ code: 0 });
    const { stdout } = await run('changes', '--format', 'jsonl');
    const changes = stdout.split('\n').filter(Boolean).map(JSON.parse);
    return changes.map(({ change, url }) => `${change} ${new URL(url).pathname}`);
  };
  return { town, run, sources, week };
}

test('Sources of single pages go on running, with their history', async () => {
  const { town, sources, week } = await upgraded();
  await week();
  town.meetings++;
  expect(await week()).toEqual(['added /agenda-9.pdf']);
  expect((await sources()).map(({ id, drift }) => [id, drift])).toEqual([
    ['elm-budget', undefined],
    ['elm-meetings', undefined],
  ]);
});

test("the site's Source is offered in their place, takes their records, notes and columns, and can be undone", async () => {
  const { town, run, sources, week } = await upgraded();
  await week();
  const before = await sources();
  expect((await run('investigate', 'http://elm.example/')).stdout).toMatch(
    /place of elm-budget.*promote .* --replace/s,
  );
  expect(await run('promote', '--all')).toMatchObject({ code: 3, stderr: expect.stringContaining('Add --replace') });
  expect(await sources()).toEqual(before);

  town.meetings++;
  expect(await run('promote', '--all', '--replace')).toMatchObject({ code: 0 });
  expect(await sources()).toMatchObject([
    { id: 'town-of-elm', scope: 'http://elm.example/', note: 'Ask for Ada', fields: { County: 'Kent' } },
  ]);
  // The agenda was posted since the last run. No record that the old Sources knew is news.
  const news = await week();
  expect(news.filter((line) => !line.includes('audit'))).toEqual(['added /agenda-9.pdf']);
  expect(await week()).toEqual([]);
  expect((await run('records', '--format', 'urls')).stdout.trim().split('\n')).toHaveLength(18);

  expect(await run('undo', '--yes')).toMatchObject({ code: 0 });
  expect(await sources()).toEqual(before);
  expect((await run('records', '--format', 'urls')).stdout.trim().split('\n')).toHaveLength(14);
});
