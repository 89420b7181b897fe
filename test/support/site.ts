import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';

const typed =
  (type) =>
  (body, status = 200, headers = {}) => ({ status, headers: { 'content-type': type, ...headers }, body });

export const html = typed('text/html; charset=utf-8');
export const xml = typed('application/xml');
export const plain = typed('text/plain');
export const json = (value, status = 200, headers = {}) =>
  typed('application/json')(JSON.stringify(value), status, headers);
export const pdf = (content) => typed('application/pdf')(`%PDF-1.7\n${content}`);
export const redirect = (location, status = 302) => ({ status, headers: { location }, body: '' });
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** `site`, but for the requests whose decoded path and query match `pattern`, which get `answer`. */
export const except = (site, pattern, answer) => (request) =>
  pattern.test(decodeURIComponent(request.path + request.url.search)) ? answer : site(request);

/** `site` with this robots.txt. */
export const withRobots = (site, text) => (request) =>
  request.path === '/robots.txt' ? plain(text) : answerOf(site, request);

/** `site` behind a cache that drops these query parameters. */
export const ignoring =
  (site, ...names) =>
  (request) => {
    for (const name of names) request.query.delete(name);
    return site(request);
  };

export function answerOf(site, request) {
  const route = typeof site === 'function' ? site : site[request.path];
  return typeof route === 'function' ? route(request) : route;
}

/**
 * A real HTTP server on loopback, closed when the test ends. `site` is a function of the request, or a table from
 * paths to answers or such functions. An answer is `{ status, headers, body }`; nothing is a 404, and 'handled' means
 * that the function writes to `response` itself. `delay` gives the milliseconds to wait before each answer.
 * Outside vitest, `onEnd` is given the function that closes it.
 */
export async function serve(site, { delay = () => 0, onEnd = onTestFinished } = {}) {
  const requests = [];
  const load = { now: 0, peak: 0 };
  const server = createServer({ maxHeaderSize: 2 ** 17 }, async (incoming, response) => {
    const url = new URL(`http://${incoming.headers.host}${incoming.url}`);
    const { method, headers } = incoming;
    const request = {
      method,
      url,
      path: url.pathname,
      query: url.searchParams,
      headers,
      at: performance.now(),
      response,
    };
    requests.push(request);
    load.peak = Math.max(load.peak, ++load.now);
    response.once('close', () => load.now--);
    request.body = await text(incoming).catch(() => '');
    request.form = new URLSearchParams(request.body);
    const wait = delay(request);
    if (wait) await sleep(wait);
    const answer = (await answerOf(site, request)) ?? plain('Not found', 404);
    if (answer !== 'handled') response.writeHead(answer.status, answer.headers).end(answer.body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  onEnd(close);
  const { port } = server.address();
  return {
    origin: `http://127.0.0.1:${port}`,
    port,
    server,
    requests,
    load,
    close,
    paths: () => requests.map(({ path }) => path),
  };
}
