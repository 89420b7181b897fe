import { byOwnPages, defineStrategy, type Fingerprint, folderAbove, type Mounted, onOrigin, type Page } from '#kit';
import { calendarIn, filesShown, wholeCalendar } from './calendar.ts';

const TENANT = /^(?!(?:www|webapi)\.)[^.]+\.legistar\.com$/;
const RECORD = /\/(?:(?:Meeting|Legislation|Department|Person)Detail\.aspx|View\.ashx)$/i;
const SECTION = /\/(?:Legislation|Departments|People|MainBody)\.aspx$/i;

const MEETINGS_ONLY = {
  code: 'left-out',
  message: "The calendar's files are read. Legislation and its attachments, a separate list, are left out.",
} as const;

function lead(link: URL): string | undefined {
  if (TENANT.test(link.hostname)) return `${link.origin}/Calendar.aspx`;
  const isRecord = RECORD.test(link.pathname) && /[?&](?:GUID|G)=[\da-f-]{36}/i.test(link.search);
  return isRecord ? `${folderAbove(link)}Calendar.aspx` : undefined;
}

function fingerprint(page: Page): Fingerprint | undefined {
  if (page.kind !== 'html' || !page.mentions('ctl00_')) return undefined;
  // The calendar also answers with a slash after its name.
  const scope = folderAbove(page.url.origin + page.url.pathname.replace(/(?<=\.aspx)\/.*/i, ''));
  const found = (what: string, id: RegExp): Fingerprint => ({
    evidence: page.quote(what, id),
    scope,
    warnings: [MEETINGS_ONLY],
  });
  if (page.mentions('_gridCalendar') && calendarIn(page) && page.first('[id*=_lstYears]')) {
    return found("The product's calendar grid, with its list of years", /\w{0,80}_gridCalendar_ctl00\b/);
  }
  if (!page.mentions('ctl00_tabTop') || !page.first('#ctl00_tabTop')) return undefined;
  const linksTo = (path: RegExp): boolean =>
    page.links.some(({ url }) => onOrigin(url, page.url) && path.test(url.pathname));
  const hasTabs = linksTo(/\/Calendar\.aspx$/i) && linksTo(SECTION);
  return hasTabs
    ? found("The product's row of tabs, leading to its calendar and other sections", /ctl00_tabTop\b/)
    : undefined;
}

export default defineStrategy<Mounted>({
  name: 'legistar',
  version: 1,
  keyed: { kind: 'product', name: 'Legistar InSite' },
  addressesAre: 'documents',
  description:
    "Granicus's legislative portal: the agendas, minutes and packets in its calendar, for all years and bodies.",
  sightings: [
    { host: 'nashville.legistar.com', status: 'captured' },
    { host: 'clerk.kcmo.gov', status: 'captured' },
  ],
  vendorHosts: ['legistar.com'],
  lead,
  recognise: byOwnPages(fingerprint, lead),

  enumerate({ root, shown }) {
    // A body's page has the same grid, for that body alone, and a query may set a filter that outlasts a postback.
    if (calendarIn(shown) && !shown.url.search && !SECTION.test(shown.url.pathname)) return wholeCalendar(shown);
    return {
      addresses: filesShown(shown),
      children: [{ request: { url: `${root}Calendar.aspx`, purpose: 'open the calendar' }, read: wholeCalendar }],
    };
  },
});
