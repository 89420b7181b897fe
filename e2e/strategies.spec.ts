import { expect, expectAccessible, test } from './support/fixtures.ts';

test('the Strategies view lists what the CLI lists, and can be searched', async ({ app, cli }) => {
  const { stdout } = await cli('strategies', '--json');
  await app.showView('Strategies');
  const entries = app.page.getByRole('heading', { level: 3 });
  await expect(entries).toHaveCount(stdout.match(/"keyed"/g).length);
  await expectAccessible(app, 'strategies');

  await app.page.getByRole('searchbox').fill('query-box');
  await expect(entries).toHaveCount(1);
  await app.page.getByRole('searchbox').fill('no such product');
  await expect(app.page.getByText('No strategy matches')).toBeVisible();
});
