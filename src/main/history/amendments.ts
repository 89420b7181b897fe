import type { Was } from '../../shared/model/changes.ts';
import type { FileAnswer, Validator } from './model.ts';
import type { Match } from './moves.ts';
import { editBetween, type TitleEdit } from './titles.ts';

/** So many titles must count up alike before the number is taken for a counter. */
const FEWEST_COUNTERS = 3;
/** So many records must change in one way, and be most of those that could have, before it is taken for the site's own doing. */
const FEWEST_IN_A_SWEEP = 5;
/** A deploy stamps every file anew, however few there are. */
const FEWEST_IN_A_DEPLOY = 2;

const differs = <T>(before: T | undefined, now: T | undefined): boolean =>
  before !== undefined && now !== undefined && before !== now;

const isValidator = (answer: FileAnswer | null | undefined): answer is Validator => !!answer && answer !== 'gone';

/** `stamp`: the server marks the file as another, at the same length. Servers that share a load may differ in ETag alone. */
export function compareValidators(before: Validator, now: Validator): 'length' | 'stamp' | undefined {
  if (differs(before.length, now.length)) return 'length';
  const stamps = (['etag', 'lastModified'] as const).filter((name) => before[name] && now[name]);
  return stamps.length && stamps.every((name) => before[name] !== now[name]) ? 'stamp' : undefined;
}

const isSweep = (changed: number, among: number, fewest = FEWEST_IN_A_SWEEP): boolean =>
  changed >= fewest && changed * 2 > among;

/** The files that their own answers show to be others than they were. `isDeploy`: the server has stamped them all anew. */
export function replacementsAmong(matches: Match[], answers: Record<string, FileAnswer | null>) {
  const compared = matches.flatMap((match) => {
    const [before, now] = [match.known.tracking.answer, answers[match.seen.reading.url]];
    if (!before || !isValidator(now)) return [];
    // A link that was dead from the start has its file at last.
    if (before === 'gone') return { match, difference: 'length' };
    // A copy at a new address has a new stamp.
    const isComparable = match.moved ? differs(before.length, now.length) : before.etag || before.lastModified;
    const difference = compareValidators(before, now);
    return isComparable || difference === 'length' ? { match, difference } : [];
  });
  const { length = [], stamp = [] } = Object.groupBy(compared, ({ difference }) => difference ?? 'none');
  const isDeploy = isSweep(stamp.length, compared.length - length.length, FEWEST_IN_A_DEPLOY);
  return { replaced: [...length, ...(isDeploy ? [] : stamp)].map(({ match }) => match), isDeploy };
}

function titleEdit({ known, seen }: Match): TitleEdit | undefined {
  const [before, now] = [known.reading.title, seen.reading.title];
  if (!before || !now || seen.otherTitles?.some((title) => !editBetween(before, title))) return undefined;
  return editBetween(before, now);
}

/** The records whose titles changed, but for counters and for edits that a redesign made to a whole page. */
function retitled(matches: Match[], counters: Set<string>): Match[] {
  const edits = matches.flatMap((match) => {
    const edit = titleEdit(match);
    return edit ? { match, ...edit } : [];
  });
  const steady = edits.filter(({ match }) => match.known.reading.date === match.seen.reading.date);
  for (const [counter, { length }] of Map.groupBy(steady, (edit) => edit.counter)) {
    if (counter && length >= FEWEST_COUNTERS) counters.add(counter);
  }
  const counted = new Set(steady.filter(({ counter }) => counter && counters.has(counter)));
  const pageOf = ({ seen }: Match): string | undefined => seen.reading.foundOn;
  const onPage = Map.groupBy(edits.length ? matches : [], pageOf);
  const alike = Map.groupBy(
    edits.filter((edit) => !counted.has(edit)),
    ({ match, pattern }) => `${pageOf(match)} ${pattern}`,
  );
  return [...alike.values()].flatMap((group) =>
    group.flatMap(({ match }) => (isSweep(group.length, onPage.get(pageOf(match))?.length ?? 0) ? [] : match)),
  );
}

