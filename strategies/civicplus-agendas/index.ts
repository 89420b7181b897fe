import {
  type Address,
  byOwnPages,
  closest,
  defineStrategy,
  type Fingerprint,
  joinTitle,
  type Link,
  onOrigin,
  type Page,
  parameter,
  readDate,
  type Step,
  selectFirst,
  textOf,
} from '#kit';

const CENTER = /^(.*?\/)AgendaCenter(?:\/|$)/i;
const FILE = /^(.*?\/)AgendaCenter\/ViewFile\/(Agenda|Minutes)\/(_(\d\d)(\d\d)(\d{4})-\d+|\d+)$/i;
const YEAR_TAB = /changeYear\(\s*(\d{4})\s*,\s*(\d+)/;

function lead(link: URL): string | undefined {
  const mount = CENTER.exec(link.pathname)?.[1];
  return mount && `${link.origin}${mount}AgendaCenter`;
}

const fileLinks = (page: Page): Link[] =>
  page.links.filter(({ url }) => FILE.test(url.pathname) && onOrigin(url, page.url));

function fingerprint(page: Page): Fingerprint | undefined {
  if (page.kind !== 'html') return undefined;
  const row = page.mentions('catAgendaRow') && fileLinks(page).find(({ element }) => closest(element, '.catAgendaRow'));
  if (row) {
    const evidence = page.quote("Agenda Center's rows link to its files", /class=["']?[\w -]{0,60}catAgendaRow["']?/);
    return { evidence, scope: `${lead(row.url)}/` };
  }
  const center = lead(page.url);
  if (!center || !page.first('#AgendaCenterContent, .years a[href*="changeYear("]')) return undefined;
  return {
    evidence: page.quote("Agenda Center's own markup", /AgendaCenterContent|changeYear\(/),
    scope: `${center}/`,
  };
}

/** `?html=true` shows the same agenda as a page, so it is dropped; a packet is another document. */
function toAddress({ url, element }: Link): Address {
  const [, mount, folder = '', id, month, day, year] = FILE.exec(url.pathname) ?? [];
  const kind = folder.toLowerCase() === 'agenda' ? 'Agenda' : 'Minutes';
  const packet = parameter(url, 'packet')?.toLowerCase() === 'true';
  const row = closest(element, 'tr');
  const name = textOf(row && selectFirst(row, 'p a')) || textOf(element);
  return {
    url: `${url.origin}${mount}AgendaCenter/ViewFile/${kind}/${id}${packet ? '?packet=true' : ''}`,
    title: joinTitle(name, packet ? 'Packet' : name.endsWith(kind) ? undefined : kind),
    date: readDate(`${year}-${month}-${day}`),
  };
}

const files = (page: Page): Address[] => fileLinks(page).map(toAddress);

const yearStep = (root: string, year: string, catID: string): Step => ({
  request: { url: `${root}UpdateCategoryList`, form: { year, catID }, purpose: `list category ${catID} for ${year}` },
  read(page) {
    // A failure is answered with one of the site's ordinary pages, and status 200.
    if (!page.first(`#section${catID}`)) throw new Error(`The answer is not category ${catID}'s list for ${year}.`);
    const shown = YEAR_TAB.exec(page.first('.current a')?.attribs.href ?? '')?.[1] ?? year;
    const message = `Asked for ${year}, category ${catID} answers with ${shown}.`;
    return { addresses: files(page), incomplete: shown === year ? undefined : { reason: 'stalled', message } };
  },
});

/** The years that the page offers and does not show, newest first. */
const otherYears = (page: Page, root: string): Step[] =>
  page
    .select('a[href*="changeYear("], a[onclick*="changeYear("]')
    .filter((tab) => !closest(tab, 'li')?.attribs.class?.split(' ').includes('current'))
    .flatMap(({ attribs }) => {
      const [, year, category] = YEAR_TAB.exec(`${attribs.href} ${attribs.onclick}`) ?? [];
      return year && category ? [{ year, category }] : [];
    })
    .sort((a, b) => Number(b.year) - Number(a.year))
    .map(({ year, category }) => yearStep(root, year, category));

export default defineStrategy({
  name: 'civicplus-agendas',
  version: 1,
  keyed: { kind: 'product', name: 'CivicPlus Agenda Center' },
  addressesAre: 'documents',
  description: "A CivicPlus site's agendas, packets and minutes, for every category and year.",
  sightings: [
    { host: 'www.gallatinmt.gov', status: 'captured' },
    { host: 'www.cityofavenal.com', status: 'captured' },
  ],
  vendorHosts: ['civicplus.com'],
  lead,

  recognise: byOwnPages(fingerprint, lead, (entry) => `${entry}/`),

  enumerate({ root, shown }) {
    const read = (page: Page) => {
      if (!fingerprint(page)) throw new Error('The answer is not the Agenda Center.');
      return { addresses: files(page), children: otherYears(page, root) };
    };
    if (`${shown.url.href.replace(/\/$/, '')}/`.toLowerCase() === root.toLowerCase()) return read(shown);
    // A search or a category's page shows a part. Only the index names every category.
    const index = { request: { url: root.slice(0, -1), purpose: 'list the categories' }, read };
    return { addresses: files(shown), children: [index, ...otherYears(shown, root)] };
  },
});
