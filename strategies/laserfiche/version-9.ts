import { type Address, filed, type Link, type Page, type Pager, pageStep, selectFirst, textOf } from '#kit';
import type { Repository } from './repository.ts';

// Version 9 and earlier list a folder as plain HTML.

export const LIST_MARK = /DocumentBrowser(?:NameLink|DisplayTable)/;
const FOLDER = /\/fol\/(\d+)\/Row(\d+)\.aspx$/i;

export const folderPage = ({ mount, dbid }: Repository, folder: number, row = 1): string =>
  `${mount}${dbid}/fol/${folder}/Row${row}.aspx`;

export const isFolderList = (page: Page): boolean =>
  page.kind === 'html' &&
  page.mentions(LIST_MARK) &&
  !!page.first('a.DocumentBrowserNameLink, .DocumentBrowserDisplayTable');

/** The folder that a link leads to, and the row that it starts at. */
function targetOf({ url }: Link): { folder: number; row: number } | undefined {
  const [, folder, row] = FOLDER.exec(url.pathname) ?? [];
  return folder ? { folder: Number(folder), row: Number(row) } : undefined;
}

const nameOf = ({ element }: Link): string => textOf(element, ({ attribs }) => attribs.class === 'EntryRowIconText');

/** The cursor is the number of a page's first row. `above` names the folders on the way to this one. */
export const plainFolderPager = (repository: Repository, folder: number, above: string[]): Pager<number> => ({
  request: (row) => ({ url: folderPage(repository, folder, row), purpose: 'list a folder' }),
  read(page, row) {
    if (!isFolderList(page)) throw new Error(`The answer is not the list of folder ${folder}.`);
    const path = page.select('.BreadcrumbNavigation a').map((crumb) => textOf(crumb));
    const names = path.length ? path : above;
    const entries = page.links.filter(({ element }) => element.attribs.class?.includes('DocumentBrowserNameLink'));
    const toAddress = (link: Link): Address => filed({ url: link.url.href, title: nameOf(link) }, names, 'month-first');
    const footer = page.first('.BrowserFooter') ?? page.dom;
    const count = /(\d[\d,]{0,12}) Entr(?:y|ies)/i.exec(
      textOf(selectFirst(footer, '.PageableListTotal') ?? footer),
    )?.[1];
    const total = count === undefined ? undefined : Number(count.replaceAll(',', ''));
    const end = row + entries.length;
    const linksNext = page.links.map(targetOf).some((target) => target?.folder === folder && target.row >= end);
    return {
      files: entries.filter((link) => !targetOf(link)).map(toAddress),
      children: entries.flatMap((link) => {
        const below = targetOf(link)?.folder;
        return below ? pageStep(plainFolderPager(repository, below, [...names, nameOf(link)]), 1) : [];
      }),
      units: entries.map(({ url }) => `${folder} ${url.href}`),
      declared: total === undefined ? undefined : { total, unit: 'files and folders', part: String(folder) },
      next: entries.length && (linksNext || end <= (total ?? 0)) ? end : undefined,
    };
  },
});
