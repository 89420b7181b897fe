import { DAY, type DateOrder, dateForm, FULL_FORMS, isDay, MONTH, monthNumber, monthsAndDays } from '../page/dates.ts';
import {
  introducesChange,
  introducesNumber,
  introducesOtherDay,
  isMeetingPaper,
  kindIn,
  movesDay,
  namesFiscalYear,
} from '../page/words.ts';
import type { YearPlace } from './date-order.ts';
import { isFigure, withoutNumbering } from './other-numbers.ts';

export interface Day {
  year?: number;
  month: number;
  day: number;
}

/** What a text says of when. People leave out the year, or the day, and write numbers that read two ways. */
export interface When {
  /** The ways to read its first date. Empty when it has none. */
  days: Day[];
  /** Its month, when it names one without a day. */
  month?: number;
  /** The 3 of `2024-03`, which may as well be a serial number. */
  numberedMonth?: number;
  /** One year, or the two of a span such as 2023-24. */
  years: number[];
  /** Its year is a fiscal one, which may begin in the year before. */
  isFiscal?: boolean;
  /** It is three short numbers, which may as well number an item. */
  isShort?: boolean;
  /** The ways to read a day on which it says that something was changed. */
  changed?: Day[];
  /** It is six digits, which may as well be a scanner's count. */
  isBareNumber?: boolean;
  /** Its day follows its month on a page that puts days first, so "Jan 24" may as well be January 2024. */
  mayBeYear?: boolean;
}

export const NEVER: When = { days: [], years: [] };

const FIRST_YEAR = 1900;
/** Schedules run a few years ahead. A number past that is no year. */
const LAST_YEAR = new Date().getFullYear() + 5;
const LEAP_YEAR = 2000;
const LONGEST_READ = 300;

