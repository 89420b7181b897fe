import { namesFile } from './identity.ts';
import type { FileAnswer, Sighting, Tracked, Validator } from './model.ts';
import { wordsOf } from './titles.ts';

/** A known record, and what this run saw of it. */
export interface Match {
  known: Tracked;
  seen: Sighting;
  /** Given where its address is another: a `token` means nothing, and a `query` or a `path` is a change. */
  moved?: 'token' | 'query' | 'path';
}

/** So many links must move in one way before the move is taken for a token's. */
const FEWEST_TOKENS = 3;
const SHORTEST_WORD = 4;
const TOKEN = /^(?=.*\d)[\w=.~%-]{8,}$/;

type Side = Pick<Sighting, 'identity' | 'type' | 'reading' | 'pages'>;

const pathOf = ({ identity }: Side): string => identity.split('?', 1)[0] ?? '';
const parametersOf = (side: Side): string[] => side.identity.slice(pathOf(side).length + 1).split('&');
const nameOf = (side: Side): string => (pathOf(side).split('/').at(-1) ?? '').toLowerCase();
const titleOf = ({ reading }: Side): string => wordsOf(reading.title).join('');

/** The record's own day, and not that of its last change. */
const dayOf = ({ reading: { date, modified } }: Side): string | undefined => (date === modified ? undefined : date);
const labelOf = (side: Side): string => `${titleOf(side)} ${dayOf(side)}`;

/** The one file of a kind that a page lists for a meeting. */
function rowOf(side: Side): string | undefined {
  const { foundOn, kind, body } = side.reading;
  return dayOf(side) && [foundOn, dayOf(side), kind ?? titleOf(side), body].join('\n');
}

/** Pairs off missing records with new ones. Only a key that one of each has, and no more, makes a pair. */
class Pairing {
  readonly missing: Set<Tracked>;
  readonly fresh: Set<Sighting>;

  constructor(missing: Tracked[], fresh: Sighting[]) {
    this.missing = new Set(missing);
    this.fresh = new Set(fresh);
  }

  by(keyOf: (side: Side) => unknown): Match[] {
    if (!this.missing.size || !this.fresh.size) return [];
    const arrivals = Map.groupBy(this.fresh, keyOf);
    return [...Map.groupBy(this.missing, keyOf)].flatMap(([key, [known, rival]]) => {
      const [seen, other] = arrivals.get(key) ?? [];
      return key && known && seen && !rival && !other && known.type === seen.type ? { known, seen } : [];
    });
  }

  take(pairs: Match[], moved: Match['moved']): Match[] {
    for (const { known, seen } of pairs) {
      this.missing.delete(known);
      this.fresh.delete(seen);
    }
    return pairs.map((pair) => ({ ...pair, moved }));
  }
}

/** Links that kept their path. Parameters whose values both sides have are the ones that name a record. */
function queryMoves(pairing: Pairing): Match[] {
  const [before, after] = [pairing.missing, pairing.fresh].map(
    (sides: Set<Side>) => new Set([...sides].flatMap(parametersOf)),
  );
  const steadyPart = (side: Side): string =>
    [pathOf(side), ...parametersOf(side).filter((each) => before?.has(each) && after?.has(each))].join('&');
  const labelled = pairing.take(
    pairing.by((side) => titleOf(side) && `${steadyPart(side)} ${labelOf(side)}`),
    'query',
  );
  const rest = pairing.by(steadyPart);
  const sure = rest.length >= FEWEST_TOKENS ? rest : rest.filter(({ seen }) => namesFile(pathOf(seen)));
  return [...labelled, ...pairing.take(sure, 'query')];
}

/** Links whose path holds a token, in any part of it but a file's name. */
function tokenMoves(pairing: Pairing): Match[] {
  const masked = (side: Side): string =>
    pathOf(side)
      .split('/')
      .map((part, at) => (at && TOKEN.test(part) && !namesFile(part) ? part.length : part))
      .join('/');
  const pairs = pairing.by((side) => `${masked(side)} ${labelOf(side)}`);
  return pairs.length >= FEWEST_TOKENS ? pairing.take(pairs, 'path') : [];
}

const parameterNames = (side: Side): string =>
  parametersOf(side)
    .map((each) => (each.includes('=') ? each.split('=', 1) : each && '='))
    .join();

