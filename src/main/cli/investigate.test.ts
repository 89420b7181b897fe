import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { certify, serveTls } from '#test/certificates';
import { folderListing } from '#test/changing-site';
import { cli, follow, scratch } from '#test/cli';
import { html, plain, redirect, serve, times, xml } from '#test/site';
import { scratchStore } from '#test/sources';
import { STYLES } from '../../../strategies/listing/imitation.ts';
import { urlset } from '../../../strategies/sitemap/imitation.ts';
import { Report } from '../../shared/model/report.ts';

const town = (others = {}) => ({
  '/': html('<title>Town</title><a href="http://records.localhost/">Records</a>'),
  '/sitemap.xml': xml(urlset(['/a', '/b'])),
  '/a': html('<p>Minutes'),
  '/b': html('<p>Budget'),
  ...others,
});
const hangsUp = ({ response }) => (response.destroy(), 'handled');
const silent = () => 'handled';
const printedCommand = (stdout) =>
  stdout
    .match(/^ {2}leadline .*$/gm)
    ?.at(-1)
    .trim();

/** The words that a real shell makes of a printed command. */
const shellWords = (line, cwd) =>
  execFileSync('sh', ['-c', `leadline() { printf '%s\\0' "$@"; }; ${line}`], { cwd, encoding: 'utf8' })
    .split('\0')
    .slice(0, -1);

describe('investigate', () => {
  test('--json keeps the contract', async () => {
    const { origin, requests } = await serve(town());
    const { code, json, stderr } = await cli().run('investigate', origin, '--json');
    const [report, ...others] = json();
    expect([code, others, stderr]).toEqual([0, [], '']);
    expect(Report.parse(report)).toMatchObject({
      seed: { requested: origin, final: `${origin}/`, status: 200, kind: 'html' },
      outcome: 'recognised',
      recognitions: [{ strategy: 'sitemap', keyed: { kind: 'standard' }, addressesAre: 'pages', warnings: [] }],
      probe: { addresses: [{ url: `${origin}/a` }, { url: `${origin}/b` }], truncated: false },
      crumbs: [{ host: 'records.localhost', url: 'http://records.localhost/', links: 1 }],
      warnings: [],
      usage: { requests: requests.length },
    });
  });

  test('--no-probe recognises, and asks for no address', async () => {
    const { origin, paths } = await serve(town());
    const [report] = (await cli().run('investigate', origin, '--json', '--no-probe')).json();
    expect([report.outcome, report.probe, paths().includes('/a')]).toEqual(['recognised', null, false]);
  });

  test('any finding exits 0, and an unreachable host 1', async () => {
    const sites = [
      { '/': html('<p>Hello') },
      () => redirect('http://other.localhost/'),
      () => html('<title>Just a moment...</title>', 403),
      hangsUp,
    ];
    const origins = (await Promise.all(sites.map((site) => serve(site)))).map(({ origin }) => origin);
    const { run } = cli();
    const findings = await run('investigate', ...origins.slice(0, 3));
    expect([findings.code, findings.stdout]).toEqual([
      0,
      expect.stringContaining('3 hosts: 1 blocked, 1 unrecognised, 1 wrong address.'),
    ]);
    const failures = await run('investigate', origins[0], origins[3], 'two words', '--json');
    expect([
      failures.code,
      failures
        .json()
        .map(({ failure }) => failure?.cause)
        .sort(),
    ]).toEqual([1, ['invalid-address', 'reset', undefined]]);
  });

  test('hosts are taken as people type them, each once', async () => {
    const { port } = await serve(town());
    const typed = [` Clerk.LOCALHOST:${port} `, `clerk.localhost:${port}/#top`, `HTTP://München.localhost:${port}`];
    const { code, json } = await cli().run(
      'investigate',
      ...typed,
      `http://xn--mnchen-3ya.localhost:${port}/`,
      '--json',
    );
    expect(code).toBe(0);
    expect(
      json()
        .map(({ seed }) => [seed.requested, seed.final])
        .sort(),
    ).toEqual([
      [typed[0], `http://clerk.localhost:${port}/`],
      [typed[2], `http://xn--mnchen-3ya.localhost:${port}/`],
    ]);
  });

  test('each host is printed as it finishes; Ctrl-C ends the rest and stores only what finished', async () => {
    const [slow, dead, quick] = await Promise.all([serve(silent), serve(hangsUp), serve(town())]);
    const { start, run } = cli();
    const child = start('investigate', slow.origin, dead.origin, quick.origin, '--json');
    const { lines, exit } = follow(child);
    await vi.waitFor(() => expect(lines()).toHaveLength(2), 20_000);
    expect(
      lines()
        .map(({ outcome }) => outcome)
        .sort(),
    ).toEqual(['recognised', 'unreachable']);
    child.kill('SIGINT');
    expect(await exit).toEqual({ code: 1, stderr: '' });
    expect(lines()[2].failure.cause).toBe('cancelled');
    expect([(await run('report', quick.origin)).code, (await run('report', slow.origin)).code]).toEqual([0, 1]);
  });

  test('a closed pipe ends it quietly, without waiting for the slow', async () => {
    const [slow, quick] = await Promise.all([serve(silent), serve(town())]);
    const child = cli().start('investigate', slow.origin, quick.origin, '--timeout', '600', '--max-time', '600');
    const { exit } = follow(child);
    child.stdout.destroy();
    expect(await exit).toEqual({ code: 1, stderr: '' });
  });

  test('a slow reader loses nothing, however many reports wait for it', async () => {
    const pages = urlset(times(400, (i) => `/page/${i}`));
    const { port } = await serve({ '/': html('<p>Hello'), '/sitemap.xml': xml(pages) });
    const { start, store } = cli();
    const { seeds } = scratchStore(store);
    const child = start('investigate', ...times(40, (i) => `http://h${i}.localhost:${port}`), '--json');
    await vi.waitUntil(() => times(40, (i) => seeds.get(i + 1)?.investigationId).filter(Boolean).length >= 30, 20_000);
    const { lines, exit } = follow(child);
    expect([await exit, lines().length]).toEqual([{ code: 0, stderr: '' }, 40]);
  });

  test.each([
    ['', 'name at least one host'],
    ['HOST --frobnicate', 'unknown option'],
    ['HOST --max-requests 0', 'a whole number above 0'],
    ['HOST --max-bytes lots', 'a size such as'],
    ['HOST HOST/b --ignore-robots', 'one host at a time'],
    ['HOST HOST/b --fetch-intermediate', 'one host at a time'],
    ['HOST --column URL', 'go with --from'],
    ['HOST --samples', 'no other hosts'],
    ['HOST --html missing/report.html', 'folder is missing'],
    ['HOST --html same --har ./same', 'the same file'],
  ])('"%s" is a usage error, and sends nothing', async (words, message) => {
    const { origin, requests } = await serve(town());
    const { code, stdout, stderr } = await cli().run(
      'investigate',
      ...words.replaceAll('HOST', origin).split(' ').filter(Boolean),
    );
    expect([code, stdout, requests, stderr]).toEqual([2, '', [], expect.stringContaining(message)]);
  });

  test('--samples succeeds, and leaves nothing behind', async () => {
    const temporary = scratch();
    const { run, store } = cli({ env: { TMPDIR: temporary, NODE_DISABLE_COMPILE_CACHE: '1' } });
    const { code, stdout } = await run('investigate', '--samples');
    expect([code, existsSync(store), readdirSync(temporary)]).toEqual([0, false, []]);
    expect(stdout).toMatch(/WARNING +4 of 4 .*Preview link expired/);
    const starved = await run('investigate', '--samples', '--max-requests', '2');
    expect([starved.code, starved.stderr]).toEqual([1, expect.stringContaining('should be: recognised')]);
  });
});

