import {
  type Address,
  byOwnPages,
  capAt,
  closest,
  defineStrategy,
  type Fingerprint,
  folderAbove,
  fromEntry,
  generatorTag,
  isTenant,
  type Link,
  meetingFile,
  type Page,
  parameter,
  type RecordKind,
  readDate,
  type Step,
  selectFirst,
  textOf,
  wholeHost,
} from '#kit';

const YEARS = 'select[name$=ddlYear] option';
const VENDOR = ['infocouncil.biz'];
const PAPER = /^([^?]*\/)(?:RedirectToDoc\.aspx\?URL=Open\/|Open\/\d{4}\/\d\d\/\w+_\d{8}_[A-Z]{3})/i;
const MARK = /bps(?:GridDate|SearchFilterYear)/;

/** On a council's own domain, only a paper's address tells the product. */
function lead(link: URL): string | undefined {
  const mount = PAPER.exec(link.pathname + link.search)?.[1];
  if (mount) return link.origin + mount;
  return isTenant(link, VENDOR) ? wholeHost(link) : undefined;
}

function fingerprint(page: Page): Fingerprint | undefined {
  if (page.kind !== 'html' || !page.mentions('ddlYear')) return undefined;
  const evidence = page.mentions(MARK)
    ? page.quote("Infocouncil's own classes", MARK)
    : generatorTag(page, 'Infocouncil')?.evidence;
  return evidence && page.first(YEARS) ? { evidence, scope: folderAbove(page.url) } : undefined;
}

/** The paper that a link leads to, directly or through the product's redirect. */
const paperOf = (url: URL): string | undefined =>
  /(?:^|\/)Open\/.{1,500}\.\w{3,4}$/i.exec(parameter(url, 'URL') ?? url.pathname)?.[0].toLowerCase();

function kindOfPaper(paper = ''): RecordKind | undefined {
  if (paper.includes('_agn')) return 'agenda';
  return paper.includes('_min') ? 'minutes' : undefined;
}

function toAddress({ url, element }: Link): Address {
  const row = closest(element, 'tr, .meeting-row');
  // The time and the room stand in a span beside the day and the committee.
  const cell = (selector: string): string => textOf(row && selectFirst(row, selector), ({ name }) => name === 'span');
  const name = cell('.bpsGridCommittee, .meeting-title');
  // "Agenda PDF for 15 December 2025 (828.0KB)"
  const label = (element.attribs.title ?? textOf(element)).replace(/(?: PDF)? for \d.*/, '');
  const kind = kindOfPaper(paperOf(url));
  return meetingFile(
    { body: name, date: readDate(cell('.bpsGridDate, .meeting-date'), 'day-first') },
    { url: url.href, label, kind },
  );
}

/** A paper's web twin is kept only where it has no PDF. */
function papersOn(page: Page): Address[] {
  const links = page.links.filter(({ url }) => paperOf(url));
  const papers = new Set(links.map(({ url }) => paperOf(url)));
  const hasPdfTwin = (paper = ''): boolean =>
    paper.endsWith('_web.htm') && papers.has(paper.replace('_web.htm', '.pdf'));
  return links.filter(({ url }) => !hasPdfTwin(paperOf(url))).map(toAddress);
}

const yearStep = (root: string, year: string): Step => ({
  request: { url: `${root}?year=${year}`, purpose: `list ${year}` },
  read(page) {
    // A year that it does not know is answered with the current one.
    const shown = page.first(`${YEARS}[selected]`)?.attribs.value;
    if (shown !== year) throw new Error(`Asked for ${year}, it answers with ${shown ?? 'another page'}.`);
    return { files: papersOn(page), incomplete: capAt(page.select('.bpsGridDate, .meeting-row').length) };
  },
});

export default defineStrategy({
  name: 'infocouncil',
  version: 1,
  keyed: { kind: 'product', name: 'Infocouncil' },
  addressesAre: 'documents',
  description: "A council's agendas, minutes and attachments, for every year that it lists.",
  sightings: [
    { host: 'penrith.infocouncil.biz', status: 'captured' },
    { host: 'lanecove.infocouncil.biz', status: 'captured' },
  ],
  vendorHosts: VENDOR,
  lead,

  recognise: byOwnPages(fingerprint, lead),

  enumerate: (mounted) =>
    fromEntry(mounted, {
      fingerprint,
      read(page) {
        const years = page.select(YEARS).flatMap(({ attribs }) => /^\d{4}$/.exec(attribs.value ?? '') ?? []);
        if (!years.length) throw new Error('The answer lists no year.');
        return { files: papersOn(page), children: years.map((year) => yearStep(mounted.root, year)) };
      },
    }),
});
