import {
  type Address,
  byOwnPages,
  defineStrategy,
  type Evidence,
  type Fingerprint,
  folderAbove,
  type Harvest,
  isTenant,
  meetingFile,
  onOrigin,
  type Page,
  parameter,
  readDate,
  type Step,
  sourceOf,
  textOf,
} from '#kit';
import { Catalogue, typesOn } from './catalogue.ts';
import { documentAt } from './meetings.ts';

const HOSTS = ['escribemeetings.com'];
const OWN_PAGE = /^(.*?\/)(MeetingsCalendarView\.aspx|Meeting\.aspx|FileStream\.ashx)(?:\/|$)/i;
const GUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const METHOD = /(?<=["'])[\w./]{0,60}MeetingsCalendarView\.aspx\/(?:PastMeetings|Get(?:All|Calendar)Meetings)/;

const OTHER_VIEWS = {
  code: 'one-view',
  message:
    "Nothing lists a tenant's views. The default one, the seed's and those linked are read; there may be others.",
} as const;

const rootOf = (url: URL): string => new URL(OWN_PAGE.exec(url.pathname)?.[1] ?? '.', url).href;

function lead(link: URL): string | undefined {
  // A customer's other hosts are for its staff.
  if (link.hostname.startsWith('pub-') && isTenant(link, HOSTS)) return `${link.origin}/`;
  const name = OWN_PAGE.exec(link.pathname)?.[2]?.toLowerCase();
  if (!name) return undefined;
  // Other products have pages of these names too, but not with these parameters.
  if (name === 'meeting.aspx' && !GUID.test(parameter(link, 'Id') ?? '')) return undefined;
  return name === 'filestream.ashx' && !parameter(link, 'DocumentId') ? undefined : rootOf(link);
}

function isLanding(page: Page): boolean {
  if (page.kind !== 'html') return false;
  if (!page.mentions('MeetingsCalendarView.aspx/') && !page.mentions('eSCRIBE Published Meetings')) return false;
  if (page.select('script').some((script) => METHOD.test(sourceOf(script)))) return true;
  return page.title === 'eSCRIBE Published Meetings' && (isTenant(page.url, HOSTS) || typesOn(page).length > 0);
}

const documentsOn = (page: Page): Address[] =>
  page.links.flatMap(({ url, element }) => {
    const document = onOrigin(url, page.url) && documentAt(url);
    const label = element.attribs['aria-label'] ?? textOf(element);
    return document ? [meetingFile({ date: readDate(element.attribs['aria-label']) }, { url: document, label })] : [];
  });

function fingerprint(page: Page): Fingerprint | undefined {
  if (isLanding(page)) {
    const needle = page.mentions(METHOD) ? METHOD : 'eSCRIBE Published Meetings';
    return {
      evidence: page.quote("eSCRIBE's list of published meetings", needle),
      scope: rootOf(page.url),
      warnings: [OTHER_VIEWS],
    };
  }
  if (!isTenant(page.url, HOSTS) || !documentsOn(page).length) return undefined;
  const evidence = page.quote('An eSCRIBE page that links to its documents', /FileStream\.ashx|Meeting\.aspx/i);
  return { evidence, scope: `${page.url.origin}/`, warnings: [OTHER_VIEWS] };
}

/** A meeting's page, under any host's name. The style sheet's name is so spelt. */
const quoteMeeting = (page: Page): Evidence | undefined =>
  page.kind === 'html' && page.mentions('CalenderViewStyle')
    ? page.quote("eSCRIBE's own style sheet", 'CalenderViewStyle')
    : undefined;

function readLanding(page: Page, catalogue: Catalogue): Harvest {
  if (!isLanding(page)) throw new Error("The answer is not eSCRIBE's list of meetings.");
  const total = /\((\d+)\)/.exec(textOf(page.first('.YearFilterOption [data-year="0"]')))?.[1];
  catalogue.typesKnown = typesOn(page).length > 0;
  const message = 'The portal names no meeting types, so only those in its calendar were read.';
  return {
    children: catalogue.steps(page),
    declared: total ? { total: Number(total), unit: 'past meetings' } : undefined,
    incomplete: catalogue.typesKnown ? undefined : { reason: 'unverified', message },
  };
}

/** The queries that name a view, in a page's address and its links. A view may hold bodies that the default lacks. */
function viewsFrom(page: Page): string[] {
  const own = [page.url, ...page.links.map(({ url }) => url)].filter((url) => onOrigin(url, page.url));
  const ids = own.map((url) => parameter(url, 'MeetingViewId') ?? '').filter((id) => /^\d+$/.test(id));
  return [...new Set(ids)].map((id) => `?MeetingViewId=${id}`);
}

/** The seed's own view needs no second look at its landing page. */
function viewSteps(root: string, seed: Page): Step[] {
  return viewsFrom(seed).flatMap((view) => {
    const catalogue = new Catalogue(root, view);
    if (isLanding(seed) && seed.url.search.toLowerCase() === view.toLowerCase()) return catalogue.steps(seed);
    return {
      request: { url: root + view, purpose: 'open a view' },
      read: (page) => ({ children: catalogue.steps(page) }),
    };
  });
}

export default defineStrategy({
  name: 'escribe',
  version: 2,
  keyed: { kind: 'product', name: 'eSCRIBE' },
  // Most agendas come twice, as a PDF and as a page, and only the page links to the attachments.
  addressesAre: 'pages',
  description: "An eSCRIBE portal's agendas and minutes, as PDFs and pages, for every meeting type and year.",
  sightings: [
    { host: 'pub-ottawa.escribemeetings.com', status: 'captured' },
    { host: 'pub-chulavista.escribemeetings.com', status: 'captured' },
  ],
  vendorHosts: HOSTS,
  lead,

  recognise: byOwnPages(fingerprint, lead, folderAbove, quoteMeeting),

  enumerate({ root, shown }, { page }) {
    const catalogue = new Catalogue(root);
    const views = viewSteps(root, page);
    const plain = isLanding(shown) && !shown.url.search;
    // A query can hide years and types, so the plain landing page is read too.
    const landing = { request: root, read: (answer: Page) => readLanding(answer, catalogue) };
    // Where the landing page has answered, its lists give this page with its meeting's fields.
    const own = shown === page && page.kind === 'html' && documentAt(page.url);
    const itself = own ? [meetingFile({ name: page.title, date: readDate(page.title) }, { url: own })] : [];
    const filtered = isLanding(shown) && !views.length;
    const {
      children = [],
      incomplete,
      ...rest
    }: Harvest = plain
      ? readLanding(shown, catalogue)
      : { children: [landing, ...(filtered ? catalogue.steps(shown) : [])] };
    return {
      ...rest,
      addresses: [...documentsOn(page), ...itself],
      children: [...views, ...children],
      incomplete: views.length ? { reason: 'window', message: 'The portal has several views.' } : incomplete,
    };
  },
});
