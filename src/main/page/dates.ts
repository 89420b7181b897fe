import { MONTHS } from './words.ts';

export type DateOrder = 'month-first' | 'day-first';

const MONTH_NUMBERS = new Map(MONTHS.flatMap((names, index) => names.map((name) => [name, index + 1])));

// The parts of a written date. Forms name their groups year, month and day, or first and second where order decides.
export const MONTH = `(?<![a-zà-ÿ])(?<month>${[...MONTH_NUMBERS.keys()].join('|')})(?![a-zà-ÿ])`;
export const DAY = '(?<!\\d)(?<day>\\d{1,2})(?:st|nd|rd|th|er|º|°)?';
const GAP = '(?:[\\s,._/-]{0,4}|\\.? (?:of|de|del) )';
/** Markup may leave no space between a year and the time after it. */
const YEAR = '(?<!\\d)(?<year>\\d{4})(?=\\D|$|\\d\\d?:\\d\\d)';

export const dateForm = (source: string): RegExp => new RegExp(source, 'i');

export const DAY_THEN_MONTH = dateForm(`${DAY}${GAP}${MONTH}${GAP}${YEAR}`);
export const MONTH_THEN_DAY = dateForm(`${MONTH}${GAP}${DAY}${GAP}${YEAR}`);

/** The forms that leave no doubt of their year. */
export const FULL_FORMS = [
  /(?<!\d)(?<year>\d{4})(?:[-/._]|[년年] ?)(?<month>\d{1,2})(?:[-/._]|[월月] ?)(?<day>\d{1,2})(?!\d)/,
  dateForm(`${YEAR}[-_]${MONTH}[-_]${DAY}(?!\\d)`),
  DAY_THEN_MONTH,
  MONTH_THEN_DAY,
  dateForm(`(?<!\\d)(?<first>\\d{1,2})(?:[/_-]|\\. ?)(?<second>\\d{1,2})(?:[/_-]|\\. ?)${YEAR}`),
];

export const monthNumber = (month = ''): number => Number(month) || (MONTH_NUMBERS.get(month.toLowerCase()) ?? 0);

const LAST_DAYS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const isLeapYear = (year: number): boolean => year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);

export const isDay = (year: number, month: number, day: number): boolean =>
  year >= 1000 && day >= 1 && day <= (month === 2 && isLeapYear(year) ? 29 : (LAST_DAYS[month - 1] ?? 0));

/** `YYYY-MM-DD`, if the calendar has such a day. */
export const isoDate = (year: number, month: number, day: number): string | undefined =>
  isDay(year, month, day) ? `${year}-${month < 10 ? '0' : ''}${month}-${day < 10 ? '0' : ''}${day}` : undefined;

/** The ways to read a form's groups as a month and a day. */
export function monthsAndDays(groups: Partial<Record<string, string>>, order?: DateOrder): [number, number][] {
  if (!groups.first) return [[monthNumber(groups.month), Number(groups.day)]];
  const monthFirst: [number, number] = [Number(groups.first), Number(groups.second)];
  const dayFirst: [number, number] = [monthFirst[1], monthFirst[0]];
  if (order) return [order === 'month-first' ? monthFirst : dayFirst];
  return monthFirst[0] === monthFirst[1] ? [monthFirst] : [monthFirst, dayFirst];
}

/**
 * The date in a text, as `YYYY-MM-DD`, in the site's own time zone. `3/4/2024` is read only when `order` says
 * which is the month: no date is better than a wrong one.
 */
export function readDate(text: string | null | undefined, order?: DateOrder): string | undefined {
  if (!text) return undefined;
  for (const form of FULL_FORMS) {
    const groups = form.exec(text)?.groups;
    if (!groups) continue;
    const dates = monthsAndDays(groups, order).flatMap(
      ([month, day]) => isoDate(Number(groups.year), month, day) ?? [],
    );
    return dates.length === 1 ? dates[0] : undefined;
  }
  return undefined;
}
