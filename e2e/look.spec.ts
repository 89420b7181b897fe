import { html, times, xml } from '../test/support/site.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';
import { button, dialog, hosts, paste, pick, settled, startSamples } from './support/triage.ts';

test.describe.configure({ timeout: 180_000 });

test('every outcome of the samples passes axe', async ({ app }) => {
  await expect(button(app.page, 'Try ten sample hosts')).toBeVisible();
  await expectAccessible(app, 'welcome');
  await startSamples(app);
  for (const name of ['clerk', 'agendas', 'budget', 'court', 'council', 'parks', 'sheriff', 'archive']) {
    await pick(app, name);
    await expectAccessible(app, name);
  }
});

test('every dialog passes axe', async ({ app }) => {
  await startSamples(app);
  await pick(app, 'budget');
  const dialogs = {
    e: 'evidence',
    y: 'guard',
    'Shift+R': 'note',
    '?': 'keys',
    'Control+k': 'palette',
    'Control+,': 'settings',
  };
  for (const [key, name] of Object.entries(dialogs)) {
    await app.page.keyboard.press(key);
    await expect(dialog(app)).toBeVisible();
    await expectAccessible(app, name);
    await app.page.keyboard.press('Escape');
    await expect(dialog(app)).toBeHidden();
  }
  await button(app.page, 'More for this host').click();
  await expect(app.page.getByRole('menu')).toBeVisible();
  await expectAccessible(app, 'menu');
});

test('it holds with very long addresses and right-to-left text, also at 200% zoom', async ({ app, serve }) => {
  const long = `/${'very-long-folder-name/'.repeat(40)}`;
  const title = 'محاضر اجتماعات المجلس البلدي لعام 2024 (الجزء الأول)';
  const site = await serve(({ path, url: { origin } }) => {
    const item = (n) => `<item><title>${title} ${n}</title><link>${origin}${long}${n}</link></item>`;
    if (path === '/feed')
      return xml(`<rss version="2.0"><channel><title>${title}</title>${times(30, item).join('')}</channel></rss>`);
    const links = `<link rel="alternate" type="application/rss+xml" href="/feed"><a href="http://${'a'.repeat(60)}.localhost:9${long}">x</a>`;
    return path.startsWith(long)
      ? html(`<title>${title.repeat(5)}</title>${links}<p>${path.slice(-2).repeat(99)}</p>`)
      : undefined;
  });
  await paste(app, site.origin + long);
  await settled(app, 1);
  const overflowing = () =>
    app.page.evaluate(() =>
      [
        ...document.querySelectorAll(
          'html, .top-bar, .tabs, .host-header, .pane-body, .stacked-panes, .view-body, .details',
        ),
      ]
        .filter((element) => element.scrollWidth > element.clientWidth)
        .map((element) => element.parentElement?.ariaLabel ?? element.className),
    );
  await expect(app.region('Probe')).toContainText(title);
  expect(await overflowing()).toEqual([]);
  await expectAccessible(app, 'awkward');

  await app.window.evaluate(({ webContents }) => webContents.setZoomFactor(2));
  await expect(app.page.locator('.stacked-panes')).toBeVisible();
  expect(await overflowing()).toEqual([]);
  await expectAccessible(app, 'zoomed');
  await button(app.region('Evidence'), 'Accept').click();
  await expect(hosts(app)).toContainText('Accepted');
  await app.page.keyboard.press('y');
  await expect(hosts(app)).toContainText('Source');
  for (const view of ['Sources', 'Crumbs', 'Strategies']) {
    await app.showView(view);
    await expect(app.page.getByRole('heading', { level: 2 }).first()).toBeVisible();
    expect(await overflowing()).toEqual([]);
    await expectAccessible(app, `zoomed-${view}`);
  }
});

test('the window’s size and its panes are remembered', async ({ launch }) => {
  let app = await launch({ size: [1400, 850] });
  const seedsWidth = async () => Math.round((await app.region('Seeds').boundingBox()).width);
  await expect.poll(() => app.page.evaluate(() => innerWidth)).toBe(1400);
  const before = await seedsWidth();
  await app.page.getByRole('separator', { name: 'Resize Seeds' }).press('ArrowRight');
  await expect.poll(seedsWidth).toBeGreaterThan(before);
  const [width, bounds] = [await seedsWidth(), await app.window.evaluate((it) => it.getBounds())];
  await app.electron.close();

  app = await launch({ size: null });
  expect(await app.window.evaluate((it) => it.getBounds())).toEqual(bounds);
  await expect.poll(seedsWidth).toBe(width);
});
