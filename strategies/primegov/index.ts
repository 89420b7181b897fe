import * as z from 'zod';
import {
  type Address,
  byOwnPages,
  defineStrategy,
  type Fingerprint,
  isTenant,
  joinTitle,
  matchJson,
  optional,
  type Page,
  readDate,
  readJson,
  type Step,
  wholeHost,
} from '#kit';

const Meetings = z.lazy(() => {
  const [text, number] = [optional(z.string()), optional(z.number())];
  const document = z.object({ templateId: number, compileOutputType: number, templateName: text, link: text });
  return z.array(
    z.object({ meetingTypeId: number, title: text, dateTime: text, documentList: z.array(document).nullable() }),
  );
});
const Years = z.lazy(() => z.array(z.union([z.int(), z.string().regex(/^\d{4}$/)])));

const HOSTS = ['primegov.com'];
const API = '/api/v2/PublicPortal/';
const OWN_PATH =
  /^\/(?:api\/v2\/PublicPortal\/|(?:Portal\/Meeting|Public\/CompiledDocument)\?.*\b(?:meetingTemplateId|compiledMeetingDocumentFileId)=)/i;
const [PDF, HTML] = [1, 3];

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
  if (!page.mentions(/primegov/i)) return undefined;
  return { evidence: page.quote("The PrimeGov portal's own scripts", /\/Scripts\/Custom\/Public\/[^"'\s>]*/), scope };
}

const documents = (meetings: z.infer<typeof Meetings>): Address[] =>
  meetings.flatMap(({ title, dateTime, documentList }) =>
    (documentList ?? []).flatMap(({ templateId, compileOutputType, templateName, link }) => {
      const at = (url: string) => [{ url, title: joinTitle(title, templateName), date: readDate(dateTime) }];
      if (link) return at(link);
      if (!templateId) return [];
      if (compileOutputType === HTML) return at(`/Portal/Meeting?meetingTemplateId=${templateId}`);
      if (compileOutputType !== PDF) return [];
      return at(`/Public/CompiledDocument?meetingTemplateId=${templateId}&compileOutputType=${PDF}`);
    }),
  );

const list = (method: string): Step => ({
  request: { url: API + method, purpose: 'list meetings' },
  read: (page) => ({ addresses: documents(readJson(page, Meetings)) }),
});

const archive: Step = {
  request: { url: `${API}GetArchivedMeetingYears`, purpose: 'list the years' },
  read: (page) => ({
    children: readJson(page, Years)
      .sort((a, b) => Number(b) - Number(a))
      .map((year) => list(`ListArchivedMeetings?year=${year}`)),
  }),
};

export default defineStrategy({
  name: 'primegov',
  version: 1,
  keyed: { kind: 'product', name: 'PrimeGov' },
  // Most agendas come twice, as a PDF and as a page, and only the page links to the attachments.
  addressesAre: 'pages',
  description: "A PrimeGov portal's agendas, packets and minutes, as PDFs and pages, for every archived year.",
  sightings: [
    { host: 'lacity.primegov.com', status: 'captured' },
    { host: 'claytoncountyga.primegov.com', status: 'captured' },
  ],
  vendorHosts: HOSTS,
  lead,

  recognise: byOwnPages(fingerprint, lead, wholeHost),

  enumerate: ({ shown }) => ({
    addresses: documents(matchJson(shown, Meetings) ?? []),
    children: [list('ListUpcomingMeetings'), archive],
  }),
});
