// The loopback sites that bench/window.ts works on. They have a thread of their own, so that serving delays no timing.
import { createServer } from 'node:http';
import { parentPort } from 'node:worker_threads';

const TOWN_DELAY_MS = 80;
const PER_SITEMAP = 50_000;

const times = (count: number, make: (index: number) => string): string =>
  Array.from({ length: count }, (_, i) => make(i)).join('');
const urlset = (host: string, from: number, count: number): string =>
  `<urlset>${times(count, (n) => `<url><loc>http://${host}/minutes/${from + n}</loc><lastmod>2024-01-15</lastmod></url>`)}</urlset>`;
const links = (n: number): string => times(20, (i) => `<a href="/minutes/${(n * 20 + i) % 1999}">Item</a>`);
const FILLER = times(800, (i) => `<p class="item">The council heard item ${i}, and resolved as set out below.</p>`);

/** `town-N` lists 600 pages, slowly; `quick-N` lists 40; `large` lists 1,000,000; `linked` is 2,000 pages of 60 KB. */
function bodyOf(host: string, path: string): string | undefined {
  const [kind] = host.split(/[-.]/);
  const n = Number(/\d+/.exec(path)?.[0] ?? 0);
  if (path === '/' || path.startsWith('/minutes/')) {
    return `<title>Item ${n}</title><p>The council met. <a href="http://records.${host}/">Records</a>${kind === 'linked' ? links(n) + FILLER : ''}`;
  }
  if (kind === 'large' && path.startsWith('/part-')) return urlset(host, n * PER_SITEMAP, PER_SITEMAP);
  if (path !== '/sitemap.xml' || kind === 'linked') return undefined;
  if (kind !== 'large') return urlset(host, 0, kind === 'town' ? 600 : 40);
  return `<sitemapindex>${times(20, (i) => `<sitemap><loc>http://${host}/part-${i}.xml</loc></sitemap>`)}</sitemapindex>`;
}

const server = createServer(({ url = '', headers: { host = '' } }, response) => {
  const body = bodyOf(host, url);
  const type = url.endsWith('.xml') ? 'application/xml' : 'text/html';
  setTimeout(
    () => response.writeHead(body ? 200 : 404, { 'content-type': type }).end(body),
    host.startsWith('town') ? TOWN_DELAY_MS : 0,
  );
});
server.listen(0, '127.0.0.1', () => parentPort?.postMessage(server.address()));