describe('text stays text', () => {
  const CONTROLS = '\u001b]0;title\u0007\u001b[2J\u009b31m\u202e\u2066\u007f';
  const hasControls = (text) => /[\p{Cc}\p{Bidi_Control}]/u.test(text.replaceAll('\n', ''));

  test('in the transcript and in JSON', async () => {
    const page = html(`<title>a${CONTROLS}z</title>`);
    const { origin } = await serve(town({ '/': page, '/a': page }));
    const { run } = cli();
    const [forPeople, json] = [
      await run('investigate', origin, `x${CONTROLS} y`),
      await run('investigate', origin, '--json'),
    ];
    expect(forPeople.stdout).toContain('a\\u001b]0;title\\u0007');
    expect([hasControls(forPeople.stdout + forPeople.stderr), hasControls(json.stdout)]).toEqual([false, false]);
    expect(json.json()[0].seed.title).toBe(`a${CONTROLS}z`);
  });

  test('in the printed command, which a real shell turns into the Source', async () => {
    const path = "/it's;touch$IFS-a&&$(id)|(x)*!~?q=`id`$HOME\\&[b]{c,d}";
    const { origin } = await serve((request) =>
      request.path === '/'
        ? redirect(path)
        : (town()[request.path] ?? (request.query.has('q') ? html('<p>Hello') : undefined)),
    );
    const { run, folder } = cli();
    const contact = `me "and" 'you' $(touch b)`;
    const { stdout } = await run(
      'investigate',
      new URL(path, origin).href,
      '--ignore-robots',
      '--contact',
      contact,
      '--store',
      'my store.db',
    );
    const words = shellWords(printedCommand(stdout), folder);
    const site = new URL(path, origin).href;
    expect(words.slice(3)).toEqual(['--site', site, '--ignore-robots', '--contact', contact, '--store', 'my store.db']);
    expect((await run(...words, '--json')).json()).toMatchObject([{ site, grants: { ignoreRobots: true } }]);
    expect(readdirSync(folder).filter((name) => !name.startsWith('my store.db'))).toEqual([]);
  });
});

