import { isFile } from '../page/documents.ts';
import { identityOf } from './identity.ts';
import type { History, Observations, Tracked, Validator } from './model.ts';
import { matchSightings } from './moves.ts';
import { PageStates } from './removals.ts';
import { fileSightings } from './sightings.ts';

/** A run asks after no more of its Source's files than this. */
export const MOST_FILES_ASKED = 200;
/** Of those, so many go to files that are no longer listed, and so many to the newest. The rest have waited longest. */
const MOST_MISSING = 50;
const MOST_NEWEST = 100;

/** A file to ask after, and what it last answered. */
export interface Question {
  url: string;
  known?: Validator;
}

/** `arePages`: the Source's addresses are pages, whose own validators say nothing of a record. */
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

  function candidateOf({ url, date, period, offsite }: Tracked['reading'], known?: Tracked) {
    if (offsite || (run.arePages && !crawled.has(identityOf(url)) && !isFile(new URL(url)))) return [];
    const { answer, askedAt = '' } = known?.tracking ?? {};
    // Whatever has just appeared is the newest, whatever its date.
    const day = !known && state ? '9' : (date ?? period ?? '');
    return { url, known: answer === 'gone' ? undefined : answer, day, askedAt };
  }
  const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);
  const longestUnasked = <T extends { askedAt: string }>(list: T[]): T[] =>
    list.sort((a, b) => compare(a.askedAt, b.askedAt));

  const unlisted = missing.filter(pages.isUnlisted).flatMap((known) => candidateOf(known.reading, known));
  const listed = [
    ...fresh.flatMap(({ reading }) => candidateOf(reading)),
    ...matches.flatMap(({ seen, known }) => candidateOf(seen.reading, known)),
  ].sort((a, b) => compare(b.day, a.day));
  return [
    ...longestUnasked(unlisted).slice(0, Math.max(MOST_MISSING, MOST_FILES_ASKED - listed.length)),
    ...listed.slice(0, MOST_NEWEST),
    ...longestUnasked(listed.slice(MOST_NEWEST)),
  ]
    .slice(0, MOST_FILES_ASKED)
    .map(({ url, known }) => ({ url, known }));
}
