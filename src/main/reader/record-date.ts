import type { RecordKind } from '../../shared/model/address.ts';
import { type DateOrder, isoDate } from '../page/dates.ts';
import { isMeetingPaper } from '../page/words.ts';
import type { Day, When } from './written-days.ts';

/** All that a page says of when one link's record is from. */
export interface Clues {
  label: When;
  name: When;
  /** The date on its line, in its row or above it. */
  nearby: When;
  isBeside?: boolean;
  /** That date is a heading over it. */
  isHeading?: boolean;
  kind: RecordKind | undefined;
  order?: DateOrder;
  /** Its column's and section's headings, the page's title and the file's folder, nearest first. */
  around: When[];
}

const isSameDay = (a: Day, b: Day): boolean =>
  a.month === b.month && a.day === b.day && (!a.year || !b.year || a.year === b.year);

/** Under "2023-24" autumn is of the first year and spring of the second. Summer may be of either, and outside America it starts in April. */
function yearOf({ month }: Day, { years, isFiscal }: When, order: DateOrder | undefined): number | undefined {
  const [first, second] = years;
  if (!first || !second) return isFiscal && month > 6 ? undefined : first;
  if (years.length > 2 || second !== first + 1) return undefined;
  if (month >= 8) return first;
  const endOfSpring = order === 'day-first' ? 3 : 6;
  return month <= endOfSpring ? second : undefined;
}

/** The year that puts a day within two months of another: under January's meeting, December's minutes are last year's. */
function yearNear({ month }: Day, [other]: Day[]): number | undefined {
  if (!other?.year) return undefined;
  const turn = Math.round((other.month - month) / 12);
  return Math.abs(month + 12 * turn - other.month) <= 2 ? other.year + turn : undefined;
}

const allows = ({ month, years }: When, day: Day): boolean =>
  (!month || month === day.month) && (!day.year || !years.length || years.includes(day.year));

/** The one day that a clue means, with help from the others where it reads two ways or lacks its year. */
function settle(clue: When, { label, name, nearby, around, order }: Clues): string | undefined {
  const others = [label, nearby, name].filter((other) => other !== clue);
  const twinOf = (day: Day): Day | undefined =>
    others.flatMap(({ days }) => days).find((other) => other.year && isSameDay(day, other));
  const above = around.find(({ years }) => years.length);
  let { days } = clue;
  if (days.length > 1 && days.some(twinOf)) days = days.filter(twinOf);
  if (days.length > 1) days = days.filter((day) => [...others, above].every((other) => !other || allows(other, day)));
  const [day] = days;
  if (!day || !days.every((other) => isSameDay(day, other))) return undefined;
  // A year in a file's name may be that of a later copy, unless the month beside it is this one.
  const own = [clue, name.month === day.month ? name : label, label].find(({ years }) => years.length);
  const telling = own ?? [above, nearby, name].find((other) => other?.years.length);
  const year =
    day.year ??
    (clue.years.length === 1 ? clue.years[0] : twinOf(day)?.year) ??
    (own ? undefined : yearNear(day, nearby.days)) ??
    (telling && yearOf(day, telling, order));
  return year ? isoDate(year, day.month, day.day) : undefined;
}

const numbersOf = (date: string): string => date.slice(2).split('-').sort().join();

/** Among the papers of 2024, "Jan 24" names only a month. */
function withShortYearsRead(clues: Clues): Clues {
  const { label, name, nearby, around } = clues;
  const read = (when: When): When => {
    const [day] = when.days;
    if (!day || !when.mayBeYear || when.years.length) return when;
    const year = 2000 + day.day;
    const isYear = [label, name, nearby, ...around].some(({ years }) => years.includes(year));
    return isYear ? { days: [], month: day.month, years: [year] } : when;
  };
  return { ...clues, label: read(label), name: read(name), nearby: read(nearby) };
}

/** The day of a record, or nothing where the page leaves it in doubt. */
export function dateOf(written: Clues): string | undefined {
  const clues = withShortYearsRead(written);
  const { label, name, nearby, isBeside, isHeading, kind } = clues;
  // An agenda or minutes are of one meeting. An attachment may be about any time.
  const isPaper = isMeetingPaper(kind);
  if (label.days.length) return settle(label, clues);
  const isBelied = (name.isBareNumber || (isPaper && label.month)) && !name.days.some((day) => allows(label, day));
  const named = isBelied ? undefined : settle(name, clues);
  const near = settle(nearby, clues);
  if (!near) return named;
  // A name's `19.3.14` may have its year first, which the date above it shows.
  const isAttached = isBeside || (isHeading && !isPaper);
  if (named && !isAttached && !name.isBareNumber) return numbersOf(named) === numbersOf(near) ? near : named;
  // "January minutes" may stand under the February meeting that approved them.
  const own = isBeside ? [label] : [label, name];
  const isOtherMonth = isPaper && own.some(({ month }) => month && month !== Number(near.slice(5, 7)));
  const isOtherYear = label.years.length && label.years.every((year) => Math.abs(year - parseInt(near)) > 1);
  return isOtherMonth || (isOtherYear && !isBeside) ? named : near;
}
