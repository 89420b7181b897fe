import {
  byDateWindow,
  byOwnPages,
  defineStrategy,
  EVERY_DATE,
  type Fingerprint,
  type Mounted,
  monthFirst,
  onOrigin,
  type Page,
  unverified,
} from '#kit';
import { type Meetings, readMeetings } from './meetings.ts';

const CUSTOM_RANGE = '11';
const INNER_PAGE = /^(.*?\/)(?:Meetings\/ViewMeeting\w*$|Documents\/(?:DownloadFile(?:Bytes)?\/|ViewAgenda$))/i;
const USUAL_MOUNT = /^(.*?\/(?:OnBase|\d{3})AgendaOnline)(?:\/|$)/i;

const OLD_VERSION = unverified(
  'This is an old version. Whether it serves files at DownloadFileBytes, as later ones do, is not verified.',
).warning;

function lead(link: URL): string | undefined {
  const usual = USUAL_MOUNT.exec(link.pathname)?.[1];
  if (usual) return `${link.origin}${usual}/`;
  const mount = /[?&](?:doctype|documentType)=/i.test(link.search) && INNER_PAGE.exec(link.pathname)?.[1];
  return mount ? link.origin + mount : undefined;
}

/** The folder that the page lies in and links to the meetings of. One host can have several. */
function mountOf(page: Page): string | undefined {
  const here = `${page.url.pathname}/`.toLowerCase();
  const mounts = page.links.flatMap(({ url }) => {
    const mount = onOrigin(url, page.url) && /^(.*\/)Meetings(?:\/(?:Search|ViewMeeting)?)?$/i.exec(url.pathname)?.[1];
    return mount && here.startsWith(mount.toLowerCase()) ? [mount] : [];
  });
  // A skin may drop the menu, and never the product's style sheet.
  const style = page.resolve(page.first('link[href$="/Style" i], link[href*="/Style?" i]')?.attribs.href);
  const styled = style && onOrigin(style, page.url) && style.pathname.replace(/[^/]*$/, '');
  const mount = mounts.sort((a, b) => b.length - a.length)[0] ?? styled;
  return mount ? page.url.origin + mount : undefined;
}

function fingerprint(page: Page): Fingerprint | undefined {
  if (page.kind !== 'html' || !page.mentions('OnBase Agenda Online')) return undefined;
  const scope = page.title.endsWith('OnBase Agenda Online') && mountOf(page);
  if (!scope) return undefined;
  const evidence = page.quote('The title names the product, on a page that links to its own meetings', /<title>[^<]*/i);
  return { evidence, scope, warnings: page.first('script[src*="/Scripts/jquery-2.0" i]') ? [OLD_VERSION] : [] };
}

function readSearch(page: Page, root: string): Meetings {
  if (!fingerprint(page) || /^Error\b/.test(page.title)) throw new Error('The search answers with an error page.');
  const range = page.first('#DateRangeOptionID option[selected]')?.attribs.value ?? CUSTOM_RANGE;
  if (range !== CUSTOM_RANGE) throw new Error('The search ignored the dates.');
  return readMeetings(page, root);
}

export default defineStrategy<Mounted>({
  name: 'onbase-agenda',
  version: 1,
  keyed: { kind: 'product', name: 'OnBase Agenda Online' },
  addressesAre: 'documents',
  description: "Hyland's meeting portal: the agendas, minutes, summaries and packets of every meeting.",
  sightings: [
    { host: 'onlinedocs.akronohio.gov', status: 'captured' },
    { host: 'hcjfsonbase.jfs.hamilton-co.org', status: 'captured' },
  ],
  vendorHosts: ['hylandcloud.com'],
  lead,
  recognise: byOwnPages(fingerprint, lead),

  enumerate({ root, shown }) {
    let known: Pick<Meetings, 'addresses' | 'units'> = { addresses: [], units: [] };
    try {
      known = readMeetings(shown, root);
    } catch {
      // The search covers whatever the seed failed to list.
    }
    const search = byDateWindow({
      request: ({ from, to }) => ({
        url: `${root}Meetings/Search?dropid=${CUSTOM_RANGE}&dropsv=${monthFirst(from)}&dropev=${monthFirst(to)}`,
        purpose: 'search meetings by date',
      }),
      read(page, window) {
        const found = readSearch(page, root);
        if (window !== EVERY_DATE || found.units.length || !known.units.length) return found;
        throw new Error('The search finds nothing, though the seed shows meetings.');
      },
    });
    return { addresses: known.addresses, children: [search] };
  },
});