/** Where most of the links of one form on some pages move at once, no record has changed. */
function markTokens(moves: Match[], unmoved: Match[]): void {
  const formOf = ({ seen }: Match): string => `${parameterNames(seen)} ${pathOf(seen).split('/').length}`;
  const still = Map.groupBy(moves.length ? unmoved : [], formOf);
  for (const [form, group] of Map.groupBy(moves, formOf)) {
    const pages = new Set(group.map(({ seen }) => seen.reading.foundOn));
    const others = still.get(form)?.filter(({ seen }) => pages.has(seen.reading.foundOn)) ?? [];
    if (group.length >= FEWEST_TOKENS && group.length > others.length) for (const move of group) move.moved = 'token';
  }
}

const wordsIn = (side: Side): string[] => wordsOf(nameOf(side).replace(/\.\w+$/, ''));
const numbersAmong = (words: string[]): string => words.join('').replace(/\D/g, '');

/** Another file may take a row's place, so the two names must have something in common. */
function isRenamed({ known, seen }: Match): boolean {
  const [old, now] = [wordsIn(known), wordsIn(seen)];
  if (now.join('').includes(old.join('')) || old.join('').includes(now.join(''))) return true;
  const sharesWord = old.some((word) => word.length >= SHORTEST_WORD && now.includes(word));
  return sharesWord && (titleOf(known) === titleOf(seen) || numbersAmong(old) === numbersAmong(now));
}

/** Files that were moved or renamed. */
function pathMoves(pairing: Pairing, answerOf: (side: Side) => FileAnswer | undefined): Match[] {
  const validatorOf = (side: Side): Validator => {
    const answer = answerOf(side);
    return typeof answer === 'object' ? answer : {};
  };
  const sameBytes = (side: Side, mark: string | undefined): unknown =>
    validatorOf(side).length && mark && `${validatorOf(side).length} ${mark}`;
  const take = (pairs: Match[]): Match[] => pairing.take(pairs, 'path');
  return [
    ...take(pairing.by((side) => sameBytes(side, `${nameOf(side)} ${labelOf(side)}`))),
    ...take(pairing.by((side) => dayOf(side) && `${nameOf(side)} ${labelOf(side)}`)),
    ...take(
      pairing.by((side) => sameBytes(side, validatorOf(side).etag && `${validatorOf(side).etag} ${labelOf(side)}`)),
    ),
    ...take(pairing.by(rowOf).filter(isRenamed)),
  ];
}

export interface Matching {
  matches: Match[];
  /** Listed until now, and not seen. */
  missing: Tracked[];
  fresh: Sighting[];
}

/** Finds what a run saw of each known record: at its address, or else at another. */
export function matchSightings(
  records: Tracked[],
  sightings: Sighting[],
  isUnlisted: (record: Tracked) => boolean,
  answers: Record<string, FileAnswer | null>,
): Matching {
  const unseen = new Map(records.map((record) => [record.identity, record]));
  const unmoved: Match[] = [];
  const fresh: Sighting[] = [];
  for (const seen of sightings) {
    const known = unseen.get(seen.identity);
    if (known) unmoved.push({ known, seen });
    else fresh.push(seen);
    unseen.delete(seen.identity);
  }
  const missing = [...unseen.values()].filter(({ state }) => state === 'listed');
  const hasAddress = ({ type }: Side): boolean => type === 'file' || type === 'page';

  const pairing = new Pairing(missing.filter(hasAddress), fresh.filter(hasAddress));
  const byQuery = queryMoves(pairing);
  // A record that may still be listed where it was has not been moved.
  for (const record of pairing.missing)
    if (record.type !== 'file' || !isUnlisted(record)) pairing.missing.delete(record);
  const moves = [...byQuery, ...tokenMoves(pairing)];
  markTokens(moves, unmoved);
  const answerOf = (side: Side | Tracked) =>
    ('tracking' in side ? side.tracking.answer : answers[side.reading.url]) ?? undefined;
  const moved = [...moves, ...pathMoves(pairing, answerOf)];

  const paired = new Set<Side>(moved.flatMap(({ known, seen }) => [known, seen]));
  return {
    matches: [...unmoved, ...moved],
    missing: missing.filter((record) => !paired.has(record)),
    fresh: fresh.filter((seen) => !paired.has(seen)),
  };
}
