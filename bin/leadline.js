#!/usr/bin/env node
// The CLI needs Node 26. On anything older, this runs it on the Node that is installed with the package.
import { spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { isatty } from 'node:tty';
import { fileURLToPath } from 'node:url';

const cli = new URL('../out/main/cli.js', import.meta.url);

if (Number.parseInt(process.versions.node, 10) >= 26) await import(cli);
else runOnPackagedNode();

function runOnPackagedNode() {
  const require = createRequire(import.meta.url);
  const node = require.resolve(`node/${require('node/package.json').bin.node}`);
  const child = spawn(node, [fileURLToPath(cli), ...process.argv.slice(2)], { stdio: 'inherit' });

  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => {
      // A terminal sends Ctrl-C to both processes. Passed on as well, one press would count as two.
      const childHasIt = signal === 'SIGINT' && [0, 1, 2].some(isatty);
      if (!childHasIt) child.kill(signal);
    });
  }
  child.on('error', (error) => {
    console.error(`leadline needs Node 26, and could not start its own copy: ${error.message}`);
    process.exit(1);
  });
  child.on('exit', (code, signal) => {
    if (!signal) process.exit(code);
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  });
}
