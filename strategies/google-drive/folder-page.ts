import * as z from 'zod';
import { inlineScriptsOf, jsonIn, literalsIn, type Page, withQuery } from '#kit';

// A folder's usual page, which holds its first entries as JSON in a script's string.

export const DATA_MARK = '_DRIVE_ivd';
export const MOST_SHOWN = 50;

const NATIVE = 'application/vnd.google-apps.';
const EDITORS: Partial<Record<string, string>> = {
  document: 'document',
  spreadsheet: 'spreadsheets',
  presentation: 'presentation',
};

/** Its id, parents, name and type. The later places are not documented. */
const Row = z.tuple([z.string(), z.unknown(), z.string(), z.string()], z.unknown());
const Data = z.tuple([z.array(Row).nullable()], z.unknown());
const RESOURCE_KEY = /^0-[\w-]{3,40}$/;

export interface Entry {
  url: URL;
  title: string;
  modified?: string;
}

function addressOf([id, , , type]: z.infer<typeof Row>, origin: string): string {
  const native = type.startsWith(NATIVE) ? type.slice(NATIVE.length) : '';
  if (native === 'folder') return `${origin}/drive/folders/${id}`;
  const editor = EDITORS[native];
  return editor ? `https://docs.google.com/${editor}/d/${id}/edit` : `${origin}/file/d/${id}/view`;
}

/** Nothing where the page has no such data, as a private folder's has not. */
export function entriesInData(page: Page): Entry[] | undefined {
  const data = inlineScriptsOf(page)
    .filter(({ source }) => source.includes(DATA_MARK))
    .flatMap(({ source }) => literalsIn(source))
    .map((literal) => Data.safeParse(typeof literal === 'string' && jsonIn(literal)).data)
    .find(Boolean);
  return (
    data &&
    (data[0] ?? []).map((row) => {
      const resourcekey = row
        .slice(4)
        .find((field): field is string => typeof field === 'string' && RESOURCE_KEY.test(field));
      return { url: new URL(withQuery(addressOf(row, page.url.origin), { resourcekey })), title: row[2] };
    })
  );
}
