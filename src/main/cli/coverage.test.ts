import { hash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { BOT_WALL, changingSite, folderListing } from '#test/changing-site';
import { cli } from '#test/cli';
import { html, pdf, plain, redirect, serve, times } from '#test/site';

async function county() {
  const [town, portal, undecided, closed] = [changingSite(), changingSite(3), changingSite(), changingSite()];
  const files = times(4, (day) => `minutes-2026-03-0${day + 1}.pdf`);
  town.front = folderListing(files);
  town.instead = Object.fromEntries(files.map((name) => [`/${name}`, pdf(hash('sha256', name))]));
  closed.instead['/robots.txt'] = plain('User-agent: *\nDisallow: /minutes/\n');
  const at = async (site) => (await serve(site)).origin;
  const origins = { town: await at(town.answer), portal: await at(portal.answer) };
  const rows = [
    ['007', 'Town', origins.town],
    ['008', '=Parks', origins.town],
    ['009', 'Port', await at(() => redirect(origins.portal))],
    ['010', 'Water', await at(undecided.answer)],
    ['011', 'Schools', await at(closed.answer)],
    ['012', 'Sheriff', await at(() => BOT_WALL)],
    ['013', 'Fire', await at({ '/': html('<p>Call us') })],
    ['014', 'Cemetery', 'none'],
  ];
  const { run, folder } = cli();
  const open = () => {
    writeFileSync(
      join(folder, 'kent.csv'),
      [['Id', 'Name', 'Site', 'Status'], ...rows.map((row) => [...row, 'active'])].join('\n'),
    );
    return run('investigate', '--from', 'kent.csv');
  };
  const coverage = async (...flags) => parse((await run('coverage', ...flags)).stdout, { columns: true, bom: true });
  await open();
  return { run, open, coverage, rows, town, origins };
}

test('each row says what it holds or what stands in the way, through a week of work', async () => {
  const { run, open, coverage, rows, town, origins } = await county();
  const statuses = async () => (await coverage()).map(({ status }) => status).join(' ');
  expect(await statuses()).toBe('undecided undecided crumb undecided closed blocked nothing no-host');

  await run('source', 'add', 'town', '--site', origins.town);
  await run('source', 'add', 'port', '--site', origins.portal);
  await run('enumerate', 'town', '--rps', '0');
  expect(await statuses()).toBe('covered covered not-run undecided closed blocked nothing no-host');
  expect((await coverage()).slice(0, 3)).toMatchObject([
    {
      Id: '007',
      'fields.Status': 'active',
      sources: 'town',
      records: '4',
      truncated: 'no',
      first_year: '2026',
      newest_date: '2026-03-04',
    },
    { Name: "'=Parks", sources: 'town' },
    { Name: 'Port', sources: 'port', records: '' },
  ]);

  town.front = BOT_WALL;
  await run('enumerate', 'town', '--rps', '0');
  rows[0][1] = 'Town of Kent';
  await open();
  const after = await coverage();
  expect([after.length, after[0]]).toMatchObject([8, { Name: 'Town of Kent', status: 'failing', records: '4' }]);
});

test('the closed hosts come with what to ask, and any host takes a note', async () => {
  const { run, coverage, rows, origins } = await county();
  expect(await run('coverage', 'dismiss', `${origins.portal}/`, '--search', 'town')).toMatchObject({ code: 1 });
  await run('coverage', 'dismiss', `${origins.portal}/`, '--search', 'port');
  expect(await coverage('--status', 'crumb')).toEqual([]);
  const closed = await coverage('--status', 'closed', 'blocked');
  expect(closed.map(({ Name, ask }) => [Name, ask])).toEqual([
    ['Schools', expect.stringContaining('"Allow: /" to its robots.txt')],
    ['Sheriff', expect.stringContaining('through its bot wall')],
  ]);
  await run('note', rows[6][2], 'Paper only; ask the clerk');
  expect((await run('coverage', '--json', '--search', 'PAPER')).json()).toMatchObject([
    { fields: { Id: '013' }, note: 'Paper only; ask the clerk' },
  ]);
  await run('note', rows[6][2], '');
  expect(await coverage('--search', 'paper')).toEqual([]);
  expect(await run('note', 'unknown.example', 'x')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('is no Source'),
  });
});
