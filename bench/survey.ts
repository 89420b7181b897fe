// Times the crawl and both kinds of discovery through the built CLI, at the usual size and ten times it.
//   npm run build && node bench/survey.ts [--pages 500] [--words 100]
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import type { Survey } from '../src/shared/survey.ts';

const CLI = join(import.meta.dirname, '../out/main/cli.js');
const REPORT_USAGE = `data:text/javascript,process.on('exit',()=>console.error(JSON.stringify(process.resourceUsage())))`;
const ROOMY = '--json --rps 0 --concurrency 8 --max-requests 1000000 --max-bytes 64GiB --max-depth 50 --max-time 3600';
/** One word in so many is real. */
const REAL = 10;

const { values } = parseArgs({
  options: { pages: { type: 'string', default: '500' }, words: { type: 'string', default: '100' } },
});
const times = (count: number, make: (index: number) => string): string[] =>
  Array.from({ length: count }, (_, i) => make(i));

// About 200 KB, as content systems write it: CRLF, entities, inline scripts, single quotes and a long menu.
const MENU = times(
  120,
  (n) => `<li class='item'><a href="/page/${n}" title="Section ${n}"><span>Section ${n}</span></a></li>`,
);
const ROWS = times(
  600,
  (n) =>
    `<tr class="row"><td nowrap>20${10 + (n % 17)}-03-1${n % 10}</td><td><b>Parks &amp; Recreation</b>&nbsp;regular meeting, with the ` +
    `notices and reports that were laid before it</td><td><A HREF="/files/${n % 50}.pdf?v=1&amp;inline=1">Agenda</A> ` +
    `<img src="/icon.png" alt="" width=16></td></tr>`,
);
const SCRIPT = `<script>var menu = ${JSON.stringify(times(900, (n) => `Entry ${n} of the menu`))};</script>`;
const page = (main: string): string =>
  `<!DOCTYPE html><html><head><title>Town</title>${SCRIPT}</head><body><nav><ul>${MENU.join('\r\n')}</ul></nav>` +
  `<form><input type="hidden" name="state" value="${randomBytes(300).toString('base64')}"></form>` +
  `<main>${main}<p>Generated ${new Date().toISOString()}</p></main></body></html>`;
const TABLE = `<table>${ROWS.join('\r\n')}</table>`;

let pages = 0;
const isReal = (word: string): boolean => Number(/^\/?word(\d+)\/?$/.exec(word)?.[1]) % REAL === 0;

function answer({ pathname, searchParams }: URL): string {
  const number = pathname === '/' ? 0 : Number(/^\/page\/(\d+)$/.exec(pathname)?.[1]);
  if ([...searchParams.keys()].some(isReal)) return page('<p>No meeting matches.</p>');
  if (Number.isNaN(number)) return page(isReal(pathname) ? TABLE : `<p>Sorry, ${pathname} is not here.</p>`);
  const below = times(8, (n) => `<a href="/page/${(number * 8 + n + 1) % pages}">Read on</a>`);
  return page(below.join('') + TABLE);
}

const server = createServer(({ url = '' }, response) => {
  response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' });
  response.end(url === '/robots.txt' ? '' : answer(new URL(url, origin)));
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
const folder = mkdtempSync(join(tmpdir(), 'leadline-bench-'));
const rows: Record<string, unknown>[] = [];

async function measure(job: string, size: number, ...args: string[]): Promise<Survey> {
  const started = performance.now();
  const command = [
    '--import',
    REPORT_USAGE,
    CLI,
    'survey',
    origin,
    '--store',
    join(folder, 'store'),
    ...ROOMY.split(' '),
  ];
  // Through a shell, since a direct child starts out with this process's peak memory as its own.
  const child = spawn('sh', ['-c', '"$@"; exit', 'sh', process.execPath, ...command, ...args]);
  const [printed, said, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  const seconds = (performance.now() - started) / 1000;
  assert.equal(code, 0, said);
  const survey: Survey = JSON.parse(printed);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(said.trim().split('\n').at(-1) ?? '');
  rows.push({
    job,
    size,
    requests: survey.usage.requests,
    'MB read': Math.round(survey.usage.bytes / 1e6),
    'wall s': Number(seconds.toFixed(2)),
    'CPU s': Number(((userCPUTime + systemCPUTime) / 1e6).toFixed(2)),
    'peak MB': Math.round(maxRSS / 1024),
  });
  return survey;
}

try {
  for (const scale of [1, 10]) {
    pages = Math.max(Number(values.pages), MENU.length) * scale;
    const { endpoints } = await measure(
      'crawl',
      pages,
      '--max-pages',
      `${pages + 1}`,
      '--max-addresses',
      `${pages * 2}`,
    );
    assert.equal(endpoints.filter(({ status }) => status === 200).length, pages + 1);

    const words = times(Number(values.words) * scale, (n) => `word${n}`);
    const real = words.filter(isReal).length;
    const list = join(folder, 'words.txt');
    writeFileSync(list, words.join('\n'));
    const probing = ['--max-pages', '1', '--permitted'];
    const found = await measure('directories', words.length, ...probing, '--directory-words', list);
    assert.equal(found.endpoints.filter(({ via }) => via === 'directory').length, real);
    const { parameters } = await measure('parameters', words.length, ...probing, '--parameter-words', list);
    assert.equal(parameters.length, real);
  }
  console.table(rows);
} finally {
  server.close();
  rmSync(folder, { recursive: true });
}
