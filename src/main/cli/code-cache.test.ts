import { execFile } from 'node:child_process';
import { cpSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { CLI, cli, scratch } from '#test/cli';

test("V8 accepts the build's code cache", async () => {
  const { stdout } = await cli({ nodeFlags: ['--profile-deserialization'] }).run('strategies');
  const sizes = [...stdout.matchAll(/Deserializing from (\d+) bytes/g)].map(([, bytes]) => Number(bytes));
  expect(Math.max(...sizes), 'the strategies come from it').toBeGreaterThan(500_000);
  expect(stdout).not.toContain('Cached code failed');
});

test('the CLI says the same where the cache is refused, or was made for another Node', async () => {
  const { stdout } = await cli().run('strategies');
  expect(stdout).toContain('sitemap');
  expect((await cli({ nodeFlags: ['--no-opt'] }).run('strategies')).stdout).toBe(stdout);

  const copy = scratch();
  cpSync(dirname(CLI), copy, { recursive: true, filter: (path) => !path.endsWith('code-cache') });
  expect((await promisify(execFile)(process.execPath, [join(copy, 'cli.js'), 'strategies'])).stdout).toBe(stdout);
});
