import { addDays, lastDayOf } from '../../shared/model/days.ts';
import { identityOf } from './identity.ts';
import { type History, listsAlike, type Observations, type RunFacts, type Sighting } from './model.ts';

/** A record may be posted this long after its meeting, and a file linked this long after its upload. */
const DAYS_OF_DELAY = 60;

/** `quiet`: it is part of the starting point. `mayBeOld`: no earlier run had looked where it is. */
export type Novelty = 'new' | 'mayBeOld' | 'quiet';

/** Judges whether each thing that a run saw for the first time is news. */
export function judgeNewRecords(
  { state, records }: History,
  run: RunFacts,
  { visits, answers = {} }: Observations,
  method: string,
  sightings: Sighting[],
): (seen: Sighting) => Novelty {
  const baseline = state?.baseline;
  if (!baseline) return () => 'quiet';
  const baselineDay = baseline.at.slice(0, 10);
  const newestKnown = records.reduce((newest, { reading: { date = '' } }) => (date > newest ? date : newest), '');
  const longBefore = addDays(baseline.at, -DAYS_OF_DELAY);
  const pagesRead = new Set(
    [
      ...records.flatMap(({ pages }) => pages),
      ...(visits ?? []).flatMap(({ url, isFirstReading }) => (isFirstReading ? [] : url)),
    ].map(identityOf),
  );
  const wasPageRead = ({ pages }: Sighting): boolean => pages.some((page) => pagesRead.has(identityOf(page)));
  const isRecent = ({ reading: { date, period = date } }: Sighting): boolean =>
    !!period && lastDayOf(date ?? period) >= longBefore;
  function uploadOf({ reading }: Sighting): string | undefined {
    const answer = answers[reading.url];
    const stamp = answer && answer !== 'gone' ? answer.lastModified : undefined;
    return reading.modified ?? new Date(stamp ?? Number.NaN).toJSON() ?? undefined;
  }

  // The first release kept no record's page, and listed no offsite files.
  const isEarly = baseline.method.endsWith('early');
  const isFirstOffsite = ({ reading }: Sighting): boolean => isEarly && !!reading.offsite;

  /** We read more, or better, than we did. What that alone brings to light is no change of the site's. */
  function afterUpgrade(seen: Sighting): Novelty {
    if (seen.type === 'page') return baseline?.strategy ? 'mayBeOld' : 'quiet';
    if (seen.type !== 'file' || isFirstOffsite(seen)) return 'quiet';
    const upload = uploadOf(seen);
    const isLatest = !!newestKnown && (seen.reading.date ?? '') > newestKnown;
    if (!visits && (!seen.pages.length || isEarly || wasPageRead(seen))) return 'mayBeOld';
    if (wasPageRead(seen) && (!upload || upload >= longBefore || isLatest || isRecent(seen))) return 'mayBeOld';
    return (upload ? upload > baselineDay : isRecent(seen)) ? 'mayBeOld' : 'quiet';
  }
  if (!listsAlike(baseline.method, method, !!visits)) {
    if (!baseline.strategy || baseline.strategy === run.strategy) return afterUpgrade;
    return ({ type }) => (type === 'file' || type === 'page' ? 'mayBeOld' : 'quiet');
  }

  const files = Map.groupBy(sightings, ({ type, reading }) => (type === 'file' ? reading.date : undefined));
  const knownMeetings = Map.groupBy(records, ({ type, reading }) => (type === 'meeting' ? reading.date : undefined));
  /** A meeting that has a file is told by its file. */
  function isNewMeeting(seen: Sighting): boolean {
    const { date = '', body } = seen.reading;
    const isIts = ({ reading }: Sighting): boolean => !body || !reading.body || reading.body === body;
    if (files.get(date)?.some(isIts) || knownMeetings.get(date)?.some(isIts)) return false;
    return isRecent(seen) || wasPageRead(seen);
  }
  return (seen) => {
    if (isFirstOffsite(seen) || (seen.type === 'portal' && baseline.method !== method)) return 'quiet';
    if (seen.type === 'meeting') return baseline.method === method && isNewMeeting(seen) ? 'new' : 'quiet';
    if (seen.type !== 'file' || !visits) return baseline.wasWhole ? 'new' : 'mayBeOld';
    return wasPageRead(seen) || (baseline.wasWhole && isRecent(seen)) ? 'new' : 'mayBeOld';
  };
}
