import type { Address } from '../../shared/model/address.ts';
import { mayLinkDocuments } from '../page/documents.ts';
import type { Link } from '../page/links.ts';
import { mainContentOf } from '../page/main-content.ts';
import type { Page } from '../page/page.ts';
import { isMeetingPaper } from '../page/words.ts';
import { fieldsOf, fullestOf } from './fields.ts';
import type { LinkContext } from './link-context.ts';
import { readerOf } from './page-reader.ts';
import type { Phrase } from './phrases.ts';

/** A link, read in its place on the page. */
export interface Entry {
  link: Link;
  label: string;
  /** The name of its file. */
  name: string;
  /** Its row's text and the headings over it, nearest first, and last the page's title. */
  context: string[];
  /** Its own words or its name give at least a month or a year. */
  saysWhen: boolean;
  record: Address;
}

/** The links of a page's main content, each read as a record. */
export interface Entries {
  /** One for each document, however often it is linked. */
  documents: Entry[];
  /** The links to anything else. */
  pages(): Entry[];
  /** Only the page's opening was read. */
  isOpening: boolean;
}

type PlacedLink = LinkContext & { link: Link };

const saysWhen = ({ when }: Phrase): boolean => when.days.length > 0 || !!when.month || when.years.length > 0;

function entryOf(url: string, links: [PlacedLink, ...PlacedLink[]], foundOn: string): Entry {
  const { link, label, name, tooltip, row, column, headings, page } = fullestOf(links);
  return {
    link,
    label: label.text,
    name: name.text,
    context: [...row, column, ...headings, ...page.titles].map(({ text }) => text),
    saysWhen: [label, name, tooltip].some(saysWhen),
    record: { url, ...fieldsOf(links), foundOn },
  };
}

export function entriesOf(page: Page, mostDocuments = Number.POSITIVE_INFINITY): Entries {
  const { holds } = mainContentOf(page);
  const reader = readerOf(page, mostDocuments);
  const foundOn = page.url.href;
  const linksTo = new Map<string, [PlacedLink, ...PlacedLink[]]>();
  let linked = 0;
  for (const piece of reader.pieces) {
    if (!piece.document || !piece.link) continue;
    linked++;
    const placed = Object.assign(reader.contextOf(piece), { link: piece.link });
    const earlier = linksTo.get(piece.document.href);
    if (earlier) earlier.push(placed);
    else linksTo.set(piece.document.href, [placed]);
  }
  const documents: Entry[] = [];
  for (const [url, links] of linksTo) {
    const entry = entryOf(url, links, foundOn);
    const { kind, date } = entry.record;
    if (isMeetingPaper(kind) || date || links.some(({ link }) => holds(link.element))) documents.push(entry);
  }

  const pages = (): Entry[] =>
    reader.pieces.flatMap((piece) => {
      const { link, document } = piece;
      if (!link || document || !holds(link.element)) return [];
      return [entryOf(link.url.href, [Object.assign(reader.contextOf(piece), { link })], foundOn)];
    });

  return { documents, pages, isOpening: linked >= mostDocuments };
}

/** The documents that a page's main content links or embeds, on any host, with what the page shows of each. */
export function recordsOn(page: Page): Address[] {
  if (!mayLinkDocuments(page)) return [];
  return entriesOf(page).documents.map(({ record }) => record);
}
