import type { Address } from '../../shared/model/address.ts';
import { documentAt, mayLinkDocuments } from '../page/documents.ts';
import { scriptedDocuments } from '../page/enclosures.ts';
import type { Link } from '../page/links.ts';
import { mainContentOf } from '../page/main-content.ts';
import type { Page } from '../page/page.ts';
import { isMeetingPaper } from '../page/words.ts';
import { bestSpellings } from './body-names.ts';
import type { Piece } from './layout.ts';
import { type Entry, RecordReader } from './reading.ts';
import { unreadPartsOf } from './unread-parts.ts';

export type { Entry };

/** The links of a page's main content, each read as a record. */
export interface Entries {
  /** One for each document, however often it is linked. */
  documents: Entry[];
  /** The documents that only its scripts name, each read by its name alone. */
  scripted: () => Address[];
  /** The links to anything else. */
  pages(): Entry[];
  /** Only the page's opening was read. */
  isOpening: boolean;
}

const detailOf = ({ label, record }: Entry): number => (label ? 4 : 0) + (record.date ? 2 : 0) + (record.kind ? 1 : 0);

function withOneSpelling(entries: Entry[]): Entry[] {
  const spellings = bestSpellings(entries.flatMap(({ record }) => record.body ?? []));
  for (const { record } of entries) record.body &&= spellings.get(record.body);
  return entries;
}

export function entriesOf(page: Page, mostDocuments = Number.POSITIVE_INFINITY): Entries {
  const { holds } = mainContentOf(page);
  const reader = new RecordReader(page, unreadPartsOf(page), mostDocuments);
  const belongs = ({ link, record }: Entry): boolean =>
    holds(link.element) || isMeetingPaper(record.kind) || !!record.date;
  const read = (isWanted: (piece: Piece, link: Link) => boolean): Entry[] =>
    withOneSpelling(
      reader.pieces.flatMap((piece) =>
        piece.link && isWanted(piece, piece.link) ? [reader.entryOf(piece, piece.link)] : [],
      ),
    );
  const best = new Map<string, Entry>();
  const linked = read(({ document }) => !!document);
  for (const entry of linked.filter(belongs)) {
    const known = best.get(entry.record.url);
    if (!known || detailOf(entry) > detailOf(known)) best.set(entry.record.url, entry);
  }
  const scripted = (): Address[] => {
    const known = new Set([...best.keys(), ...page.links.map(({ url }) => documentAt(url)?.href)]);
    const named = new Map(scriptedDocuments(page).map((url) => [url.href, url]));
    return [...named.values()].filter(({ href }) => !known.has(href)).map((url) => reader.recordOfFile(url));
  };
  return {
    documents: [...best.values()],
    scripted,
    pages: () => read(({ document }, { element }) => !document && holds(element)),
    isOpening: linked.length >= mostDocuments,
  };
}

/** The documents that a page's main content links or embeds, on any host, with what the page shows of each. */
export function recordsOn(page: Page): Address[] {
  if (!mayLinkDocuments(page)) return [];
  const { documents, scripted } = entriesOf(page);
  return [...documents.map(({ record }) => record), ...scripted()];
}