const PAIR = '(?<first>\\d{1,2})(?<mark>[/._-])(?<second>\\d{1,2})';
const SHORT_YEAR_FORMS = [
  dateForm(`(?<![\\d/]|\\d\\.)${PAIR}\\k<mark>(?<year>\\d\\d)(?![\\d:]|\\.\\d)`),
  dateForm(`${MONTH}[-_.]?${DAY}(?:[-_.]|,? ['’])(?<year>\\d\\d)(?![\\d:]|,? \\d{4})`),
  dateForm(`${DAY}[-_]?${MONTH}[-_]?(?<year>\\d\\d)(?![\\d:]|[-_ ,]{1,2}\\d{4}(?!\\d))`),
  dateForm(`${MONTH}[-_ ]?(?<day>\\d\\d?)(?<year>20\\d\\d)(?!\\d)`),
  /(?<!\d)(?<year>(?:19|20)\d\d)[-_ ]?(?<month>[01]\d)(?<day>[0-3]\d)(?!\d)/,
  /(?<!\d)(?<year>(?:19|20)\d\d) (?<month>[01]\d) (?<day>[0-3]\d)(?!\d)/,
  /(?<!\d)(?!20\d\d[-_]20)(?<first>[0-3]\d)(?<second>[0-3]\d)[-_]?(?<year>(?:19|20)\d\d)(?!\d)/,
  /(?<!\d)(?<first>\d{1,2}) (?<second>\d{1,2}) (?<year>(?:19|20)\d\d)(?!\d)/,
  /(?<!\d[ :/.-]?)(?<first>\d{1,2}) (?<second>\d{1,2}) (?<year>\d\d)(?![ :/.-]?\d)/,
];
const WITH_YEAR = [...FULL_FORMS, ...SHORT_YEAR_FORMS];
/** Most texts can hold only one sort of form, and are spared a search for the others. */
const { named: NAMED_FORMS = [], numeric: NUMERIC_FORMS = [] } = Object.groupBy(WITH_YEAR, ({ source }) =>
  source.includes(MONTH) ? 'named' : 'numeric',
);
const THREE_NUMBERS = /\d\D{1,2}\d+\D{1,2}\d|\d{4}[-_ ]?\d{4}/;
/** A founding day has a year of its own, though it is too early to be read. */
const BEFORE_RECORDS = '(?:st|nd|rd|th)?,? 1[0-8]\\d\\d\\b';
const MONTH_AND_DAY = dateForm(`${MONTH}\\.?[ _-]?${DAY}(?![\\d:]|\\.\\d|${BEFORE_RECORDS})`);
const DAY_AND_MONTH = dateForm(`(?<![:/#-])${DAY}(?:\\.? | (?:of|de) )${MONTH}(?!${BEFORE_RECORDS})`);
/** Where the month comes first, "7 May 24" may be the seventh item, of the 24th. */
const DAY_FIRST_FORMS = [
  dateForm(`${DAY} ${MONTH}\\.? (?<year>\\d\\d)(?![\\d:]|\\.\\d| ?(?:[ap]m|h|uhr|[km]b)\\b)`),
  DAY_AND_MONTH,
];
const NUMBERS_ALONE = /^(?:[a-z]+\.?,? )?(?<first>\d{1,2})(?:\/|\.(?=\d\d?\.))(?<second>\d{1,2})(?![\d/]|\.\d)/i;
/** A month and a day in the name of a meeting's paper. Elsewhere they may be two years. */
const PADDED_PAIR = /^(?<first>\d\d)[-_.](?<second>\d\d)(?![-_.]?\d)/;
/** `3 / 5 / 2024` and `3–5–2024`. */
const LOOSE_MARKS = /(?<!\d)(\d\d?)( [/–-] |–)(\d\d?)\2(?=\d{4})/;
const SEVEN_DIGITS = /(?<!\d)(\d)(\d)(\d)(20\d\d)(?!\d)/;
const MONTH_AND_PAIR = dateForm(`^${MONTH}\\.?[ _-]?\\d\\d$`);
const MONTH_ALONE = dateForm(MONTH);
const YEARS = /(?<![\d$#])((?:19|20)\d\d)(?:\s?[-–/]\s?((?:19|20)?\d\d)(?![-/.]\d))?(?!\d)/g;
/** `02-February` is numbered so that it sorts. */
const NUMBERED_MONTH = dateForm(`^${DAY}[-_. ]{0,3}${MONTH}`);
const SIX_DIGITS = /(?<!\d)(\d\d)(\d\d)(\d\d)(?!\d)/;
const THREE_PAIRS = /(?<!\d[-._]?)(\d\d)([-._])(\d\d)\2(\d\d)(?![-._]?\d)/;
const SHORT_FISCAL_YEAR = /(?<=\bfy) ?['’]?(?=\d\d(?!\d))/i;
const MAY_HOLD_YEAR = /(?:19|20)\d\d|fy/i;
/** A scanner names a file by the moment of the scan. */
const SCANNED = /^(?:scan|img|skm)[a-z]*[-_ ]?\d|(?<!\d)20\d{6}[-_]?\d{6}/i;
/** Three numbers that may as well be a resolution's own. */
const SERIAL = /^\d+[.-]\d+[.-]\d\d?$/;
const YEAR_AND_MONTH =
  /(?<!\d[-_.]?)(?:19|20)\d\d[-_. ]?(0[1-9]|1[0-2])(?![-_.]?\d)|(?<!\d[-_./]?)(0[1-9]|1[0-2]|[1-9](?=[-/]))[-_./]?20\d\d(?![-_.]?\d)/;
/** Where words run together: `BoardMinutes`, `MMAug2015`, and `minutesjan_5`. */
const WORD_BREAK = /(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g;
const MONTH_RUN_ON = new RegExp(
  `(?<=minutes|mins|agenda|meeting|special|packet)(?=${MONTH.replace('(?<![a-zà-ÿ])', '')})`,
  'i',
);
const TWO_DAYS = [
  dateForm(`(?<=${MONTH}[-_.]?)(?<from>\\d\\d?)[-_](?<to>\\d\\d?(?=[-_.]\\d{4})|\\d\\d(?![-_.]?\\d))`),
  dateForm(
    `(?<![\\d/.-])(?<from>\\d\\d?)(?:st|nd|rd|th|\\.)? ?(?:[-–&/]|and|und|et|y) ?(?<to>\\d\\d?)(?=(?:st|nd|rd|th|\\.| de)? ${MONTH})`,
  ),
];

function fullYear(written: string | undefined): number | undefined {
  if (written?.length !== 2) return written ? Number(written) : undefined;
  return Number(written) + (Number(written) + 2000 > LAST_YEAR ? 1900 : 2000);
}

const isYear = (year: number): boolean => year >= FIRST_YEAR && year <= LAST_YEAR;
const exists = ({ year = LEAP_YEAR, month, day }: Day): boolean => isYear(year) && isDay(year, month, day);

function daysOf(groups: Partial<Record<string, string>>, order: DateOrder | undefined): Day[] {
  const year = fullYear(groups.year);
  const read = (as?: DateOrder): Day[] =>
    monthsAndDays(groups, as)
      .map(([month, day]) => ({ year, month, day }))
      .filter(exists);
  const inOrder = read(order);
  return inOrder.length || !order ? inOrder : read();
}

/** A meeting of two days is dated by its first: `Sept_17_18` names no year, and "2-3 November" is the 2nd. */
const withoutSecondDay = (text: string): string =>
  TWO_DAYS.reduce((rest, form) => {
    const { from = '', to } = form.exec(rest)?.groups ?? {};
    return Number(to) === Number(from) + 1 ? rest.replace(form, from) : rest;
  }, text);

interface Written {
  days: Day[];
  before: string;
  written: string;
  after: string;
}

/** The earliest day in a text that one of these forms reads. */
function firstOf(forms: RegExp[], text: string, order: DateOrder | undefined): Written | undefined {
  let first: Written | undefined;
  for (const form of forms) {
    const match = form.exec(text);
    if (!match || (first && first.before.length <= match.index)) continue;
    const { index, groups = {}, 0: written } = match;
    const days = daysOf(groups, order);
    if (days.length) first = { days, before: text.slice(0, index), written, after: text.slice(index + written.length) };
    if (first?.before === '') break;
  }
  return first;
}

/** The first day in a text, taking one with its year before one without. */
function dayIn(text: string, hasMonthName: boolean, order: DateOrder | undefined): Written | undefined {
  const isNumeric = THREE_NUMBERS.test(text);
  if (!hasMonthName) {
    const withYear = isNumeric ? firstOf(NUMERIC_FORMS, text, order) : undefined;
    const isPaper = !withYear && PADDED_PAIR.test(text) && isMeetingPaper(kindIn(text));
    return withYear ?? firstOf([isPaper ? PADDED_PAIR : NUMBERS_ALONE], text, order);
  }
  return (
    firstOf(isNumeric ? WITH_YEAR : NAMED_FORMS, text, order) ??
    firstOf(order === 'day-first' ? DAY_FIRST_FORMS : [MONTH_AND_DAY], text, order) ??
    firstOf([MONTH_AND_DAY, DAY_AND_MONTH, NUMBERS_ALONE], text, order)
  );
}

/** The day of an upload or a deadline, one that was called off, or a resolution's number. */
function isBesideThePoint({ before, written, after }: Written): boolean {
  if (!before && !after) return false;
  if (isFigure(written, after)) return true;
  if (SERIAL.test(written) && introducesNumber(before)) return true;
  if (movesDay(after) && [...WITH_YEAR, MONTH_AND_DAY, DAY_AND_MONTH].some((form) => form.test(after))) return true;
  // "Approved 4 March minutes" are the minutes of that day.
  return introducesOtherDay(before) && (/\S\s+\S/.test(before) || !/^\s+[a-z]{4}/i.test(after));
}

function yearsIn(text: string): number[] {
  const years = [...text.replace(SHORT_FISCAL_YEAR, ' 20').matchAll(YEARS)].flatMap(([, first, second]) => {
    const isSpan = second && Number(second) % 100 === (Number(first) + 1) % 100;
    return isSpan ? [Number(first), Number(first) + 1] : [Number(first), ...(second?.length === 4 ? [+second] : [])];
  });
  return [...new Set(years.filter(isYear))];
}

export function whenIn(whole: string, order: DateOrder | undefined, yearPlace?: YearPlace): When {
  const start = whole.slice(0, LONGEST_READ);
  const hasNumber = /\d/.test(start);
  const cut = hasNumber ? withoutNumbering(start).replace(LOOSE_MARKS, '$1/$3/') : start;
  const opening = yearPlace === 'first' ? cut.replace(THREE_PAIRS, '20$1-$3-$4') : cut;
  const monthName = MONTH_ALONE.exec(opening)?.groups?.month;
  const text = monthName && hasNumber ? withoutSecondDay(opening) : opening;
  const found = hasNumber ? dayIn(text, !!monthName, order) : undefined;
  // A word takes its place, so that what introduced it does not introduce the next.
  if (found && isBesideThePoint(found)) {
    const rest = whenIn(`${found.before} (omitted) ${found.after}`, order);
    return introducesChange(found.before) ? { changed: found.days, ...rest } : rest;
  }
  const days = found?.days;
  const year = days?.[0]?.year;
  if (days && year) {
    const changed = /\d/.test(found.after) ? whenIn(found.after, order).changed : undefined;
    return { days, years: [year], isShort: SERIAL.test(found.written), changed };
  }
  const years = MAY_HOLD_YEAR.test(text) ? yearsIn(text) : [];
  if (days) return { days, years, mayBeYear: order !== 'month-first' && MONTH_AND_PAIR.test(found.written) };
  const month = monthNumber(monthName);
  const [numbers, after, before] = (!month && years.length < 2 && YEAR_AND_MONTH.exec(text)) || [];
  if (numbers) {
    const year = Number(after ? numbers.slice(0, 4) : numbers.slice(-4));
    if (isYear(year)) return { days: [], years: [year], numberedMonth: Number(after ?? before) };
  }
  return month || years.length
    ? { days: [], month: month || undefined, years, isFiscal: namesFiscalYear(text) }
    : NEVER;
}

/** In a file's name, words run together, and `190304` may be a date whose year comes first or last. */
export function whenInName(name: string, order: DateOrder | undefined, yearPlace?: YearPlace): When {
  if (SCANNED.test(name)) return NEVER;
  const sorted = order === 'day-first' ? undefined : NUMBERED_MONTH.exec(name)?.groups;
  const words = sorted && Number(sorted.day) === monthNumber(sorted.month) ? name.replace(/^\d+/, '') : name;
  const when = whenIn(words.replace(WORD_BREAK, ' ').replace(MONTH_RUN_ON, ' '), order, yearPlace);
  if (when.days.length) return when;
  const [, x = '', y = '', z = '', year] = SEVEN_DIGITS.exec(name) ?? [];
  if (year) {
    const splits = [
      { first: x, second: y + z, year },
      { first: x + y, second: z, year },
    ];
    return { ...when, isBareNumber: true, days: splits.flatMap((groups) => daysOf(groups, order)) };
  }
  const [, a, b, c] = SIX_DIGITS.exec(name) ?? [];
  if (!a) return when;
  const days = [
    ...(yearPlace === 'first' ? [] : daysOf({ first: a, second: b, year: c }, order)),
    ...(yearPlace === 'last' ? [] : daysOf({ year: a, month: b, day: c }, order)),
  ];
  return { ...when, isBareNumber: true, days: days.filter(({ year = 0 }) => year >= 2000) };
}
