import { Readable } from 'node:stream';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import { expect } from 'vitest';
import { html, json, plain, redirect, times, xml } from '#test/site';
import { STYLES } from '../../strategies/listing/imitation.ts';
import { index, urlset } from '../../strategies/sitemap/imitation.ts';

const HOME = html('<title>Town</title><p>Welcome</p>');
const ZEROS = Buffer.alloc(2 ** 26);
/** Gzip members may follow one another, so this unpacks to 4 GiB. */
const GZIP_BOMB = Buffer.concat(Array(64).fill(gzipSync(ZEROS)));
const HOLLOW_GZIP = Buffer.concat(Array(2 ** 21).fill(gzipSync('')));

const sitemap = (answer) => ({ '/': HOME, '/sitemap.xml': answer });
const encoded = (coding, body) => html(body, 200, { 'content-encoding': coding });

const endless =
  (start, piece) =>
  ({ response }) => {
    const body = Readable.from(
      (function* () {
        yield start;
        for (let i = 0; ; i++) yield piece(i);
      })(),
    );
    body.pipe(response.writeHead(200, { 'content-type': 'text/html' }));
    return 'handled';
  };

const drip =
  (start) =>
  ({ response }) => {
    response.socket.write(start);
    const timer = setInterval(() => response.socket?.write('x'), 100);
    response.once('close', () => clearInterval(timer));
    return 'handled';
  };

const resetAfter =
  (start) =>
  ({ response }) => {
    response
      .writeHead(200, { 'content-length': 1e6 })
      .write(start, () => setTimeout(() => response.socket?.resetAndDestroy(), 300));
    return 'handled';
  };

const laughs = times(9, (i) => `<!ENTITY e${i + 1} "${`&e${i};`.repeat(10)}">`).join('');
const warned = (code) => ({ warnings: [{ code }] });
const floor = (stoppedBy, count) => ({
  outcome: 'recognised',
  probe: { truncated: true, stoppedBy, ...(count && { count }) },
});

