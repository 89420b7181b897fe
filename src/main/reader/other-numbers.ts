// Numbers that look like a day or a year, and are neither.
import { kindsIn, NUMBERED_PARTS, namesBody, namesMeeting, subjectOf } from '../page/words.ts';

/** "Item 3", "Attachment 8.1.12", "Form 1990", and "Ordinance 2019" where it opens a text. */
const PART_NUMBER = new RegExp(
  `(?:(?<![a-z])(?:${NUMBERED_PARTS})|^(?:ord(?:inance)?|res(?:olution)?)(?=\\W{1,3}\\d{4}))\\.?[ _-]?#?\\d{1,5}(?:\\.[1-9]\\d?)*(?![-/._]?\\d)`,
  'gi',
);
const HOUSE_NUMBER = /\d{4}(?= (?:[\w.]+ ){1,3}(?:st|street|ave|avenue|rd|road|blvd|drive|lane)\b(?! \w))/i;
const FRACTION = /^(?:1\/[2348]|2\/3|3\/[48]|[57]\/8)$/;
const OUTLINE_NUMBER = /(?<![\d.])(\d\d?\.\d\d?\.)(\d\d?)(?!\.?\d)/;

/** A text without the numbers of its parts and houses. */
export const withoutNumbering = (text: string): string => text.replace(PART_NUMBER, '#').replace(HOUSE_NUMBER, '#');

/** "1/2 cent sales tax" and "24/7 hotline" have no day. "1/2 Agenda" has. */
export function isFigure(written: string, after: string): boolean {
  const pair = /(?:^| )(\d\d?\/\d\d?)$/.exec(written)?.[1];
  if (!pair || !/^["”%]|^[ -]?\p{L}/u.test(after)) return false;
  const matter = FRACTION.test(pair) ? (/\p{L}+/u.exec(after)?.[0] ?? '') : after;
  return !!subjectOf(matter) && !kindsIn(matter).length && !namesBody(matter) && !namesMeeting(matter);
}

/** Takes an outline's numbers out of a text: where a page has "8.1.9", its "8.1.12" is no date. */
export function outlineNumbersIn(texts: string[]): (text: string) => string {
  const sections = new Set<string | undefined>();
  for (const text of texts) {
    const [, section, last] = OUTLINE_NUMBER.exec(text) ?? [];
    if (last?.length === 1) sections.add(section);
  }
  return (text) =>
    sections.size ? text.replace(OUTLINE_NUMBER, (number, section) => (sections.has(section) ? '#' : number)) : text;
}
