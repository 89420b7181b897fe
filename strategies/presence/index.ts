import * as z from 'zod';
import {
  defineStrategy,
  filedOn,
  inlineScriptsOf,
  literalsIn,
  onePage,
  optional,
  type Page,
  readDate,
  readJson,
  recordsOn,
  type Step,
  unverified,
} from '#kit';

const MARK = 'ContentItemListUI(';
const WIDGET = /new\s+ContentItemListUI\(\s*["']?(?=\d)/;
const SERVICE = '/portal/svc/ContentItemSvc.asmx/GetItemList';
const REPORTED = unverified("Presence's document lists give no total, and their call is known from other clients.");

const Settings = z.looseObject({ ContextId: z.union([z.string(), z.number()]) });
const Item = z.object({
  Name: z.string(),
  Title: optional(z.string()),
  Type: z.string(),
  ObjectId: optional(z.coerce.number()),
  ItemId: optional(z.coerce.number()),
  FileSize: optional(z.number()),
  ModifiedDateString: optional(z.string()),
  DownloadLink: optional(z.string()),
  Link: optional(z.string()),
});
const Reply = z.object({
  d: z.object({
    DataObject: z.array(Item).nullable(),
    RequestError: optional(z.boolean()),
    RequestErrorMessage: optional(z.string()),
  }),
});

/** A list of documents on a page. The service refuses a call that does not repeat its settings. */
interface Widget {
  folder: number;
  settings: z.infer<typeof Settings>;
}

const widgetsOn = (page: Page): Widget[] =>
  inlineScriptsOf(page)
    .flatMap(({ source }) => source.split(WIDGET).slice(1))
    .flatMap((call) => {
      // The split took the opening quote of the folder's id.
      const settings = literalsIn(call.replace(/^\d+["']?/, '')).find((value) => Settings.safeParse(value).success);
      return settings ? { folder: Number.parseInt(call, 10), settings: Settings.parse(settings) } : [];
    });

const folderStep = ({ folder, settings }: Widget, names: string[], listedOn: Page): Step => ({
  request: {
    url: new URL(SERVICE, listedOn.url).href,
    json: { parentId: folder, Params: JSON.stringify({ searchVal: '', ...settings }) },
    headers: { requestFrom: 'contentItem' },
    purpose: 'list a folder',
  },
  read(page) {
    const { DataObject, RequestError, RequestErrorMessage = '' } = readJson(page, Reply).d;
    if (RequestError) throw new Error(`The site would not list folder ${folder}. ${RequestErrorMessage.slice(0, 200)}`);
    const items = DataObject ?? [];
    const isFolder = ({ Type }: z.infer<typeof Item>): boolean => Type === 'content_folder';
    return {
      files: filedOn(
        listedOn,
        items.flatMap((item) => {
          const url = item.DownloadLink || item.Link;
          const file = {
            title: item.Title || item.Name,
            modified: readDate(item.ModifiedDateString),
            size: item.FileSize,
          };
          return url && !isFolder(item) ? [[{ url, ...file }, names]] : [];
        }),
        'month-first',
      ),
      children: items.filter(isFolder).map(({ ObjectId, ItemId, Name }) => {
        const id = ObjectId || ItemId;
        if (!id) throw new Error(`The folder "${Name}" has no id.`);
        return folderStep({ folder: id, settings }, [...names, Name], listedOn);
      }),
    };
  },
});

export default defineStrategy({
  name: 'presence',
  version: 1,
  keyed: { kind: 'product', name: 'CivicLive and SchoolMessenger Presence' },
  addressesAre: 'documents',
  description: "The files in one page's lists of documents, and in the folders below them.",
  sightings: [
    { host: 'lafcca.hosted2.civiclive.com', status: 'captured' },
    { host: 'www.springfieldpublicschools.com', status: 'reported' },
  ],

  recognise({ page }) {
    const widgets = page.kind === 'html' && page.mentions(MARK) ? widgetsOn(page) : [];
    if (!widgets.length) return undefined;
    return {
      evidence: [page.quote("Presence's script for a list of documents", MARK)],
      warnings: [REPORTED.warning],
      ...onePage(page),
      state: widgets,
    };
  },

  enumerate: (widgets, { page }) => ({
    incomplete: REPORTED.incomplete,
    files: recordsOn(page),
    children: widgets.map((widget) => folderStep(widget, [], page)),
  }),
});
