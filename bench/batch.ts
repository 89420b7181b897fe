// Times `investigate --from` on lists of loopback hosts. Time should grow in step with the list, and memory not at all.
//   npm run build && node bench/batch.ts [HOSTS...]
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { folder, measure, serve, times } from './harness.ts';

const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10, 100, 1000, 10_000];
const PAGES = 40;

/** Every host has a front page, a sitemap, and the pages that it lists. */
const port = await serve(({ url = '', headers: { host } }, response) => {
  if (url === '/sitemap.xml') {
    const entries = times(PAGES, (page) => `<url><loc>http://${host}/minutes/${page}</loc></url>`);
    response.writeHead(200, { 'content-type': 'application/xml' }).end(`<urlset>${entries.join('')}</urlset>`);
  } else if (url === '/' || url.startsWith('/minutes/')) {
    const page = `<title>Item ${url.slice(9)}</title><p>The council met. <a href="http://records.${host}/">Records</a>`;
    response.writeHead(200, { 'content-type': 'text/html' }).end(page);
  } else response.writeHead(404).end();
});

async function countRight(output: NodeJS.ReadableStream): Promise<number> {
  const right = new Set<string>();
  for await (const line of createInterface(output)) {
    const { seed, probe } = JSON.parse(line);
    if (probe?.count === PAGES && probe.check.state === 'passed') right.add(seed.final);
  }
  return right.size;
}

const rows = [];
for (const hosts of SIZES) {
  const list = join(folder, 'hosts.csv');
  writeFileSync(
    list,
    ['Name,Website', ...times(hosts, (i) => `Town ${i},http://town-${i}.localhost:${port}/`)].join('\n'),
  );
  const { output, cost } = await measure(`batch-${hosts}`, ['investigate', '--from', list, '--json'], countRight);
  assert.equal(output, hosts);
  rows.push({ job: 'investigate', hosts, ...cost });
}
console.table(rows);
