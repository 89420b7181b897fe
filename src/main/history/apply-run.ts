import type { RecordEvent } from '../../shared/model/record-history.ts';
import { judgeNewRecords } from './additions.ts';
import { amendmentsOf, replacementsAmong } from './amendments.ts';
import type { History, HistoryState, Observations, PageDifference, RunFacts, Sighting, Tracked } from './model.ts';
import { type FileAnswer, isDeadLink, listsAlike, methodOf } from './model.ts';
import { type Match, type Matching, matchSightings } from './moves.ts';
import { judgeMissing, PageStates, type Verdict } from './removals.ts';
import { sightingOf, sightingsOf } from './sightings.ts';

/** A record as a run leaves it, and what happened to it. */
export interface Outcome {
  record: Tracked;
  /** As it was stored. */
  before?: Tracked;
  event?: RecordEvent;
}

export interface AppliedRun {
  state: HistoryState;
  /** Records that are left out are as they were. */
  outcomes: Outcome[];
}

const NO_PAGES: PageDifference = { now: [], before: [], total: 0 };

/** A bare page that has no row is known from the packed pages alone. One that has, and is in neither list, is as it was. */
function withPages({ state, records }: History, { now, before }: PageDifference): Tracked[] {
  const known = new Map(records.map((record) => [record.identity, record]));
  const [listed, wasListed] = [now, before].map((pages) => pages.map((page) => sightingOf('page', page)));
  const differing = new Set([...(listed ?? []), ...(wasListed ?? [])].map(({ identity }) => identity));
  const { at = '', method = '' } = state?.baseline ?? {};
  return [
    ...records.filter(
      ({ type, identity, tracking }) => type !== 'page' || differing.has(identity) || tracking.missedAt,
    ),
    ...(wasListed ?? [])
      .filter(({ identity }) => !known.has(identity))
      .map((page): Tracked => ({ ...page, state: 'listed', firstSeen: at, tracking: { method } })),
  ];
}

/** Applies one run to a Source's history. It reads nothing and writes nothing. */
class RunApplier {
  readonly #history: History;
  readonly #run: RunFacts;
  readonly #seen: Observations;
  readonly #method: string;
  readonly #pages: PageStates;
  readonly #alikePages: number;
  readonly #sightings: Sighting[];
  readonly #matching: Matching;
  readonly #counters: Set<string>;
  readonly #isDeploy: boolean;
  /** Some file answered, so a 404 is no habit of the server's. */
  readonly #servesFiles: boolean;

  constructor(history: History, run: RunFacts, seen: Observations, pages: PageDifference) {
    this.#history = history;
    this.#run = run;
    this.#seen = seen;
    this.#method = methodOf(run);
    this.#counters = new Set(history.state?.counters);
    this.#alikePages = pages.total - pages.before.length;
    this.#sightings = [...sightingsOf(seen, run.site), ...pages.now.map((page) => sightingOf('page', page))];
    this.#pages = new PageStates(seen.visits, !run.truncated);
    const { answers = {} } = seen;
    const records = withPages(history, pages);
    this.#matching = matchSightings(records, this.#sightings, this.#pages.isUnlisted, answers);
    this.#isDeploy = replacementsAmong(this.#matching.matches, answers).isDeploy;
    this.#servesFiles = Object.values(answers).some((answer) => answer && answer !== 'gone');
  }

