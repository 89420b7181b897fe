import { decodeIfValid } from '../../../shared/model/percent.ts';
import { namesArchive, namesGovernance, namesHandout, namesNextPage, TOPIC, topicScore } from '../../page/words.ts';
import { partsOf } from './patterns.ts';

/** From this relevance on, a link is promising: it is named if it goes unread. */
export const LIKELY_RECORDS = 4;
/** Links this relevant name agendas or minutes. */
export const NAMES_PAPERS = 6;

/** Fewer are a page's attachments. */
export const LEAST_RECORDS = 3;
/** A front page shows the latest few, and links to the rest. */
export const LEAST_ON_A_FRONT_PAGE = 8;

const WEIGHT_OF_WORDS = 2;
const GOVERNANCE = 1.5;
const MORE_OF_A_LIST = 4;
const FRAME = 3;
const HANDOUT = -1;
const HEADLINE = -1.5;
/** Longer words are a news item's, even if they name a meeting. */
const LONGEST_NAME = 60;

const YEARS = /^\D{0,24}(?:19|20|FY ?)\d\d(?:\s?\D{1,4}\s?(?:19|20)?\d\d)?\D{0,24}$/;
const PAGE_NUMBER = /^\d{1,3}$/;

/** "2019 Minutes", "FY23" or "Past meetings". */
export const namesEarlierPart = (label: string): boolean => YEARS.test(label) || namesArchive(label);
export const namesAnotherPage = (label: string): boolean => PAGE_NUMBER.test(label) || namesNextPage(label);

interface LinkSigns {
  url: string;
  label: string;
  isFrame?: boolean;
  /** It leads to the page of one meeting. */
  isOfMeeting?: boolean;
  /** The page that holds it lists records, or is headed as if it did. */
  isFromRecords?: boolean;
  /** It is that same page with another query, so its path says nothing new. */
  isView?: boolean;
}

/** How likely a link is to lead to records. It sets the crawl's order, and never closes a door. */
export function relevanceOf({ url, label, isFrame, isOfMeeting, isFromRecords, isView }: LinkSigns): number {
  const { path, query } = partsOf(url);
  const folders = isView ? [] : path.split('/').filter(Boolean).slice(-2);
  const words = `${label} | ${decodeIfValid(folders.join(' '))} ${query}`;
  const topic = topicScore(words);
  const goesOn = isOfMeeting || (isFromRecords && (namesEarlierPart(label) || namesAnotherPage(label)));
  let relevance = Math.max(topic * WEIGHT_OF_WORDS, goesOn ? MORE_OF_A_LIST + topic : 0);
  if (!topic && namesHandout(words)) relevance += HANDOUT;
  else if (topic < TOPIC.records && namesGovernance(words)) relevance += GOVERNANCE;
  if (label.length > LONGEST_NAME) relevance += HEADLINE;
  return relevance + (isFrame ? FRAME : 0);
}

const REWARD = 4;
const PENALTY = 2;

/** Links at one place in the markup tend to lead to one sort of page, so each place earns a score (arXiv 2602.11874). */
export class PlaceScores {
  readonly #tallies = new Map<string, { tried: number; paid: number }>();

  note(place: string, paid: boolean): void {
    const { tried, paid: before } = this.#tallies.get(place) ?? { tried: 0, paid: 0 };
    this.#tallies.set(place, { tried: tried + 1, paid: before + Number(paid) });
  }

  /** Nothing for a place that has not been tried, which so goes before one that was tried in vain. */
  readonly bonusOf = (place: string): number => {
    const { tried = 0, paid = 0 } = this.#tallies.get(place) ?? {};
    return (REWARD * paid - PENALTY * (tried - paid)) / (tried + 2);
  };
}
