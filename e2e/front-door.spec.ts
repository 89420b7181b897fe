import { closedSite, onePageSite, slowSite, townSite } from '../test/support/doubtful-sites.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';
import { button, card, dialog, host, hosts, paste, pick, settled } from './support/triage.ts';

test('the Seeds list says which hosts are closed, unconfirmed or not checked', async ({ app, serve }) => {
  const [closed, slow, small] = await Promise.all([closedSite, slowSite, onePageSite].map((site) => serve(site)));
  await paste(app, closed.origin, slow.origin, small.origin);
  await settled(app, 3);
  await expect(hosts(app)).toHaveText([/Closed/, /Unconfirmed/, /Not checked/]);
  await pick(app, `${closed.port}`);
  await expect(app.region('Evidence')).toContainText("Ask the site's keeper");
  await expectAccessible(app, 'closed');
  await pick(app, `${slow.port}`);
  await expect(app.region('Probe').getByRole('button', { name: 'Patient look, up to 7 minutes' })).toBeVisible();
  await expectAccessible(app, 'patient');
});

test('each place behind a front page is decided on and promoted by itself', async ({ app, serve, cli }) => {
  const { origin, port } = await serve(townSite);
  await paste(app, origin);
  await settled(app, 1);
  await expect(app.region('Crumbs')).toContainText('Past minutes');
  await expectAccessible(app, 'front-door');
  const promote = async (key, found) => {
    await button(card(app, key), 'Promote').click();
    await expect(dialog(app)).toContainText(found);
    await button(dialog(app), 'Promote').click();
    await expect(card(app, key)).toContainText('Source');
  };
  await promote('document-index@/meet', /[1-9]\d* documents/);
  await button(card(app, 'document-index@/money'), 'Accept').click();
  await expect(app.region('Probe')).toContainText('all on other hosts');
  await settled(app, 1);
  await promote('document-index@/money', /[1-9]\d* offsite files/);
  await expect(host(app, `${port}`)).toContainText('Source');
  await expectAccessible(app, 'two-places');
  const { sources } = JSON.parse((await cli('source', 'export')).stdout);
  expect(sources.map(({ site }) => site)).toEqual([`${origin}/meet`, `${origin}/money`]);
});
