import type { DateOrder } from '../page/dates.ts';
import type { PageBodies } from './page-bodies.ts';
import type { Phrase } from './phrases.ts';

/** The date that the layout ties to a link. */
export interface NearbyPhrase extends Phrase {
  rule: 'data' | 'time' | 'row' | 'heading' | 'above';
}

/** What holds for every link of a page. */
export interface PageContext {
  /** The first parts of its title. */
  titles: Phrase[];
  /** The year that its address ends on. */
  year: Phrase;
  /** Its title, where it is one meeting's page and the title gives the day. */
  meeting: Phrase;
  order: DateOrder | undefined;
  bodies: PageBodies;
}

/** All that the finders may read of one link. A part that it lacks is an empty phrase. */
export interface LinkContext {
  isFile: boolean;
  /** It is a picture, so its label is unseen. Such words are often copied from row to row and never mended. */
  isIcon: boolean;
  label: Phrase;
  tooltip: Phrase;
  name: Phrase;
  /** The nearest folder that has a word for its name. */
  folder: Phrase;
  /** The nearest folder that gives a year, a month or a day, unless that is the time of an upload. */
  datedFolder: Phrase;
  nearby: NearbyPhrase | undefined;
  /** The texts before it on its line or in its row, nearest first. */
  row: Phrase[];
  /** The texts after it that are about this file alone, or about its whole row. */
  remarks: Phrase[];
  /** A year that stands by itself on its line or in its row. */
  rowYear: Phrase;
  column: Phrase;
  /** Its headings and tabs, nearest first. */
  headings: Phrase[];
  page: PageContext;
}
