import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { certify, serveTls } from '../test/support/certificates.ts';
import { html, plain, times } from '../test/support/site.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';
import { button, paste, settled } from './support/triage.ts';

const links = (...hrefs) => hrefs.map((href) => `<a href="${href}">link</a>`).join('');
const page = (title, body = '') =>
  html(`<title>${title}</title><form action="/find"><input name="terms"><select name="scope"></select></form>${body}`);

const TOWN = {
  '/': page(
    'Town of Millbrook',
    links('/council/', '/council/members', '/parks/', '/budget/2025.pdf', '/gone', 'https://pay.vendor.example/'),
  ),
  '/council/': ({ query }) =>
    page('Council', times(4, (n) => `<p>Regular meeting ${n + (query.get('page') === '2' ? 5 : 1)}</p>`).join('')),
  '/council/members': page('Members <img src=x onerror=alert(1)>'),
  '/parks/': page('Parks and recreation'),
  '/files/': html(`<title>Index of /files/</title><h1>Index of /files/</h1><pre>${links('minutes.pdf')}</pre>`),
};

async function fillIn({ page }, limits) {
  for (const [label, value] of Object.entries({ 'Requests a second': 0, ...limits })) {
    await page.getByRole('dialog').getByLabel(label, { exact: true }).fill(String(value));
  }
}

async function newSurvey(app, origin, limits = {}) {
  await app.showView('Surveys');
  await button(app.page, 'New survey').click();
  await fillIn(app, { 'Host or address': origin, ...limits });
}

test('a host that nothing recognises is surveyed, with permission, and its listing investigated', async ({
  app,
  serve,
  folder,
}) => {
  const { page } = app;
  const { origin, requests, port } = await serve(TOWN);
  await paste(app, origin);
  await settled(app, 1);
  await button(page, 'Survey').click();
  await expect(page.getByLabel('Host or address')).toHaveValue(origin);

  await fillIn(app, {});
  await page.getByLabel('Look for directories').check();
  await page.getByLabel('Look for parameters').check();
  const words = {
    name: 'words.txt',
    mimeType: 'text/plain',
    buffer: Buffer.from('\ufefffiles\r\nagendas\r\n', 'utf16le'),
  };
  await page.getByLabel('A file of words for directories').setInputFiles(words);
  await expect(page.getByText('2 words')).toBeVisible();
  await expectAccessible(app, 'survey-start');
  const before = requests.length;
  await button(page, 'Continue').click();
  await expect(page.getByRole('dialog')).toContainText(/up to [\d,]+ requests that no page links to/);
  await expect(button(page, 'Start survey')).toBeDisabled();
  await page.getByLabel(`I am permitted to probe 127.0.0.1:${port}`).check();
  await expectAccessible(app, 'survey-permission');
  expect(requests).toHaveLength(before);
  await button(page, 'Start survey').click();

  const chosen = app.region('Chosen survey');
  await expect(chosen.getByRole('status')).toContainText(/Complete.*Permission to probe was confirmed here/, {
    timeout: 30_000,
  });
  const rows = chosen.getByRole('option');
  await expect(rows).toHaveText([
    /^\/Town of Millbrook7 found/,
    /budget\/2025.pdf.*not fetched/,
    /council\//,
    /members.*<img src=x/,
    /files\/.*discovered/,
    /minutes.pdf/,
    /parks\//,
  ]);
  await rows.nth(2).click();
  await page.keyboard.press('ArrowLeft');
  await expect(rows).toHaveCount(6);
  await rows.nth(3).click();
  const legs = chosen.getByRole('list', { name: 'Responses compared' }).getByRole('listitem');
  await expect(legs).toHaveText([/control\/\{random\}\/404/, /control.*404/, /candidate\/files\/200/, /replay.*200/]);
  await expectAccessible(app, 'survey-endpoints');

  await button(chosen, 'Parameters 1').click();
  await expect(legs).toHaveText([
    /baseline.*meeting 1/,
    /control.*meeting 1/,
    /candidate.*page=2.*meeting 5/,
    /replay/,
  ]);
  await expect(button(chosen, 'Investigate /council/?page=2')).toBeVisible();
  await expectAccessible(app, 'survey-parameters');
  await button(chosen, 'Forms 1').click();
  await expect(rows).toHaveText([/GET\/findscope, terms/]);
  await expectAccessible(app, 'survey-forms');
  await button(chosen, /^Skipped/).click();
  await chosen.getByLabel('Filter').fill('gone');
  await expect(chosen.getByRole('list', { name: 'Skipped' })).toHaveText(/^\/gone.*It answers 404.$/);
  await expectAccessible(app, 'survey-skipped');
  await app.showView('Strategies');
  await app.showView('Surveys');
  await expect(chosen.getByLabel('Filter')).toHaveValue('gone');
  await expect(chosen.getByRole('list', { name: 'Skipped' })).toBeVisible();

  await app.pickFile(join(folder, 'survey.json'));
  await button(chosen, 'Save as JSON').click();
  await expect(page.getByText(/^Saved /)).toBeVisible();
  const saved = await readFile(join(folder, 'survey.json'), 'utf8');
  expect(JSON.parse(saved).permission).toMatchObject({ host: `127.0.0.1:${port}`, via: 'window' });
  expect(saved).not.toContain('llprobe');

  await button(app.region('Seeds to investigate'), 'Investigate /files/').click();
  await expect(app.region('Probe')).toContainText('minutes.pdf');
});