/** Each host, and what its report must hold. `bystander` is an origin that no request may reach. */
export const hostileHosts = (bystander) => ({
  'an endless body': [{ '/': endless('<html>', () => 'x'.repeat(65_536)) }, warned('seed-cut')],
  'an endless sitemap of one address': [
    sitemap(endless('<urlset>', () => '<url><loc>/a</loc></url>'.repeat(2000))),
    floor('max-parse-bytes', 1),
  ],
  'dripped headers': [{ '/': drip('HTTP/1.1 200 OK\r\nX-Slow: ') }, { failure: { cause: 'timeout' } }],
  'a dripped body': [{ '/': drip('HTTP/1.1 200 OK\r\n\r\n<html>') }, { failure: { cause: 'timeout' } }],
  'a gzip bomb': [{ '/': encoded('gzip', GZIP_BOMB) }, warned('seed-cut')],
  'a brotli bomb': [
    { '/': encoded('br', brotliCompressSync(ZEROS, { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } })) },
    warned('seed-cut'),
  ],
  'a nested bomb': [{ '/': encoded('gzip', gzipSync(gzipSync(GZIP_BOMB))) }, warned('seed-cut')],
  'a bomb with nothing in it': [{ '/': encoded('gzip', gzipSync(HOLLOW_GZIP)) }, { outcome: 'unreachable' }],
  'entity expansion': [
    sitemap(xml(`<!DOCTYPE urlset [<!ENTITY e0 "ha">${laughs}]>${urlset(['/&e9;']).split('\n')[1]}`)),
    { probe: { addresses: [{ url: expect.stringMatching(/\/&e9;$/) }] } },
  ],
  'an external entity': [
    sitemap(
      xml(
        `<!DOCTYPE urlset SYSTEM "${bystander}/dtd" [<!ENTITY x SYSTEM "${bystander}/x">]>${urlset(['/&x;']).split('\n')[1]}`,
      ),
    ),
    { probe: { count: 1 } },
  ],
  'HTML nested 100,000 deep': [
    { '/': html(`<title>Index of /</title>${'<div><b>'.repeat(100_000)}`) },
    warned('strategy-failed'),
  ],
  'XML nested 100,000 deep': [sitemap(xml(`<urlset>${'<url>'.repeat(100_000)}`)), { outcome: 'unrecognised' }],
  'JSON nested 100,000 deep': [
    () => ({ ...json(0), body: `${'{"dataset":['.repeat(100_000)}${']}'.repeat(100_000)}` }),
    { outcome: 'unrecognised' },
  ],
  'a tag with 200,000 attributes': [
    { '/': html(`<html><p ${times(200_000, (i) => `a${i}=1`).join(' ')}>`) },
    { outcome: 'unrecognised' },
  ],
  'a million links': [{ '/': html(`<html>${times(1e6, (i) => `<a href=${i}></a>`).join('')}`) }, warned('not-looked')],
  'links to 100,000 hosts': [
    { '/': html(`<html>${times(1e5, (i) => `<a href=//${i}.test></a>`).join('')}`) },
    { crumbs: expect.objectContaining({ length: 500 }) },
  ],
  'a megabyte-long address': [
    sitemap(xml(urlset(['/a', `/${'x'.repeat(2 ** 20)}`]))),
    { probe: { count: 1 }, ...warned('unusable-addresses') },
  ],
  'a megabyte-long redirect': [{ '/': redirect(`/${'x'.repeat(2 ** 20)}`) }, { failure: { cause: 'malformed-http' } }],
  'a redirect loop': [() => redirect('/'), { failure: { cause: 'redirect-loop' } }],
  'endless redirects': [({ path }) => redirect(`${path}x`), { failure: { cause: 'redirect-loop' } }],
  'a redirect to another port': [
    () => redirect(bystander),
    { outcome: 'wrong-address', crumbs: [{ url: `${bystander}/` }] },
  ],
  'a redirect to a file': [
    () => redirect('file:///records/list.txt'),
    { outcome: 'unreachable', failure: { cause: 'bad-redirect' }, crumbs: [] },
  ],
  'a redirect with credentials': [
    ({ url }) => redirect(`http://me:pw@${url.host}/in`),
    { outcome: 'unreachable', failure: { cause: 'bad-redirect' } },
  ],
  'endless sitemap indexes': [
    ({ path }) => (path.endsWith('.xml') ? xml(index(times(50, (i) => `/${i}${path}`))) : undefined),
    floor('max-requests'),
  ],
  'endless folders': [
    ({ path }) =>
      path.endsWith('/')
        ? html(
            STYLES.nginx(
              path,
              times(50, (i) => `${path.length}-${i}/`),
            ),
          )
        : undefined,
    floor('max-requests'),
  ],
  'an endless pager': [
    ({ query }) => {
      const key = `${query.get('marker') ?? ''}x`;
      return xml(
        `<ListBucketResult><Name>b</Name><IsTruncated>true</IsTruncated><Contents><Key>${key}</Key></Contents></ListBucketResult>`,
      );
    },
    floor('max-requests'),
  ],
  'a reset in mid-seed': [{ '/': resetAfter('<html><p>Wel') }, { failure: { cause: 'reset' } }],
  'a reset in mid-sitemap': [
    sitemap(resetAfter('<urlset><url><loc>/a</loc></url><url><loc>/b')),
    floor('failed-branch', 1),
  ],
  'a huge robots.txt': [
    {
      ...sitemap(xml(urlset(times(600, (i) => `/${'a'.repeat(200)}${i}`)))),
      '/robots.txt': plain(`User-agent: *\n${'Disallow: /staff/b\n'.repeat(500_000)}`),
    },
    floor('max-addresses', 500),
  ],
  'a robots.txt of wildcards': [
    { '/': HOME, '/robots.txt': plain(`User-agent: *\n${'Disallow: /*a*a*a*a*b\n'.repeat(20_000)}`) },
    warned('not-looked'),
  ],
  'a huge Crawl-delay': [
    { '/': html(STYLES.nginx('/', ['a.pdf', 'more/'])), '/robots.txt': plain('User-agent: *\nCrawl-delay: 1e12') },
    floor('crawl-delay', 1),
  ],
  '429 with Retry-After': [
    ({ path }) =>
      ({ '/': html(STYLES.nginx('/', ['a.pdf', 'more/'])), '/robots.txt': plain('') })[path] ??
      plain('Later', 429, { 'retry-after': '86400' }),
    floor('rate-limited', 1),
  ],
});
