import { isoDate } from './dates.ts';
import type { Page } from './page.ts';

// iCalendar (RFC 5545), as far as meetings need it. A rule of recurrence is not expanded.

export interface CalendarEvent {
  /** `YYYY-MM-DD`, in the calendar's own time zone. */
  date?: string;
  summary: string;
  description: string;
  isCancelled: boolean;
  /** The event's own page. */
  url?: string;
  attachments: { url: string; name?: string }[];
}

/** A name, its parameters, which may quote a colon, and its value. */
const CONTENT_LINE = /^([\w-]+)((?:;[^:"]*(?:"[^"]*"[^:"]*){0,20})?):(.*)$/;
const START = /^(\d{4})(\d\d)(\d\d)(?:T(\d\d)(\d\d)\d\d(Z)?)?/;
const ATTACHMENT_NAME = /FILENAME=(?:"([^"]*)"|([^;]*))/i;
const ZONE = /^(?:X-WR-TIMEZONE|TZID):([\w/+-]{1,60})/im;
/** In UTC, the hours before this one are the evening before in the Americas. */
const FIRST_SURE_HOUR = 4;

export const isCalendar = ({ kind, text }: Page): boolean => kind === 'text' && /^\s{0,99}BEGIN:VCALENDAR/i.test(text);

const unescaped = (text: string): string =>
  text.replace(/\\(.)/g, (_, sign: string) => (/n/i.test(sign) ? '\n' : sign));

/** Swedish writes a date as `YYYY-MM-DD`. */
function dayFormatIn(timeZone: string | undefined): Intl.DateTimeFormat | undefined {
  try {
    return timeZone && timeZone !== 'UTC' ? new Intl.DateTimeFormat('sv', { timeZone }) : undefined;
  } catch {
    return undefined;
  }
}

function dayOf(start: string, local: Intl.DateTimeFormat | undefined): string | undefined {
  const [, year, month, day, hour, minute, isUtc] = START.exec(start) ?? [];
  const date = isoDate(Number(year), Number(month), Number(day));
  if (!date || !isUtc) return date;
  const instant = Date.parse(`${date}T${hour}:${minute}Z`);
  if (local && instant) return local.format(instant);
  return Number(hour) < FIRST_SURE_HOUR ? undefined : date;
}

/** A calendar's events. One that a broken reply leaves unfinished is left out. */
export function eventsIn(text: string): CalendarEvent[] {
  const local = dayFormatIn(ZONE.exec(text)?.[1]);
  const events: CalendarEvent[] = [];
  let event: CalendarEvent | undefined;
  // An alarm within an event has a summary and attachments of its own.
  let isInAlarm = false;
  for (const line of text.replace(/\r?\n[ \t]/g, '').split(/\r?\n/)) {
    const [, written = '', parameters = '', value = ''] = CONTENT_LINE.exec(line.trimEnd()) ?? [];
    const name = written.toUpperCase();
    const component = name === 'BEGIN' || name === 'END' ? value.toUpperCase() : undefined;
    if (component === 'VALARM') isInAlarm = name === 'BEGIN';
    if (component === 'VEVENT') {
      if (event && name === 'END') events.push(event);
      event = name === 'BEGIN' ? { summary: '', description: '', isCancelled: false, attachments: [] } : undefined;
    }
    if (!event || isInAlarm) continue;
    if (name === 'DTSTART') event.date = dayOf(value, local);
    if (name === 'SUMMARY') event.summary = unescaped(value);
    if (name === 'DESCRIPTION' || name === 'X-ALT-DESC') event.description += `${unescaped(value)}\n`;
    if (name === 'STATUS') event.isCancelled = /^CANCEL/i.test(value);
    if (name === 'URL') event.url = value;
    if (name === 'ATTACH' && !/BINARY|FMTTYPE=(?:image|audio|video)/i.test(parameters)) {
      const [, quoted, bare] = ATTACHMENT_NAME.exec(parameters) ?? [];
      event.attachments.push({ url: value, name: quoted ?? bare });
    }
  }
  return events;
}
