import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test, vi } from 'vitest';
import { CLI, cli } from '#test/cli';
import { filesIn, manifestOf, papersPage, servedPdf, sha256 } from '#test/kept-files';
import { answerOf, html, plain, serve, times } from '#test/site';

const FAST = ['--rps', '0'];
const wordsIn = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path.split('/').at(-1), text.split('\n')[1]]));

/** A town with four sets of minutes, pinned as `elm`. Its `links` and `files` may be changed between weeks. */
async function town(options) {
  const links = Object.fromEntries(times(4, (n) => [`/files/m${n + 1}.pdf`, `March ${n + 1}, 2025 Minutes`]));
  const files = Object.fromEntries(Object.keys(links).map((path) => [path, servedPdf(`first ${path}`)]));
  const server = await serve((request) => (request.path === '/council' ? papersPage(links) : answerOf(files, request)));
  const leadline = cli(options);
  const added = await leadline.run(
    'source',
    'add',
    'elm',
    '--site',
    `${server.origin}/council`,
    '--strategy',
    'document-index',
    '--despite-warnings',
  );
  expect(added.code, added.stderr).toBe(0);
  const week = () => leadline.run('enumerate', '--all', ...FAST);
  const fetch = (...args) => leadline.run('fetch', 'kept', ...FAST, ...args);
  return { ...server, ...leadline, links, files, week, fetch, kept: join(leadline.folder, 'kept') };
}

test("a town's files are kept over three weeks, through an amendment, a removal, a kill and an offsite host", async () => {
  const { links, files, week, fetch, start, kept, requests } = await town();
  const cdnFiles = {
    '/robots.txt': plain('User-agent: *\nDisallow: /closed/'),
    '/budget.pdf': servedPdf('budget'),
    '/file/d/1/view': html('<html><title>Viewer</title></html>'),
  };
  const cdn = await serve(cdnFiles);
  links[`${cdn.origin}/budget.pdf`] = 'March 9, 2025 Budget';
  await week();
  const first = await fetch();
  expect(first).toMatchObject({ code: 0, stderr: expect.stringMatching(/^Kept 5 new files/) });
  expect(first.stdout).toMatch(/^kept\/elm\/Town Council\/2025\/2025-03-04 minutes - March 4, 2025 Minutes.pdf$/m);
  requests.length = cdn.requests.length = 0;
  expect(await fetch()).toMatchObject({ code: 0, stdout: '', stderr: 'Nothing new was kept; 5 kept already.\n' });
  expect([...requests, ...cdn.requests]).toEqual([]);

  // The second week: one set is amended in place, and the fetch is killed in the middle of a new packet.
  const packet = `%PDF-1.7\npacket\n${'x'.repeat(400_000)}%%EOF`;
  files['/files/m1.pdf'] = servedPdf('amended');
  files['/files/packet.pdf'] = { status: 200, headers: { 'content-length': packet.length }, body: packet };
  links['/files/packet.pdf'] = 'April 1, 2025 Packet';
  await week();
  const whole = files['/files/packet.pdf'];
  files['/files/packet.pdf'] = ({ response }) => (
    response.writeHead(200, whole.headers).write(packet.slice(0, 200_000)), 'handled'
  );
  const killed = start('fetch', 'kept', ...FAST);
  const drafts = join(kept, '.leadline/drafts');
  await vi.waitFor(
    () => expect(readdirSync(drafts).map((name) => statSync(join(drafts, name)).size)).toContain(200_000),
    20_000,
  );
  killed.kill('SIGKILL');
  await once(killed, 'exit');
  expect(Object.keys(filesIn(join(kept, 'elm'))).join()).not.toContain('packet');
  files['/files/packet.pdf'] = whole;
  expect((await fetch()).code).toBe(0);

  // The third: the amended set is taken down, and three new links give no file.
  delete links['/files/m1.pdf'];
  delete files['/files/m1.pdf'];
  links[`${cdn.origin}/closed/a.pdf`] = 'April 8, 2025 Agenda';
  links[`${cdn.origin}/file/d/1/view`] = 'April 9, 2025 Agenda (PDF)';
  links['/files/m9.pdf'] = 'April 10, 2025 Agenda';
  files['/files/m9.pdf'] = html('<html><form><input type="password"></form></html>');
  await week();
  const third = await fetch('--json');
  expect(
    third
      .json()
      .map(({ reason }) => reason)
      .sort(),
  ).toEqual(['robots', 'stand-in', 'viewer']);
  expect(third.code).toBe(3);
  expect(cdn.paths()).not.toContain('/closed/a.pdf');

  const held = filesIn(kept);
  expect(wordsIn(held)).toEqual({
    ...Object.fromEntries(
      times(4, (n) => [`2025-03-0${n + 1} minutes - March ${n + 1}, 2025 Minutes.pdf`, `first /files/m${n + 1}.pdf`]),
    ),
    '2025-03-01 minutes - March 1, 2025 Minutes (version 2).pdf': 'amended',
    '2025-03-09 budget - March 9, 2025 Budget.pdf': 'budget',
    '2025-04-01 packet - April 1, 2025 Packet.pdf': 'packet',
  });
  const manifest = manifestOf(kept);
  expect(manifest.map(({ path }) => path).sort()).toEqual(Object.keys(held).sort());
  for (const line of manifest) {
    expect(held[line.path]).toMatch(/%%EOF$/);
    expect(line).toMatchObject({
      sha256: sha256(held[line.path]),
      size: held[line.path].length,
      record: { source: 'elm' },
    });
  }
}, 90_000);

