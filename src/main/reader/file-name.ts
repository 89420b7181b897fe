import { unescape } from 'node:querystring';
import { nameInQuery } from '../page/documents.ts';
import type { Element } from '../page/html.ts';

const ENDING = /(?:\.[a-z]{3,4}){1,2}$/i;
/** A UUID, or a hash with the short one that some hosts put before it. Their digits are no date. */
const ID = /[\da-f]{8}-[\da-f-]{27}|(?:[\da-f]{6}_)?[\da-f]{20,}/gi;
/** What a product puts after a name, or after an id of its own. */
const ACTION = /\/d\/[\w-]{20,}$|(?:\/d\/[^/]+)?\/(?:view|edit|preview|download|file)?$/i;
const LONGEST_NAME = 300;

/** The name of a linked file, without its ending and ids. Empty when its address has only a number. */
export function fileNameOf(url: URL, link?: Element): string {
  const segments = url.pathname.replace(ACTION, (action) => (action.startsWith('/d/') ? '/' : '')).split('/');
  const written = segments.findLast((segment) => ENDING.test(segment)) ?? segments.at(-1)?.replace(/^\d+$/, '') ?? '';
  const name =
    link?.attribs['data-file-name'] ?? nameInQuery(url)?.split('/').at(-1) ?? unescape(written.replaceAll('+', ' '));
  return name.replace(ENDING, '').slice(0, LONGEST_NAME).replace(ID, '');
}

/** The last folder of a path that has a word for its name. */
export const folderOf = (path: string): string =>
  path.split('/').findLast((each) => /[a-z]/i.test(each) && each !== 'id') ?? '';

/** After these words, a number in an address is an id, though it may look like a year. */
const NOT_AN_ID = '(?<!\\b(?:view|node|media|file|download|page|id|index|article|event|folder)|doc|document)';
const YEAR = '(?:19|20)\\d\\d';
/** A folder that opens or ends with a year. With a month for the next folder, it is the time of an upload. */
const DATED_FOLDER = new RegExp(
  `${NOT_AN_ID}(?:(?<!uploads|files)/(${YEAR})|/(${YEAR}[-_.\\d][^/]{1,60}|[^/]{0,60}[a-z_-]${YEAR}))(?=/(?!\\d\\d?/))`,
  'gi',
);
const YEAR_OF_ADDRESS = new RegExp(`(?:${NOT_AN_ID}[/_-]|year=)(${YEAR})(?:/?$|\\.\\w+$|&)`, 'i');
const HAS_ID = new RegExp(ID.source, 'i');

/** The nearest folder of a path that is named for a year or a day. */
export function datedFolderOf(path: string): string {
  const [, year, name = year ?? ''] = [...path.matchAll(DATED_FOLDER)].at(-1) ?? [];
  return HAS_ID.test(name) ? '' : unescape(name);
}

/** The year that a page's address ends on, as `/minutes/2023/` and `?year=2023` do. */
export const yearOfAddress = ({ pathname, search }: URL): string => YEAR_OF_ADDRESS.exec(pathname + search)?.[1] ?? '';

/** A number that fills a folder's name, or ends a file's. */
const SERIAL = /(?<=\/)[1-9]\d{2,4}(?=\/)|(?<=\/[a-z_-]{0,20})[1-9]\d{2,4}(?=\.\w+$|$)/gi;
const LONGEST_PATH = 500;
const MAY_BE_YEAR = /^(?:19[5-9]|20[0-3])\d$/;

/** Takes out of a path the numbers that its like show to be ids: beside `/item/1874/` and `/item/2203/`, `/item/2019/` is no year. */
export function idsAmong(files: URL[]): (path: string) => string {
  const placeOf = (path: string, at: number): string => path.slice(0, at).replace(/\d+/g, '0');
  const places = new Set<string>();
  for (const { pathname } of files) {
    for (const { 0: number, index } of pathname.slice(0, LONGEST_PATH).matchAll(SERIAL)) {
      if (!MAY_BE_YEAR.test(number)) places.add(placeOf(pathname, index));
    }
  }
  return (path) =>
    places.size && path.length <= LONGEST_PATH
      ? path.replace(SERIAL, (number, at: number) => (places.has(placeOf(path, at)) ? 'id' : number))
      : path;
}
