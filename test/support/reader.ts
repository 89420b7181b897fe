import { recordsOn } from '../../src/main/reader/records.ts';
import { pageOf } from './page.ts';

let serial = 0;

/** `[Label]` is a link to a file whose name says nothing, and `[Label|name]` one to `name.pdf`. */
export const linked = (markup) =>
  markup.replace(
    /\[(.*?)(?:\|(.*?))?\]/g,
    (_, label, name) =>
      `<a href="/${name ?? `f${(serial++).toString(2).replaceAll('0', 'x').replaceAll('1', 'y')}`}.pdf">${label}</a>`,
  );

export const read = (markup, url) => recordsOn(pageOf(linked(markup), url));

/** One field of each record on a page, with a dash for none. */
export const field = (name) => (markup, url) =>
  read(markup, url)
    .map((record) => record[name] ?? '-')
    .join(', ');