test('it takes the filters of `records`, keeps the pace, and refuses what it cannot do', async () => {
  const { week, fetch, run, requests, folder } = await town();
  await week();
  requests.length = 0;
  expect(
    (await run('fetch', 'kept', 'elm', '--from', '2025-03-02', '--kind', 'minutes', '--rps', '10')).stdout.match(/\n/g),
  ).toHaveLength(3);
  expect(requests.at(-1).at - requests[1].at).toBeGreaterThan(150);
  expect(await fetch('oak')).toMatchObject({ code: 1, stderr: expect.stringContaining('no Source named "oak"') });
  writeFileSync(join(folder, 'notes'), 'mine');
  expect(await run('fetch', 'notes')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Cannot keep files in notes'),
  });
}, 60_000);

test('every list of addresses leaves out what robots.txt forbids, and says so', async () => {
  const { links, files, week, run, folder } = await town();
  files['/robots.txt'] = plain('User-agent: *\nDisallow: /private/');
  await week();
  links['/private/closed.pdf'] = 'April 1, 2025 Minutes';
  links['/files/open.pdf'] = 'April 2, 2025 Minutes';
  files['/files/open.pdf'] = servedPdf('open');
  await week();
  const exports = [['changes'], ['records'], ['runs', 'export', 'elm']].map((command) => [
    ...command,
    '--format',
    'urls',
  ]);
  for (const command of [...exports, ['enumerate', 'elm', ...FAST], ['enumerate', '--all', ...FAST]]) {
    const { stdout, stderr } = await run(...command);
    expect([stdout.includes('open.pdf'), stdout.includes('closed.pdf')], `${command[0]}: ${stderr}`).toEqual([
      true,
      false,
    ]);
    expect(stderr).toContain('Left out 1 address that robots.txt forbids');
  }
  await run('runs', 'export', 'elm', '-o', 'list.txt');
  expect(readFileSync(join(folder, 'list.txt.LEFT-OUT.txt'), 'utf8')).toContain('robots.txt');
}, 60_000);

test.skipIf(process.platform === 'win32')(
  'a disk that fills leaves no part of a file, and the next fetch goes on',
  async () => {
    const { files, week, fetch, kept, store } = await town();
    await week();
    await fetch('--from', '2025-03-02');
    const before = filesIn(kept);
    files['/files/m1.pdf'] = servedPdf('x'.repeat(8_000_000));
    // No file may grow past 4,000 blocks, of 512 bytes or 1,024.
    const limited = ['-c', 'ulimit -f 4000; exec "$@"', 'sh', process.execPath, CLI, '--store', store, 'fetch', kept];
    const failure = await promisify(execFile)('sh', limited).catch((error) => error);
    expect(failure).toMatchObject({ code: 1, stderr: expect.stringContaining('Cannot keep files in') });
    expect([filesIn(kept), manifestOf(kept).length]).toEqual([before, 3]);
    expect((await fetch()).stderr).toMatch(/^Kept 1 new file/);
  },
  60_000,
);
