import * as z from 'zod';
import {
  type Address,
  byOwnPages,
  capAt,
  defineStrategy,
  type Evidence,
  type Fingerprint,
  type Harvest,
  isTenant,
  keepingWhole,
  matchJson,
  meetingFile,
  optional,
  type Page,
  parameter,
  readDate,
  readJson,
  type Step,
  textOf,
  wholeHost,
} from '#kit';

const Meetings = z.lazy(() => {
  const text = optional(z.string());
  const typeId = optional(z.number());
  return z.array(
    z.object({ Id: z.number(), Published: z.boolean(), TypeId: typeId, Name: text, MeetingDateTime: text }),
  );
});

const HOSTS = ['civicweb.net', 'diligent.community', 'community.highbond.com', 'community.diligentoneplatform.com'];
const SERVICE = /^\/Services\/MeetingsService\.svc\//i;
const PORTAL = /^\/Portal(?:\/|$)/i;
const PORTAL_PAGE = /^\/Portal\/Meeting(?:Information|Schedule|TypeList)\.aspx$/i;
const MEETING_PAGE = /^\/Portal\/MeetingInformation\.aspx$/i;
const EVERY_MEETING = '/Services/MeetingsService.svc/meetings?from=1900-01-01&to=9999-12-31&loadall=true';

const isOurs = (url: URL): boolean =>
  isTenant(url, HOSTS) || PORTAL_PAGE.test(url.pathname) || SERVICE.test(url.pathname);

/** Under a customer's own name, the portal's front page is known only by its links to the others. */
const isPortal = (page: Page): boolean =>
  PORTAL.test(page.url.pathname) &&
  page.links.some(({ url }) => url.origin === page.url.origin && PORTAL_PAGE.test(url.pathname));

function fingerprint(page: Page): Fingerprint | undefined {
  if (isTenant(page.url, HOSTS) && PORTAL.test(page.url.pathname) && page.ok && page.kind === 'html') {
    return {
      evidence: page.quoteUrl("A portal on the vendor's host", /(?<=\/)[^/]+\/Portal/i),
      scope: wholeHost(page.url),
    };
  }
  if (page.kind !== 'json') return undefined;
  const atService = SERVICE.test(page.url.pathname) && /\/meetings\/?$/i.test(page.url.pathname);
  const meetings = atService || page.mentions('"MeetingDateTime"') ? matchJson(page, Meetings) : undefined;
  const ours =
    meetings?.length === 0 || meetings?.some(({ TypeId, MeetingDateTime }) => MeetingDateTime && TypeId !== undefined);
  if (!ours) return undefined;
  const evidence = page.quote("The answer of CivicWeb's meetings service", /"MeetingDateTime"|\[\s*\]\s*$/);
  return { evidence, scope: wholeHost(page.url) };
}

const meetingAt = (id: number): string => `/Portal/MeetingInformation.aspx?Org=Cal&Id=${id}`;

/** A meeting that is only scheduled has nothing to read yet. */
const published = (meetings: z.infer<typeof Meetings>): Address[] =>
  meetings
    .filter(({ Published }) => Published)
    .map(({ Id, Name, MeetingDateTime }) =>
      meetingFile({ name: Name, date: readDate(MeetingDateTime) }, { url: meetingAt(Id) }),
    );

/** The meetings that a page of the portal links, or is. Some may not be published yet. */
const meetingsOn = (page: Page): Address[] =>
  [...page.links, { url: page.url, element: page.first('title') }].flatMap(({ url, element }) => {
    const id = url.origin === page.url.origin && MEETING_PAGE.test(url.pathname) && Number(parameter(url, 'Id'));
    const name = textOf(element);
    return id ? meetingFile({ name, date: readDate(name) }, { url: meetingAt(id) }) : [];
  });

const quotePortal = (page: Page): Evidence | undefined =>
  isPortal(page)
    ? page.quote("It links the portal's other pages", /Meeting(?:Information|Schedule|TypeList)\.aspx/i)
    : undefined;

const everyMeeting = (shown: Page): Step => ({
  request: { url: EVERY_MEETING, purpose: 'list meetings' },
  accept: [401, 403, 404, 500],
  read: keepingWhole((page): Harvest => {
    if (!page.ok) {
      const message = `The meetings service answers ${page.status}.`;
      return { addresses: meetingsOn(shown), incomplete: { reason: 'failed-branch', message } };
    }
    const meetings = readJson(page, Meetings);
    return { addresses: published(meetings), incomplete: capAt(meetings.length) };
  }),
});

export default defineStrategy({
  name: 'civicweb',
  version: 1,
  keyed: { kind: 'product', name: 'CivicWeb (Diligent Community)' },
  addressesAre: 'pages',
  description: 'The page of every published meeting in an iCompass CivicWeb or Diligent Community portal.',
  sightings: [
    { host: 'lascruces.civicweb.net', status: 'captured' },
    { host: 'tulsaschools.diligent.community', status: 'captured' },
  ],
  vendorHosts: HOSTS,
  closedByDefault: true,
  lead: (link) => (isOurs(link) ? `${link.origin}/Portal/` : undefined),

  recognise(seed) {
    const entry = (url: URL) => (isOurs(url) || isPortal(seed.page) ? url.origin + EVERY_MEETING : undefined);
    return byOwnPages(fingerprint, entry, wholeHost, quotePortal)(seed);
  },

  enumerate: ({ shown }) => ({
    addresses: published(matchJson(shown, Meetings) ?? []),
    children: [everyMeeting(shown)],
  }),
});
