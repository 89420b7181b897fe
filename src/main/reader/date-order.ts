import { DAY_THEN_MONTH, type DateOrder, isoDate, MONTH_THEN_DAY } from '../page/dates.ts';
import type { Page } from '../page/page.ts';

const NUMERIC = /(?<![\d/.-])(\d{1,2})([/._ -])(\d{1,2})\2(?:\d\d){1,2}(?![\d/-])/;
const DAY_FIRST_LANGUAGE = /^(?:de|fr|es|it|nl|pt|ca|cy|en-(?:gb|au|nz|ie|in|za))\b/i;
/** Any country but the few that write the month first, and those whose names are sold to all. */
const DAY_FIRST_COUNTRY = /\.(?:(?!us|ca|ph|pr|gu|vi|co|io|me|tv|ws|cc|ai)[a-z]{2}|gov\.co|cat)$/;
const AMERICAN_HOST = /\.(?:gov|us|edu|mil)$/;
/** "Salem, OR 97301". Mexico and France have letters of their own before five digits. */
const AMERICAN_ADDRESS = /, (?!CP|BP|CS)[A-Z][A-Za-z. ]{1,14} \d{5}\b/;

/** The order that nearly all of the votes are for. */
function agreed(monthFirst: number, dayFirst: number): DateOrder | undefined {
  if (monthFirst > 3 * dayFirst) return 'month-first';
  return dayFirst > 3 * monthFirst ? 'day-first' : undefined;
}

/** How a page means `3/4/2024`: by its dates that read one way only, then by its language and country. */
export function dateOrderOf(page: Page, texts: string[]): DateOrder | undefined {
  const pairs = texts.flatMap((text) => {
    const [, first, , second] = NUMERIC.exec(text) ?? [];
    return first ? [{ first: Number(first), second: Number(second) }] : [];
  });
  const monthFirst = pairs.filter(({ first, second }) => first <= 12 && second > 12).length;
  const dayFirst = pairs.filter(({ first, second }) => first > 12 && second <= 12).length;
  if (monthFirst || dayFirst) return agreed(monthFirst, dayFirst);

  const language = page.first('html')?.attribs.lang ?? '';
  const { hostname } = page.url;
  const isAmerican = AMERICAN_HOST.test(hostname) || /-us$/i.test(language);
  // Site builders say en-US wherever they are used, so the country counts for more.
  if (DAY_FIRST_COUNTRY.test(hostname)) return 'day-first';
  if (DAY_FIRST_LANGUAGE.test(language)) return isAmerican ? undefined : 'day-first';
  const count = (form: RegExp): number => texts.filter((text) => /\d{4}/.test(text) && form.test(text)).length;
  const written = agreed(count(MONTH_THEN_DAY), count(DAY_THEN_MONTH));
  return written ?? (isAmerican || AMERICAN_ADDRESS.test(page.text) ? 'month-first' : undefined);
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
