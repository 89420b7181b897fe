// What the benchmarks of the built CLI share: a loopback server, a scratch folder, and the timing of one command.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';

const CLI = join(import.meta.dirname, '../out/main/cli.js');
const REPORT_USAGE = `data:text/javascript,process.on('exit',()=>console.error(JSON.stringify(process.resourceUsage())))`;

export const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, i) => make(i));

export const folder = mkdtempSync(join(tmpdir(), 'leadline-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));

/** Where the CLI and the window keep the store of this name. */
export const storeIn = (name: string): string => join(folder, name, 'store.sqlite');

/** Gives the port. The server does not keep the benchmark running. */
export async function serve(listener: RequestListener): Promise<number> {
  const server = createServer(listener).unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

/** Runs one command on the named store, and gives what `read` makes of its output, and what it cost. */
export async function measure<T>(store: string, args: string[], read: (output: Readable) => Promise<T>, exit = 0) {
  const started = performance.now();
  const command = [process.execPath, '--import', REPORT_USAGE, CLI, '--store', storeIn(store), ...args];
  // Through a shell, since a direct child starts out with this process's peak memory as its own.
  const child = spawn('sh', ['-c', '"$@"; exit', 'sh', ...command]);
  const [output, said, [code]] = await Promise.all([read(child.stdout), text(child.stderr), once(child, 'close')]);
  const wall = performance.now() - started;
  assert.equal(code, exit, said);
  const { userCPUTime, systemCPUTime, maxRSS }: NodeJS.ResourceUsage = JSON.parse(said.slice(said.lastIndexOf('{')));
  const seconds = (ms: number) => Number((ms / 1000).toFixed(2));
  const cost = {
    'wall s': seconds(wall),
    'CPU s': seconds((userCPUTime + systemCPUTime) / 1000),
    'peak MB': Math.round(maxRSS / 1024),
  };
  return { output, cost };
}

export async function countLines(output: AsyncIterable<Buffer>): Promise<number> {
  let lines = 0;
  for await (const chunk of output) for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) lines++;
  return lines;
}

/** A file of Sources to import, one for each of these like sites. Only the first is asked. */
export async function sourcesLike(sites: string[]): Promise<string> {
  const [first] = sites;
  const store = `model-${crypto.randomUUID()}`;
  const file = join(folder, `${store}.json`);
  await measure(store, ['source', 'add', 'model', '--site', first, '--no-documents'], text);
  await measure(store, ['source', 'export', '-o', file], text);
  const model = JSON.stringify(JSON.parse(readFileSync(file, 'utf8')).sources[0]);
  const sources = sites.map((site, n) => ({ ...JSON.parse(model.replaceAll(first, site)), id: `source-${n}` }));
  writeFileSync(file, JSON.stringify({ version: 1, sources }, null, 2));
  return file;
}
