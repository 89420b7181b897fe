import { once } from 'node:events';
import { createServer } from 'node:http';
import { changingSite, folderListing, linkingTo } from '../support/changing-site.ts';
import { answerOf, html, plain, times } from '../support/site.ts';
import { town } from './town.ts';

export const LIST = times(4, (n) => `http://town-${n}.example/`);

/** The sites that the released store knows, behind a proxy on loopback, so that their addresses hold no port. */
export async function releasedSites() {
  const sites = Object.fromEntries(['clerk', 'closed', 'files', 'parks'].map((name) => [name, changingSite(12)]));
  sites.clerk.front = linkingTo('http://parks.example/', 'http://ads.example/');
  sites.closed.instead['/robots.txt'] = plain('User-agent: *\nDisallow: /');
  sites.files.front = folderListing(['budget.pdf', 'minutes.pdf']);
  Object.assign(sites, { elm: town(), oak: town({ withSitemap: true }) });
  const proxy = { sites, asked: [], stalling: [] };
  const server = createServer((incoming, response) => {
    const url = new URL(incoming.url, `http://${incoming.headers.host}`);
    proxy.asked.push(url.href);
    if (proxy.stalling.includes(`${url.origin}/`)) return;
    const site = sites[url.hostname.split('.')[0]]?.answer ?? { '/': html('<p>Welcome</p>') };
    const { status, headers, body } = answerOf(site, { url, path: url.pathname }) ?? plain('Not found', 404);
    response.writeHead(status, headers).end(body);
  });
  server.on('connect', (_request, socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    server.emit('connection', socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = `http://127.0.0.1:${server.address().port}`;
  return Object.assign(proxy, {
    env: { HTTP_PROXY: address, http_proxy: address, NO_PROXY: '', no_proxy: '' },
    close: () => server.close().closeAllConnections(),
  });
}