describe('advice names its flag', () => {
  test('for a limit, for robots.txt and for a time-out', async () => {
    const forbidding = town({ '/robots.txt': plain('User-agent: *\nDisallow: /') });
    const [open, closed, slow] = await Promise.all([serve(town()), serve(forbidding), serve(silent)]);
    const { run } = cli();
    expect((await run('investigate', open.origin, '--max-addresses', '1')).stdout).toContain('raise --max-addresses');
    expect((await run('investigate', closed.origin)).stdout).toContain('--ignore-robots looks further');
    expect(printedCommand((await run('investigate', slow.origin, '--timeout', '0.1')).stdout)).toContain('--timeout 4');
  });

  test('for a missing intermediate certificate, all the way to a Source', async () => {
    const folder = scratch();
    const root = certify(folder, 'root', { authority: true });
    const intermediate = certify(folder, 'intermediate', { issuer: root, authority: true });
    const issuer = await serve({ '/ca.crt': plain(intermediate.cert) });
    const leaf = certify(folder, 'leaf', { issuer: intermediate, issuerAt: `${issuer.origin}/ca.crt` });
    const { origin } = await serveTls(leaf, folderListing(['a.pdf']).body);
    const { run } = cli({ env: { NODE_EXTRA_CA_CERTS: root.certFile } });
    const failed = await run('investigate', origin);
    expect([failed.code, issuer.requests]).toEqual([1, []]);
    const fetched = await run(...shellWords(printedCommand(failed.stdout)));
    expect([fetched.code, printedCommand(fetched.stdout)]).toEqual([
      0,
      expect.stringMatching(/source add .* --fetch-intermediate$/),
    ]);
    const add = shellWords(printedCommand(fetched.stdout));
    const [source] = (await run(...add, '--despite-warnings', '--json')).json();
    expect(source.grants.intermediates).toEqual([intermediate.cert]);
  });
});

describe('stored investigations', () => {
  test('are saved as HTML and HAR, at once or later, and never over the store', async () => {
    const { origin, requests } = await serve(town());
    const { run, folder, store } = cli();
    const read = (name) => readFileSync(join(folder, name), 'utf8');
    await run('investigate', origin, '--html', 'now.html', '--har', 'now.har');
    const sent = requests.length;
    writeFileSync(join(folder, 'later.html'), 'old');
    expect((await run('report', origin, '--html', 'later.html', '--har', 'later.har')).code).toBe(0);
    expect([read('later.html'), read('later.har'), requests.length]).toEqual([read('now.html'), read('now.har'), sent]);
    expect(read('now.html')).toContain('2 pages');
    expect(JSON.parse(read('now.har')).log.entries).toHaveLength(sent);
    expect((await run('report', origin, '--html', store)).stderr).toContain('it is the store');
    expect((await run('report', origin, '--json')).json()[0].probe.count).toBe(2);
  });

  test('rejecting the top recognition probes the runner-up, until it is undone', async () => {
    const { origin } = await serve(town({ '/': html(STYLES.nginx('/', ['a'])) }));
    const { run } = cli();
    const probed = async (...words) => {
      const [answer] = (await run(...words, origin, '--json')).json();
      return (answer.report ?? answer).probe.strategy;
    };
    expect(await probed('investigate')).toBe('listing');
    expect(await probed('reject', '--note', 'A stub')).toBe('sitemap');
    const { stdout } = await run('investigate', origin);
    expect(stdout).toMatch(/2 pages, by sitemap[^]*listing was rejected here on .*: A stub[^]*--strategy sitemap\n$/);
    expect(await probed('undo')).toBe('listing');
    expect(await probed('accept', '--strategy', 'sitemap')).toBe('sitemap');
    expect([await probed('investigate'), await probed('undo')]).toEqual(['sitemap', 'listing']);
    const [{ row, decisions }] = (await run('accept', origin, '--json')).json();
    expect([row.standing, decisions.map(({ verdict }) => verdict)]).toEqual([
      'accepted',
      ['rejected', 'undone', 'accepted', 'undone', 'accepted'],
    ]);
    expect(await run('accept', origin, '--strategy', 'feed')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('these do: listing, sitemap'),
    });
  });
});

test('strategies lists every folder, most specific first', async () => {
  const { run } = cli();
  const [strategies] = (await run('strategies', '--json')).json();
  const folders = readdirSync('strategies').filter((name) => existsSync(`strategies/${name}/index.ts`));
  expect(strategies.map(({ name }) => name).sort()).toEqual(folders);
  expect([...new Set(strategies.map(({ keyed }) => keyed.kind))]).toEqual([
    'product',
    'framework',
    'server-default',
    'standard',
  ]);
  const { code, stdout } = await run('strategies');
  expect([
    code,
    stdout
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => line.split(' ')[0]),
  ]).toEqual([0, strategies.map(({ name }) => name)]);
});
