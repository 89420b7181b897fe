import { byOwnPages, defineStrategy, type Fingerprint, folderAbove, type Mounted, type Page, stateForm } from '#kit';
import { filesIn, gridIn, RESPONSIVE, rangeIn, searchAll } from './search.ts';

const TENANT = /^(?!www\.)[^.]+\.novusagenda\.com$/;
const MOUNT = /^(.*?\/agendapublic)(?:\/|$)/i;

function lead(link: URL): string | undefined {
  const mount = MOUNT.exec(link.pathname)?.[1] ?? (TENANT.test(link.hostname) && '/agendapublic');
  if (mount) return `${link.origin}${mount}/`;
  return /\/DisplayAgendaPDF\.ashx$/i.test(link.pathname) ? folderAbove(link) : undefined;
}

function fingerprint(page: Page): Fingerprint | undefined {
  if (page.kind !== 'html' || !(page.mentions('ddlDateRange') || page.mentions('NovusAGENDA'))) return undefined;
  const [named, mount] = [page.title === 'NovusAGENDA', MOUNT.exec(page.url.pathname)?.[1]];
  const searches = rangeIn(page) && (named || gridIn(page) || page.first('[id*=_rptMeetings_][id*=PublicSite]'));
  if (!searches && !(named && mount && stateForm(page))) return undefined;
  return {
    evidence: searches
      ? page.quote("The product's own search for meetings", /(?<=name=.)[\w$]{0,200}ddlDateRange/)
      : page.quote("The title names the product, on a page in the product's public folder", /<title>[^<]*/i),
    // The server ignores case, and links spell the folder in several ways.
    scope: mount ? `${page.url.origin}${mount.replace(/agendapublic$/i, 'agendapublic')}/` : folderAbove(page.url),
    warnings: searches && !gridIn(page) ? [RESPONSIVE.warning] : [],
  };
}

export default defineStrategy<Mounted>({
  name: 'novusagenda',
  version: 1,
  keyed: { kind: 'product', name: 'NovusAGENDA' },
  addressesAre: 'documents',
  description: "Granicus's NovusAGENDA: the agenda and minutes PDFs of every meeting since 1980.",
  sightings: [
    { host: 'dinuba.novusagenda.com', status: 'captured' },
    { host: 'southfulton.novusagenda.com', status: 'captured' },
  ],
  vendorHosts: ['novusagenda.com'],
  lead,
  recognise: byOwnPages(fingerprint, lead),

  enumerate({ root, shown }) {
    if (rangeIn(shown) && !shown.url.search) return searchAll(shown);
    // A query filters the list, and the form would send it again.
    const url = rangeIn(shown) ? shown.url.origin + shown.url.pathname : root;
    return {
      addresses: filesIn(shown),
      children: [{ request: { url, purpose: 'open the search' }, read: (page) => searchAll(page) }],
    };
  },
});
