import { pdf, times, xml } from '#test/site';

export const KEYS = ['minutes/', ...times(120, (index) => `minutes/${1000 + index}.pdf`), 'plans/R&D #1 año+.pdf '];
const CAP = 50;
const escape = (text) => text.replaceAll('&', '&amp;');

function s3Page(keys, more, query) {
  const contents = keys.map(
    (key) =>
      `<Contents><Key>${escape(key)}</Key><LastModified>2025-03-14T09:05:00.000Z</LastModified><Size>2048</Size></Contents>`,
  );
  const token =
    more && query.has('list-type') ? `<NextContinuationToken>${btoa(keys.at(-1))}</NextContinuationToken>` : '';
  return `<ListBucketResult xmlns="http://s3.amazonaws.com/doc/2006-03-01/"><IsTruncated>${more}</IsTruncated>${token}${contents.join('')}</ListBucketResult>`;
}

function azurePage(keys, more) {
  const blobs = keys.map(
    (key) =>
      `<Blob><Name>${escape(key)}</Name><Properties><Last-Modified>Fri, 14 Mar 2025 09:05:00 GMT</Last-Modified><Content-Length>2048</Content-Length></Properties></Blob>`,
  );
  return `\uFEFF<?xml version="1.0"?><EnumerationResults><Blobs>${blobs.join('')}</Blobs><NextMarker>${more ? btoa(keys.at(-1)) : ''}</NextMarker></EnumerationResults>`;
}

/** `bucket` is its path, which is empty when the host's name holds it. A `closed` one serves objects and no listing. */
export const bucketSite =
  ({ bucket = '', azure = false, closed = false, keys = KEYS } = {}) =>
  ({ path, query }) => {
    const headers = { [azure ? 'x-ms-request-id' : 'x-amz-request-id']: '7A1' };
    const error = (code, status) => xml(`<?xml version="1.0"?><Error><Code>${code}</Code></Error>`, status, headers);
    if (!`${path}/`.startsWith(`${bucket}/`)) return error('AccessDenied', 403);
    const key = decodeURIComponent(path.slice(bucket.length + 1));
    if (key) return keys.includes(key) ? { ...pdf(keys.indexOf(key)), headers } : error('NoSuchKey', 404);
    if (closed) return error('AccessDenied', 403);
    if (azure && query.get('comp') !== 'list') return error('ResourceNotFound', 404);
    const token = query.get(azure ? 'marker' : 'continuation-token');
    const after = token ? atob(token) : (query.get('marker') ?? '');
    const rest = keys.filter((each) => each > after && each.startsWith(query.get('prefix') ?? ''));
    const size = Math.min(Number(query.get('max-keys') ?? CAP), CAP);
    return xml((azure ? azurePage : s3Page)(rest.slice(0, size), rest.length > size, query), 200, headers);
  };

export const examples = [
  {
    site: bucketSite,
    seeds: ['/', '/?list-type=2', '/?marker=minutes/1100.pdf&max-keys=5', '/minutes/1007.pdf'],
    count: 121,
  },
  { site: () => bucketSite({ bucket: '/town' }), seeds: ['/town', '/town/minutes/1007.pdf'], count: 121 },
  {
    site: () => bucketSite({ bucket: '/town', azure: true }),
    seeds: ['/town?restype=container&comp=list', '/town'],
    count: 121,
  },
];

export const sized = (size) => ({ site: bucketSite({ keys: times(size, (i) => `minutes/${1e6 + i}.pdf`) }) });
