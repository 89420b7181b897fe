import {
  type Address,
  type Harvest,
  onOrigin,
  type Page,
  type Pager,
  readDate,
  readXml,
  withQuery,
  type XmlElement,
} from '#kit';

export const ROOT = 'oai-pmh';

/** The endpoint that an address belongs to. The one that a reply echoes is often wrong. */
export function endpointOf(url: URL): string {
  const names = ['verb', 'metadataPrefix', 'resumptionToken', 'identifier', 'set', 'from', 'until'];
  return withQuery(url, Object.fromEntries(names.map((name) => [name, undefined])));
}

/** Digital Commons escapes its addresses twice. */
const linksOf = (record: XmlElement): URL[] =>
  record
    .all('metadata', 'dc', 'identifier')
    .flatMap(({ text }) => (/^https?:/i.test(text) && URL.parse(text.replaceAll('&amp;', '&'))) || []);

/** DSpace gives the days of deposit first, and that of publication last. The header's is only that of the last edit. */
function dateOf(record: XmlElement, header: XmlElement): string | undefined {
  const dates = record.all('metadata', 'dc', 'date');
  return readDate(dates.length ? dates.at(-1)?.text : header.textAt('datestamp'));
}

/** One address for each record: its own page on this host, or else the record itself. */
function readRecords(page: Page): Omit<Harvest, 'next'> & { next?: string } {
  const root = readXml(page, ROOT);
  const [error] = root.all('error');
  if (error?.attributes.code === 'noRecordsMatch') return {};
  if (error) throw new Error(`The repository answers ${error.attributes.code}: ${error.text}`);
  const list = root.children.find(({ name }) => ['listrecords', 'listidentifiers', 'getrecord'].includes(name));
  if (!list) throw new Error('The answer is no list of records.');

  const records = list.children.flatMap((record) => {
    const [header] = record.name === 'header' ? [record] : record.all('header');
    const identifier = header?.textAt('identifier');
    return header && identifier ? [{ record, header, identifier, links: linksOf(record) }] : [];
  });
  const sharers = Map.groupBy(
    records.flatMap(({ links }) => [...new Set(links.map(({ href }) => href))]),
    (href) => href,
  );
  const endpoint = endpointOf(page.url);
  const addresses = records
    .filter(({ header }) => header.attributes.status !== 'deleted')
    .map(({ record, header, identifier, links }): Address => {
      const own = links.find((link) => onOrigin(link, page.url) && sharers.get(link.href)?.length === 1);
      return {
        url: own?.href ?? withQuery(endpoint, { verb: 'GetRecord', metadataPrefix: 'oai_dc', identifier }),
        title: record.textAt('metadata', 'dc', 'title')?.replace(/\s+/g, ' '),
        date: dateOf(record, header),
      };
    });
  const [token] = list.all('resumptiontoken');
  const total = Number(token?.attributes.completelistsize);
  return {
    addresses,
    crumbs: [...sharers.keys()],
    // The declared size counts deleted records too.
    units: records.map(({ identifier }) => identifier),
    declared: total > 0 ? { total, unit: 'records' } : undefined,
    next: token?.text,
  };
}

/** The empty token asks for the first page. Any other goes alone, without the format or a filter. */
export const listPager = (endpoint: string, verb = 'ListRecords'): Pager<string> => ({
  request: (token) =>
    withQuery(endpoint, token ? { verb, resumptionToken: token } : { verb, metadataPrefix: 'oai_dc' }),
  read: readRecords,
});
