import {
  confirm,
  defineStrategy,
  type Finding,
  matchJson,
  type Page,
  type Pager,
  pageStep,
  parameter,
  readPage,
  type Seed,
  type Step,
  unverified,
} from '#kit';
import { folderPager, Listing, pageIn, type Repository } from './repository.ts';
import { folderPage, isFolderList, LIST_MARK, plainFolderPager } from './version-9.ts';

const OWN_PAGE = /^(.*\/)(?:(Browse|DocView|ElectronicFile)\.aspx|(?:Welcome|Search|Login)\.aspx)?$/i;
/** How version 9 wrote a folder or a document. Later versions still answer there. */
const OLDER_PAGE = /^(.*\/)(\d{1,2})\/(fol|e?doc)\/(\d+)\/[^/]+$/i;
const USUAL_MOUNT = /\/WebLink\d*\/$/i;
const SHELL = /app\/dist\/(?:browse|welcome|docview|search)\/main[\w.-]*\.js/i;
const OLDER_STYLES = 'WebLinkStyles.css';
const ROOT_FOLDER = 1;
const REPORTED = unverified("Laserfiche WebLink's listing is known from other clients' reports.");

interface Place extends Repository {
  folder: number;
}

/** `shown` says that the page itself has shown the product, so that its address need not. */
function placeOf(url: URL, shown = false): Place | undefined {
  const older = OLDER_PAGE.exec(url.pathname);
  const [, mount, name] = older ?? OWN_PAGE.exec(url.pathname) ?? [];
  if (!mount) return undefined;
  const [dbid, repo] = [older?.[2] ?? parameter(url, 'dbid'), parameter(url, 'repo')];
  // Many sites have a Search.aspx with a dbid.
  const isTelling = USUAL_MOUNT.test(mount) || (dbid && repo) || (!older && name && (dbid ?? repo));
  if (!shown && !isTelling) return undefined;
  const browsed = name?.toLowerCase() === 'browse' ? (parameter(url, 'id') ?? parameter(url, 'startid')) : undefined;
  const folder = Number(older?.[3]?.toLowerCase() === 'fol' ? older[4] : browsed) || ROOT_FOLDER;
  return { mount: url.origin + mount, dbid: dbid ?? '0', repo, folder };
}

const browse = (place: Place): string => pageIn(place, 'Browse.aspx', { id: place.folder });

const repoNamedIn = (page: Page): string | undefined =>
  /(?:[?&;]repo=|["']?repoName["']?\s*[:=]\s*["'])([\w.-]{1,100})/i.exec(page.text)?.[1];

interface State {
  folder: Pager<number>;
  /** The cursor of its first page, and that page if it is in hand. */
  start: number;
  first?: Page;
  /** Other folders to read. */
  linked?: Step[];
}

async function asVersion9(seed: Seed, found: Place): Promise<Finding<State> | undefined> {
  const { page } = seed;
  const isList = isFolderList(page);
  const shown = isList && Number(page.first('#searchFolderID')?.attribs.value);
  const place = found.folder === ROOT_FOLDER && shown ? { ...found, folder: shown } : found;
  const scope = folderPage(place, place.folder);
  const quote = (list: Page) =>
    isFolderList(list) ? list.quote("WebLink 9's list of a folder", LIST_MARK) : undefined;
  const list = isList ? undefined : await confirm(seed, scope, quote);
  const evidence = quote(list?.page ?? page) ?? (list && page.quoteUrl("The address is one of WebLink's", /.+/));
  const isFirstPage = isList && !/Row(?!1\.)\d+\.aspx|[?&]row=(?!1\b)/i.test(page.url.href);
  const state = { folder: plainFolderPager(place, place.folder, []), start: 1, first: isFirstPage ? page : list?.page };
  return evidence && { evidence: [evidence], warnings: list?.warnings, scope, state };
}

/** A portal may be given only some folders of its repository. Its front page then links them. */
const foldersLinkedBy = (page: Page, { mount, repo }: Place): Step[] =>
  page.links
    .flatMap(({ url }) => placeOf(url, true) ?? [])
    .filter((place) => place.mount === mount && place.folder !== ROOT_FOLDER)
    .map((place) => pageStep(folderPager({ ...place, repo: place.repo ?? repo }, place.folder, []), 0));

export default defineStrategy<State>({
  name: 'laserfiche',
  version: 1,
  keyed: { kind: 'product', name: 'Laserfiche WebLink' },
  addressesAre: 'documents',
  description: 'The documents in a public Laserfiche folder and those below it.',
  sightings: [
    { host: 'laserfiche.trca.ca', status: 'reported' },
    { host: 'documents.redwoodcity.org', status: 'captured' },
  ],
  vendorHosts: ['laserfiche.com'],
  lead(link) {
    const place = placeOf(link);
    return place && browse(place);
  },

  async recognise(seed) {
    const { page } = seed;
    const shown = page.kind === 'html' && page.mentions('app/dist/') && SHELL.test(page.text);
    const isOlder = !shown && page.kind === 'html' && (page.mentions(OLDER_STYLES) || isFolderList(page));
    const found = placeOf(page.url, shown || isOlder);
    if (!found) return undefined;
    const older = isOlder ? await asVersion9(seed, found) : undefined;
    if (older) return older;
    const place = { ...found, repo: found.repo ?? repoNamedIn(page) };
    const folder = folderPager(place, place.folder, []);
    const listing = await confirm(seed, folder.request(0), (answer) => {
      const data = matchJson(answer, Listing)?.data;
      return data && answer.quote('Its folder listing answers', /"(?:totalEntries|results)"/);
    });
    if (!listing && !shown) return isOlder || !OLDER_PAGE.test(page.url.pathname) ? undefined : asVersion9(seed, found);
    const isRootRefused = place.folder === ROOT_FOLDER && !!matchJson(listing?.page, Listing)?.data.failed;
    const hint = shown
      ? page.quote("WebLink's own script", SHELL)
      : page.quoteUrl("The address is one of WebLink's", /.+/);
    return {
      evidence: [hint, ...(listing?.evidence ?? [])],
      warnings: [...(listing?.warnings ?? []), REPORTED.warning],
      scope: browse(place),
      state: {
        folder,
        start: 0,
        first: listing?.page,
        linked: isRootRefused ? foldersLinkedBy(page, place) : undefined,
      },
    };
  },

  enumerate: ({ folder, start, first, linked }) => ({
    incomplete: REPORTED.incomplete,
    ...(first && !linked ? readPage(folder, first, start) : { children: [pageStep(folder, start), ...(linked ?? [])] }),
  }),
});
