// Times `investigate --from` on lists of loopback hosts, with the built CLI. Time should grow in step with the list,
// and peak memory should not grow. Run: npm run build && node bench/batch.ts [HOSTS...]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';

const CLI = join(import.meta.dirname, '../out/main/cli.js');
const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [100, 1000, 10_000];
const PAGES = 40;
const REPORT_USAGE = `data:text/javascript,process.on('exit',()=>console.error(JSON.stringify(process.resourceUsage())))`;

/** Every host has a front page, a sitemap, and the pages that it lists. */
const server = createServer(({ url = '', headers: { host } }, response) => {
  if (url === '/sitemap.xml') {
    const entries = Array.from({ length: PAGES }, (_, page) => `<url><loc>http://${host}/minutes/${page}</loc></url>`);
    response.writeHead(200, { 'content-type': 'application/xml' }).end(`<urlset>${entries.join('')}</urlset>`);
  } else if (url === '/' || url.startsWith('/minutes/')) {
    const page = `<title>Item ${url.slice(9)}</title><p>The council met. <a href="http://records.${host}/">Records</a>`;
    response.writeHead(200, { 'content-type': 'text/html' }).end(page);
  } else response.writeHead(404).end();
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const { port } = server.address() as AddressInfo;

async function measure(hosts: number, folder: string) {
  const [list, store] = [join(folder, 'hosts.csv'), join(folder, 'store.sqlite')];
  const rows = Array.from({ length: hosts }, (_, index) => `Town ${index},http://town-${index}.localhost:${port}/`);
  writeFileSync(list, ['Name,Website', ...rows].join('\n'));

  const started = performance.now();
  const words = ['--import', REPORT_USAGE, CLI, 'investigate', '--from', list, '--json', '--store', store];
  const child = spawn(process.execPath, words, { stdio: ['ignore', 'pipe', 'pipe'] });
  const ending = Promise.all([text(child.stderr), once(child, 'close')]);
  const right = new Set<string>();
  for await (const line of createInterface(child.stdout)) {
    const { seed, probe, summary, warnings } = JSON.parse(line);
    if (probe?.count === PAGES && probe.check.state === 'passed') right.add(seed.final);
    else console.error(seed.requested, summary, probe?.check, warnings);
  }
  const [stderr] = await ending;
  const ms = performance.now() - started;
  if (right.size !== hosts) throw new Error(`Only ${right.size} of ${hosts} reports are right.\n${stderr}`);

  const usage: NodeJS.ResourceUsage = JSON.parse(stderr.slice(stderr.lastIndexOf('{')));
  return {
    hosts,
    seconds: Number((ms / 1000).toFixed(2)),
    'ms a host': Number((ms / hosts).toFixed(1)),
    'CPU ms a host': Number(((usage.userCPUTime + usage.systemCPUTime) / 1000 / hosts).toFixed(1)),
    'peak MB': Math.round(usage.maxRSS / 1024),
    'store MB': Number((statSync(store).size / 2 ** 20).toFixed(1)),
  };
}

const results = [];
for (const hosts of SIZES) {
  const folder = mkdtempSync(join(tmpdir(), 'leadline-bench-'));
  results.push(await measure(hosts, folder).finally(() => rmSync(folder, { recursive: true })));
}
console.table(results);
server.close();
