// Makes fixtures/elm.sqlite.gz with the CLI of commit 7302412: node test/released/make-elm.ts PATH/TO/cli.js
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { ELM_LIST, elm } from './elm.ts';
import { releasedSites } from './sites.ts';

const folder = mkdtempSync(join(tmpdir(), 'leadline-released-'));
const proxy = await releasedSites();
proxy.sites.elm = elm();
const run = (...args) =>
  promisify(execFile)(process.execPath, [resolve(process.argv[2]), ...args, '--store', 'store.sqlite'], {
    cwd: folder,
    env: { ...process.env, ...proxy.env },
  });

writeFileSync(join(folder, 'list.csv'), ELM_LIST);
await run('investigate', '--from', 'list.csv');
await run('promote', '--all');
await run('note', 'elm-meetings', 'Ask for Ada');
await run('enumerate', '--all', '--rps', '0');
proxy.sites.elm.meetings++;
await run('enumerate', '--all', '--rps', '0');

writeFileSync(
  join(import.meta.dirname, 'fixtures/elm.sqlite.gz'),
  gzipSync(readFileSync(join(folder, 'store.sqlite'))),
);
proxy.close();
rmSync(folder, { recursive: true });
