import type { Address } from '../../../shared/model/address.ts';
import { readDate } from '../../page/dates.ts';
import type { Page } from '../../page/page.ts';
import { isMeetingPaper, kindIn, kindsIn } from '../../page/words.ts';
import { bodyAmong, bodyIn } from '../../reader/body-names.ts';
import { readRecords } from '../../reader/data-records.ts';

/** A file of a document library, with what its name says of it, or else the nearest of its `folders`, outermost first. */
export function filed(file: Address & { title: string }, folders: string[], order?: 'month-first'): Address {
  const labels = [...folders, file.title];
  return {
    ...file,
    date: labels.map((label) => readDate(label, order)).findLast(Boolean),
    // A folder named "Agendas and minutes" leaves the kind open, whatever lies above it.
    kind: kindIn(labels.findLast((label) => kindsIn(label).length)),
    // "Letter to the Planning Commission" is no paper of that body, as its minutes are.
    body: bodyAmong([
      ...folders.map(bodyIn).reverse(),
      isMeetingPaper(kindIn(file.title)) ? bodyIn(file.title) : undefined,
    ]),
  };
}

export type Filed = [file: Address & { title: string }, folders: string[]];

/**
 * As `filed`, for the files of one list on `page`. The reader sees them together, and so reads more of the ways that
 * clerks name files, such as "09.10.26 Minutes".
 */
export function filedOn(page: Page, files: Filed[], order?: 'month-first'): Address[] {
  const placed = files.flatMap(([file, folders]) => {
    const url = page.resolve(file.url)?.href;
    return url ? { file: { ...file, url }, folders } : [];
  });
  const read = readRecords(
    placed.map(({ file: { url, title }, folders }) => ({ url, title, context: folders.toReversed() })),
    page,
  );
  return placed.map(({ file, folders }, at) => {
    const { date, kind, body } = filed(file, folders, order);
    const { period, ...record } = { ...read[at], ...file };
    const day = date ?? record.date;
    return { ...record, date: day, ...(!day && { period }), kind: record.kind ?? kind, body: record.body ?? body };
  });
}

/** What a name shows where files are of any sort. Its date counts only beside a kind of record: it could be any day. */
export function namedFile(name: string | undefined): Pick<Address, 'title' | 'kind' | 'date'> {
  const kind = kindIn(name);
  return { title: name, kind, date: kind && readDate(name) };
}
