import { expect, test } from 'vitest';
import { cli } from '#test/cli';
import { serve } from '#test/site';
import { indexedSite } from '../../strategies/sitemap/imitation.ts';
import { hostileHosts } from './hosts.ts';

test('in one batch under a 512 MB heap, each hostile host ends in a bounded result and a good host finishes', async () => {
  const bystander = await serve({});
  const hosts = {
    ...hostileHosts(bystander.origin),
    'a good host': [indexedSite(), { probe: { count: 120, truncated: false } }],
  };
  const served = await Promise.all(
    Object.entries(hosts).map(async ([name, [site, expected]]) => ({ name, expected, ...(await serve(site)) })),
  );

  const { run } = cli({ nodeFlags: ['--max-old-space-size=512'] });
  const { json, stderr } = await run(
    'investigate',
    '--json',
    '--timeout',
    '10',
    '--max-time',
    '60',
    ...served.map(({ origin }) => origin),
  );
  expect(stderr).toBe('');

  const reports = json();
  for (const { name, origin, requests, expected } of served) {
    const report = reports.find(({ seed }) => seed.requested === origin);
    const { warnings = [], ...rest } = expected;
    expect.soft({ ...report, ledger: undefined }, name).toMatchObject(rest);
    for (const warning of warnings) expect.soft(report.warnings, name).toContainEqual(expect.objectContaining(warning));
    expect.soft(requests.length, name).toBeLessThanOrEqual(25);
    expect.soft(JSON.stringify(report).length, name).toBeLessThan(2 ** 19);
  }
  expect(bystander.requests).toEqual([]);
}, 120_000);
