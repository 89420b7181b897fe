import * as z from 'zod';
import {
  type Address,
  byOwnPages,
  capAt,
  defineStrategy,
  type Fingerprint,
  isTenant,
  keepingWhole,
  matchJson,
  meetingFile,
  optional,
  type Page,
  readDate,
  readJson,
  type Step,
  wholeHost,
} from '#kit';

const Meetings = z.lazy(() => {
  const [text, number] = [optional(z.string()), optional(z.number())];
  const document = z.object({
    id: number,
    templateId: number,
    compileOutputType: number,
    templateName: text,
    publishDate: text,
    link: text,
  });
  return z.array(
    z.object({
      meetingTypeId: number,
      committeeId: number,
      title: text,
      dateTime: text,
      documentList: z.array(document).nullable(),
    }),
  );
});
const Committees = z.lazy(() => z.array(z.object({ id: z.number(), name: optional(z.string()) })));
const Years = z.lazy(() => z.array(z.union([z.int(), z.string().regex(/^\d{4}$/)])));

const HOSTS = ['primegov.com'];
const API = '/api/v2/PublicPortal/';
const OWN_PATH =
  /^\/(?:api\/v2\/PublicPortal\/|(?:Portal\/Meeting|Public\/CompiledDocument)\?.*\b(?:meetingTemplateId|compiledMeetingDocumentFileId)=)/i;
const [WORD, HTML] = [2, 3];

const lead = (link: URL): string | undefined =>
  isTenant(link, HOSTS) || OWN_PATH.test(link.pathname + link.search) ? `${link.origin}/public/portal` : undefined;

function fingerprint(page: Page): Fingerprint | undefined {
  const scope = wholeHost(page.url);
  if (page.kind === 'json' && page.mentions('"documentList"')) {
    const ours = matchJson(page, Meetings)?.some(({ meetingTypeId }) => meetingTypeId !== undefined);
    return ours ? { evidence: page.quote("PrimeGov's list of meetings", '"documentList"'), scope } : undefined;
  }
  if (page.kind !== 'html' || !page.mentions('/Scripts/Custom/Public/')) return undefined;
  const scripts = page.select('script[src*="/Scripts/Custom/Public/"]');
  if (!scripts.some(({ attribs }) => page.resolve(attribs.src)?.origin === page.url.origin)) return undefined;
  // A tenant may have a title of its own.
  if (!page.mentions(/primegov/i) && !/^\/public\/portal\/?$/i.test(page.url.pathname)) return undefined;
  return { evidence: page.quote("The PrimeGov portal's own scripts", /\/Scripts\/Custom\/Public\/[^"'\s>]*/), scope };
}

type Document = NonNullable<z.infer<typeof Meetings>[number]['documentList']>[number];
/** Committees' names, by id. */
type Bodies = Map<number | undefined, string | undefined>;

/** As the portal's own script builds it. A file that was uploaded has no template. */
function addressOf({ id, templateId = 0, compileOutputType, link }: Document): string | undefined {
  const query = templateId > 0 ? `meetingTemplateId=${templateId}` : id && `compiledMeetingDocumentFileId=${id}`;
  if (link || !query || !compileOutputType) return link || undefined;
  if (compileOutputType === HTML) return `/Portal/Meeting?${query}`;
  return `/Public/CompiledDocument?${query}&compileOutputType=${compileOutputType}`;
}

const isWordCopy = ({ templateId, compileOutputType }: Document, all: Document[]): boolean =>
  compileOutputType === WORD &&
  !!templateId &&
  all.some((other) => other.templateId === templateId && other.compileOutputType !== WORD);

const documents = (meetings: z.infer<typeof Meetings>, bodies: Bodies): Address[] =>
  meetings.flatMap(({ title, committeeId, dateTime, documentList }) => {
    const meeting = { body: bodies.get(committeeId), name: title, date: readDate(dateTime) };
    return (documentList ?? []).flatMap((document, _, all) => {
      const url = isWordCopy(document, all) ? undefined : addressOf(document);
      return url
        ? meetingFile(meeting, { url, label: document.templateName, modified: readDate(document.publishDate) })
        : [];
    });
  });

/** It only names the bodies, so a portal that does not answer loses no address. */
const committees = (bodies: Bodies): Step => ({
  request: { url: '/api/committee/GetCommitteeesListByShowInPublicPortal', purpose: 'list the committees' },
  accept: [400, 401, 403, 404, 500],
  read(page) {
    for (const { id, name } of matchJson(page, Committees) ?? []) bodies.set(id, name);
    return {};
  },
});

const list = (method: string, bodies: Bodies): Step => ({
  request: { url: API + method, purpose: 'list meetings' },
  read: keepingWhole((page) => {
    const meetings = readJson(page, Meetings);
    return { files: documents(meetings, bodies), incomplete: capAt(meetings.length) };
  }),
});

const archive = (bodies: Bodies): Step => ({
  request: { url: `${API}GetArchivedMeetingYears`, purpose: 'list the years' },
  read: (page) => ({
    children: readJson(page, Years)
      .sort((a, b) => Number(b) - Number(a))
      .map((year) => list(`ListArchivedMeetings?year=${year}`, bodies)),
  }),
});

export default defineStrategy({
  name: 'primegov',
  version: 2,
  keyed: { kind: 'product', name: 'PrimeGov' },
  // Most agendas come twice, as a PDF and as a page, and only the page links to the attachments.
  addressesAre: 'pages',
  description: "A PrimeGov portal's agendas, packets and minutes, as PDFs and pages, for every archived year.",
  sightings: [
    { host: 'lacity.primegov.com', status: 'captured' },
    { host: 'claytoncountyga.primegov.com', status: 'captured' },
  ],
  vendorHosts: HOSTS,
  closedByDefault: true,
  lead,

  recognise: byOwnPages(fingerprint, lead, wholeHost),

  enumerate({ shown }) {
    const bodies: Bodies = new Map();
    return {
      files: documents(matchJson(shown, Meetings) ?? [], bodies),
      children: [committees(bodies), list('ListUpcomingMeetings', bodies), archive(bodies)],
    };
  },
});
