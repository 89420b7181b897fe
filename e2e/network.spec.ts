import { PADDED_WALL } from '../test/support/changing-site.ts';
import { plain, times } from '../test/support/site.ts';
import { expect, test } from './support/fixtures.ts';
import { listingSite } from './support/sites.ts';
import { host, paste, pick, settled } from './support/triage.ts';

test("the system's PAC script chooses each host's proxy", async ({ launch, serve }) => {
  test.skip(
    process.platform !== 'linux',
    "Only on Linux do the environment's variables stand for the system's settings.",
  );
  const proxies = await Promise.all(times(2, () => serve(() => plain('Welcome'))));
  const [north, south] = proxies.map(({ port }) => `'PROXY 127.0.0.1:${port}'`);
  const script = `function FindProxyForURL(url, host) { return host === 'north.test' ? ${north} : ${south}; }`;
  const pac = await serve({ '/proxy.pac': plain(script) });
  const unset = { http_proxy: '', HTTP_PROXY: '', https_proxy: '', HTTPS_PROXY: '', XDG_CURRENT_DESKTOP: '' };
  const app = await launch({ env: { ...unset, auto_proxy: `${pac.origin}/proxy.pac` } });
  await paste(app, 'http://north.test http://south.test');
  await settled(app, 2);
  const asked = proxies.map(({ requests }) => [...new Set(requests.map(({ headers }) => headers.host))]);
  expect(asked).toEqual([['north.test'], ['south.test']]);
});

test('a Retry-After says how long to wait, offers no override, and holds for the CLI', async ({ app, serve, cli }) => {
  const site = await serve(() => plain('Later', 429, { 'retry-after': '3600' }));
  await paste(app, site.origin);
  await settled(app, 1);
  await expect(app.region('Evidence')).toContainText('asked us to wait 60 minutes');
  await expect(app.page.getByRole('button', { name: /Override robots|Look further/ })).toHaveCount(0);
  const asked = site.requests.length;
  await expect(cli('investigate', site.origin)).rejects.toHaveProperty(
    'stdout',
    expect.stringContaining('asked us to wait'),
  );
  expect(site.requests).toHaveLength(asked);
});

test('a padded challenge sent with 503 is a bot wall, until it lifts', async ({ app, serve }) => {
  let answer = () => PADDED_WALL;
  const site = await serve((request) => answer(request));
  await paste(app, site.origin);
  await settled(app, 1);
  await expect(host(app, `:${site.port}`)).toContainText('Blocked');

  answer = listingSite(5);
  await pick(app, `:${site.port}`);
  await app.page.keyboard.press('i');
  await expect(host(app, `:${site.port}`)).toContainText('listing · 5');
  await expect(app.region('Warnings')).not.toContainText(/wall|block/i);
});
