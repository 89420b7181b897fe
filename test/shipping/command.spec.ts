import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { serve } from '#test/site';
import { indexedSite } from '../../strategies/sitemap/imitation.ts';
import { newcomer } from './newcomer.ts';

const childrenOf = ({ pid }) => readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];

describe.each(['From a tarball', 'From git'])('%s', (heading) => {
  let user;
  beforeAll(async () => {
    user = await newcomer();
    await user.follow(heading);
    user.deleteClone();
    return user.leave;
  });

  /** Starts an investigation of a host that never answers, and waits until it is under way. */
  async function stalled(command) {
    const { origin, requests } = await serve(() => 'handled');
    const [program, ...args] = command(origin);
    const child = spawn(program, args, { cwd: user.home, env: user.env });
    onTestFinished(() => child.kill());
    const ending = Promise.all([once(child, 'exit'), text(child.stdout)]);
    await vi.waitFor(() => expect(requests).not.toHaveLength(0), { timeout: 20_000 });
    return { child, ending: ending.then(([[code, signal], stdout]) => ({ code, signal, stdout })) };
  }
  const onNode20 = (origin) => ['leadline', 'investigate', origin];
  const onNode26 = (origin) => [process.execPath, join(user.home, 'global/bin/leadline'), 'investigate', origin];

  test('leadline investigates a host on Node 20', async () => {
    const { origin } = await serve(indexedSite());
    expect((await user.shell('node --version')).stdout).toMatch(/^v20\./);

    const report = JSON.parse((await user.shell(`leadline investigate --json ${origin}`)).stdout);
    expect(report.recognitions[0].strategy).toBe('sitemap');
    expect(report.probe.addresses).toHaveLength(120);
  });

  test('its exit code is passed on', async () => {
    await expect(user.shell('leadline --no-such-option')).rejects.toMatchObject({ code: 2 });
  });

  test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])('%s ends it as on Node 26, where it is one process', async (signal) => {
    const [direct, launched] = await Promise.all([stalled(onNode26), stalled(onNode20)]);
    expect(childrenOf(direct.child)).toHaveLength(0);
    const [second] = childrenOf(launched.child);

    direct.child.kill(signal);
    launched.child.kill(signal);
    const [expected, actual] = await Promise.all([direct.ending, launched.ending]);
    expect([actual.code, actual.signal]).toEqual([expected.code, expected.signal]);
    expect(() => process.kill(Number(second), 0)).toThrow('ESRCH');
  });

  test('one Ctrl-C in a terminal counts once, so the run ends in good order', async () => {
    const inTerminal = (origin) => ['script', '-qec', `exec leadline investigate --json ${origin}`, '/dev/null'];
    const { child, ending } = await stalled(inTerminal);
    child.stdin.write('\x03');
    expect((await ending).stdout).toContain('"outcome"');
  });
});