test('a survey shows its limits being spent, goes on in another view, and keeps what it has when cancelled', async ({
  app,
  serve,
}) => {
  const { origin } = await serve({ ...TOWN, '/': page('Town', links('/council/', '/slow')), '/slow': () => 'handled' });
  await app.showView('Surveys');
  await expectAccessible(app, 'survey-empty');
  await newSurvey(app, 'ftp://town.example');
  await button(app.page, 'Start survey').click();
  await expect(app.page.getByRole('alert')).toContainText('only http and https');
  await fillIn(app, { 'Host or address': origin });
  await button(app.page, 'Start survey').press('Enter');

  const chosen = app.region('Chosen survey');
  await expect(chosen.getByRole('meter', { name: 'pages' })).toHaveAttribute('aria-valuetext', '2 of 100');
  await app.showView('Strategies');
  await app.showView('Surveys');
  await button(chosen, 'Cancel').click();
  await expect(chosen.getByRole('status')).toContainText('Cancelled');
  await expect(chosen.getByRole('option')).toHaveCount(2);
  await expect(app.page.getByRole('listbox', { name: 'Surveys' })).toContainText('cancelled, at least 2 endpoints');
  await expectAccessible(app, 'survey-cancelled');
});

test("a large crawl runs on threads of its own, and the command line's surveys show beside it", async ({
  app,
  serve,
  cli,
}) => {
  const filler = `<p>${'Some words of a page. '.repeat(20)}</p>`.repeat(300);
  const { origin } = await serve(({ path }) =>
    page('Page', filler + links(...(path === '/' ? times(200, (n) => `/s${n % 9}/${n}`) : []))),
  );
  await cli('survey', origin, '--max-pages', '1');
  const warnings = [];
  app.electron
    .process()
    .stderr.on('data', (text) => /Warning: .*Error|task-thread/.test(text) && warnings.push(`${text}`));
  await newSurvey(app, origin, { Pages: 500 });
  await button(app.page, 'Start survey').click();
  const surveys = app.page.getByRole('listbox', { name: 'Surveys' }).getByRole('option');
  await expect(surveys).toHaveText([/201 endpoints/, /at least 1 endpoint/], { timeout: 60_000 });
  await expect(app.region('Chosen survey').getByRole('option')).toHaveCount(10);
  expect(warnings).toEqual([]);
  await surveys.last().click();
  await expect(app.region('Chosen survey')).toContainText('the page limit was reached');
});

