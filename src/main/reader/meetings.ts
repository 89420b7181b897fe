import type { ListedMeeting } from '../../shared/model/address.ts';
import { dateForm, MONTH } from '../page/dates.ts';
import { mainContentOf } from '../page/main-content.ts';
import type { Page } from '../page/page.ts';
import {
  isMeetingPaper,
  MAY_NAME_MEETINGS,
  namesEvents,
  namesMeetingDay,
  namesNews,
  namesVenue,
  restOf,
} from '../page/words.ts';
import { fieldsOf } from './fields.ts';
import { findBodies } from './find-body.ts';
import { chiefStatus } from './find-details.ts';
import { fullDateOf } from './full-dates.ts';
import type { Piece } from './layout.ts';
import type { LinkContext } from './link-context.ts';
import { MOST_IN_ONE_ROW } from './neighbours.ts';
import { type PageReader, readerOf } from './page-reader.ts';
import type { Phrase, Wording } from './phrases.ts';
import { resolve } from './resolver.ts';

/** A longer text is prose, and no row of a schedule. */
const LONGEST_ROW_TEXT = 160;
const LONGEST_TITLE = 100;

/** What one text of a row is: a meeting's name, a word that any schedule has, or some other matter. */
type Role = 'meeting' | 'plain' | 'other';

const CLAUSE_BREAK = /[,;:|@()–—]| - | (?:at|in|im|en|à) /i;

const BEFORE_NEXT_DAY = dateForm(
  `(?:[,;&•|]| and) (?=${MONTH.replace('?<month>', '?:')}\\.? \\d|\\d\\d?(?:st|nd|rd|th|\\.)? \\D{3})`,
);

/** The parts of a list of days, such as "January 9, February 13 and March 12". */
const splitDays = (text: string): string[] => text.split(BEFORE_NEXT_DAY).filter((part) => /\d/.test(part));

const namesPaper = ({ kinds }: Wording): boolean => kinds.some(isMeetingPaper);

/** "Council approves budget" and "Book club meeting" both say more than a body's meeting does. */
function roleOf(words: Wording): Role {
  if (words.text.length > LONGEST_ROW_TEXT) return 'other';
  const rest = words.bodies.reduce((text, body) => text.replace(body, ' '), words.text);
  if (rest.split(CLAUSE_BREAK).some((clause) => restOf(clause) && !namesVenue(clause))) return 'other';
  return words.namesMeeting || words.bodies.length ? 'meeting' : 'plain';
}

type Topic = 'meetings' | 'events' | 'news';

/** What the nearest heading that says anything is of. Under one of another matter, a page of meetings lists none. */
function topicOf({ column, headings, page }: LinkContext, role: (phrase: Phrase) => Role): Topic | undefined {
  if (namesMeetingDay(column.text)) return 'meetings';
  const around = [...headings, ...page.titles];
  if (around.some(({ words }) => namesNews(words.text) && !words.namesMeeting)) return 'news';
  let hasOther = false;
  for (const phrase of [column, ...around]) {
    const { words } = phrase;
    const isOfMeetings = words.namesMeeting || namesPaper(words);
    if (isOfMeetings && (role(phrase) !== 'other' || namesEvents(words.text))) return hasOther ? undefined : 'meetings';
    if (namesEvents(words.text)) return 'events';
    hasOther ||= role(phrase) === 'other' && phrase !== column;
  }
  return undefined;
}

function meetingsAt(
  piece: Piece,
  reader: PageReader,
  role: (phrase: Phrase) => Role,
): Omit<ListedMeeting, 'foundOn'>[] {
  const own = reader.saidBy(piece);
  if (role(own) === 'other') return [];
  const { from, to } = reader.neighbours.rowOf(piece);
  const dated = (other: Piece): boolean => !other.document && reader.saidBy(other).when.days.length > 0;
  const row = to - from > MOST_IN_ONE_ROW ? [piece] : reader.pieces.slice(from, to);
  // A row's later dates are deadlines, unless it is only a list of days.
  const isList = row.every((other) => dated(other) || other.document);
  if (!isList && row.find(dated) !== piece) return [];
  const texts = isList ? [own] : row.filter(({ document }) => !document).map((other) => reader.saidBy(other));
  const paper = row.find((other) => other.document && namesPaper(reader.saidBy(other).words));
  const name = texts.find((text) => role(text) === 'meeting');
  const isPlain = texts.every((text) => role(text) !== 'other');

  const context = { ...reader.contextOf(piece), row: texts.filter((text) => role(text) === 'meeting') };
  const topic = topicOf(context, role);
  // A meeting goes by the same body as its papers.
  const ofPaper = paper && fieldsOf([reader.contextOf(paper)]);
  const body = ofPaper?.body ?? resolve(findBodies(context, undefined))?.value;
  const namesItsBody = !!name?.words.bodies.length;
  const isMeeting = {
    meetings: !!name || isPlain,
    events: namesItsBody && (isPlain || !!name?.words.namesMeeting),
    // A date beside a headline is the day of the item.
    news: name === own && namesItsBody && own.words.namesMeeting,
    none: (namesItsBody && !!name?.words.namesMeeting) || (!!name && isPlain && !!body),
  }[topic ?? 'none'];
  if (!isMeeting && !(paper && topic !== 'news')) return [];

  const days = splitDays(own.text);
  const labels = days.length > 1 ? days.map(reader.phrases.phraseOf) : [own];
  return labels.flatMap((label) => {
    const date = fullDateOf(label, {
      ...context,
      label,
      rowYear: own.when.years.length ? own : context.rowYear,
    })?.value;
    const others = texts.filter((text) => text !== own);
    const status = chiefStatus([
      ...[label, ...others].map(({ words }) => words.status),
      ofPaper?.date === date ? ofPaper?.meetingStatus : undefined,
    ]);
    const title = name && days.length < 2 && name.text.length <= LONGEST_TITLE ? name.text : undefined;
    return date ? [{ date, ...(body && { body }), ...(title && { title }), ...(status && { status }) }] : [];
  });
}

/** The meetings that a page's dated rows list, with a file or without. A fair, a deadline or a news item is none. */
export function meetingsOn(page: Page): ListedMeeting[] {
  if (page.kind !== 'html' || !MAY_NAME_MEETINGS.some((hint) => page.mentions(hint))) return [];
  const reader = readerOf(page);
  const { holds } = mainContentOf(page);
  const roles = new Map<Wording, Role>();
  const role = ({ words }: Phrase): Role => roles.get(words) ?? roles.set(words, roleOf(words)).get(words) ?? 'other';
  const meetings = new Map<string, ListedMeeting>();
  for (const piece of reader.pieces) {
    if (piece.document || !reader.saidBy(piece).when.days.length || !holds(piece.block.element)) continue;
    for (const meeting of meetingsAt(piece, reader, role)) {
      const key = `${meeting.date} ${meeting.body}`;
      const known = meetings.get(key);
      // Where one of a day's two meetings is called off, the body still meets.
      const isKept =
        known && (meeting.status === 'cancelled' ? known.title !== meeting.title : known.status !== 'cancelled');
      if (!isKept) meetings.set(key, { ...meeting, foundOn: page.url.href });
    }
  }
  const daysWithBody = new Set(meetings.values().flatMap(({ date, body }) => (body ? [date] : [])));
  return [...meetings.values()].filter(({ date, body }) => body || !daysWithBody.has(date));
}
