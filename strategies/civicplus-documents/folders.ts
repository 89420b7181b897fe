import * as z from 'zod';
import { filed, type Harvest, keepingWhole, matchJson, optional, type Page, readDate, readJson, type Step } from '#kit';

export const ADMIN = 'admin/';
const ROUTE = 'DocumentCenter/Home/';
const ROWS = 100;
const REFUSALS = [400, 401, 403, 404, 405, 500];

const Folders = z.object({
  Data: z
    .array(z.object({ Value: z.coerce.string(), Text: z.string(), LoadOnDemand: optional(z.boolean()) }))
    .nullable(),
});
const Files = z.object({
  Documents: z
    .array(z.object({ URL: z.string(), DisplayName: z.string(), LastModifiedDateString: optional(z.string()) }))
    .nullable(),
});
const Token = z.object({ token: z.string().regex(/^[!-~]+$/) });

export interface Center {
  mount: string;
  /** The folder that the walk starts at. */
  top: string;
  /** robots.txt closes /admin, as the stock file does. The same calls are reported to answer outside it. */
  isAdminClosed: boolean;
  token?: string;
}

interface Call {
  path: string;
  json: object;
  purpose: string;
  read: (page: Page) => Harvest;
}

/** Some sites want a token with each call. The walk then starts again with it. */
const tokenStep = (center: Center, refused: Call): Step => ({
  request: { url: `${center.mount}antiforgery`, purpose: 'ask for a token' },
  accept: REFUSALS,
  read(page) {
    const token = matchJson(page, Token)?.token;
    if (token) return { children: folderSteps({ ...center, token }, center.top, []) };
    if (!center.isAdminClosed) throw new Error(`The site would not ${refused.purpose}, and has no token to give.`);
    // The gate denies this, and so the count's floor names robots.txt as its cause.
    const { path, json, purpose, read } = refused;
    return { children: [{ request: { url: center.mount + ADMIN + ROUTE + path, json, purpose }, read }] };
  },
});

function callStep(center: Center, call: Call): Step {
  const { mount, isAdminClosed, token } = center;
  const { path, json, purpose, read } = call;
  const request = { url: mount + (isAdminClosed ? '' : ADMIN) + ROUTE + path, json, purpose };
  if (!token) {
    const isRefusal = ({ ok, kind }: Page): boolean => !ok || kind !== 'json';
    return {
      request,
      accept: REFUSALS,
      read: (page) => (isRefusal(page) ? { children: [tokenStep(center, call)] } : read(page)),
    };
  }
  // The token is in the body too, or the walk would take this for a repeat of the call that was refused.
  const signed = { json: { ...json, __RequestVerificationToken: token }, headers: { RequestVerificationToken: token } };
  return { request: { ...request, ...signed }, read };
}

const filesStep = (center: Center, id: string, names: string[], pageNumber = 1): Step =>
  callStep(center, {
    path: 'Document_AjaxBinding?renderMode=0&loadSource=7',
    json: {
      folderId: Number(id),
      getDocuments: 1,
      imageRepo: false,
      renderMode: 0,
      loadSource: 7,
      requestingModuleID: 75,
      searchString: '',
      rowsPerPage: ROWS,
      sortColumn: 'DisplayName',
      sortOrder: 0,
      pageNumber,
    },
    purpose: "list a folder's files",
    read: keepingWhole((page) => {
      const files = (readJson(page, Files).Documents ?? []).map(
        ({ URL: url, DisplayName: title, LastModifiedDateString }) =>
          filed({ url, title, modified: readDate(LastModifiedDateString, 'month-first') }, names, 'month-first'),
      );
      // The server may have a smaller page size of its own.
      const mayBeFull = files.length > 0 && (files.length % 10 === 0 || files.length % 25 === 0);
      return {
        files,
        units: files.map(({ url }) => url),
        next: mayBeFull ? filesStep(center, id, names, pageNumber + 1) : undefined,
      };
    }),
  });

export function folderSteps(center: Center, id: string, names: string[]): Step[] {
  const subfolders = callStep(center, {
    path: '_AjaxLoadingReact?type=0',
    json: { value: id, selectedFolder: Number(id), expandTree: false, loadSource: 7 },
    purpose: "list a folder's folders",
    read: (page) => ({
      children: readJson(page, Folders).Data?.flatMap(({ Value, Text, LoadOnDemand }) =>
        // A folder that has nothing to load has no folders.
        LoadOnDemand === false
          ? filesStep(center, Value, [...names, Text])
          : folderSteps(center, Value, [...names, Text]),
      ),
    }),
  });
  return [filesStep(center, id, names), subfolders];
}
