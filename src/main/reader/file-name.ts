import { unescape } from 'node:querystring';
import { nameInQuery } from '../page/documents.ts';
import type { Element } from '../page/html.ts';

const ENDING = /(?:\.[a-z]{3,4}){1,2}$/i;
/** A UUID, or a hash with the short one that some hosts put before it. Their digits are no date. */
const ID = /[\da-f]{8}-[\da-f-]{27}|(?:[\da-f]{6}_)?[\da-f]{20,}/gi;
/** What a product puts after a name, or after an id of its own. */
const ACTION = /(?:\/d\/[^/]+)?\/(?:view|edit|preview|download|file)?$/i;
const LONGEST_NAME = 300;

/** The name of a linked file, without its ending and ids. Empty when its address has only a number. */
export function fileNameOf(url: URL, link?: Element): string {
  const segments = url.pathname.replace(ACTION, (action) => (action.startsWith('/d/') ? '/' : '')).split('/');
  const written = segments.findLast((segment) => ENDING.test(segment)) ?? segments.at(-1)?.replace(/^\d+$/, '') ?? '';
  const name =
    link?.attribs['data-file-name'] ?? nameInQuery(url)?.split('/').at(-1) ?? unescape(written.replaceAll('+', ' '));
  return name.replace(ENDING, '').slice(0, LONGEST_NAME).replace(ID, '');
}

/** The nearest folder of a file that has a word for its name. */
export const folderOf = ({ pathname }: URL): string =>
  pathname
    .split('/')
    .slice(0, -1)
    .findLast((each) => /[a-z]/i.test(each)) ?? '';
