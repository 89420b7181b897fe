import {
  type Address,
  byOwnPages,
  decodePath,
  defineStrategy,
  type Element,
  type Evidence,
  type Fingerprint,
  fromEntry,
  isTenant,
  type Meeting,
  meetingFile,
  type Page,
  parseHtml,
  type RecordKind,
  readDate,
  type Step,
  select,
  selectFirst,
  textOf,
  unverified,
  wholeHost,
} from '#kit';

const VENDOR = ['suiteonemedia.com'];
const EVENT = 'a[href*="event/?id=" i]';
const FILE = /^(.*\/Get(Agenda|AgendaPacket|Minutes|Document)File\/)([^?]*)(\?[^&]+)/i;
const GROUP_FIELDS = ['yearFrom', 'groupName', 'groupId', 'uniqueId', 'categoryId'];
const KINDS: Record<string, RecordKind> = { agenda: 'agenda', agendapacket: 'packet', minutes: 'minutes' };
const MARK = /older_meetings_click|GetAgendaFile\/|upcomingEventsTable/;
const REPORTED = unverified("SuiteOne's older meetings are known from other clients' reports, and come with no total.");

const lead = (link: URL): string | undefined => (isTenant(link, VENDOR) ? wholeHost(link) : undefined);

function fingerprint(page: Page): Fingerprint | undefined {
  if (page.kind !== 'html' || !page.mentions(MARK)) return undefined;
  const own = page.select(`tr ${EVENT}`).some(({ attribs }) => page.resolve(attribs.href)?.origin === page.url.origin);
  if (!own) return undefined;
  return {
    evidence: page.quote("SuiteOne's rows of meetings", MARK),
    scope: wholeHost(page.url),
    warnings: [REPORTED.warning],
  };
}

const quoteEvent = (page: Page): Evidence | undefined =>
  page.first('#eventDetails .ev-header') && page.quote("SuiteOne's page of one meeting", 'eventDetails');

const filesIn = (root: Element, meeting: Meeting): Address[] =>
  select(root, 'a[href], object[data]').flatMap(({ attribs }) => {
    const [, route, type = '', label = '', query] = FILE.exec(attribs.href ?? attribs.data ?? '') ?? [];
    // The label is only the file's name, and with a slash in it or a space at its end the address answers 404.
    const name = label
      .replace(/%20/g, ' ')
      .trimEnd()
      .replace(/\/|%2f/gi, '-');
    const url = `${route}${name || type}${query}`;
    return route ? meetingFile(meeting, { url, label: decodePath(label).trim(), kind: KINDS[type.toLowerCase()] }) : [];
  });

function readRow(row: Element): Address[] {
  const event = selectFirst(row, EVENT);
  // A row that holds a table is the page's layout.
  if (!event || selectFirst(row, 'tr')) return [];
  const name = (event.attribs.title ?? textOf(event))
    .replace(/^Navigate to /i, '')
    .replace(/^[\d:]+ ?[ap]\.?m\.? /i, '');
  return filesIn(row, { name, date: readDate(textOf(selectFirst(row, 'td[data-sort]') ?? row)) });
}

/** The files of a meeting's own page, or of a search's rows. */
function filesOn(page: Page): Address[] {
  const event = page.first('#eventDetails');
  return event ? filesIn(event, { name: textOf(page.first('.ev-header')) }) : page.select('tr').flatMap(readRow);
}

/** One body's whole history. The answer is bare rows, which a parser drops outside a table. */
const groupStep = (root: string, { attribs }: Element): Step => ({
  request: {
    url: `${root}Home/GetRecentEventsGroup`,
    form: {
      ...Object.fromEntries(GROUP_FIELDS.map((name) => [name, attribs[`data-${name.toLowerCase()}`] ?? ''])),
      psize: '10',
      page: '0',
    },
    headers: { 'x-requested-with': 'XMLHttpRequest' },
    purpose: "list a body's older meetings",
  },
  read(page) {
    if (page.mentions(/<html/i)) throw new Error('The answer is a whole page, and not rows of meetings.');
    return { files: select(parseHtml(`<table>${page.text}`), 'tr').flatMap(readRow) };
  },
});

export default defineStrategy({
  name: 'suiteone',
  version: 2,
  keyed: { kind: 'product', name: 'SuiteOne' },
  addressesAre: 'documents',
  description: "Every body's agendas, packets and minutes.",
  sightings: [
    { host: 'winslowaz.suiteonemedia.com', status: 'reported' },
    { host: 'vermilionoh.suiteonemedia.com', status: 'reported' },
  ],
  vendorHosts: VENDOR,
  lead,

  recognise: byOwnPages(fingerprint, lead, wholeHost, quoteEvent),

  enumerate: (mounted) => ({
    incomplete: REPORTED.incomplete,
    ...fromEntry(mounted, {
      // A search has the front page's markup, and a part of its meetings.
      fingerprint: (page) => !/search/i.test(page.url.pathname) && fingerprint(page),
      read: (page) => ({
        files: filesOn(page),
        children: page.select('a.older_meetings_click').map((control) => groupStep(mounted.root, control)),
      }),
      heldBy: filesOn,
    }),
  }),
});
