import { type DateOrder, isoDate } from '../page/dates.ts';
import type { LinkContext } from './link-context.ts';
import type { Phrase } from './phrases.ts';
import type { Day, When } from './written-days.ts';

/** A date or a period, and the words that it was put together from. */
export interface Dated {
  value: string;
  quote: string;
}

/** A day without its year is taken to be this near to the meeting that it is listed under. */
const MOST_MONTHS_APART = 2;
const MOST_WORDS_AROUND_YEAR = 4;

const hasYear = ({ when }: Phrase): boolean => when.years.length > 0;

/** In "Committee on the 2028 Games and their legacy" the year is the matter, and not the time. */
const headsYear = (heading: Phrase): boolean =>
  hasYear(heading) &&
  (heading.when.days.length > 0 ||
    !/\p{L} 0 \p{L}/u.test(heading.words.text) ||
    heading.words.subject.split(' ').length <= MOST_WORDS_AROUND_YEAR);

const isSameDay = (a: Day, b: Day): boolean =>
  a.month === b.month && a.day === b.day && (!a.year || !b.year || a.year === b.year);

/** Whether a day lies in the month and the years that a text names. */
export const allows = ({ month, years }: When, day: Day): boolean =>
  (!month || month === day.month) && (!day.year || !years.length || years.includes(day.year));

/** The nearest text around a link that gives a year. */
export const yearAround = ({ rowYear, column, headings, page, datedFolder }: LinkContext): Phrase | undefined =>
  [rowYear, column].find(hasYear) ?? headings.find(headsYear) ?? [...page.titles, datedFolder, page.year].find(hasYear);

/** Under "2023-24" autumn is of the first year and spring of the second. Summer may be of either, and outside America it starts in April. */
function yearOfMonth(month: number, { years, isFiscal }: When, order: DateOrder | undefined): number | undefined {
  const [first, second] = years;
  if (!first || !second) return isFiscal && month > 6 ? undefined : first;
  if (years.length > 2 || second !== first + 1) return undefined;
  if (month >= 8) return first;
  const endOfSpring = order === 'day-first' ? 3 : 6;
  return month <= endOfSpring ? second : undefined;
}

/** The year that puts a month nearest to a day: under January's meeting, December's minutes are last year's. */
function yearNear(month: number, [day]: Day[], mostApart: number): number | undefined {
  if (!day?.year) return undefined;
  const turn = Math.round((day.month - month) / 12);
  return Math.abs(month + 12 * turn - day.month) <= mostApart ? day.year + turn : undefined;
}

/** The year of a month that `phrase` names, and the text that gives it. */
function yearFor(phrase: Phrase, month: number, link: LinkContext, mostApart: number): [number | undefined, Phrase] {
  const { label, name, nearby, page } = link;
  const from = (source: Phrase): [number | undefined, Phrase] => [yearOfMonth(month, source.when, page.order), source];
  if (hasYear(phrase)) return phrase.when.years.length === 1 ? [phrase.when.years[0], phrase] : from(phrase);
  // A year in a title or a name may be its subject's or a later copy's, unless this month is beside it.
  const sameMonth = [label, name].find((other) => other.when.month === month && hasYear(other));
  if (sameMonth) return from(sameMonth);
  const near = nearby && yearNear(month, nearby.when.days, mostApart);
  if (near) return [near, nearby];
  const isOfRecord = ({ when, words }: Phrase): boolean => when.days.length > 0 || !words.subject.includes(' ');
  const own = phrase === name && hasYear(label) ? label : undefined;
  const source =
    own ?? yearAround(link) ?? [nearby, label, name].find((other) => other && hasYear(other) && isOfRecord(other));
  return source ? from(source) : [undefined, phrase];
}

const quoting = (phrase: Phrase, source: Phrase): string =>
  source === phrase ? phrase.text : `${phrase.text} … ${source.text}`;

/** The one day that a phrase means, with help from the others where it reads two ways or lacks its year. */
export function fullDateOf(phrase: Phrase, link: LinkContext): Dated | undefined {
  let { days } = phrase.when;
  if (!days.length) return undefined;
  const others = [link.label, link.nearby, link.name].filter((other): other is Phrase => !!other && other !== phrase);
  const twinOf = (day: Day): Phrase | undefined =>
    others.find(({ when }) => when.days.some((other) => other.year && isSameDay(day, other)));
  if (days.length > 1 && days.some(twinOf)) days = days.filter(twinOf);
  if (days.length > 1) {
    const limits = [...others, yearAround(link)];
    days = days.filter((day) => limits.every((other) => !other || allows(other.when, day)));
  }
  const [day] = days;
  if (!day || !days.every((other) => isSameDay(day, other))) return undefined;

  const whole = day.year ? phrase : phrase.when.years.length !== 1 && twinOf(day);
  const [year, source] = whole
    ? [whole.when.days.find((other) => isSameDay(day, other))?.year, whole]
    : yearFor(phrase, day.month, link, MOST_MONTHS_APART);
  const value = year && isoDate(year, day.month, day.day);
  return value ? { value, quote: quoting(phrase, source) } : undefined;
}

/** The month that a phrase names without a day, as `YYYY-MM`. */
export function fullMonthOf(phrase: Phrase, link: LinkContext): Dated | undefined {
  const { month } = phrase.when;
  if (!month) return undefined;
  const [year, source] = yearFor(phrase, month, link, 6);
  return year ? { value: `${year}-${String(month).padStart(2, '0')}`, quote: quoting(phrase, source) } : undefined;
}
