const DAY_MS = 86_400_000;

/** Whether `text` is a day that exists, as `YYYY-MM-DD`. `Date` alone would roll 30 February into March. */
export const isDay = (text: string): boolean =>
  /^\d{4}-\d\d-\d\d$/.test(text) && !!new Date(text).toJSON()?.startsWith(text);

/** A day, a month (`YYYY-MM`) or a year. */
export const isDayOrPeriod = (text: string): boolean => /^\d{4}(?:-(?:0[1-9]|1[0-2]))?$/.test(text) || isDay(text);

export const daysBetween = (from: string, to: string): number =>
  Math.round((Date.parse(to) - Date.parse(from)) / DAY_MS);

export const addDays = (day: string, days: number): string =>
  new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);

/** The last day of a year or a month. A day is its own. */
export function lastDayOf(period: string): string {
  const [year = 0, month = 12, day] = period.split('-').map(Number);
  return day ? period : new Date(Date.UTC(year, month, 0)).toISOString().slice(0, 10);
}

/** The day on the analyst's own calendar. */
export function localDay(moment = new Date()): string {
  return new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
