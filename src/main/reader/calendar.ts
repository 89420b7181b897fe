import type { Address, ListedMeeting } from '../../shared/model/address.ts';
import { documentAt } from '../page/documents.ts';
import { type CalendarEvent, eventsIn } from '../page/icalendar.ts';
import type { Page } from '../page/page.ts';
import { meetingStatusIn, namesMeeting } from '../page/words.ts';
import { bodyIn } from './body-names.ts';
import { type RecordData, readRecords } from './data-records.ts';

/** An address in a description, with the words of its link, or those before it on its line. */
const DESCRIBED =
  /(?:^|(?<=[\n>]))([^\n<>]{0,80}?)(?:<a\s[^<>]{0,200}?href=["'])?(https?:\/\/[^\s"'<>]{1,2000})(?:["'][^<>]{0,200}>([^<]{0,200}))?/g;

const isMeeting = ({ summary }: CalendarEvent): boolean => namesMeeting(summary) || !!bodyIn(summary);

function filesOf({ date, summary, description, attachments }: CalendarEvent, feed: Page): RecordData[] {
  const described = [...description.matchAll(DESCRIBED)].flatMap(([, before = '', address = '', words]) => {
    const url = feed.resolve(address.replaceAll('&amp;', '&').replace(/[.,;)]$/, ''));
    return url && documentAt(url) ? { url: url.href, name: (words ?? before).replace(/[\s:(-]+$/, '') } : [];
  });
  return [...attachments, ...described].flatMap(({ url, name }) => {
    const href = feed.resolve(url)?.href;
    return href ? { url: href, title: name?.trim() || undefined, date, context: [summary] } : [];
  });
}

/** An iCalendar feed's meetings, with their documents and their pages. `page` is the one that links it. */
export function readCalendar(feed: Page, page: Page) {
  const events = eventsIn(feed.text);
  const held = events.filter(isMeeting);
  const foundOn = page.url.href;
  const meetings = held.flatMap(({ date, summary, isCancelled }): ListedMeeting[] => {
    const status = isCancelled ? 'cancelled' : meetingStatusIn(summary);
    return date ? [{ date, title: summary, body: bodyIn(summary), status, foundOn }] : [];
  });
  const files = new Map(
    held
      .flatMap((event) => filesOf(event, feed))
      .reverse()
      .map((file) => [file.url, file]),
  );
  const records: Address[] = readRecords([...files.values()].reverse(), page);
  const links = held.flatMap(({ url, summary }) => {
    const target = feed.resolve(url);
    return target ? { url: target, label: summary } : [];
  });
  return { records, meetings, links };
}
