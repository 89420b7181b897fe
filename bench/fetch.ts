// Times `fetch` against `wget -i` on many far hosts, and measures its memory on one large file.
//   npm run build && node_modules/.bin/node bench/fetch.ts [many|large]
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { hash, randomBytes } from 'node:crypto';
import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import type { IncomingMessage, RequestListener } from 'node:http';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { countLines, folder, measure, serve, sourcesLike, times } from './harness.ts';

const HOSTS = 40;
const FILES_EACH = 50;
const ROUND_TRIP_MS = 80;
const FILE = randomBytes(100 * 1024);
const MIB = randomBytes(2 ** 20);
const LARGE_MIB = 2048;

const headOf = ({ headers, url }: IncomingMessage): Buffer =>
  Buffer.from(`%PDF-1.7\n${hash('sha256', `${headers.host}${url}`)}\n`);
const linkTo = (n: number): string =>
  `<li><a href="/files/${n}.pdf">March ${(n % 28) + 1}, ${1990 + n} Minutes</a></li>`;
const pageOf = (files: number): string =>
  `<!doctype html><title>Minutes</title><main><h1>Minutes</h1><ul>${times(files, linkTo).join('')}</ul></main></html>`;

function town(files: number, sendFile: RequestListener): RequestListener {
  return (request, response) => {
    if (request.url?.startsWith('/files/')) return sendFile(request, response);
    const isList = request.url === '/minutes';
    response.writeHead(isList ? 200 : 404, { 'content-type': 'text/html' }).end(isList ? pageOf(files) : '');
  };
}

/** A store whose Sources have each been run once. */
async function runSources(store: string, ports: number[]): Promise<void> {
  const sources = await sourcesLike(ports.map((port) => `http://127.0.0.1:${port}/minutes`));
  await measure(store, ['source', 'import', sources], text);
  await measure(store, ['enumerate', '--all', '--rps', '0'], text);
}

async function many(): Promise<object[]> {
  const arrivals = times(HOSTS, (): number[] => []);
  const farHost = (host: number) =>
    town(FILES_EACH, (request, response) => {
      arrivals[host].push(performance.now());
      const body = Buffer.concat([headOf(request), FILE]);
      setTimeout(() => response.writeHead(200, { 'content-length': body.length }).end(body), ROUND_TRIP_MS);
    });
  await runSources('many', await Promise.all(times(HOSTS, (host) => serve(farHost(host)))));
  for (const list of arrivals) list.length = 0;
  const first = await measure('many', ['fetch', join(folder, 'kept')], countLines);
  assert.equal(first.output, HOSTS * FILES_EACH);
  const rates = arrivals.map((at) => (1000 * (at.length - 1)) / (at[at.length - 1] - at[0]));
  const again = await measure('many', ['fetch', join(folder, 'kept')], countLines);
  assert.equal(arrivals.flat().length, HOSTS * FILES_EACH);

  const list = join(folder, 'urls.txt');
  writeFileSync(list, (await measure('many', ['records', '--format', 'urls'], text)).output);
  const started = performance.now();
  await promisify(execFile)('wget', ['-q', '--no-proxy', '-x', '-P', join(folder, 'wget'), '-i', list]);
  assert.equal(arrivals.flat().length, 2 * HOSTS * FILES_EACH);
  return [
    { job: 'fetch 2,000 files', ...first.cost, 'fastest host, a second': Number(Math.max(...rates).toFixed(2)) },
    { job: 'fetch again', ...again.cost },
    { job: 'wget -i', 'wall s': Math.round((performance.now() - started) / 1000) },
  ];
}

async function large(): Promise<object[]> {
  let mibs = 1;
  const port = await serve(
    town(5, (request, response) => {
      const head = headOf(request);
      const count = request.url === '/files/0.pdf' ? mibs : 1;
      response.writeHead(200, { 'content-length': count * MIB.length });
      Readable.from([head, MIB.subarray(head.length), ...times(count - 1, () => MIB)]).pipe(response);
    }),
  );
  await runSources('large', [port]);
  mibs = LARGE_MIB;
  const kept = join(folder, 'kept-large');
  const { cost } = await measure('large', ['fetch', kept], text);
  const sizes = readdirSync(kept, { recursive: true, encoding: 'utf8' }).map((path) => statSync(join(kept, path)).size);
  rmSync(kept, { recursive: true });
  assert.equal(Math.max(...sizes), LARGE_MIB * MIB.length);
  return [{ job: 'fetch a 2 GB file', ...cost }];
}

const JOBS: Record<string, () => Promise<object[]>> = { many, large };
const rows = [];
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(JOBS))
  rows.push(...(await JOBS[name]()));
console.table(rows);
