import { addDays } from '../../shared/model/days.ts';
import { isFile } from '../page/documents.ts';
import { identityOf } from './identity.ts';
import { type History, isDeadLink, type Observations, type Tracked, type Validator } from './model.ts';
import { matchSightings } from './moves.ts';
import { PageStates } from './removals.ts';
import { fileSightings } from './sightings.ts';

/** A run asks after no more of its Source's files than this. */
export const MOST_FILES_ASKED = 200;
/** Of those, so many go to files that are no longer listed or have yet to answer, and so many to the newest. The rest have waited longest. */
const MOST_MISSING = 50;
const MOST_NEWEST = 100;
const DAYS_IN_A_YEAR = 365;

/** A file to ask after, and what it last answered. */
export interface Question {
  url: string;
  known?: Validator;
  /** The page that lists it. */
  page?: string;
}

/**
 * How new a file counts as. One that has just appeared is the newest. One with no date, such as a calendar or a form, is
 * the sort that is replaced in place, and counts as a year old at most.
 */
function dayOf(date: string | undefined, known: Tracked | undefined, lastRun: string | undefined): string {
  if (!lastRun) return date ?? '';
  if (!known) return '9999';
  const day = date ?? addDays(lastRun, -DAYS_IN_A_YEAR);
  return known.changedAt && known.changedAt > day ? known.changedAt : day;
}

/** The Source's own files, in the order to ask after them. `arePages`: the Source's addresses are pages, whose own validators say nothing of a record. */
export function questionsFor(
  { records, state }: History,
  seen: Observations,
  run: { truncated: boolean; arePages: boolean },
): Question[] {
  const pages = new PageStates(seen.visits, !run.truncated);
  const files = records.filter(({ type }) => type === 'file');
  const sightings = fileSightings({ files: seen.files });
  const { matches, missing, fresh } = matchSightings(files, sightings, pages.isUnlisted, {});
  const crawled = new Set(seen.visits?.flatMap((visit) => visit.files.map(({ url }) => identityOf(url))));

  function candidateOf({ url, date, period, offsite, foundOn }: Tracked['reading'], known?: Tracked) {
    if (offsite || (run.arePages && !crawled.has(identityOf(url)) && !isFile(new URL(url)))) return [];
    const { answer, askedAt = '' } = known?.tracking ?? {};
    const day = dayOf(date ?? period, known, state?.ranAt);
    return { url, known: answer === 'gone' ? undefined : answer, page: foundOn, day, askedAt };
  }
  const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);
  const longestUnasked = <T extends { askedAt: string }>(list: T[]): T[] =>
    list.sort((a, b) => compare(a.askedAt, b.askedAt));

  const { dead = [], live = [] } = Object.groupBy(matches, ({ known }) => (isDeadLink(known) ? 'dead' : 'live'));
  const unlisted = [
    ...missing.filter(pages.isUnlisted).flatMap((known) => candidateOf(known.reading, known)),
    ...dead.flatMap(({ seen, known }) => candidateOf(seen.reading, known)),
  ];
  const listed = [
    ...fresh.flatMap(({ reading }) => candidateOf(reading)),
    ...live.flatMap(({ seen, known }) => candidateOf(seen.reading, known)),
  ].sort((a, b) => compare(b.day, a.day));
  return [
    ...longestUnasked(unlisted).slice(0, Math.max(MOST_MISSING, MOST_FILES_ASKED - listed.length)),
    ...listed.slice(0, MOST_NEWEST),
    ...longestUnasked(listed.slice(MOST_NEWEST)),
  ].map(({ url, known, page }) => ({ url, known, page }));
}
