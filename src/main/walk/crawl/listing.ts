import type { Address } from '../../../shared/model/address.ts';
import { documentOf } from '../../page/documents.ts';
import { wordsOfLink } from '../../page/links.ts';
import type { Page } from '../../page/page.ts';
import { isFrontPage, topicScoreOfPage, topicsOf } from '../../page/topic.ts';
import {
  documentKindIn,
  isMeetingPaper,
  kindsIn,
  namesAttachment,
  namesBody,
  namesHandout,
  namesMeeting,
  namesOtherRecords,
  subjectOf,
  TOPIC,
  topicScore,
} from '../../page/words.ts';
import { dataOn } from '../../reader/page-data.ts';
import { type Entries, type Entry, entriesOf } from '../../reader/records.ts';
import { LEAST_ON_A_FRONT_PAGE, LEAST_RECORDS } from './relevance.ts';
import { listIn } from './scripted.ts';

/** Among many forms and guides, a few that are named like records do not make a list of them. */
const LEAST_SHARE = 0.25;
/** So many files, each of another day or month, are a series of records in any language. */
const LEAST_DATED = 5;

export interface Listing extends Entries {
  /** The documents that only its scripts name, and that belong with those that it links. */
  scripted: Address[];
  /** The documents that are known for records. */
  records: Address[];
  isIndex: boolean;
}

/** A form or brochure, by its own words or by the nearest heading that tells. */
export function isHandout({ label, name, context, record }: Entry): boolean {
  if (isMeetingPaper(record.kind) && record.date) return false;
  if (namesHandout(label) || namesHandout(name)) return true;
  if (topicScore(label) === TOPIC.papers) return false;
  const telling = context.find((text) => namesHandout(text) || topicScore(text) >= TOPIC.records);
  return telling !== undefined && topicScore(telling) < TOPIC.records;
}

/** In these languages an "agenda" is a list of what is on. */
const DIARY_LANGUAGE = /^(?:de|es|fr)\b/i;

function isRecord({ label, name, context, saysWhen, record }: Entry, language: string): boolean {
  const { kind, date, body } = record;
  const texts = [label, ...context];
  const subject = subjectOf(label);
  // A council's name is in the title of its bus timetables too, so it must be the nearest thing that is named.
  const isOfBody = !!body && (isMeetingPaper(kind) || namesBody(texts.find(subjectOf) ?? ''));
  const isOfMeeting = isOfBody || texts.some(namesMeeting);
  const isDiary = (text: string): boolean => DIARY_LANGUAGE.test(language) && /agenda/i.test(text);
  const isPromised = context.some((text) => topicScore(text) >= TOPIC.records && !isDiary(text));
  if (kind === 'agenda' && [name, ...texts].some(isDiary)) return isOfMeeting;
  // Schools and camps hand out packets too.
  if (kind === 'packet')
    return isOfMeeting || namesBody(label) || (!!date && !subject.includes(' ')) || topicScore(label) === TOPIC.papers;
  if (!kind && !texts.some(namesOtherRecords)) {
    // "March" and "2024 Town Meeting" need no day. "2024 Meeting Schedule" is no record.
    const isTimed = !!date || (saysWhen && (!subject || namesMeeting(label)) && !namesAttachment(label));
    return isTimed && (isOfMeeting || isPromised || topicScore(label) === TOPIC.papers);
  }
  // An "accident report" is a blank to fill in. A record is of some time or meeting, or is listed as one.
  return !!date || saysWhen || isPromised || (isMeetingPaper(kind) && (isOfMeeting || !subject.includes(' ')));
}

/** Whether so few records are all the same what the page is for. A board may meet twice a year. */
function areItsTopic(page: Page, topic: number, records: Entry[]): boolean {
  const days = records.flatMap(({ record: { kind, date } }) => (isMeetingPaper(kind) && date) || []);
  if (days.length >= (topic === TOPIC.papers ? 1 : 2)) return true;
  // One meeting's agenda and its attachment, or two years' budgets on the page of budgets.
  const named = topicsOf(page).flatMap(kindsIn);
  const isOfTopic = ({ record: { kind, date }, saysWhen }: Entry): boolean =>
    (!!date && days.includes(date)) || (saysWhen && !!kind && named.includes(kind));
  return records.filter(isOfTopic).length >= 2;
}

const areMany = (records: unknown[], documents: unknown[]): boolean => records.length >= LEAST_SHARE * documents.length;

/** Whether the words of a page's first documents name records. It needs no layout, and so costs little. */
export function linksNameRecords(page: Page, mostDocuments: number): boolean {
  const links = page.links.values().filter(documentOf).take(mostDocuments).toArray();
  const kinds = links.flatMap(({ url, element }) => documentKindIn(`${wordsOfLink(element)} ${url.pathname}`) ?? []);
  return areMany(kinds, links) || kinds.filter(isMeetingPaper).length >= LEAST_RECORDS;
}

function isSeries(documents: Entry[]): boolean {
  const days = documents.flatMap((entry) => (isHandout(entry) ? [] : (entry.record.date ?? entry.record.period ?? [])));
  return new Set(days).size >= LEAST_DATED && days.length * 2 >= documents.length;
}

/** What a page's first documents make of it. */
export function previewListing(page: Page, mostDocuments?: number): Listing {
  const entries = entriesOf(page, mostDocuments);
  const { documents } = entries;
  const topic = isFrontPage(page) ? TOPIC.none : topicScoreOfPage(page);
  const language = page.first('html')?.attribs.lang ?? '';
  const isDated = isSeries(documents);
  const known = documents.filter(
    (entry) =>
      !isHandout(entry) && (isRecord(entry, language) || (isDated && !!(entry.record.date ?? entry.record.period))),
  );
  const papers = known.map(({ record }) => record).filter(({ kind }) => isMeetingPaper(kind));
  // On a meeting's page, what lies beside the agenda is its attachments.
  const isOfMeeting = papers.length > 0 && topic >= TOPIC.records;
  const records = isOfMeeting ? documents.filter((entry) => entry.record.date || !isHandout(entry)) : known;
  const least = isFrontPage(page) ? LEAST_ON_A_FRONT_PAGE : LEAST_RECORDS;
  const isIndex =
    papers.length >= least ||
    (!entries.isOpening && records.length >= least && areMany(records, documents)) ||
    (topic > TOPIC.none && areItsTopic(page, topic, records));
  const inData = listIn(dataOn(page), page);
  return {
    ...entries,
    scripted: inData.files,
    records: [...records.map(({ record }) => record), ...(inData.isIndex ? inData.records : [])],
    isIndex: isIndex || inData.isIndex,
  };
}

const readWhole = (page: Page): Listing => previewListing(page);

export const listingOf = (page: Page): Listing => page.derived(readWhole);
