import * as z from 'zod';
import {
  type Address,
  byOffset,
  filed,
  optional,
  type Page,
  type Pager,
  pageStep,
  readDate,
  readJson,
  withQuery,
} from '#kit';

const ROWS = 200;
const SHORTCUT = -1;
/** A folder, and a record series. */
const FOLDER_TYPES = [0, 1];

const Entry = z.object({
  entryId: z.number(),
  name: z.string(),
  type: z.number(),
  isEdoc: optional(z.boolean()),
  shortcutTargetId: optional(z.number()),
  targetType: optional(z.number()),
  data: optional(z.array(z.unknown())),
});
type Entry = z.infer<typeof Entry>;

export const Listing = z.object({
  data: z.object({
    failed: optional(z.boolean()),
    errMsg: optional(z.string()),
    name: optional(z.string()),
    path: optional(z.string()),
    totalEntries: optional(z.number()),
    colTypes: optional(z.array(z.object({ name: z.string() }))),
    // Rows outside the range that was asked for come as null, and a refusal has none.
    results: z.array(Entry.nullable()).nullable(),
  }),
});

export interface Repository {
  mount: string;
  dbid: string;
  repo?: string;
}

export const pageIn = ({ mount, dbid, repo }: Repository, name: string, id: Record<string, number>): string =>
  withQuery(mount + name, { ...id, dbid, repo });

/** A shortcut stands for what it leads to: a public folder is often nothing but shortcuts to others. */
const idOf = ({ entryId, shortcutTargetId }: Entry): number => shortcutTargetId || entryId;
const isFolder = ({ type, targetType = type }: Entry): boolean =>
  FOLDER_TYPES.includes(type === SHORTCUT ? targetType : type);

/** A scan has no file until one is made on request, so it is listed by its viewer. */
const addressOf = (repository: Repository, entry: Entry): string =>
  entry.isEdoc
    ? pageIn(repository, 'ElectronicFile.aspx', { docid: idOf(entry) })
    : pageIn(repository, 'DocView.aspx', { id: idOf(entry) });

/** `above` names the folders on the way to this one. */
export function folderPager(repository: Repository, folderId: number, above: string[]): Pager<number> {
  const request = (start: number) => ({
    url: `${repository.mount}FolderListingService.aspx/GetFolderListing2`,
    json: {
      repoName: repository.repo ?? '',
      folderId,
      getNewListing: true,
      start,
      end: start + ROWS,
      sortColumn: '',
      sortAscending: true,
    },
    purpose: 'list a folder',
  });
  function read(page: Page) {
    const { failed, errMsg, name = '', path, totalEntries, colTypes = [], results } = readJson(page, Listing).data;
    if (failed || !results || totalEntries === undefined)
      throw new Error(`The repository would not list folder ${folderId}${errMsg ? `: ${errMsg.slice(0, 200)}` : '.'}`);
    const entries = results.filter((entry) => entry !== null);
    const names = path ? path.split('\\') : [...above, name];
    const modifiedAt = colTypes.findIndex((column) => column.name === 'LastModified');
    const toAddress = (entry: Entry): Address => {
      const modified = readDate(optional(z.string()).parse(entry.data?.[modifiedAt]));
      const foundOn = pageIn(repository, 'Browse.aspx', { id: folderId });
      return filed({ url: addressOf(repository, entry), title: entry.name, modified, foundOn }, names);
    };
    return {
      rows: entries.length,
      addresses: entries.filter((entry) => !isFolder(entry)).map(toAddress),
      children: entries.filter(isFolder).map((entry) => pageStep(folderPager(repository, idOf(entry), names), 0)),
      units: entries.map(({ entryId }) => String(entryId)),
      declared: { total: totalEntries, unit: 'files and folders', part: String(folderId) },
    };
  }
  return byOffset(request, read);
}
