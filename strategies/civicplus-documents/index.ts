import { byOwnPages, defineStrategy, type Fingerprint, type Page, unverified } from '#kit';
import { ADMIN, folderSteps } from './folders.ts';

const CENTER = /^(.*?\/)DocumentCenter(?:\/(?:Home\/)?Index\/(\d+)|\/|$)/i;
const SHELL = /window\.folderId\s*=|\/Areas\/DocumentCenter\/Assets\/Scripts\/docCenter/;
const TOP_FOLDER = '1';
const REPORTED = unverified("The Document Center's listing is known from other clients' reports, and gives no total.");

/** A folder's own page, or else the top one. */
function lead({ origin, pathname }: URL): string | undefined {
  const [, mount, id = TOP_FOLDER] = CENTER.exec(pathname) ?? [];
  return mount && `${origin}${mount}DocumentCenter${id === TOP_FOLDER ? '' : `/Index/${id}`}`;
}

function fingerprint(page: Page): Fingerprint | undefined {
  const entry = lead(page.url);
  if (!entry || page.kind !== 'html' || !page.mentions(SHELL)) return undefined;
  return {
    evidence: page.quote("The Document Center's own script", SHELL),
    scope: `${entry}/`,
    warnings: [REPORTED.warning],
  };
}

export default defineStrategy({
  name: 'civicplus-documents',
  version: 1,
  keyed: { kind: 'product', name: 'CivicPlus Document Center' },
  addressesAre: 'documents',
  description: "The files in a CivicPlus site's Document Center, or in one folder of it and those below.",
  sightings: [
    { host: 'www.cityofnapa.org', status: 'reported' },
    { host: 'www.wareham.ma.us', status: 'reported' },
  ],
  lead,

  recognise: byOwnPages(fingerprint, lead, (entry) => `${entry}/`),

  enumerate({ root }, seed) {
    const { origin, pathname } = new URL(root);
    const [, folder, top = TOP_FOLDER] = CENTER.exec(pathname) ?? [];
    const mount = origin + folder;
    const center = { mount, top, isAdminClosed: seed.forbids(`${mount}${ADMIN}DocumentCenter/`) };
    return { incomplete: REPORTED.incomplete, children: folderSteps(center, top, []) };
  },
});
