import {
  byOwnPages,
  defineStrategy,
  type Element,
  type Fingerprint,
  filed,
  type Harvest,
  type Page,
  readDate,
  type Seed,
  type Step,
  selectFirst,
  textOf,
  unverified,
  withQuery,
} from '#kit';
import { DATA_MARK, type Entry, entriesInData, MOST_SHOWN } from './folder-page.ts';

const FOLDER =
  /^(?:\/a\/[^/]+)?(?:\/u\/\d+)?\/(?:drive\/(?:u\/\d+\/)?(?:mobile\/)?folders\/([\w-]+)|(?:embedded)?folderview$)/;
const REPORTED = unverified("Drive's pages give no total of a folder's files.");
const CAPPED: Harvest['incomplete'] = {
  reason: 'server-cap',
  message: `A folder's page shows only its first ${MOST_SHOWN} entries, and Drive's robots.txt forbids the view of them all.`,
};

/** The two addresses of the folder that a link leads to. The stock robots.txt allows only the usual one. */
function viewsOf(link: URL): { usual: string; plain: string } | undefined {
  const match = link.hostname === 'drive.google.com' && FOLDER.exec(link.pathname);
  const id = match && (match[1] ?? link.searchParams.get('id'));
  if (!id) return undefined;
  const resourcekey = link.searchParams.get('resourcekey') ?? undefined;
  return {
    usual: withQuery(`${link.origin}/drive/folders/${encodeURIComponent(id)}`, { resourcekey }),
    plain: withQuery(`${link.origin}/embeddedfolderview`, { id, resourcekey }),
  };
}

const isPlainView = (page: Page): boolean => page.mentions('flip-embedded') && !!page.first('body.flip-embedded');

function fingerprint(page: Page): Fingerprint | undefined {
  const scope = viewsOf(page.url)?.plain;
  if (!scope || !(isPlainView(page) || page.mentions(DATA_MARK))) return undefined;
  const evidence = page.quote("Drive's list of a folder", new RegExp(`flip-embedded|${DATA_MARK}`));
  return { evidence, scope, warnings: [REPORTED.warning] };
}

function entryOf(page: Page, entry: Element): Entry | [] {
  const url = page.resolve(selectFirst(entry, 'a[href]')?.attribs.href);
  const text = (selector: string): string => textOf(selectFirst(entry, selector));
  // This year's dates come without their year, and so give none.
  return url ? { url, title: text('.flip-entry-title'), modified: readDate(text('.flip-entry-last-modified')) } : [];
}

/** The plain view lists a whole folder, so it is read wherever it is allowed. */
function folderStep(seed: Seed, link: URL, above: string[]): Step | [] {
  const views = viewsOf(link);
  if (!views) return [];
  const url = seed.forbids(views.plain) ? views.usual : views.plain;
  return { request: { url, purpose: 'list a folder' }, read: (page) => readFolder(seed, page, above) };
}

function readFolder(seed: Seed, page: Page, above: string[]): Harvest {
  const isPlain = isPlainView(page);
  const entries = isPlain ? page.select('.flip-entry').flatMap((entry) => entryOf(page, entry)) : entriesInData(page);
  if (!entries) throw new Error('The answer is not a public folder.');
  const names = [...above, page.title.replace(/ [-–] Google Drive$/, '')];
  return {
    files: entries.flatMap(({ url, ...file }) =>
      viewsOf(url) ? [] : filed({ ...file, url: withQuery(url, { usp: undefined }) }, names),
    ),
    children: entries.flatMap(({ url }) => folderStep(seed, url, names)),
    incomplete: !isPlain && entries.length >= MOST_SHOWN ? CAPPED : undefined,
  };
}

export default defineStrategy({
  name: 'google-drive',
  version: 1,
  keyed: { kind: 'product', name: 'Google Drive' },
  addressesAre: 'pages',
  description: 'The viewer page of each file in a public folder and those below it.',
  sightings: [
    { host: 'drive.google.com (Hico, Texas)', status: 'reported' },
    { host: 'drive.google.com (Clifton, Texas)', status: 'reported' },
  ],
  lead: (link) => viewsOf(link)?.usual,

  recognise(seed) {
    const views = viewsOf(seed.page.url);
    if (!views) return undefined;
    const entry = seed.forbids(views.plain) && views.usual !== seed.page.url.href ? views.usual : views.plain;
    return byOwnPages(
      fingerprint,
      () => entry,
      () => views.plain,
    )(seed);
  },

  enumerate({ root, shown }, seed) {
    const isBestView = isPlainView(shown) || (seed.forbids(root) && !!entriesInData(shown));
    const harvest = isBestView
      ? readFolder(seed, shown, [])
      : { children: [folderStep(seed, new URL(root), [])].flat() };
    return { ...harvest, incomplete: harvest.incomplete ?? REPORTED.incomplete };
  },
});
