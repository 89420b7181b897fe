import { daysBetween } from '../../shared/model/days.ts';
import type { PageVisit } from '../walk/page-visit.ts';
import { identityOf } from './identity.ts';
import { type FileAnswer, listsAlike, type RunFacts, type Tracked } from './model.ts';
import type { Matching } from './moves.ts';

/** A crawl reads every page within this time. */
const DAYS_TO_READ_ALL = 56;
/** The files of a site's template that an error page may still list. */
const MOST_TEMPLATE_FILES = 2;
/** A product's smaller group, such as a meeting's files, is no list that could have come blank. */
const SMALLEST_PRODUCT_LIST = 5;
/** When so many of the files that a page lost answer 404, and none answers, the rest need not be asked. */
const SAMPLE_OF_GONE = 10;

/** What a run knows of the pages that listed a record. */
export class PageStates {
  readonly #states: Map<string, PageVisit['state']> | undefined;
  readonly #isWhole: boolean;

  constructor(visits: PageVisit[] | undefined, isWhole: boolean) {
    this.#states = visits && new Map(visits.map(({ url, state }) => [identityOf(url), state]));
    this.#isWhole = isWhole;
  }

  /** `unvisited`: the crawl no longer leads there, or the operator left it out. A product's whole run reads all its pages. */
  of(page: string): PageVisit['state'] | 'unvisited' {
    if (this.#states) return this.#states.get(identityOf(page)) ?? (this.#isWhole ? 'unvisited' : 'gap');
    return this.#isWhole ? 'read' : 'gap';
  }

  /** Whether no page may still list a record that the run did not see. */
  readonly isUnlisted = (record: Tracked): boolean =>
    record.type === 'page'
      ? this.#isWhole
      : listsOf(record).every((page) => !['gap', 'remembered'].includes(this.of(page)));
}

/** The pages that list something. All that name no page, by type, count as one list. */
const listsOf = ({ pages, type }: Pick<Tracked, 'pages' | 'type'>): string[] => (pages.length ? pages : [type]);

interface Losses {
  kept: number;
  gained: number;
  lost: Tracked[];
}

function lossesByPage({ matches, missing, fresh }: Matching, alikePages: number): Map<string, Losses> {
  const lists = new Map<string, Losses>();
  const isAddress = ({ type }: Pick<Tracked, 'type'>): boolean => type === 'file' || type === 'page';
  for (const record of missing.filter(isAddress)) {
    for (const page of listsOf(record)) {
      const losses = lists.get(page) ?? { kept: page === 'page' ? alikePages : 0, gained: 0, lost: [] };
      losses.lost.push(record);
      lists.set(page, losses);
    }
  }
  const count = (side: Pick<Tracked, 'pages' | 'type'>, name: 'kept' | 'gained'): void => {
    for (const losses of isAddress(side) ? listsOf(side).map((page) => lists.get(page)) : [])
      if (losses) losses[name]++;
  };
  for (const { seen } of matches) count(seen, 'kept');
  for (const seen of fresh) count(seen, 'gained');
  return lists;
}

/**
 * `doubted` waits for a second witness, which may be the next run. `unknown` waits for better news of its page.
 * `retired` is no longer listed, for a reason of ours.
 */
export type Verdict = 'removed' | 'retired' | 'doubted' | 'unknown';

export interface RemovalContext {
  run: RunFacts;
  method: string;
  pages: PageStates;
  visits: PageVisit[] | undefined;
  answers: Record<string, FileAnswer | null>;
  alikePages: number;
  /** The run is a stored one, whose removals were reported when it was made. */
  isReplay: boolean;
}

/** Judges each record that a run did not see. A late removal is better than a false one. */
export function judgeMissing(matching: Matching, context: RemovalContext): (record: Tracked) => Verdict {
  const { run, method, pages, visits, answers, alikePages, isReplay } = context;
  const losses = lossesByPage(matching, alikePages);
  const mayHaveMoved = !!visits?.some(({ state, files }) => state === 'remembered' && files.length);

  const emptied = new Set(
    [...losses.values()].filter(({ lost }) => {
      const asked = lost.flatMap(({ reading }) => answers[reading.url] ?? []);
      return asked.length >= SAMPLE_OF_GONE && asked.every((answer) => answer === 'gone');
    }),
  );
  const isGone = ({ reading, tracking }: Tracked, lists: Losses[]): boolean =>
    // A link that was dead all along says nothing of whether its page is sound.
    tracking.answer !== 'gone' && (answers[reading.url] === 'gone' || lists.some((list) => emptied.has(list)));

  /** A sign-in or an error in the site's template reads as a page with no files, or only the template's. */
  function isBlank(page: string, record: Tracked): boolean {
    const { kept = 0, gained = 0, lost = [] } = losses.get(page) ?? {};
    if (gained || record.type === 'page' || pages.of(page) !== 'read') return false;
    if (!visits && lost.length < SMALLEST_PRODUCT_LIST) return false;
    return !kept || (kept <= MOST_TEMPLATE_FILES && lost.length > 2 * kept && !record.tracking.missedAt);
  }

  return (record) => {
    const { type, tracking } = record;
    if (type === 'portal' || !pages.isUnlisted(record)) return 'unknown';
    if (type === 'meeting') return 'retired';
    const lists = listsOf(record).flatMap((page) => losses.get(page) ?? []);
    if (isGone(record, lists)) return 'removed';
    if (!listsAlike(tracking.method, method, !!visits)) return run.truncated ? 'unknown' : 'retired';
    if (isReplay) return 'removed';
    const { missedAt } = tracking;
    if (!missedAt && type === 'file' && record.pages.some((page) => pages.of(page) === 'unvisited')) return 'retired';
    if (listsOf(record).some((page) => isBlank(page, record))) return 'unknown';
    if (mayHaveMoved)
      return missedAt && daysBetween(missedAt, run.startedAt) > DAYS_TO_READ_ALL ? 'removed' : 'doubted';
    // It may have moved to a page that this run could not read, or had read before its pause.
    const isUnsure = run.truncated || run.resumed || lists.some(({ kept, lost }) => lost.length > kept);
    return isUnsure && !missedAt ? 'doubted' : 'removed';
  };
}
