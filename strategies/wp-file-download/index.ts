import * as z from 'zod';
import {
  defineStrategy,
  filedOn,
  inlineScriptsOf,
  literalsIn,
  onePage,
  onOrigin,
  optional,
  type Page,
  pageStep,
  plainText,
  readDate,
  readJson,
  recordsOn,
  type Step,
  unverified,
  withQuery,
} from '#kit';

const MARK = 'wpfd-content';
const LIST = '[class*=wpfd-content][data-category]';
const REPORTED = unverified("WP File Download's calls are known from its source and other clients, and give no total.");

const Settings = z.object({ wpfdajaxurl: z.string() });
const Categories = z.object({ categories: z.array(z.object({ term_id: z.coerce.string(), name: z.string() })) });
const Files = z.object({
  files: z.array(
    z.object({
      post_title: z.string(),
      linkdownload: optional(z.string()),
      size: optional(z.coerce.number()),
      modified_time: optional(z.string()),
    }),
  ),
  category: optional(z.object({ name: z.string() })),
  /** The pager's markup, which is empty or null for a single page. */
  pagination: z.unknown().optional(),
});

/** One list on a page: where it is asked for, and its top category. */
interface Library {
  ajax: string;
  root: string;
  listedOn: Page;
}

/** WordPress may be installed in a folder, which the plug-in's settings then name. */
function ajaxOf(page: Page): string {
  const named = inlineScriptsOf(page)
    .filter(({ source }) => source.includes('wpfdajaxurl'))
    .flatMap(({ source }) => literalsIn(source))
    .flatMap((value) => page.resolve(Settings.safeParse(value).data?.wpfdajaxurl) ?? []);
  const url = (named[0] && onOrigin(named[0], page.url)) ?? new URL('/wp-admin/admin-ajax.php', page.url);
  return withQuery(url, { juwpfisadmin: 'false', action: 'wpfd' });
}

function filesStep({ ajax, root, listedOn }: Library, id: string, names: string[]): Step {
  let previous: string | undefined;
  return pageStep(
    {
      request: (page) => ({
        url: withQuery(ajax, { task: 'files.display', view: 'files', id, rootcat: root, page }),
        purpose: "list a category's files",
      }),
      read(reply, number) {
        const { files, category, pagination } = readJson(reply, Files);
        const folders = id === root ? [...names, category?.name ?? ''] : names;
        // The tree theme sends all its files on every page, and still sends a pager.
        const first = files[0]?.linkdownload;
        if (!files.length || (number > 1 && first === previous)) return {};
        previous = first;
        const hasMore = pagination === undefined || (typeof pagination === 'string' && /\bnext\b/.test(pagination));
        return {
          files: filedOn(
            listedOn,
            files.flatMap(({ linkdownload: url, post_title, size, modified_time }) => {
              const file = { title: plainText(post_title) ?? '', size, modified: readDate(modified_time) };
              return url ? [[{ url, ...file }, folders]] : [];
            }),
          ),
          next: hasMore ? number + 1 : undefined,
        };
      },
    },
    1,
  );
}

function categorySteps(library: Library, id: string, names: string[]): Step[] {
  const below: Step = {
    request: {
      url: withQuery(library.ajax, { task: 'categories.display', view: 'categories', id, top: library.root }),
      purpose: "list a category's categories",
    },
    read: (reply) => ({
      children: readJson(reply, Categories).categories.flatMap(({ term_id, name }) =>
        categorySteps(library, term_id, [...names, plainText(name) ?? '']),
      ),
    }),
  };
  return [filesStep(library, id, names), below];
}

export default defineStrategy({
  name: 'wp-file-download',
  version: 1,
  keyed: { kind: 'product', name: 'WP File Download' },
  addressesAre: 'documents',
  description: "The files in one page's categories, and in those below them.",
  sightings: [
    { host: 'cidh.org.mx', status: 'reported' },
    { host: 'edeeste.com.do', status: 'reported' },
  ],

  recognise({ page }) {
    if (page.kind !== 'html' || !page.mentions(MARK)) return undefined;
    const roots = new Set(page.select(LIST).flatMap(({ attribs }) => attribs['data-category'] || []));
    if (!roots.size) return undefined;
    return {
      evidence: [page.quote("WP File Download's list of a category", MARK)],
      warnings: [REPORTED.warning],
      ...onePage(page),
      state: [...roots],
    };
  },

  enumerate(roots, { page }) {
    const site = { ajax: ajaxOf(page), listedOn: page };
    // The list's first page is in the markup too, but the calls say more of each file.
    const typed = recordsOn(page).filter(({ url }) => !/\/download\/\d+\/|wpfd/.test(url));
    return {
      incomplete: REPORTED.incomplete,
      files: typed,
      children: roots.flatMap((root) => categorySteps({ ...site, root }, root, [])),
    };
  },
});
