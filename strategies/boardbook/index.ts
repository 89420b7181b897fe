import {
  type Address,
  byOwnPages,
  capAt,
  closest,
  defineStrategy,
  type Evidence,
  type Fingerprint,
  fromEntry,
  type Harvest,
  meetingFile,
  type Page,
  type RecordKind,
  readDate,
  selectFirst,
  textOf,
} from '#kit';

const ORGANISATION = /^\/Public\/Organization\/([\w-]+)\/?$/i;
const MEETING = /^\/Public\/(Agenda|Minutes|PublicNotice|DownloadAgenda|DownloadMinutes)\/([\w-]+)$/i;
const MAKER = /BoardBook Premier|Sparq Data Solutions/;
const KINDS: Record<string, RecordKind> = {
  agenda: 'agenda',
  minutes: 'minutes',
  publicnotice: 'notice',
  downloadagenda: 'packet',
  downloadminutes: 'minutes',
};

function lead(link: URL): string | undefined {
  const meeting = MEETING.exec(link.pathname)?.[2];
  const name = ORGANISATION.exec(link.pathname)?.[1] ?? (meeting && link.searchParams.has('meeting') && meeting);
  return name ? `${link.origin}/Public/Organization/${name}` : undefined;
}

/** The same application runs under other vendors' names, so the table tells it and not the title. */
function fingerprint(page: Page): Fingerprint | undefined {
  const scope = lead(page.url);
  if (!scope || !page.first('table#PublicMeetingsTable')) return undefined;
  return { evidence: page.quote("BoardBook's table of public meetings", 'PublicMeetingsTable'), scope };
}

const quoteMeeting = (page: Page): Evidence | undefined =>
  page.kind === 'html' && page.mentions(MAKER) ? page.quote("BoardBook's page of one meeting", MAKER) : undefined;

/** `heading` is such as "May 5, 2026 at 4:30 PM - Finance Committee". */
function toAddress(url: URL, heading: string, label?: string): Address[] {
  const kind = KINDS[MEETING.exec(url.pathname)?.[1]?.toLowerCase() ?? ''];
  const [when, ...words] = heading.split(' - ');
  return kind ? [meetingFile({ name: words.join(' - '), date: readDate(when) }, { url: url.href, label, kind })] : [];
}

function read(page: Page): Harvest {
  const addresses = page.links.flatMap(({ url, element }) => {
    const row = closest(element, '#PublicMeetingsTable tr');
    return row ? toAddress(url, textOf(selectFirst(row, 'td div') ?? selectFirst(row, 'td')), textOf(element)) : [];
  });
  return { addresses, incomplete: capAt(page.select('tr.row-for-board').length) };
}

const heldBy = ({ url, title }: Page): Address[] => toAddress(url, title.replace(/ - BoardBook Premier$/, ''));

export default defineStrategy({
  name: 'boardbook',
  version: 1,
  keyed: { kind: 'product', name: 'BoardBook Premier' },
  addressesAre: 'pages',
  description: "One organisation's agenda, minutes and notice pages.",
  sightings: [
    { host: 'meetings.boardbook.org/Public/Organization/1810', status: 'captured' },
    { host: 'meetings.boardbook.org/Public/Organization/2084', status: 'reported' },
  ],
  vendorHosts: ['boardbook.org', 'sparqdata.com', 'boeconnect.net'],
  lead,

  recognise: byOwnPages(fingerprint, lead, (entry) => entry, quoteMeeting),

  enumerate: (mounted) => fromEntry(mounted, { fingerprint, read, heldBy }),
});
