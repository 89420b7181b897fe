import * as z from 'zod';
import {
  type Address,
  type Harvest,
  matchJson,
  optional,
  type Page,
  type Pager,
  pageStep,
  readDate,
  readJson,
  readPage,
  withQuery,
} from '#kit';

export const SiteInfo = z.lazy(() =>
  z.object({
    query: z.object({
      general: z.object({ generator: z.string().startsWith('MediaWiki'), articlepath: optional(z.string()) }),
      namespaces: optional(z.record(z.string(), z.object({ id: z.number(), content: z.unknown().optional() }))),
    }),
  }),
);

const Cursor = z.lazy(() => z.record(z.string(), z.union([z.string(), z.number()])));
type Cursor = z.infer<typeof Cursor>;

const Lists = z.lazy(() =>
  z.object({
    query: z.union([
      z.object({ allpages: z.array(z.object({ title: z.string(), ns: z.number() })) }),
      z.object({
        allimages: z.array(
          z.object({ name: z.string(), url: z.string(), timestamp: optional(z.string()), size: optional(z.number()) }),
        ),
      }),
    ]),
    continue: optional(Cursor),
    'query-continue': optional(z.record(z.string(), Cursor)),
  }),
);

export const isList = (page: Page): boolean => !!matchJson(page, Lists);

export const siteInfoUrl = (api: string): string =>
  withQuery(api, { action: 'query', meta: 'siteinfo', siprop: 'general|namespaces', format: 'json' });

export interface Wiki {
  /** An absolute address with `$1` in place of the title. */
  articlePath: string;
  namespaces: number[];
}

/** Numbers that MediaWiki leaves to each wiki. Extensions take those between, for code and settings. */
const isCustom = (id: number): boolean => id % 2 === 0 && ((id >= 100 && id < 200) || id >= 3000);

/** Without the site's own word, `index.php` beside the API always serves a title. */
export function describeWiki(api: string, siteInfo: Page | undefined): Wiki {
  const { general, namespaces = {} } = matchJson(siteInfo, SiteInfo)?.query ?? {};
  const held = Object.values(namespaces).filter(
    ({ id, content }) => content === '' || content === true || isCustom(id),
  );
  const path = general?.articlepath?.startsWith('/') ? general.articlepath : undefined;
  return {
    articlePath: path ? new URL(api).origin + path : `${new URL('index.php', api).href}?title=$1`,
    namespaces: [...new Set([0, ...held.map(({ id }) => id)])],
  };
}

/** Spelt as MediaWiki spells it in its own links. */
const encodeTitle = (title: string): string =>
  encodeURIComponent(title.toWellFormed().replaceAll(' ', '_'))
    .replace(/%(?:3B|40|24|2C|2F|3A)/g, decodeURIComponent)
    .replaceAll("'", '%27');

function addressesIn({ query }: z.infer<typeof Lists>, { articlePath, namespaces }: Wiki): Address[] {
  if ('allimages' in query) {
    return query.allimages.map(({ name, url, timestamp, size }) => ({
      url,
      title: name,
      date: readDate(timestamp),
      size,
    }));
  }
  return query.allpages
    .filter(({ ns }) => namespaces.includes(ns))
    .map(({ title }) => ({ url: articlePath.replace('$1', () => encodeTitle(title)), title }));
}

const listPager = (wiki: Wiki, url: URL | string): Pager<Cursor> => ({
  request: (cursor) => withQuery(url, cursor),
  read(page) {
    const reply = readJson(page, Lists);
    return {
      addresses: addressesIn(reply, wiki),
      next: reply.continue ?? Object.values(reply['query-continue'] ?? {})[0],
    };
  },
});

export const readList = (wiki: Wiki, page: Page): Harvest => readPage(listPager(wiki, page.url), page, {});

/** One list for each namespace that holds content, and one for the uploaded files. */
export function everyList(api: string, wiki: Wiki) {
  const lists = [
    ...wiki.namespaces.map((id) => ({
      list: 'allpages',
      aplimit: 'max',
      apnamespace: id,
      apfilterredir: 'nonredirects',
    })),
    { list: 'allimages', ailimit: 'max', aiprop: 'url|timestamp|size' },
  ];
  return lists.map((list) =>
    pageStep(listPager(wiki, withQuery(api, { action: 'query', ...list, format: 'json' })), { continue: '' }),
  );
}
