import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { certify, serveTls } from '../test/support/certificates.ts';
import { plain, times } from '../test/support/site.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';
import { held, sitemapSite } from './support/sites.ts';
import { button, dialog, hosts, paste, settled } from './support/triage.ts';

test('the queue picks up after a restart, and can be stopped and retried', async ({ launch, serve }) => {
  const slow = held(sitemapSite(5));
  const [quick, late] = [await serve(sitemapSite(3)), await serve(slow.site)];
  let app = await launch();
  await paste(app, quick.origin, ...times(3, (n) => `${late.origin}/?n=${n}`));
  const underWay = [/sitemap · 3/, /Investigating/, /Investigating/, /Waiting/];
  await expect(hosts(app)).toHaveText(underWay);
  await app.electron.close();
  app = await launch();
  await expect(hosts(app)).toHaveText(underWay);

  await button(app.page, 'Stop all').click();
  await expect(hosts(app)).toHaveText([/sitemap · 3/, /Stopped/, /Stopped/, /Stopped/]);
  slow.release();
  await button(app.page, 'Retry 3 unfinished').click();
  await expect(hosts(app)).toHaveText([/· 3/, /· 5/, /· 5/, /· 5/]);
  expect(quick.paths().filter((path) => path === '/')).toHaveLength(1);
});

test('the verdict shows before the samples return, and cannot be promoted until they do', async ({ app, serve }) => {
  // Pages that promise no records, so that the probe's crawl leaves them to the samples.
  const town = sitemapSite(20, { folders: ['people', 'places'] });
  const samples = held(town);
  const site = await serve((request) => (request.path.includes('item-') ? samples.site : town)(request));
  await paste(app, site.origin);
  await expect(app.region('Evidence').getByRole('article')).toContainText('robots.txt declares a sitemap');
  await expect(app.region('Probe')).toContainText('Reading a few of the addresses');
  await hosts(app).click();
  await app.page.keyboard.press('y');
  await expect(app.page.getByText('This host is still being investigated.')).toBeVisible();
  samples.release();
  await expect(app.region('Probe')).toContainText('Passed');
  await expect(hosts(app)).toHaveText([/sitemap · 20$/]);
});

test('settings reach the probe and outlast a restart, and looking further raises the limit', async ({
  launch,
  serve,
}) => {
  const site = await serve(sitemapSite(120));
  let app = await launch();
  await button(app.page, 'Settings').click();
  await dialog(app).getByLabel('Contact').fill('desk@example.org');
  await dialog(app).getByLabel('Probe: Addresses').fill('50');
  await dialog(app).getByLabel('Full run: Requests a second').fill('0');
  await button(dialog(app), 'Dark').click();
  await button(dialog(app), 'Save').click();
  await expect(dialog(app)).toBeHidden();
  await app.electron.close();

  app = await launch();
  await paste(app, site.origin);
  await settled(app, 1);
  expect(await app.page.evaluate(() => matchMedia('(prefers-color-scheme: dark)').matches)).toBe(true);
  expect(site.requests[0].headers['user-agent']).toContain('desk@example.org');
  await expect(app.region('Probe')).toContainText('at least 50 pages');
  await expect(app.page.getByRole('meter', { name: 'Addresses: limit' })).toContainText('50 of 50');
  await button(app.page, 'Look further').click();
  await expect(app.region('Probe')).toContainText('120 pagesThe walk reached its end.');
});

test('robots.txt is overridden only on the operator’s word, which is recorded and can be withdrawn', async ({
  app,
  serve,
}) => {
  const site = await serve(sitemapSite(6, { robots: 'User-agent: *\nDisallow: /' }));
  await paste(app, site.origin);
  await button(app.page, 'Override robots.txt…').click();
  expect(site.paths().sort()).toEqual(['/', '/robots.txt']);
  await expectAccessible(app, 'grant');
  await button(dialog(app), 'I have leave').click();
  await settled(app, 1);
  await expect(app.region('Probe')).toContainText('6 pages');
  await expect(app.region('Warnings')).toContainText('The operator overrode robots.txt');
  await button(app.page, 'Grants for this host').click();
  await app.page.getByRole('menuitem', { name: 'Withdraw the override of robots.txt' }).click();
  await expect(button(app.page, 'Override robots.txt…')).toBeVisible();
});

