import type { Address, ListedMeeting } from '../../../shared/model/address.ts';
import { kindIn, meetingStatusIn, namesMeeting } from '../../page/words.ts';
import { bodyIn } from '../../reader/body-names.ts';

/** What a site shows of a meeting. An empty text counts as none. */
export interface Meeting {
  /** The board or committee, where the site names it apart. Otherwise it is read from `name`, if that holds one. */
  body?: string;
  name?: string;
  date?: string;
  /** The meeting's own page, where an API names one. For a list in HTML the walk fills it in. */
  foundOn?: string;
}

/** `label` is the site's word for the file. `kind` is for a product that says so itself: it outranks the label. */
export type MeetingFile = Omit<Address, 'title' | keyof Meeting> & { label?: string };

/** A title from the parts that a record has, each said once. */
const joinTitle = (...parts: (string | undefined)[]): string =>
  [...new Set(parts.map((part) => part?.trim()).filter(Boolean))].join(' – ');

/** One of a meeting's files, or its page, with a title that reads alone. Give files as `Harvest.files`. */
export function meetingFile(
  { body, name = '', date, foundOn }: Meeting,
  { label = '', ...file }: MeetingFile,
): Address {
  const lower = name.toLowerCase();
  const title = joinTitle(
    body && lower.includes(body.trim().toLowerCase()) ? undefined : body,
    name,
    lower.endsWith(label.toLowerCase()) ? undefined : label,
  );
  return { ...file, title, date, body: body?.trim() || bodyIn(name), kind: file.kind ?? kindIn(label), foundOn };
}

/** The meetings among a calendar's events, which may be fairs and story hours too. */
export const meetingsAmong = (events: Address[]): ListedMeeting[] =>
  events.flatMap(({ date, title = '', body }) =>
    date && (body || namesMeeting(title)) ? { date, title, body, status: meetingStatusIn(title) } : [],
  );
