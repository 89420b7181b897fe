// What a body has failed to publish, judged by its own habits. A doubtful case raises no alarm.
import type { Address } from './address.ts';
import { daysBetween, lastDayOf } from './days.ts';
import { hasKind, type Meeting } from './meetings.ts';

const YEAR = 365;
/** A habit is read from so many of the latest meetings, and needs at least so many. */
const HABIT = { window: 24, fewest: 3 };
/** A silence is a body's usual gap so many times over, and its longest recent recess by half again. */
const QUIET = { usualGaps: 3, longestGaps: 1.5, leastDays: 90, mostDays: 2 * YEAR };
/** Minutes are approved at the next meeting, and often posted by the one after. */
const MINUTES_DUE = { usualGaps: 2, postingDays: 14, leastDays: 45, usualDelays: 1.5 };
/** An agenda is sometimes named for the day that it was posted, a little before its minutes' day. */
const SAME_MEETING_DAYS = 6;

/** `addedOn` is the day on which a run saw it arrive, where one did. */
export type Posted = Address & { addedOn?: string };

export interface Lapse {
  lapse: 'overdue' | 'quiet';
  body?: string;
  /** The meeting that lacks its minutes, or the last that was heard of the body. */
  date: string;
  /** The usual days between its meetings. */
  everyDays?: number;
  /** The page to look at. */
  foundOn?: string;
}

/** How a Source's publishing stood at its latest run. */
export interface Standing {
  /** The day of that run. A site that nobody has looked at since is not to blame for the time between. */
  asOf: string;
  /** The day or period of its newest record or meeting. */
  lastHeard?: string;
  /** The same, where nothing at all has come for too long. */
  quietSince?: string;
  /** The meetings of the last year whose minutes are late. */
  overdue: Lapse[];
  /** Its boards and committees that have stopped meeting. */
  quiet: Lapse[];
}

const median = (numbers: number[]): number | undefined =>
  numbers.length < HABIT.fewest ? undefined : numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

const gapsOf = (days: string[]): number[] =>
  days.slice(-HABIT.window).flatMap((day, at, recent) => (at ? daysBetween(recent[at - 1] ?? day, day) : []));

/** `days` are in order, each once. Those still to come are signs of life too. */
function hasGoneQuiet(days: string[], asOf: string): boolean {
  const gaps = gapsOf(days);
  const usual = median(gaps);
  const allowed = usual ? Math.max(usual * QUIET.usualGaps, Math.max(...gaps) * QUIET.longestGaps) : QUIET.mostDays;
  return daysBetween(days.at(-1) ?? asOf, asOf) > Math.min(Math.max(allowed, QUIET.leastDays), QUIET.mostDays);
}

/** Whether any minutes may be a meeting's, though they are not filed with it. */
function looseMinutesIn(records: Address[]): (meeting: Meeting) => boolean {
  const minutes = records.filter(({ kind }) => kind === 'minutes');
  const byYear = Map.groupBy(minutes, ({ date, period }) => (date ?? period)?.slice(0, 4));
  return ({ date, body }) =>
    !!byYear.get(date.slice(0, 4))?.some((file) => {
      if (body && file.body && body !== file.body) return false;
      if (!file.date) return date.startsWith(file.period ?? '');
      const after = daysBetween(date, file.date);
      return after >= 0 && after <= SAME_MEETING_DAYS;
    });
}

function lateMinutes(held: Meeting<Posted>[], asOf: string, hasMinutes: (meeting: Meeting) => boolean): Meeting[] {
  const habit = held.slice(0, held.findLastIndex((each) => hasKind(each, 'minutes')) + 1).slice(-HABIT.window);
  const minutes = habit.flatMap(({ files }) => files.find(({ kind }) => kind === 'minutes') ?? []);
  if (minutes.length < Math.max(HABIT.fewest, habit.length / 2)) return [];
  const delays = minutes.flatMap(({ date = '', addedOn }) => (addedOn ? daysBetween(date, addedOn) : []));
  const due = Math.max(
    MINUTES_DUE.leastDays,
    (median(gapsOf(held.map(({ date }) => date))) ?? 0) * MINUTES_DUE.usualGaps + MINUTES_DUE.postingDays,
    (median(delays) ?? 0) * MINUTES_DUE.usualDelays,
  );
  // A site that has listed only rows for a year has more likely turned to writing its papers as pages.
  const stillPostsFiles = daysBetween(habit.at(-1)?.date ?? asOf, asOf) <= YEAR;
  return held.filter((meeting) => {
    const age = daysBetween(meeting.date, asOf);
    return age > due && age <= YEAR && (stillPostsFiles || meeting.files.length > 0) && !hasMinutes(meeting);
  });
}

function lapsesOf(records: Posted[], meetings: Meeting<Posted>[], asOf: string): Lapse[] {
  const hasMinutes = looseMinutesIn(records);
  const lastUnnamed = meetings.findLast(({ body }) => !body)?.date ?? '';
  return [...Map.groupBy(meetings, ({ body }) => body)].flatMap(([body, own]): Lapse[] => {
    const days = own.map(({ date }) => date);
    const [last = '', everyDays] = [days.at(-1), median(gapsOf(days))];
    const held = own.filter(({ status, date }) => status !== 'cancelled' && date <= asOf);
    const late = lateMinutes(held, asOf, hasMinutes);
    // Later meetings that name no body, or files dated by their month alone, may well be this one's.
    const mayGoOn = (): boolean =>
      lastUnnamed > last || records.some((file) => file.body === body && (file.period ?? '') > last);
    const isQuiet = body && everyDays && hasGoneQuiet(days, asOf) && !mayGoOn();
    return [
      ...late.map(({ date, foundOn }) => ({ lapse: 'overdue', body, date, everyDays, foundOn }) as const),
      ...(isQuiet ? [{ lapse: 'quiet', body, date: last, everyDays, foundOn: own.at(-1)?.foundOn } as const] : []),
    ];
  });
}

const whenOf = ({ date, period }: Address): string | [] => date ?? period ?? [];

const latest = (days: (string | undefined)[]): string | undefined =>
  days.reduce((best, day) => (day && (!best || day > best) ? day : best), undefined);

export function standingOf(records: Posted[], meetings: Meeting<Posted>[], asOf: string): Standing {
  const heard = [...records.flatMap(whenOf), ...meetings.map(({ date }) => date)];
  const signsOfLife = new Set([...heard.map(lastDayOf), ...records.flatMap(({ addedOn }) => addedOn ?? [])]);
  const [lastHeard, lapses] = [latest(heard), lapsesOf(records, meetings, asOf)];
  return {
    asOf,
    lastHeard,
    quietSince: hasGoneQuiet([...signsOfLife].sort(), asOf) ? lastHeard : undefined,
    overdue: lapses.filter(({ lapse }) => lapse === 'overdue'),
    quiet: lapses.filter(({ lapse }) => lapse === 'quiet'),
  };
}

/** The standing of a body that has several Sources. It is quiet only if each one with dated records is. */
export function mergeStandings(all: Standing[]): Standing {
  const lastHeard = latest(all.map((each) => each.lastHeard));
  return {
    asOf: latest(all.map(({ asOf }) => asOf)) ?? '',
    lastHeard,
    quietSince: all.every((each) => each.quietSince === each.lastHeard) ? lastHeard : undefined,
    overdue: all.flatMap(({ overdue }) => overdue),
    quiet: all.flatMap(({ quiet }) => quiet),
  };
}