test('a public site’s crumb reaches a private address only once it is allowed', async ({ launch, serve, onEnd }) => {
  const inner = await serve(sitemapSite(4));
  // The public site is played by a proxy on loopback, so its name is never looked up.
  const front = `<title>Town</title><a href="${inner.origin}/">Intranet</a>`;
  const proxy = createServer(({ url }, response) =>
    response.writeHead(url.endsWith('/') ? 200 : 404, { 'content-type': 'text/html' }).end(front),
  );
  proxy.on('connect', (_, socket) => socket.write('HTTP/1.1 200 OK\r\n\r\n', () => proxy.emit('connection', socket)));
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onEnd(() => proxy.close());
  const app = await launch({
    env: { http_proxy: `http://127.0.0.1:${proxy.address().port}`, no_proxy: '', NO_PROXY: '' },
  });
  await paste(app, 'http://www.example.org/');
  await app.region('Crumbs').getByRole('button', { name: 'Investigate' }).click();
  await app.region('Crumbs').getByRole('button', { name: 'Unreachable' }).press('Enter');
  await button(app.page, 'Allow a private address…').click();
  expect(inner.requests).toEqual([]);
  await button(dialog(app), 'Allow it').click();
  await expect(app.region('Probe')).toContainText('4 pages');
  await expect(app.region('Warnings')).toContainText('private-allowed');
});

test('a missing intermediate certificate is fetched by one explicit action', async ({
  launch,
  serve,
  folder,
  onEnd,
}) => {
  const root = certify(folder, 'root', { authority: true });
  const middle = certify(folder, 'middle', { authority: true, issuer: root });
  const issuer = await serve({ '/middle.crt': plain(middle.cert) });
  const site = await serveTls(
    certify(folder, 'leaf', { issuer: middle, issuerAt: `${issuer.origin}/middle.crt` }),
    '<p>Welcome</p>',
    onEnd,
  );
  const app = await launch({ env: { NODE_EXTRA_CA_CERTS: root.certFile } });
  await paste(app, site.origin);
  await expect(app.region('Evidence')).toContainText('does not send the intermediate certificate');
  await expectAccessible(app, 'certificate');
  expect(issuer.requests).toEqual([]);
  await button(app.page, 'Fetch the missing certificate').click();
  await expect(hosts(app)).toHaveText([/Unrecognised/]);
  await expect(app.region('Warnings')).toContainText('omits its intermediate certificate');
});

test('a list is opened, its column chosen and its skipped rows shown, before anything is sent', async ({
  app,
  serve,
  folder,
}) => {
  const [site, portal] = [await serve(sitemapSite(2)), await serve(sitemapSite(3))];
  const rows = [
    'Towns of the county;;',
    '',
    'Town;Website;Portal',
    `Ash;${site.origin};${portal.origin}`,
    `Birch;${site.origin}/b;${portal.origin}/?b`,
    'Cedar;none;none',
  ];
  await writeFile(join(folder, 'towns.csv'), `\ufeff${rows.join('\r\n')}`);
  await app.pickFile(join(folder, 'towns.csv'));
  await button(app.page, 'Open a list…').click();
  await dialog(app)
    .getByRole('radio', { name: /Portal/ })
    .check();
  await expect(dialog(app).getByRole('row', { name: /Cedar/ })).toContainText('holds no host');
  await expectAccessible(app, 'list');
  expect(portal.requests).toEqual([]);
  await button(dialog(app), 'Investigate 2 hosts').click();
  await expect(hosts(app)).toHaveText([/· 3/, /· 3/]);
  expect(site.requests).toEqual([]);
});

test('hosts can be dropped or pasted anywhere, and what is no list is refused with its cause', async ({
  app,
  serve,
}) => {
  const [first, second] = [await serve(sitemapSite(2)), await serve(sitemapSite(3))];
  const drop = (name, content) =>
    app.page.evaluate(
      ([fileName, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], fileName));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
      },
      [name, content],
    );
  await expect(button(app.page, 'Open a list…')).toBeVisible();
  await drop('scan.pdf', '%PDF-1.7');
  await expect(dialog(app).getByRole('alert')).toContainText('Save it as CSV');
  await button(dialog(app), 'Cancel').click();
  await drop('mail.txt', `Dear desk, please look at ${first.origin}/.`);
  await expect(button(dialog(app), 'Investigate 1 host')).toBeFocused();
  await app.page.keyboard.press('Enter');
  await settled(app, 1);

  await app.electron.evaluate(({ clipboard }, text) => clipboard.writeText(text), `${second.origin}\nnothing here`);
  await app.page.keyboard.press('Control+v');
  await expect(app.page.getByRole('textbox')).toHaveValue(/nothing here$/);
  await app.page.keyboard.press('Enter');
  await settled(app, 2);
  await button(app.page, '1 row skipped').click();
  await expect(dialog(app)).toContainText('nothing here');
});

test('a file that is no store gets an error state, and is left untouched', async ({ launch, folder }) => {
  const path = join(folder, 'notes.txt');
  await writeFile(path, 'My notes. '.repeat(100));
  const app = await launch({ args: ['--store', path] });
  await expect(app.page.getByText('it is not a Leadline store')).toBeVisible();
  await expectAccessible(app, 'refused-store');
  await button(app.page, 'Try ten sample hosts').click();
  await settled(app, 10);
  expect(await readFile(path, 'utf8')).toBe('My notes. '.repeat(100));
});
