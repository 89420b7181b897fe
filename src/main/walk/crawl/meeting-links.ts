import type { Address } from '../../../shared/model/address.ts';
import {
  isMeetingPaper,
  keyOfBody,
  kindIn,
  namesHandout,
  namesMeeting,
  namesNextPage,
  namesPageTool,
  subjectOf,
  TOPIC,
  topicScore,
} from '../../page/words.ts';
import type { Entry } from '../../reader/records.ts';
import { isHandout } from './listing.ts';

const ONLY_YEARS = /^\D*(?:19|20|FY ?)\d\d(?:\s?\D{1,4}\s?(?:19|20)?\d\d)?\D*$/;
const TAG = /\/(?:tags?|taxonomy)\//;

/** Whether a link leads to the page of one meeting. */
export function isMeetingLink({ link, label, context, saysWhen, record }: Entry): boolean {
  // "March" or "August 9" may have its year nowhere near.
  const isNamed = namesMeeting(label) || isMeetingPaper(kindIn(label));
  const subject = subjectOf(label);
  const isTimed = record.date ?? (saysWhen && (isNamed || !subject) && !ONLY_YEARS.test(label));
  if (!isTimed || /^\d{0,4}$/.test(label) || TAG.test(link.url.pathname)) return false;
  if (namesHandout(label) || namesPageTool(label) || namesNextPage(label) || kindIn(label) === 'recording')
    return false;
  const isOfBody = !subject || keyOfBody(subject) === keyOfBody(subjectOf(record.body ?? ''));
  return isNamed || (isOfBody && context.some((text) => topicScore(text) >= TOPIC.records));
}

/** The records on a meeting's page, with what only the link to that page said of them. */
export function recordsOfMeeting(documents: Entry[], meeting: Address): Address[] {
  const fields = ['date', 'body', ...(documents.length === 1 ? (['kind'] as const) : [])] as const;
  return documents.map((entry) => {
    const { record } = entry;
    const lacking = isHandout(entry) ? [] : fields.filter((field) => meeting[field] && !record[field]);
    if (!lacking.length) return record;
    const reasons = lacking.map((field) => [
      field,
      { rule: 'meeting-link', quote: meeting.reasons?.[field]?.quote ?? '' },
    ]);
    return {
      ...record,
      ...Object.fromEntries(lacking.map((field) => [field, meeting[field]])),
      ...(lacking.includes('date') && { period: undefined }),
      reasons: { ...record.reasons, ...Object.fromEntries(reasons) },
    };
  });
}
