import { once } from '../../shared/model/once.ts';
import type { Page } from '../page/page.ts';
import { topicScoreOfPage } from '../page/topic.ts';
import { mayNameBody, TOPIC } from '../page/words.ts';
import { dateOrderOf, yearPlaceIn } from './date-order.ts';
import { datedFolderOf, folderOf, idsAmong, yearOfAddress } from './file-name.ts';
import type { LinkContext, PageContext } from './link-context.ts';
import { MOST_DATED_PAPERS } from './nearby-dates.ts';
import { outlineNumbersIn } from './other-numbers.ts';
import { type PageBodies, pageBodies } from './page-bodies.ts';
import { NO_PHRASE, type Phrase, phraseReader } from './phrases.ts';
import { whenIn, whenInName } from './written-days.ts';

/** What a page shows and links, from which its habits are learnt. */
export interface PageSample {
  texts: string[];
  /** Its files' names. */
  names: string[];
  files: URL[];
  /** Words that only help to know its bodies' names, such as its menu's. */
  moreTexts?: () => string[];
}

/** Reads texts and addresses as one page means them. */
export interface PagePhrases {
  page: PageContext;
  phraseOf: (text: string) => Phrase;
  /** For the name of a file, where words run together. */
  nameOf: (text: string) => Phrase;
  /** What a file's address adds to its link. */
  addressOf: (url: URL, name: string) => Pick<LinkContext, 'name' | 'folder' | 'datedFolder'>;
}

const TITLE_BREAK = / [|–—•·-] | ?:: ?/;
export const isOfMeetings = (page: Page): boolean => topicScoreOfPage(page) >= TOPIC.records;

export function pagePhrases(page: Page, { texts, names, files, moreTexts }: PageSample): PagePhrases {
  const order = dateOrderOf(page, texts, names);
  const [inTexts, inNames] = [texts, names].map((list) => yearPlaceIn(list, order));
  const withoutOutline = outlineNumbersIn(texts);
  const phraseOf = phraseReader((text) => whenIn(withoutOutline(text), order, inTexts));
  const nameOf = phraseReader((name) => whenInName(withoutOutline(name), order, inNames ?? inTexts));
  const withoutIds = idsAmong(files);

  const titles = page.title.split(TITLE_BREAK).slice(0, 2).map(phraseOf);
  const bodies = once((): PageBodies => {
    const wordsIn = (text: string) => phraseOf(text).words;
    const all = [...texts, ...(moreTexts?.() ?? [])].filter(mayNameBody);
    return pageBodies(
      all.map(wordsIn),
      titles.map(({ words }) => words),
      page.url,
    );
  });
  const dated = titles.find(({ when }) => when.days.length > 0);
  const daysNamed = (): number => new Set(texts.map((text) => JSON.stringify(phraseOf(text).when.days[0]))).size - 1;
  const isOneMeeting = dated && isOfMeetings(page) && daysNamed() <= MOST_DATED_PAPERS;

  const folders = new Map<string, Pick<LinkContext, 'folder' | 'datedFolder'>>();
  function foldersOf(path: string): Pick<LinkContext, 'folder' | 'datedFolder'> {
    const folder = path.slice(0, path.lastIndexOf('/') + 1);
    const read = folders.get(folder) ?? {
      folder: nameOf(folderOf(folder)),
      datedFolder: nameOf(datedFolderOf(folder)),
    };
    folders.set(folder, read);
    return read;
  }

  function addressOf(url: URL, name: string): ReturnType<PagePhrases['addressOf']> {
    const path = withoutIds(url.pathname);
    const named = nameOf(name);
    const isId =
      path !== url.pathname && !named.when.days.length && !named.when.years.some((year) => path.includes(`${year}`));
    return {
      name: isId ? { ...named, when: NO_PHRASE.when } : named,
      ...foldersOf(path),
    };
  }

  return {
    page: {
      titles,
      year: phraseOf(yearOfAddress(page.url)),
      meeting: isOneMeeting ? dated : NO_PHRASE,
      order,
      get bodies() {
        return bodies();
      },
    },
    phraseOf,
    nameOf,
    addressOf,
  };
}
