import * as z from 'zod';
import {
  type Address,
  defineStrategy,
  type Filed,
  filedOn,
  inlineScriptsOf,
  keepingWhole,
  onePage,
  onOrigin,
  optional,
  type Page,
  readJson,
  unverified,
} from '#kit';

const MARK = '/api/public/mwjsResources?';
const MODULE = /["']((?:https?:\/\/[\w.:-]+)?\/api\/public\/mwjsResources\?[^"'\s]{1,2000})["']/g;
const DEEPEST_CATEGORY = 20;
const REPORTED = unverified("Munibit's library is known from other clients' reports, and gives no total.");

const Id = z.union([z.string(), z.number()]);
const Library = z.object({
  categories: optional(z.array(z.object({ catId: Id, name: optional(z.string()), parentId: optional(Id) }))),
  files: z.array(
    z.object({
      fileUrl: optional(z.string()),
      fileTitle: optional(z.string()),
      fileName: optional(z.string()),
      hidden: optional(z.coerce.boolean()),
      tags: optional(z.array(z.object({ eItemId: optional(Id) }))),
    }),
  ),
});

/** Each list's module, as the address that gives its data as JSON. */
const librariesOn = (page: Page): URL[] =>
  inlineScriptsOf(page)
    .flatMap(({ source }) => [...source.matchAll(MODULE)])
    .flatMap(([, address]) => page.resolve(`${address}&jd=t`) ?? []);

/** `dispDate` is not read, since it may be a placeholder. */
function filesIn(reply: Page, listedOn: Page): Address[] {
  const { categories = [], files } = readJson(reply, Library);
  const byId = new Map<unknown, (typeof categories)[number]>(categories.map((each) => [each.catId, each]));
  function namesOver(id: unknown): string[] {
    const names: string[] = [];
    for (let at = byId.get(id); at && names.length < DEEPEST_CATEGORY; at = byId.get(at.parentId))
      names.unshift(at.name ?? '');
    return names;
  }
  const shown = files.flatMap(({ fileUrl, fileTitle, fileName = '', hidden, tags = [] }): Filed[] => {
    if (!fileUrl || hidden) return [];
    const folders = namesOver(tags.find(({ eItemId }) => byId.has(eItemId))?.eItemId);
    return [[{ url: fileUrl, title: fileTitle || fileName }, [...folders, fileName]]];
  });
  return filedOn(listedOn, shown, 'month-first');
}

export default defineStrategy({
  name: 'munibit',
  version: 1,
  keyed: { kind: 'product', name: 'Munibit' },
  addressesAre: 'pages',
  description: "The viewer page of each file in a site's document library.",
  sightings: [
    { host: 'www.perthny.gov', status: 'reported' },
    { host: 'fergusfallsmn.gov', status: 'reported' },
  ],

  recognise({ page }) {
    const named = page.kind === 'html' && page.mentions(MARK) ? librariesOn(page) : [];
    const libraries = named.flatMap((url) => onOrigin(url, page.url)?.href ?? []);
    if (!libraries.length) return undefined;
    return {
      evidence: [page.quote("Munibit's script for a document library", MARK)],
      warnings: [REPORTED.warning],
      ...onePage(page),
      state: libraries,
    };
  },

  enumerate: (libraries, { page }) => ({
    incomplete: REPORTED.incomplete,
    children: libraries.map((url) => ({
      request: { url, purpose: 'list the library' },
      read: keepingWhole((reply) => ({ files: filesIn(reply, page) })),
    })),
  }),
});
