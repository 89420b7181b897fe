import type { Address } from '../../shared/model/address.ts';
import type { Page } from '../page/page.ts';
import { fieldsOf } from './fields.ts';
import { fileNameOf } from './file-name.ts';
import { pagePhrases } from './page-context.ts';
import { NO_PHRASE } from './phrases.ts';

/** A file as a script's data or an API describes it. */
export interface RecordData {
  /** Absolute. */
  url: string;
  title?: string;
  /** The site's own text for its day, in any form. */
  date?: string;
  /** The names that it stands under, such as its meeting's, its board's and its folder's, nearest first. */
  context?: string[];
}

/** Reads files that have no place in a page's layout. Give a list whole: its dates show each other's order. */
export function readRecords(items: RecordData[], page: Page): Address[] {
  const files = items.flatMap((item) => {
    const url = URL.parse(item.url);
    return url ? [{ ...item, url, name: fileNameOf(url) }] : [];
  });
  const phrases = pagePhrases(page, {
    texts: files.flatMap(({ title = '', date = '', context = [] }) => [title, date, ...context]),
    names: files.map(({ name }) => name),
    files: files.map(({ url }) => url),
  });
  const { phraseOf, addressOf } = phrases;
  // A script may hold any of a site's files, so the page's title says nothing of one that comes with no words.
  const untitled = { ...phrases.page, titles: [], year: NO_PHRASE, meeting: NO_PHRASE };
  return files.map(({ url, name, title = '', date, context = [] }) => {
    const headings = context.map(phraseOf);
    const dated = [phraseOf(date ?? ''), ...headings].find(({ when }) => when.days.length > 0);
    const fields = fieldsOf([
      {
        isFile: true,
        isIcon: false,
        label: phraseOf(title),
        tooltip: NO_PHRASE,
        ...addressOf(url, name),
        nearby: dated && { ...dated, rule: 'data' },
        row: date ? [phraseOf(date)] : [],
        remarks: [],
        rowYear: NO_PHRASE,
        column: NO_PHRASE,
        headings,
        page: title || date ? phrases.page : untitled,
      },
    ]);
    return { url: url.href, ...fields, foundOn: page.url.href };
  });
}
