import {
  type Address,
  byOwnPages,
  defineStrategy,
  type Element,
  type Fingerprint,
  type Harvest,
  type Meeting,
  type Mounted,
  meetingFile,
  onOrigin,
  type Page,
  parameter,
  type RecordKind,
  readDate,
  type Step,
  select,
  selectFirst,
  textOf,
  unverified,
} from '#kit';

const TENANT = /^(?!www\.)[^.]+\.iqm2\.com$/;
const MOUNT = /^(.*?\/)Citizens(?:\/|$)/i;
const RECORD = /\/Citizens\/(?:Detail_(?:Meeting|LegiFile)|File(?:Open|View)|SplitView)\.aspx$/i;
const OWN_ADDRESS = /Detail_Meeting\.aspx|Citizens\/GetImage\.aspx|RSS\.aspx\?Feed=Calendar/i;
const FILE_LINKS = 'a[href*="FileOpen.aspx" i], a[href*="FileView.aspx" i]';
/** By the product's number for each. It calls the short form of the minutes a summary. */
const KINDS = new Map<string | undefined, RecordKind>([
  ['14', 'agenda'],
  ['1', 'packet'],
  ['12', 'minutes'],
  ['15', 'minutes'],
]);
/** The widest list is the slowest. When it fails, the years are still there. */
const FAILURES = [400, 404, 500, 502, 504];

const UNKNOWN_CAP = unverified(
  'Whether the calendar limits the meetings that it lists is not verified, so the count is a floor.',
);

function lead(link: URL): string | undefined {
  if (!TENANT.test(link.hostname) && !RECORD.test(link.pathname)) return undefined;
  return `${link.origin}${MOUNT.exec(link.pathname)?.[1] ?? '/'}Citizens/Calendar.aspx`;
}

function fingerprint(page: Page): Fingerprint | undefined {
  const mount = MOUNT.exec(page.url.pathname)?.[1];
  if (!mount || page.kind !== 'html' || !page.mentions(OWN_ADDRESS)) return undefined;
  const linksTo = (selector: string): boolean =>
    page.select(selector).some(({ attribs }) => {
      const url = page.resolve(attribs.href ?? attribs.src);
      return url && onOrigin(url, page.url);
    });
  const meeting = 'a[href*="Detail_Meeting.aspx" i]';
  const furniture = `${meeting}, img[src*="GetImage.aspx" i], [href*="RSS.aspx?Feed=Calendar" i]`;
  if (!linksTo(`.MeetingRow ${meeting}`) && !(linksTo('a[href*="Calendar.aspx" i]') && linksTo(furniture)))
    return undefined;
  return {
    evidence: page.quote("A page of the product's Citizens folder, which leads to its own meetings", OWN_ADDRESS),
    scope: `${page.url.origin}${mount}Citizens/`,
    warnings: [UNKNOWN_CAP.warning],
  };
}

/** IQM2 writes a body and its kind of meeting as "Parks Board - Regular Meeting". */
function meetingsIn(page: Page): { links: Element[]; meeting: Meeting }[] {
  const listed = page.select('.MeetingRow').map((row) => {
    const name = textOf(selectFirst(row, '.RowDetails'));
    const date = readDate(textOf(selectFirst(row, '.RowLink') ?? row), 'month-first');
    return { links: select(row, FILE_LINKS), meeting: { body: /^(.+) - /.exec(name)?.[1], name, date } };
  });
  if (!/\/Detail_Meeting\.aspx$/i.test(page.url.pathname)) return listed;
  // On a meeting's own page, its files are the links that have ids. The others belong to its items.
  const field = (name: string): string => textOf(page.first(`[id$=_lblMeeting${name}]`));
  const meeting = { body: field('Group'), name: field('Type'), date: readDate(field('Date'), 'month-first') };
  return [...listed, { links: page.select(`:is(${FILE_LINKS})[id$=File]`), meeting }];
}

const filesIn = (page: Page, root: string): Address[] =>
  meetingsIn(page).flatMap(({ links, meeting }) =>
    links.flatMap((link) => {
      const url = page.resolve(link.attribs.href);
      if (!url) return [];
      // The server ignores case, so a seed's spelling of the folder must not make a second address.
      const href = url.href.toLowerCase().startsWith(root.toLowerCase())
        ? root + url.href.slice(root.length)
        : url.href;
      return meetingFile(meeting, { url: href, label: textOf(link), kind: KINDS.get(parameter(url, 'Type')) });
    }),
  );

/** The years that the calendar links to, newest first. */
function yearsIn(page: Page): number[] {
  const years = page.links.flatMap(({ url }) => {
    const year = /^0?1\/0?1\/(\d{4})$/.exec(parameter(url, 'From') ?? '')?.[1];
    return year && parameter(url, 'To') === `12/31/${year}` ? [Number(year)] : [];
  });
  return [...new Set(years)].sort((a, b) => b - a);
}

const list = (root: string, from: number, to: number) => ({
  url: `${root}Calendar.aspx?View=List&From=1/1/${from}&To=12/31/${to}`,
  purpose: 'list meetings',
});

const isCalendar = (page: Page): boolean =>
  page.ok && /\/Calendar\.aspx$/i.test(page.url.pathname) && !!fingerprint(page);

const yearStep = (root: string, year: number, later: number[] = []): Step => ({
  request: list(root, year, year),
  read(page) {
    if (!isCalendar(page)) throw new Error('The answer is not the calendar.');
    return { addresses: filesIn(page, root), children: later.map((each) => yearStep(root, each)) };
  },
});

function readAll(page: Page, root: string, shown: Page): Harvest {
  if (!isCalendar(page)) {
    const message = 'The list of all meetings could not be read.';
    // One year goes first, so that a server that is failing is not asked for a hundred.
    const [newest, ...others] = yearsIn(shown);
    return {
      incomplete: { reason: 'failed-branch', message },
      children: newest ? [yearStep(root, newest, others)] : [],
    };
  }
  // A cap would cut one end off the list, so the years at both ends, and any beyond, are asked for again.
  const listed = meetingsIn(page)
    .flatMap(({ meeting: { date } }) => (date ? [Number(date.slice(0, 4))] : []))
    .sort((a, b) => a - b);
  const ends = yearsIn(page).filter((year) => !(year > (listed[0] ?? year) && year < (listed.at(-1) ?? year)));
  return { addresses: filesIn(page, root), children: ends.map((year) => yearStep(root, year)) };
}

export default defineStrategy<Mounted>({
  name: 'iqm2',
  version: 1,
  keyed: { kind: 'product', name: 'IQM2' },
  addressesAre: 'documents',
  description: "Granicus's IQM2 portal: the agendas, packets and minutes of every meeting in its calendar.",
  sightings: [
    { host: 'hanfordca.iqm2.com', status: 'captured' },
    { host: 'atlantacityga.iqm2.com', status: 'captured' },
  ],
  // Its scraper for Granicus reads this product's feed.
  vendorHosts: ['iqm2.com'],
  lead,
  recognise: byOwnPages(fingerprint, lead),

  enumerate: ({ root, shown }) => ({
    addresses: filesIn(shown, root),
    incomplete: UNKNOWN_CAP.incomplete,
    children: [{ request: list(root, 1900, 9999), accept: FAILURES, read: (page) => readAll(page, root, shown) }],
  }),
});