/** The records with a new day of change, unless the site gave one day to most of them, as a rebuild does. */
function redated(matches: Match[], alikePages: number): Match[] {
  const dated = matches.filter(({ seen }) => seen.reading.modified);
  const changed = dated.filter(({ known, seen }) => differs(known.reading.modified, seen.reading.modified));
  const byDay = Map.groupBy(changed, ({ seen }) => seen.reading.modified);
  return [...byDay.values()].flatMap((group) => (isSweep(group.length, dated.length + alikePages) ? [] : group));
}

/** A product states a record's day. Where we inferred it, a paper's own words must have changed, in the same place. */
function isRescheduled({ known: { reading: before }, seen: { reading: now } }: Match): boolean {
  if (!differs(before.date, now.date) || before.date === before.modified || now.date === now.modified) return false;
  const [then, reason] = [before.reasons?.date, now.reasons?.date];
  return (
    then?.rule === reason?.rule &&
    (!reason || (!!now.kind && before.foundOn === now.foundOn && then?.quote !== reason.quote))
  );
}

export interface AmendmentContext {
  method: string;
  isCrawl: boolean;
  answers: Record<string, FileAnswer | null>;
  /** How many bare pages are as they were, and so in no match. */
  alikePages: number;
  /** Gains those that this run shows. */
  counters: Set<string>;
}

/** What each changed record was. Only what the site says can change a record, and never a new reading of ours. */
export function amendmentsOf(matches: Match[], context: AmendmentContext): Map<Match, Was> {
  const { method, isCrawl, answers, alikePages, counters } = context;
  const amendments = new Map<Match, Was>();
  const note = (match: Match, was: Was): unknown => amendments.set(match, { ...amendments.get(match), ...was });
  const noteField = (changed: Match[], name: 'url' | 'title' | 'date' | 'modified' | 'size'): void => {
    for (const match of changed) note(match, { [name]: match.known.reading[name] });
  };

  const { file = [], page = [], meeting = [] } = Object.groupBy(matches, ({ seen }) => seen.type);
  const addresses = [...file, ...page];
  const isReadAlike = ({ known }: Match): boolean => known.tracking.method === method;
  const readAlike = addresses.filter(isReadAlike);
  // A server's own sizes and days outlast a strategy's version.
  const stated = isCrawl ? readAlike : addresses;
  // Another page's link may always have had other words. A product's pager only moves its rows.
  const isLinkedAlike = ({ known, seen }: Match): boolean => !isCrawl || known.reading.foundOn === seen.reading.foundOn;
  // A query that changes run after run is a token, if the file can speak for itself.
  const isRestless = ({ known, seen }: Match): boolean => !!known.tracking.restless && !!answers[seen.reading.url];

  noteField(
    addresses.filter((match) => match.moved === 'path' || (match.moved === 'query' && !isRestless(match))),
    'url',
  );
  noteField(retitled(readAlike.filter(isLinkedAlike), counters), 'title');
  noteField(readAlike.filter(isRescheduled), 'date');
  noteField(redated(stated, alikePages), 'modified');
  noteField(
    stated.filter(({ known, seen }) => differs(known.reading.size, seen.reading.size)),
    'size',
  );
  for (const match of replacementsAmong(file, answers).replaced) {
    const { answer } = match.known.tracking;
    const before = isValidator(answer) ? answer : undefined;
    note(match, { file: before ? String(before.etag ?? before.lastModified ?? before.length) : 'missing' });
  }
  for (const match of meeting.filter(isReadAlike)) {
    const [before = 'scheduled', now] = [match.known.reading.meetingStatus, match.seen.reading.meetingStatus];
    if ((before === 'cancelled') !== (now === 'cancelled')) note(match, { meetingStatus: before });
  }
  return amendments;
}
