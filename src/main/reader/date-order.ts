import { DAY_THEN_MONTH, type DateOrder, isoDate, MONTH_THEN_DAY } from '../page/dates.ts';
import type { Page } from '../page/page.ts';

const NUMERIC = /(?<![\d/.-])(\d{1,2})([/._ -])(\d{1,2})\2((?:\d\d){1,2})(?![\d/-])/;
const DAY_FIRST_LANGUAGE = /^(?:de|fr|es|it|nl|pt|ca|cy|en-(?:gb|au|nz|ie|in|za))\b/i;
/** Any country but the few that write the month first, and those whose names are sold to all. */
const DAY_FIRST_COUNTRY = /\.(?:(?!us|ca|ph|pr|gu|vi|co|io|me|tv|ws|cc|ai)[a-z]{2}|gov\.co|cat)$/;
const AMERICAN_HOST = /\.(?:gov|us|edu|mil)$/;
/** "Salem, OR 97301". Mexico and France have letters of their own before five digits. */
const AMERICAN_ADDRESS = /, (?!CP|BP|CS)[A-Z][A-Za-z. ]{1,14} \d{5}\b/;

const MOST_SPELT_DATES = 100;
const LEAST_IN_A_SEQUENCE = 3;

/** The order that nearly all of the votes are for. */
function agreed(monthFirst: number, dayFirst: number): DateOrder | undefined {
  if (monthFirst > 3 * dayFirst) return 'month-first';
  return dayFirst > 3 * monthFirst ? 'day-first' : undefined;
}

/** The order of a page's country, its language, or the dates that it spells out. */
function localOrder(page: Page, texts: string[]): DateOrder | undefined {
  const language = page.first('html')?.attribs.lang ?? '';
  const { hostname } = page.url;
  const isAmerican = AMERICAN_HOST.test(hostname) || /-us$/i.test(language);
  // Site builders say en-US wherever they are used, so the country counts for more.
  if (DAY_FIRST_COUNTRY.test(hostname)) return 'day-first';
  if (DAY_FIRST_LANGUAGE.test(language)) return isAmerican ? undefined : 'day-first';
  const withYear = texts
    .values()
    .filter((text) => /\d{4}/.test(text))
    .take(MOST_SPELT_DATES)
    .toArray();
  const count = (form: RegExp): number => withYear.filter((text) => form.test(text)).length;
  const written = agreed(count(MONTH_THEN_DAY), count(DAY_THEN_MONTH));
  return written ?? (isAmerican || AMERICAN_ADDRESS.test(page.text) ? 'month-first' : undefined);
}

interface NumericDate {
  first: number;
  second: number;
  year: number;
}

/** Each once, so that a mistyped date is one vote however many links repeat it. */
function numericDatesIn(texts: string[]): NumericDate[] {
  const dates = new Map<string, NumericDate>();
  for (const text of texts) {
    const [written, first, , second, year] = NUMERIC.exec(text) ?? [];
    if (written) dates.set(written, { first: Number(first), second: Number(second), year: Number(year) % 100 });
  }
  return [...dates.values()];
}

/** The reading that keeps a list in order, or else spreads it over more months. */
function orderOfSequence(dates: NumericDate[]): DateOrder | undefined {
  const disorder = (month: 'first' | 'second', day: 'first' | 'second'): number => {
    const keys = dates.map((date) => (date.year * 100 + date[month]) * 100 + date[day]);
    const rises = keys.filter((key, at) => key > (keys[at - 1] ?? key)).length;
    return Math.min(rises, keys.length - 1 - rises);
  };
  const months = (month: 'first' | 'second'): number => new Set(dates.map((date) => date[month])).size;
  const lead = disorder('second', 'first') - disorder('first', 'second') || months('first') - months('second');
  if (!lead) return undefined;
  return lead > 0 ? 'month-first' : 'day-first';
}

/** How a page means `3/4/2024`: by its dates that read one way only, then by its country and language. */
export function dateOrderOf(page: Page, texts: string[], names: string[]): DateOrder | undefined {
  const written = numericDatesIn(texts);
  const isTelling = ({ first, second }: NumericDate): boolean => first > 12 !== second > 12;
  const dates = written.some(isTelling) ? written : [...written, ...numericDatesIn(names)];
  const telling = dates.filter(isTelling);
  const monthFirst = telling.filter(({ first }) => first <= 12).length;
  const dayFirst = telling.length - monthFirst;
  // One date may be mistyped, so it neither outvotes nor blocks the rest.
  if (monthFirst > 1 || dayFirst > 1) return agreed(Math.max(monthFirst - 1, 0), Math.max(dayFirst - 1, 0));
  const local = localOrder(page, texts);
  const lone = agreed(monthFirst, dayFirst);
  if (!lone || lone === local) return local;
  const open = (written.length ? written : dates).filter(({ first, second }) => first <= 12 && second <= 12);
  if (open.length >= LEAST_IN_A_SEQUENCE) return orderOfSequence(open) ?? local ?? lone;
  const isSureOfCountry = AMERICAN_HOST.test(page.url.hostname) || local === 'day-first';
  return isSureOfCountry ? (local ?? lone) : lone;
}

export type YearPlace = 'first' | 'last';

const THREE_PAIRS = /(?<!\d[-._]?)(\d\d)([-._]?)(\d\d)\2(\d\d)(?![-._]?\d)/;

/** How far a list of days wanders. Read the wrong way, it leaps by years. */
const wanderingOf = (days: string[]): number =>
  days.reduce((sum, day, at) => sum + Math.abs(Date.parse(day) - Date.parse(days[at - 1] ?? day)), 0);

/** Where a list has its years in `19-03-04` or `190304`: by the reading that fits more of it, or that keeps it together. */
export function yearPlaceIn(texts: string[], order: DateOrder | undefined): YearPlace | undefined {
  const numbers = texts.flatMap((text) => {
    const [, a, , b, c] = THREE_PAIRS.exec(text) ?? [];
    return a ? [[Number(a), Number(b), Number(c)] as const] : [];
  });
  const latest = new Date().getFullYear() + 1;
  const dayOf = (year: number, month: number, day: number): string | undefined =>
    2000 + year <= latest ? isoDate(2000 + year, month, day) : undefined;
  const first = numbers.flatMap(([a, b, c]) => dayOf(a, b, c) ?? []);
  const monthFirst = numbers.flatMap(([a, b, c]) => dayOf(c, a, b) ?? []);
  const dayFirst = order === 'month-first' ? [] : numbers.flatMap(([a, b, c]) => dayOf(c, b, a) ?? []);
  const last = dayFirst.length > monthFirst.length ? dayFirst : monthFirst;
  if (first.length !== last.length) return first.length > last.length ? 'first' : 'last';
  if (first.length < 3) return undefined;
  if (3 * wanderingOf(last) < wanderingOf(first)) return 'last';
  // One month's meetings, year after year, would also keep together with the month taken for the year.
  return 3 * wanderingOf(first) < wanderingOf(last) && numbers.every(([a]) => a > 12) ? 'first' : undefined;
}
