import { expect, test } from 'vitest';
import { cli } from '#test/cli';
import { closedSite, slowSite } from '#test/doubtful-sites';
import { portalTown } from '#test/portal-town';
import { html, serve } from '#test/site';

test('a closed product is called closed, and nobody is told to add it', async () => {
  const { origin } = await serve(closedSite);
  const { stdout } = await cli().run('investigate', origin);
  expect(stdout).toMatch(/and closed: robots\.txt[^]*WARNING[^]*Ask the site's keeper[^]*--ignore-robots/);
  expect(stdout).not.toContain('source add');
});

test('a long Crawl-delay gives the flag for a patient look, and how long that takes', async () => {
  const { origin } = await serve(slowSite);
  const { stdout } = await cli().run('investigate', origin);
  expect(stdout).toContain('with --max-time 390, takes up to 7 minutes');
  expect(stdout).toContain(`leadline investigate ${origin}/ --max-time 390`);
});

test('a site with a product is advised to be promoted, which takes both as one step', async () => {
  const { origin } = await serve(portalTown().answer);
  const { run } = cli();
  const ids = async () => (await run('source', 'list', '--json')).json()[0].map(({ id }) => id);
  expect((await run('investigate', origin)).stdout).toMatch(/goes with it +document-index.*leadline promote http/s);
  expect(await run('promote', origin, '--id', 'portal')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('Also 127-0-0-1'),
  });
  expect(await ids()).toEqual(['127-0-0-1', 'portal']);

  expect((await run('source', 'leave-out', 'portal', '/budget')).stderr).toContain('crawls no pages');
  await run('source', 'leave-out', '127-0-0-1', '/budget');
  await run('enumerate', '127-0-0-1', '--rps', '0');
  const { stdout } = await run('source', 'show', '127-0-0-1');
  expect(stdout).toMatch(
    /8 records on 1 page.*\/meetings +\(Start › Agendas and minutes\).*left out +http\S+\/budget/s,
  );
  await run('undo');
  await run('undo', '--yes');
  expect(await ids()).toEqual([]);
});

test('a page with no records is pinned only despite warnings, as its advice says', async () => {
  const { origin } = await serve({ '/': html('<p>Nothing here yet.</p>') });
  const { run } = cli();
  expect((await run('investigate', origin)).stdout).toContain('promote it with --despite-warnings');
  expect((await run('promote', origin)).code).toBe(1);
  expect((await run('promote', origin, '--despite-warnings', '--json')).json()).toMatchObject([
    { strategy: 'document-index' },
  ]);
});
