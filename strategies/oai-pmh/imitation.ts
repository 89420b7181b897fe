import { html, times, xml } from '#test/site';

const SIZE = 100;

export const envelope = (body) =>
  xml(
    `<?xml version="1.0"?><OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><request>http://wrong.test//oai</request>${body}</OAI-PMH>`,
  );

/** Every fiftieth record is deleted. All name the same collection page, and `ownPages` says which have one to themselves. */
function record(index, verb, origin, ownPages) {
  const deleted = index % 50 === 49;
  const header = `<header${deleted ? ' status="deleted"' : ''}><identifier>oai:town:1/${index}</identifier><datestamp>2026-01-01T00:00:00Z</datestamp></header>`;
  if (verb === 'ListIdentifiers') return header;
  const page = ownPages(index) ? `${origin}/item?id=${index}&amp;amp;view=full` : `https://handles.test/1/${index}`;
  const dc = `<dc:title>Report ${index}</dc:title><dc:date>2025-12-01</dc:date><dc:date>1999-03-14</dc:date>
    <dc:identifier>ISSN 1</dc:identifier><dc:identifier>${origin}/collection</dc:identifier><dc:identifier >${page}</dc:identifier>`;
  return `<record>${header}${deleted ? '' : `<metadata><oai_dc:dc>${dc}</oai_dc:dc></metadata>`}</record>`;
}

export const oaiSite =
  ({
    endpoint = '/server/oai/request',
    head = '<meta name="Generator" content="DSpace 8.1">',
    count = 230,
    ownPages = (index) => index > 0,
  } = {}) =>
  ({ path, query, url: { origin } }) => {
    if (path !== endpoint)
      return /\.|oai/.test(path.replace('.php', '')) ? undefined : html(`${head}<h1>Item ${query.get('id')}</h1>`);
    const verb = query.get('verb');
    if (verb === 'Identify') return envelope('<Identify><repositoryName>Town</repositoryName></Identify>');
    if (verb === 'GetRecord') return envelope(`<GetRecord>${record(0, verb, origin, ownPages)}</GetRecord>`);
    if (!verb?.startsWith('List')) return envelope('<error code="badVerb">Illegal verb</error>');
    const token = query.get('resumptionToken');
    if (token ? query.size > 2 : !query.has('metadataPrefix')) return envelope('<error code="badArgument"/>');
    const [total, offset] = token?.split('/+&').map(Number) ?? [query.has('set') ? 120 : count, 0];
    if (!total) return envelope('<error code="noRecordsMatch"/>');
    const records = times(Math.min(SIZE, total - offset), (index) => record(offset + index, verb, origin, ownPages));
    const next = offset + SIZE < total ? `${total}/+&amp;${offset + SIZE}` : '';
    return envelope(
      `<${verb}>${records.join('')}<resumptionToken completeListSize="${total}">${next}</resumptionToken></${verb}>`,
    );
  };

const at = (endpoint, head) => () => oaiSite({ endpoint, head });

export const examples = [
  { site: oaiSite, seeds: ['/', '/server/oai/request', '/server/oai/request?verb=Identify'], count: 226 },
  { site: at('/oai/request', '<meta name="Generator" content="DSpace 6.3">'), seeds: ['/handle/1/2'], count: 226 },
  { site: at('/cgi/oai2', '<meta name="Generator" content="EPrints 3.4.5">'), seeds: ['/'], count: 226 },
  { site: at('/do/oai/', '<meta name="bepress_citation_title" content="Report">'), seeds: ['/reports/7/'], count: 226 },
  {
    site: at('/index.php/review/oai', '<meta name="generator" content="Open Journal Systems 3.4.0.1">'),
    seeds: ['/index.php/review', '/index.php/review/article/view/7'],
    count: 226,
  },
];

export const sized = (size) => ({ site: oaiSite({ count: size }) });
