import { type Address, closest, type Element, namedFile, type Page, readDate, selectFirst, textOf } from '#kit';
import { decodeIfValid } from '../../src/shared/model/percent.ts';

export interface Folder {
  files: Address[];
  folders: string[];
  /** Its entries' names, dates and sizes. A folder that shows the same as one above it is a link to that one. */
  signature: string;
}

interface Entry {
  url: string;
  name: string;
  element: Element;
}

interface Shown extends Entry {
  /** The table's row or list's item that holds this entry and no other. */
  row: Element | undefined;
  details: string;
}

const SIZE = /(?:^|\s)(\d+(?:\.\d+)?) ?(?:([kmgt])i?b?|b|bytes)?(?=\s|$)/i;
const TIME = /\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]m)?(?: ?(?:gmt|utc|[+-]\d\d:\d\d))?/i;
const UNITS = ' kmgt';

/** What the server prints beside a link: the rest of its table row, or of its line. IIS prints before the link. */
function besides(link: Element, row: Element | undefined, before: boolean, timed: boolean): string {
  const isOnLine = link.parent?.type === 'tag' && link.parent.name === 'pre';
  if (row?.name === 'tr' && !isOnLine) {
    const time = (timed && selectFirst(row, 'time')?.attribs.datetime?.trim().slice(0, 10)) || '';
    return `${textOf(row, (element) => element.name === 'a' || element.name === 'time')} ${time}`;
  }
  const neighbour = before ? link.prev : link.next;
  if (neighbour?.type !== 'text') return '';
  const lines = neighbour.data.split('\n');
  return (before ? lines.at(-1) : lines[0]) ?? '';
}

function sizeIn(details: string): number | undefined {
  // Dates hold numbers too, so the size is looked for after the time, or else from the start.
  const time = TIME.exec(details);
  const after = time ? SIZE.exec(details.slice(time.index + time[0].length)) : null;
  const [, amount, unit = ' '] =
    after ?? SIZE.exec(time ? (/^\s*\S+ [kmgt]i?b\b/i.exec(details)?.[0] ?? '') : details) ?? [];
  return amount ? Math.round(Number(amount) * 1024 ** UNITS.indexOf(unit.toLowerCase())) : undefined;
}

const segments = (path: string): string[] => path.split('/').map(decodeIfValid);

export const folderOf = (url: URL): string => url.origin + url.pathname.replace(/\/index\.\w+$|\/?$/, '/');

/** `v1.2` has none. */
export const hasExtension = (name: string): boolean => /\.(?:[a-z]\w{0,4}|7z)$/i.test(name);

const FOLDER_WORD = /(?:^|\s)(?:[<[]dir[>\]]|directory|folder)(?=\s|$)/i;
const FOLDER_ICON = 'img:is([alt*=dir i], [alt*=folder i], [src*=folder i]), [class*=folder i]';

/** Where a folder's link lacks the final slash, its text, its row or its icon says what it is. */
function isFolder({ url, details, element, row = element }: Shown, size: number | undefined): boolean {
  if (url.endsWith('/') || textOf(element).endsWith('/')) return true;
  if (hasExtension(url)) return false;
  const isMarked = /(?:^|[ -])(?:dir|directory|folder)(?: |$)/i.test(`${row.attribs.class} ${element.attribs.class}`);
  const lacksSize = size === undefined && /(?:^|\s)[-–—](?:\s|$)/.test(details);
  return isMarked || lacksSize || FOLDER_WORD.test(details) || !!selectFirst(row, FOLDER_ICON);
}

/** The entries of a folder are the links that resolve directly inside it. Link text is cut short, and is no name. */
function entriesOf(page: Page, isIis: boolean): Entry[] {
  // IIS spells a path as it is on disk, whatever case was asked for.
  const spelling = (path: string[]): string => (isIis ? path.join('/').toLowerCase() : path.join('/'));
  const inside = spelling(segments(new URL(folderOf(page.url)).pathname).slice(0, -1));
  const { origin } = page.url;
  const entries = new Map<string, Entry>();
  for (const { url, element, via } of page.links) {
    const href = element.attribs.href ?? '';
    if (via !== 'link' || url.origin !== origin || /^[?#]|^$/.test(href)) continue;
    const path = segments(url.pathname.replace(/\/$/, ''));
    const name = path.pop();
    if (!name || spelling(path) !== inside) continue;
    // Apache can carry the sort order on to folders.
    const address = origin + url.pathname;
    // A theme links an icon first, and then the name.
    const known = entries.get(address);
    if (!known || !textOf(known.element)) entries.set(address, { url: address, name, element });
  }
  return [...entries.values()];
}

/** A row with several entries lays out the page, and says nothing of any one of them. */
function shownOn(page: Page, isIis: boolean): Shown[] {
  const entries = entriesOf(page, isIis);
  const rowOf = ({ element }: Entry): Element | undefined => closest(element, 'tr, li');
  const rows = Map.groupBy(entries, rowOf);
  const timed = page.mentions(/<time/i);
  return entries.map((entry) => {
    const around = rowOf(entry);
    const row = rows.get(around)?.length === 1 ? around : undefined;
    return { ...entry, row, details: besides(entry.element, row, isIis, timed) };
  });
}

const isIisPage = ({ title }: Page): boolean => / - \//.test(title) && !title.startsWith('Index of');

/** How many of a page's links into its folder show the name that they lead to, as a generator's do. */
export const countNamed = (page: Page): number =>
  entriesOf(page, false).filter(({ name, element }) => textOf(element).replace(/^\W+ /u, '').startsWith(name)).length;

export function readFolder(page: Page): Folder {
  const isIis = isIisPage(page);
  const entries = shownOn(page, isIis);
  const order = isIis && entries.some(({ details }) => /\d [AP]M\b/.test(details)) ? 'month-first' : undefined;
  const folder: Folder = {
    files: [],
    folders: [],
    signature: entries.map(({ name, details }) => `${name} ${details.trim()}`).join('\n'),
  };
  for (const entry of entries) {
    const { url, name, details } = entry;
    const size = sizeIn(details);
    if (isFolder(entry, size)) folder.folders.push(url);
    else folder.files.push({ url, ...namedFile(name), modified: readDate(details, order), size });
  }
  return folder;
}