  /** A run that ends after a later one can only add to what that one saw. */
  apply(): AppliedRun {
    const { state } = this.#history;
    if (state && state.run > this.#run.id) return { state, outcomes: this.#added() };
    const missed = this.#missed();
    const outcomes = [...this.#added(), ...this.#seenAgain(), ...missed];
    const missing = missed.filter(
      ({ record }) => record.state === 'listed' && record.type !== 'portal' && this.#pages.isUnlisted(record),
    );
    return { outcomes, state: this.#state(missing.length) };
  }

  #state(missing: number): HistoryState {
    const { id, startedAt, strategy, truncated, stoppedBy } = this.#run;
    const method = this.#method;
    const before = this.#history.state?.baseline;
    const wasWhole = !truncated || (!!before?.wasWhole && listsAlike(before.method, method, !!this.#seen.visits));
    const baseline = stoppedBy === 'cancelled' ? before : { at: startedAt, strategy, method, wasWhole };
    return {
      run: id,
      ranAt: startedAt,
      compared: !!before,
      floor: !!stoppedBy,
      missing,
      baseline,
      counters: [...this.#counters],
    };
  }

  /** What a file last answered, as far as that still holds. */
  #lastAnswer({ tracking: { answer } }: Tracked): FileAnswer | undefined {
    return this.#isDeploy && typeof answer === 'object' ? { length: answer.length } : answer;
  }

  /** A link that has never given its file is kept apart until it does. */
  #isDeadLink(url: string, before?: Tracked): boolean {
    const asked = this.#seen.answers?.[url];
    if (before && isDeadLink(before)) return asked === 'gone' || asked === undefined;
    return asked === 'gone' && this.#servesFiles && !before?.tracking.askedAt;
  }

  #listed({ identity, type, reading, pages }: Sighting, before?: Tracked): Tracked {
    const { startedAt } = this.#run;
    const asked = this.#seen.answers?.[reading.url];
    const known = before && this.#lastAnswer(before);
    const unread = before?.pages.filter((page) => this.#seen.visits && this.#pages.of(page) === 'gap') ?? [];
    return {
      id: before?.id,
      identity,
      type,
      state: this.#isDeadLink(reading.url, before) ? 'retired' : 'listed',
      reading,
      pages: [...new Set([...pages, ...unread])].sort(),
      firstSeen: before?.firstSeen ?? startedAt,
      changedAt: before?.changedAt,
      tracking: {
        method: this.#method,
        // A file that is missing for a while is held against what it was when it comes back.
        answer: asked === 'gone' ? (known ?? asked) : (asked ?? known),
        askedAt: asked === undefined ? before?.tracking.askedAt : startedAt,
      },
    };
  }

  #added(): Outcome[] {
    const { fresh } = this.#matching;
    if (!fresh.length) return [];
    const judge = judgeNewRecords(this.#history, this.#run, this.#seen, this.#method, this.#sightings);
    return fresh.flatMap((seen): Outcome | [] => {
      const novelty = judge(seen);
      const record = this.#listed(seen);
      if (novelty === 'quiet' || record.state !== 'listed') return seen.type === 'page' ? [] : { record };
      const mayBeOld = novelty === 'mayBeOld' || undefined;
      return { record, event: { change: 'added', at: this.#run.startedAt, mayBeOld } };
    });
  }

  #seenAgain(): Outcome[] {
    const { visits, answers = {} } = this.#seen;
    const { startedAt: at } = this.#run;
    const { matches } = this.#matching;
    const wasListed = ({ known }: Match): boolean => known.state === 'listed';
    const context = { method: this.#method, isCrawl: !!visits, alikePages: this.#alikePages, counters: this.#counters };
    const amendments = amendmentsOf(this.#history.state?.baseline ? matches.filter(wasListed) : [], {
      ...context,
      answers,
    });
    return matches.flatMap((match): Outcome | [] => {
      const { known: before, seen, moved } = match;
      const record = this.#listed(seen, before);
      if (moved === 'query' || moved === 'token') record.tracking.restless = true;
      if (record.state !== 'listed') return { record, before };
      if (isDeadLink(before) && record.tracking.answer === 'gone') record.tracking.answer = undefined;
      if (before.state === 'removed' || isDeadLink(before)) return { record, before, event: { change: 'added', at } };
      const was = amendments.get(match);
      if (!was) return before.id ? { record, before } : [];
      record.changedAt = at;
      // Or the file would tell of the same change when its turn comes.
      if (!answers[seen.reading.url]) record.tracking.answer = undefined;
      return { record, before, event: { change: 'changed', at, was } };
    });
  }

  #missed(): Outcome[] {
    const { visits, answers = {}, isReplay = false } = this.#seen;
    const [run, method, pages, alikePages] = [this.#run, this.#method, this.#pages, this.#alikePages];
    const context = { run, method, pages, visits, answers, alikePages, isReplay };
    const judge = judgeMissing(this.#matching, context);
    return this.#matching.missing.flatMap((before) => this.#after(judge(before), before) ?? []);
  }

  #after(verdict: Verdict, before: Tracked): Outcome | undefined {
    const { startedAt: at } = this.#run;
    const { state } = this.#history;
    const askedAt = this.#seen.answers?.[before.reading.url] === undefined ? before.tracking.askedAt : at;
    const tracking = { ...before.tracking, answer: this.#lastAnswer(before), askedAt };
    const record = { ...before, lastSeen: before.lastSeen ?? state?.ranAt, tracking };
    if (verdict === 'doubted') return { before, record: { ...record, tracking: { missedAt: at, ...tracking } } };
    if (verdict === 'unknown') return before.id ? { before, record } : undefined;
    const settled = { ...record, tracking: { ...tracking, missedAt: undefined } };
    if (verdict === 'retired' || !state?.baseline) {
      return before.id ? { before, record: { ...settled, state: 'retired' } } : undefined;
    }
    return { before, record: { ...settled, state: 'removed', removedAt: at }, event: { change: 'removed', at } };
  }
}

export const applyRun = (history: History, run: RunFacts, seen: Observations, pages = NO_PAGES): AppliedRun =>
  new RunApplier(history, run, seen, pages).apply();