test('"Survey again" starts from the same choices, and a deleted survey does not come back as the next', async ({
  app,
  serve,
  cli,
}) => {
  const { page } = app;
  const [town, village] = [await serve(TOWN), await serve({ '/': html('<title>Village of Ash</title>') })];
  await newSurvey(app, town.origin, { Pages: 3 });
  await page.getByLabel('Look for directories').check();
  await button(page, 'Edit').click();
  await page.getByLabel('Words for directories, one a line').fill('files\nbids');
  await button(page, 'Continue').click();
  await page.getByLabel(/^I am permitted/).check();
  await button(page, 'Start survey').click();
  const chosen = app.region('Chosen survey');
  await button(chosen, /^Survey again/).click();
  await expect(page.getByLabel('Pages', { exact: true })).toHaveValue('3');
  await expect(page.getByLabel('Words for directories, one a line')).toHaveValue('files\nbids');
  await expect(page.getByLabel('Look for parameters')).not.toBeChecked();
  await button(page.getByRole('dialog'), 'Cancel').click();

  await button(chosen, 'Delete this survey').click();
  await button(page.getByRole('dialog'), 'Delete').click();
  await expect(page.getByText('No surveys yet')).toBeVisible();
  await cli('survey', village.origin);
  await expect(chosen.getByRole('option')).toHaveText([/Village of Ash/]);
});

test('"Survey again" takes its pace from Settings as they now are', async ({ app, serve, cli }) => {
  const { page } = app;
  const { origin } = await serve({ '/': html('<title>Village of Ash</title>') });
  await cli('survey', origin, '--max-pages', '7');
  await button(page, 'Settings').click();
  await page
    .getByRole('dialog')
    .getByLabel(/Requests a second/)
    .last()
    .fill('2');
  await button(page.getByRole('dialog'), 'Save').click();
  await app.showView('Surveys');
  await button(page, /^Survey again/).click();
  await expect(page.getByLabel('Requests a second')).toHaveValue('2');
  await expect(page.getByLabel('Pages', { exact: true })).toHaveValue('7');
});

test('the chosen survey stays chosen when another arrives', async ({ app, serve, cli }) => {
  const [ash, elm] = [
    await serve({ '/': html('<title>Ash</title>') }),
    await serve({ '/': html('<title>Elm</title>') }),
  ];
  await cli('survey', ash.origin);
  await app.showView('Surveys');
  await expect(app.region('Chosen survey')).toContainText('Ash');
  await cli('survey', elm.origin);
  await expect(app.page.getByRole('listbox', { name: 'Surveys' }).getByRole('option')).toHaveCount(2);
  await expect(app.region('Chosen survey')).toContainText('Ash');
});

test('a survey that fails for a missing certificate offers to fetch it', async ({ launch, serve, folder, onEnd }) => {
  const root = certify(folder, 'root', { authority: true });
  const middle = certify(folder, 'middle', { authority: true, issuer: root });
  const issuer = await serve({ '/middle.crt': plain(middle.cert) });
  const leaf = certify(folder, 'leaf', { issuer: middle, issuerAt: `${issuer.origin}/middle.crt` });
  const site = await serveTls(leaf, '<p>Welcome</p>', onEnd);
  const app = await launch({ env: { NODE_EXTRA_CA_CERTS: root.certFile } });
  await newSurvey(app, site.origin);
  await button(app.page, 'Start survey').click();
  await expect(app.region('Chosen survey')).toContainText('does not send the intermediate certificate');
  await expectAccessible(app, 'survey-certificate');
  await button(app.page, 'Fetch the missing certificate').click();
  await button(app.page, 'Start survey').press('Enter');
  await expect(app.region('Chosen survey')).toContainText('1 endpoint');
});
