import type { MeetingStatus } from '../../shared/model/address.ts';
import { isoDate } from '../page/dates.ts';
import type { LinkContext } from './link-context.ts';

const SIZE = /(?<![\d.,])(\d{1,4}(?:[.,]\d{1,3}){0,3}) ?(?:([kmg])i?[bo]|bytes)(?![a-z])/i;
const THOUSANDS = /,(?=\d{3})/g;
const UNITS = ' kmg';

function sizeIn(text: string): number | undefined {
  const [, amount, unit = ' '] = SIZE.exec(text) ?? [];
  const size = Number(amount?.replace(THOUSANDS, '').replace(',', '.')) * 1024 ** UNITS.indexOf(unit.toLowerCase());
  return Math.round(size) || undefined;
}

/** The size in bytes that a link's words give, or the text after it. */
export function findSize({ label, tooltip, remarks }: LinkContext): number | undefined {
  for (const { text } of [label, ...remarks, tooltip]) {
    const size = sizeIn(text);
    if (size) return size;
  }
  return undefined;
}

/** The latest day on which a link's words, or the text after it, say that its file was changed. */
export function findModified({ label, remarks }: LinkContext): string | undefined {
  let latest: string | undefined;
  for (const { when } of [label, ...remarks]) {
    const [day, otherReading] = when.changed ?? [];
    const date = day?.year && !otherReading ? isoDate(day.year, day.month, day.day) : undefined;
    if (date && date > (latest ?? '')) latest = date;
  }
  return latest;
}

/** A special meeting that was called off is cancelled. */
export const chiefStatus = (statuses: (MeetingStatus | undefined)[]): MeetingStatus | undefined =>
  statuses.includes('cancelled') ? 'cancelled' : statuses.find(Boolean);

/** What a link's words, its file's name and its row say of its meeting. `isOwnDay` is false where the row is another meeting's. */
export function findStatus(link: LinkContext, isOwnDay: boolean): MeetingStatus | undefined {
  const { label, name, nearby, row, remarks } = link;
  const undated = [...row, ...remarks].filter(({ when }) => !when.days.length);
  const phrases = isOwnDay ? [label, name, nearby, ...undated] : [label, name];
  return chiefStatus(phrases.map((phrase) => phrase?.words.status));
}
