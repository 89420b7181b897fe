import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const CLI = join(import.meta.dirname, '../../out/main/cli.js');

/** A folder that is removed when the test ends. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'leadline-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The built CLI, on a store of its own. `start` gives the process; `run` waits for it. */
export function cli({ env = {}, nodeFlags = [] } = {}) {
  const folder = scratch();
  const store = join(folder, 'store.sqlite');
  const start = (...args) =>
    spawn(process.execPath, [...nodeFlags, CLI, ...args], {
      cwd: folder,
      env: { ...process.env, NO_COLOR: '1', LEADLINE_STORE: store, ...env },
    });
  const run = async (...args) => {
    const child = start(...args);
    child.stdin.end();
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
    return {
      code,
      stdout,
      stderr,
      json: () =>
        stdout
          .split('\n')
          .filter(Boolean)
          .map((line) => JSON.parse(line)),
    };
  };
  return { folder, store, start, run };
}

/** Watches a process from `start`: the JSON lines that it has printed so far, and how it ends. */
export function follow(child) {
  let output = '';
  child.stdout.setEncoding('utf8').on('data', (chunk) => (output += chunk));
  onTestFinished(() => child.kill('SIGKILL'));
  return {
    lines: () =>
      output
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
    exit: Promise.all([once(child, 'close'), text(child.stderr)]).then(([[code], stderr]) => ({ code, stderr })),
  };
}
